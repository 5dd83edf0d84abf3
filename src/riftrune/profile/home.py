"""The player's home folder: settings, controls, progress, mods and saved runs in one object."""

from functools import cached_property
from pathlib import Path
from typing import TypeVar

from riftrune.engine.files.safe_file import FileNotice, SafeFile
from riftrune.engine.system import paths
from riftrune.engine.transport.identity import Identity
from riftrune.profile import controls, settings
from riftrune.profile.controls import Controls
from riftrune.profile.identity_file import load_identity
from riftrune.profile.mods import ModLibrary
from riftrune.profile.online_preferences import OnlinePreferencesFile
from riftrune.profile.progress import Progress
from riftrune.profile.saves import Saves
from riftrune.profile.settings import Settings

Preferences = TypeVar("Preferences", Settings, Controls)


class Home:
    """Assign to `settings` and `controls`, add to `progress`, then `save`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or paths.home_dir()
        self._notices: list[FileNotice] = []
        report = self.report = self._notices.append
        self._settings_file = SafeFile(self.folder, settings.FORMAT, Settings(), report)
        self._controls_file = SafeFile(self.folder, controls.FORMAT, Controls(), report)
        self.settings = self._saved_settings = self._settings_file.load()
        self.controls = self._saved_controls = self._controls_file.load()
        self.progress = Progress(self.folder, report)
        self.contacts = OnlinePreferencesFile(self.folder, report)
        self._saves: dict[str, Saves] = {}

    @cached_property
    def mods(self) -> ModLibrary:
        return ModLibrary(self.folder, self.progress)

    @cached_property
    def identity(self) -> Identity:
        return load_identity(self.folder, self.report)

    def saves_in(self, folder: str) -> Saves:
        """The saved runs in a subfolder. Each mode's `SaveFormat` names its own."""
        if folder not in self._saves:
            self._saves[folder] = Saves(self.folder, folder, self.report)
        return self._saves[folder]

    def wait_for_saves(self) -> bool:
        """Waits until all saved runs are written, and says whether that succeeded."""
        results = [saves.wait() for saves in self._saves.values()]
        return all(results)

    def save(self) -> bool:
        """Write what has changed, and say whether all of it is saved. The rest is tried again."""
        if _save_changes(self._settings_file, self._saved_settings, self.settings):
            self._saved_settings = self.settings
        if _save_changes(self._controls_file, self._saved_controls, self.controls):
            self._saved_controls = self.controls
        is_current = (self.settings, self.controls) == (self._saved_settings, self._saved_controls)
        return self.progress.save() and is_current

    def take_notices(self) -> list[FileNotice]:
        """The problems met since the last call."""
        notices = self._notices.copy()
        del self._notices[: len(notices)]  # another thread may have added one since
        return notices


def _save_changes(file: SafeFile[Preferences], before: Preferences, after: Preferences) -> bool:
    if before == after:
        return True
    return file.update(lambda on_disk: on_disk.with_changes(before, after)) is not None
