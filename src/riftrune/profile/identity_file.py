"""The installation's private key, in a file that only its owner can read."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from riftrune.engine.files import atomic
from riftrune.engine.files.guards import read_head
from riftrune.engine.files.locks import file_lock
from riftrune.engine.files.safe_file import FileNotice, OnNotice
from riftrune.engine.transport.identity import KEY_BYTES, Identity

FILE_NAME: Final = "identity.key"

_OWNER_ONLY: Final = 0o600
_MAX_BYTES: Final = 256


def load_identity(folder: Path, report: OnNotice) -> Identity:
    """Makes the key on first use. If it cannot be stored, it lasts until the game ends."""
    path = folder / FILE_NAME
    try:
        if identity := _read(path):
            return identity
        folder.mkdir(parents=True, exist_ok=True)
        with file_lock(folder / f"{FILE_NAME}.lock"):  # two copies may start at once
            return _read(path) or _create(path, report)
    except OSError as error:
        report(FileNotice("key_unsaved", FILE_NAME, error.strerror or type(error).__name__))
        return Identity()


def _read(path: Path) -> Identity | None:
    try:
        text = read_head(path, _MAX_BYTES).decode("utf-8-sig")
        private_key = bytes.fromhex(text)
    except (FileNotFoundError, ValueError):
        return None
    with suppress(OSError):  # a copy may have lost its permissions, and some disks have none
        if os.name == "posix" and path.stat().st_mode & 0o077:
            path.chmod(_OWNER_ONLY)
    return Identity(private_key) if len(private_key) == KEY_BYTES else None


def _create(path: Path, report: OnNotice) -> Identity:
    if path.exists():
        report(FileNotice("key_replaced", FILE_NAME, atomic.move_aside(path).name))
    identity = Identity()
    atomic.write(path, f"{identity.private_key.hex()}\n".encode(), _OWNER_ONLY)
    return identity
