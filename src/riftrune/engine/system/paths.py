"""The folders for the player's files and for caches."""

import os
import tempfile
from pathlib import Path

import platformdirs


def home_dir() -> Path:
    """Settings, controls and progress. `RIFTRUNE_HOME` moves them."""
    if override := os.environ.get("RIFTRUNE_HOME"):
        return Path(override).expanduser()
    return platformdirs.user_data_path("riftrune", appauthor=False)


def cache_dir() -> Path:
    """Compiled kernels and rendered sounds. Safe to delete. `RIFTRUNE_CACHE` moves them."""
    if override := os.environ.get("RIFTRUNE_CACHE"):
        return Path(override).expanduser()
    return platformdirs.user_cache_path("riftrune", appauthor=False)


def is_writable(folder: Path) -> bool:
    """Create `folder` if need be, and try a real write: permission bits miss a full disk."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"riftrune")
    except OSError:
        return False
    return True
