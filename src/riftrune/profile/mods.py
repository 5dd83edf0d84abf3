"""The player's `mods/` folder: what is in it, what is switched on, and the content that results.

The loader is imported late, so that a game without mods reaches its menu without it.
"""

import os
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Final, NamedTuple

from riftrune.content.labels import Manifest, one_line
from riftrune.engine.errors import BadInputError
from riftrune.profile.progress import Progress

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Catalog, ModNotice

MOST_LISTED: Final = 200

_LONGEST_FAULT: Final = 400


class InstalledMod(NamedTuple):
    folder: str
    is_on: bool
    manifest: Manifest
    fault: str  # file, key and cause
    entries: dict[str, list[str]]  # the ids that it adds or changes, by section


class ModLibrary:
    """Mods load in the order of their folders' names. One that is broken is skipped."""

    def __init__(self, home: Path, progress: Progress) -> None:
        self.folder = home / "mods"
        self.installed: list[InstalledMod] = []
        self.modded: Catalog | None = None  # None while no mod is in force
        self._progress = progress
        self._stamps: list[object] = []
        self.reload()

    @property
    def catalog(self) -> "Catalog":
        from riftrune.content.loader import built_in_catalog

        return self.modded or built_in_catalog()

    @property
    def faults(self) -> list[str]:
        return [mod.fault for mod in self.installed if mod.is_on and mod.fault]

    @property
    def notices(self) -> list["ModNotice"]:
        return self.modded.mod_notices if self.modded else []

    def take_new_notices(self) -> list["ModNotice"]:
        """Those that the player has never been shown."""
        return [each for each in self.notices if self._progress.mark("mod_notices", " ".join(each))]

    def has_on(self, catalog: "Catalog") -> bool:
        """Whether the player has all its mods on themselves, under whatever folder names."""
        own = [mod.files for mod in self.modded.mods] if self.modded else []
        return all(mod.files in own for mod in catalog.mods)

    def switch(self, folder: str, on: bool) -> None:
        self._progress.choose(f"mod.{folder}", "on" if on else "off")
        self.reload()

    def refresh(self) -> bool:
        """Reload if a file has come, gone or been saved, and say whether one has."""
        is_stale = self._stamps != list(map(_stamp, self._paths()))
        if is_stale:
            self.reload()
        return is_stale

    def reload(self) -> None:
        paths = self._paths()
        self._stamps, self.modded = list(map(_stamp, paths)), None
        self.installed = [self._load(path) for path in paths]

    def _paths(self) -> list[Path]:
        try:
            with os.scandir(self.folder) as listing:
                found = [Path(entry) for entry in islice(listing, MOST_LISTED) if _is_mod(entry)]
        except OSError:
            return []
        return sorted(found, key=lambda path: (path.name.casefold(), path.name))

    def _load(self, path: Path) -> InstalledMod:
        from riftrune.content import mods
        from riftrune.content.mods import read_mod

        folder = one_line(path.name)
        is_on = self._progress.choice(f"mod.{folder}") != "off"
        found = InstalledMod(folder, is_on, Manifest({}, {}), "", {})
        try:
            if path.suffix.lower() == ".zip":
                raise BadInputError(f"{path}: is an archive; unpack it into a folder")
            mod = read_mod(path)
            mods.check_bounds((mod,))
            found = found._replace(manifest=mods.manifest_of(mod), entries=mods.entries_of(mod))
            if is_on:
                self.modded = mods.catalog_with((*(self.modded.mods if self.modded else ()), mod))
        except BadInputError as error:
            fault = mods.shortened(str(error).replace(f"{self.folder}{os.sep}", ""))
            if folder not in fault:  # it has upset an entry that another file defines
                fault = f"{folder}: {fault}"
            return found._replace(fault=fault[:_LONGEST_FAULT])
        return found


def _is_mod(entry: os.DirEntry[str]) -> bool:
    from riftrune.content.mods import is_hidden

    is_likely = (
        entry.name.lower().endswith((".toml", ".zip")) or entry.is_symlink() or entry.is_dir()
    )
    return is_likely and not is_hidden(entry.name)


def _stamp(path: Path) -> object:
    from riftrune.content.mods import files_of

    try:
        return [
            (file, (found := file.stat()).st_mtime_ns, found.st_size) for file in files_of(path)
        ]
    except (OSError, BadInputError) as error:
        return str(error)
