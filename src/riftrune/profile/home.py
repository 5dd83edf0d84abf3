"""The player's home folder: settings, controls, progress, profiles, mods and saved runs."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from riftrune.engine.files.formats import FileFormat
from riftrune.engine.files.safe_file import FileNotice, SafeFile
from riftrune.engine.files.stored_value import StoredValue
from riftrune.engine.input.device import PAD_PROFILES
from riftrune.engine.system import paths
from riftrune.engine.transport.identity import Identity
from riftrune.profile import controls, first_profile, settings
from riftrune.profile.career import goals
from riftrune.profile.controls import Controls
from riftrune.profile.identity_file import load_identity
from riftrune.profile.mods import ModLibrary
from riftrune.profile.online_preferences import OnlinePreferencesFile
from riftrune.profile.player_options import PlayerOptions
from riftrune.profile.profile_file import OWN_PAD
from riftrune.profile.profiles import Profile, Profiles
from riftrune.profile.progress import Progress
from riftrune.profile.saves import Saves
from riftrune.profile.settings import Settings

T = TypeVar("T")
Preferences = TypeVar("Preferences", Settings, Controls)
Owner = int | Profile  # a seat stands for its profile, or else for the guest in it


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
        self._stored: dict[str, StoredValue[Any]] = {}
        self._needs_first_profile = first_profile.is_from_before_profiles(self.folder)

    @cached_property
    def profiles(self) -> Profiles:
        if self._needs_first_profile:
            first_profile.migrate(self.folder, self.settings, self.progress)
        return Profiles(self.folder, self.report, self.progress, lambda: self.contacts.now.name)

    @cached_property
    def mods(self) -> ModLibrary:
        return ModLibrary(self.folder, self.progress)

    @cached_property
    def identity(self) -> Identity:
        return load_identity(self.folder, self.report)

    def options_of(self, owner: Owner | None) -> PlayerOptions:
        """None gives the values that count for a player who has chosen none."""
        return self.settings.options_with({} if owner is None else self.own_options(owner))

    def own_options(self, owner: Owner) -> dict[str, Any]:
        """Those that do not follow the settings."""
        own = self._resolve(owner)
        return self.settings.players.get(own, {}) if isinstance(own, int) else own.data.options

    def choose_options(self, owner: Owner, **chosen: object) -> None:
        self.set_options(owner, self.settings.own_after(self.own_options(owner), **chosen))

    def set_options(self, owner: Owner, options: dict[str, Any]) -> None:
        if isinstance(own := self._resolve(owner), int):
            players = self.settings.players_without(own) | ({own: options} if options else {})
            self.settings = self.settings.replace(players=players)
        else:
            own.change(options=options)

    def worn(self, owner: Owner, category: goals.Category) -> goals.Unlock | None:
        """All profiles share what is unlocked, and the theme."""
        own = 0 if category == "theme" else self._resolve(owner)
        if isinstance(own, int):
            return goals.worn(self.progress, category, own)
        return goals.earned_unlock(self.progress, category, own.progress.choice(category))

    def wear(self, owner: Owner, category: goals.Category, unlock: goals.Unlock | None) -> None:
        own = 0 if category == "theme" else self._resolve(owner)
        if isinstance(own, int):
            goals.wear(self.progress, category, own, unlock)
        else:
            own.progress.choose(category, unlock.name if unlock else "")

    def bindings_of(self, device: str | Profile) -> tuple[Controls, str]:
        """The controls and their table for a keyboard half, a seat's pad or a profile's pad."""
        own = self._bindings_owner(device)
        return (self.controls, own) if isinstance(own, str) else (own.data.controls, OWN_PAD)

    def rebind(self, device: str | Profile, change: Callable[[Controls, str], Controls]) -> None:
        """`change` gets what `bindings_of` gives."""
        changed = change(*self.bindings_of(device))
        if isinstance(own := self._bindings_owner(device), str):
            self.controls = changed
        else:
            own.change(controls=changed)

    def stored(self, file_format: FileFormat[T], default: T) -> StoredValue[T]:
        """A file of a mode's own. It is read at the first call."""
        if file_format.name not in self._stored:
            value = StoredValue(self.folder, file_format, default, self.report)
            self._stored[file_format.name] = value
        return self._stored[file_format.name]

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
        is_current &= self.progress.save()
        if "profiles" in vars(self):  # a command that never asks for them need not load them
            is_current &= self.profiles.save()
        if not self._needs_first_profile:
            first_profile.mark_as_current(self.folder)
        return is_current

    def take_notices(self) -> list[FileNotice]:
        """The problems met since the last call."""
        notices = self._notices.copy()
        del self._notices[: len(notices)]  # another thread may have added one since
        return notices

    def _resolve(self, owner: Owner) -> Owner:
        return (self.profiles.at(owner) or owner) if isinstance(owner, int) else owner

    def _bindings_owner(self, device: str | Profile) -> str | Profile:
        if isinstance(device, str) and device in PAD_PROFILES:
            device = self.profiles.at(PAD_PROFILES.index(device)) or device
        return (
            device
            if isinstance(device, str) or device.data.buttons == "own"
            else device.data.buttons
        )


def _save_changes(file: SafeFile[Preferences], before: Preferences, after: Preferences) -> bool:
    if before == after:
        return True
    return file.update(lambda on_disk: on_disk.with_changes(before, after)) is not None
