"""The folder for crash and desync reports."""

import platform
from datetime import datetime
from pathlib import Path
from typing import Final

from riftrune.engine.files import atomic, rotation

MOST_KEPT: Final = 50  # of each kind
_MOST_BYTES: Final = 1_000_000_000


def add(home_folder: Path, kind: str, data: bytes) -> Path:
    """Raises OSError."""
    folder = home_folder / "reports"
    path = folder / f"{kind}_{datetime.now():%Y-%m-%d_%H-%M-%S_%f}.json"
    folder.mkdir(parents=True, exist_ok=True)
    atomic.write(path, data)
    rotation.add(home_folder, f"{kind}_reports", path, rotation.Limits(MOST_KEPT, _MOST_BYTES))
    return path


def system() -> str:
    return f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
