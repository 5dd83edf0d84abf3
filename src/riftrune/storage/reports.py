"""The folder of files that a player may attach to a bug report."""

import platform
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Final

from riftrune.storage import atomic

MOST_KEPT: Final = 50  # of each kind


def add(home_folder: Path, kind: str, data: bytes) -> Path:
    """Raises OSError."""
    folder = home_folder / "reports"
    path = folder / f"{kind}_{datetime.now():%Y-%m-%d_%H-%M-%S_%f}.json"
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob(f"{kind}_*.json"))[: 1 - MOST_KEPT]:
        with suppress(OSError):
            old.unlink()
    atomic.write(path, data)
    return path


def system() -> str:
    return f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
