"""The player's `mods/` folder: what is in it, what is switched on, and the content that results.

The loader is imported late, so that a game without mods reaches its menu without it.
"""

import os
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Final, NamedTuple

from riftrune.content.labels import one_line
from riftrune.content.manifest import Manifest
from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic
from riftrune.engine.files.schema import as_id
from riftrune.profile.progress import Progress

if TYPE_CHECKING:
    from riftrune.content.mods import Mods
    from riftrune.sim.definitions.catalog import Catalog, Mod, ModNotice

MOST_LISTED: Final = 200

_LONGEST_FAULT: Final = 400


class InstalledMod(NamedTuple):
    path: Path
    is_on: bool
    mod: "Mod | None" = None  # if its files can be read
    manifest: Manifest = Manifest({}, {})
    fault: str = ""  # file, key and cause
    misnamed: tuple[str, ...] = ()  # files that end in .toml.txt

    @property
    def folder(self) -> str:
        return one_line(self.path.name)


class ModLibrary:
    """Mods load in the order of their names, after those they require. A broken one is skipped."""

    def __init__(self, home: Path, progress: Progress) -> None:
        self.folder = home / "mods"
        self.exports = home / "exports"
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
        """Whether the player has all its mods on themselves, under whatever folder names.

        Mods that change no rule, such as a language, do not count.
        """
        if catalog.digest == self.catalog.digest:
            return True
        own = [_texts(mod) for mod in self.modded.mods] if self.modded else []
        return all(_texts(mod) in own for mod in catalog.mods)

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
        self._stamps, self.modded, self.installed = list(map(_stamp, paths)), None, []
        if paths:
            found = _in_load_order(_without_twins(list(map(self._read, paths))))
            self.installed = list(map(self._load, found))

    def install(self, path: Path) -> str:
        """Copy a mod into the folder as a zip, and return its name there. Raises BadInputError.

        It is not loaded yet. One of the same name is kept beside it, with the ending `.old`.
        """
        from riftrune.content import mod_files, mods

        if not (path.is_dir() or path.suffix.lower() in (".zip", *mods.SUFFIXES)):
            raise BadInputError(f"{path.name}: a mod is a .zip, a folder or a .toml file")
        mod = mod_files.read_mod(path)
        mods.check_bounds((mod,))
        mods.manifest_of(mod)
        for each in self.installed:
            if each.mod and _texts(each.mod) == _texts(mod):
                return each.folder
        target = self.folder / f"{mods.plain_name(mod.folder)}.zip"
        _write(target, mod_files.zipped(path), keeps_old=True)
        return one_line(target.name)

    def export(self, mod: InstalledMod) -> Path:
        """Write it as a zip to share, and return where. Raises BadInputError."""
        from riftrune.content import mod_files, mods

        target = self.exports / f"{mods.plain_name(mod.path.name)}.zip"
        _write(target, mod_files.zipped(mod.path), keeps_old=False)
        return target

    def with_required(self, path: Path) -> "Mods":
        """The mod at `path`, last, after those that it requires. Raises BadInputError.

        They are looked for beside it by their file's name, and then among the installed ones.
        """
        from riftrune.content import mod_files, mods

        found = [mod_files.read_mod(path)]
        for mod in found:
            mods.check_bounds(tuple(found))
            for name in sorted(mods.required_by(mod)):
                if any(name in mods.names_of(each) for each in found):
                    continue
                near = _mods_in(path.resolve().parent)
                beside = [each for each in near if as_id(mods.plain_name(each.name)) == name]
                own = [each.mod for each in self.installed if each.mod]
                named = (each for each in own if name in mods.names_of(each))
                found += map(mod_files.read_mod, beside[:1]) if beside else islice(named, 1)
        return tuple(reversed(found))

    def _paths(self) -> list[Path]:
        return _mods_in(self.folder)

    def _read(self, path: Path) -> InstalledMod:
        from riftrune.content import mod_files, mods

        found = InstalledMod(path, self._progress.choice(f"mod.{one_line(path.name)}") != "off")
        try:
            if mod_files.is_misnamed(path.name):
                raise BadInputError(mod_files.rename_hint(str(path)))
            mod = mod_files.read_mod(path)
            mods.check_bounds((mod,))
            misnamed = tuple(mod_files.misnamed_files(path))
            return found._replace(mod=mod, manifest=mods.manifest_of(mod), misnamed=misnamed)
        except BadInputError as error:
            return self._with_fault(found, error)

    def _load(self, found: InstalledMod) -> InstalledMod:
        from riftrune.content.mods import catalog_with

        try:
            if found.is_on and found.mod:
                self.modded = catalog_with((*(self.modded.mods if self.modded else ()), found.mod))
        except BadInputError as error:
            return self._with_fault(found, error)
        return found

    def _with_fault(self, found: InstalledMod, error: BadInputError) -> InstalledMod:
        from riftrune.content.mods import shortened

        fault = shortened(str(error).replace(f"{self.folder}{os.sep}", ""))
        if found.folder not in fault:  # it has upset an entry that another file defines
            fault = f"{found.folder}: {fault}"
        return found._replace(fault=fault[:_LONGEST_FAULT])


def _mods_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as listing:
            found = [Path(entry) for entry in islice(listing, MOST_LISTED) if _is_mod(entry)]
    except OSError:
        return []
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def _is_mod(entry: os.DirEntry[str]) -> bool:
    from riftrune.content.mod_files import ARCHIVES, is_hidden, is_misnamed
    from riftrune.content.mods import SUFFIXES

    is_file = entry.name.lower().endswith((*ARCHIVES, *SUFFIXES)) or is_misnamed(entry.name)
    return (is_file or entry.is_symlink() or entry.is_dir()) and not is_hidden(entry.name)


def _texts(mod: "Mod") -> list[str]:
    """What is the same in a mod's folder and in its zip."""
    return [text for _, text in mod.files]


def _without_twins(found: list[InstalledMod]) -> list[InstalledMod]:
    """Leave out a zip that is also there unpacked, or was downloaded twice."""
    from riftrune.content.mod_files import is_zip

    seen = [_texts(each.mod) for each in found if each.mod and not is_zip(each.path)]
    kept = []
    for each in found:
        if each.mod and is_zip(each.path):
            if _texts(each.mod) in seen:
                continue
            seen.append(_texts(each.mod))
        kept.append(each)
    return kept


def _in_load_order(found: list[InstalledMod]) -> list[InstalledMod]:
    """Those that cannot be read keep their places."""
    from riftrune.content.mods import in_load_order

    readable = {each.mod: each for each in found if each.mod}
    ordered = iter(in_load_order(list(readable)))
    return [readable[next(ordered)] if each.mod else each for each in found]


def _stamp(path: Path) -> object:
    from riftrune.content.mod_files import stamp_of

    return stamp_of(path)


def _write(target: Path, data: bytes, keeps_old: bool) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if keeps_old:
            names = (target.with_name(f"{target.name}.{number}.old") for number in count(1))
            with suppress(FileNotFoundError):
                target.rename(next(name for name in names if not name.exists()))
        atomic.write(target, data)
    except OSError as error:
        raise BadInputError(f"{target}: cannot be written: {error.strerror}") from None
