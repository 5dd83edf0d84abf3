"""The folders for the player's files and for caches. An environment variable moves each."""

import os
import tempfile
from pathlib import Path

import platformdirs

from riftrune.engine.system import product


def home_dir() -> Path:
    """Settings, controls and progress."""
    if override := os.environ.get(product.home_variable):
        return Path(override).expanduser()
    return platformdirs.user_data_path(product.slug, appauthor=False)


def cache_dir() -> Path:
    """Compiled kernels, rendered sounds and the parsed base pack and texts. Safe to delete."""
    if override := os.environ.get(product.cache_variable):
        return Path(override).expanduser()
    return platformdirs.user_cache_path(product.slug, appauthor=False)


def is_writable(folder: Path) -> bool:
    """Create `folder` if need be, and try a real write: permission bits miss a full disk."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
    except OSError:
        return False
    return True
