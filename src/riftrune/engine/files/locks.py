"""The lock that keeps two copies of the game from writing a file at once."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Final

LOCK_WAIT_SECONDS: Final = 2


def file_lock(path: Path) -> AbstractContextManager[object]:
    """Entering it raises TimeoutError if another copy holds it for too long."""
    from filelock import FileLock  # late: it is slow to import, and a start only reads

    return FileLock(path, timeout=LOCK_WAIT_SECONDS)
