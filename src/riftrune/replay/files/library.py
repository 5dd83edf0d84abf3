"""The replays folder. The oldest recordings are deleted at the limit, except those in `kept`."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.files import rotation
from riftrune.engine.files.safe_file import OnNotice
from riftrune.match.setup import Setup, mode_of
from riftrune.replay.files.chunks import RefusedError, check_signature

SUFFIX: Final = ".replay"
MAX_FILES: Final = 200
MAX_BYTES: Final = 1_000_000_000

_KEPT: Final = "kept"
_ROTATION_KIND: Final = "replays"


class ReplayFile(NamedTuple):
    modified: float
    path: Path
    size: int

    @property
    def is_kept(self) -> bool:
        return self.path.parent.name == _KEPT


def folder_of(home_folder: Path) -> Path:
    return home_folder / "replays"


def new_replay_path(home_folder: Path, setup: Setup, report: OnNotice | None = None) -> Path:
    """Make room for one more replay, and name it. Two copies of the game get different names."""
    path, quota = folder_of(home_folder) / _new_name(setup), rotation.Quota(MAX_FILES, MAX_BYTES)
    rotation.add(home_folder, _ROTATION_KIND, path, quota, _is_of_this_format, report)
    return path


def new_clip_path(home_folder: Path, setup: Setup) -> Path:
    """A clip is kept from the start."""
    return folder_of(home_folder) / _KEPT / _new_name(setup, "_clip")


def own_names(home_folder: Path) -> list[str]:
    """The names of the replays recorded into this folder, oldest first. Only these expire."""
    return rotation.names_of(home_folder, _ROTATION_KIND)


def own_recordings(home_folder: Path) -> list[Path]:
    """Those that are not kept, newest first."""
    present = {stored.path.name: stored.path for stored in _files_in(folder_of(home_folder))}
    return [present[name] for name in reversed(own_names(home_folder)) if name in present]


def stored_replays(home_folder: Path) -> list[ReplayFile]:
    """Newest first."""
    folder = folder_of(home_folder)
    return sorted(_files_in(folder) + _files_in(folder / _KEPT), reverse=True)


def set_kept(stored: ReplayFile, is_kept: bool) -> ReplayFile:
    """Move a replay into `kept` or out of it. Raises OSError."""
    if stored.is_kept == is_kept:
        return stored
    folder = stored.path.parent / _KEPT if is_kept else stored.path.parent.parent
    folder.mkdir(exist_ok=True)
    return stored._replace(path=stored.path.rename(free_name(folder / stored.path.name)))


def free_name(wanted: Path) -> Path:
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem}_{number}")
    return path


def _new_name(setup: Setup, tag: str = "") -> str:
    now = f"{datetime.now():%Y-%m-%d_%H-%M-%S}"
    return f"{now}_{mode_of(setup)}{tag}_{secrets.token_hex(3)}{SUFFIX}"


def _files_in(folder: Path) -> list[ReplayFile]:
    replays = (file for file in rotation.files_in(folder).items() if file[0].match(f"*{SUFFIX}"))
    return [ReplayFile(status.st_mtime, path, status.st_size) for path, status in replays]


def _is_of_this_format(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            check_signature(file)
        except RefusedError as error:
            return error.reason == "empty"
    return True
