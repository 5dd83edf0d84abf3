"""The migration that makes the first profile from a home of release 0.1.0.

It changes none of that release's files. Its manual tells players to edit them, so the profile
goes on reading its assists from `settings.toml` and its buttons from `controls.toml`.
"""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from riftrune.engine.files import atomic
from riftrune.profile import profile_file, progress
from riftrune.profile.career.goals import PERSONAL_CATEGORIES, outfit_key
from riftrune.profile.profile_file import ProfileData
from riftrune.profile.profiles import FIRST_ID, FOLDER
from riftrune.profile.progress import Progress, ProgressData
from riftrune.profile.settings import Settings

_EARLIER_FILES: Final = ("settings.toml", "controls.toml", "progress.json")
_RECORD: Final = {"matches": "matches", "wins": "wins", "kills": "knockouts"}


def is_from_before_profiles(home: Path) -> bool:
    with suppress(OSError):
        return not (home / FOLDER).exists() and any((home / f).exists() for f in _EARLIER_FILES)
    return False


def mark_as_current(home: Path) -> None:
    """Keep the files that this release has written from being taken for earlier ones."""
    if is_from_before_profiles(home):
        with suppress(OSError):
            (home / FOLDER).mkdir()


def migrate(home: Path, settings: Settings, shared: Progress) -> None:
    """All or nothing. If it fails, a guest in seat 1 has the same, and the next start tries."""
    data = ProfileData(buttons="pad_1", options=settings.players.get(0, {}))
    worn = {each: shared.choice(outfit_key(each, 0)) for each in PERSONAL_CATEGORIES}
    own = ProgressData.empty()
    own.counters = {new: shared.count(old) for old, new in _RECORD.items() if shared.count(old)}
    own.choices = {category: name for category, name in worn.items() if name}
    with suppress(OSError), TemporaryDirectory(dir=home) as staging:
        folder = Path(staging, FOLDER, FIRST_ID)
        folder.mkdir(parents=True)
        atomic.write(folder / profile_file.FORMAT.name, profile_file.FORMAT.dump(data))
        atomic.write(folder / progress.FORMAT.name, progress.FORMAT.dump(own))
        folder.parent.rename(home / FOLDER)
