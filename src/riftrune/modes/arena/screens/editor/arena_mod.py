"""The mod that holds the player's finished arenas. It is an ordinary one, so they may edit it."""

from contextlib import suppress
from itertools import count
from typing import Final, NamedTuple

from riftrune.content import mod_files, mods
from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic
from riftrune.engine.files.schema import Place, table
from riftrune.engine.files.toml_reading import parse_toml
from riftrune.profile.mods import ModLibrary
from riftrune.sim.definitions.catalog import Mod

FOLDER: Final = "my_arenas"


class TypedArena(NamedTuple):
    file: str  # within the mod
    text: str  # of the whole file
    values: object


class ArenaMod:
    def __init__(self, library: ModLibrary) -> None:
        self.path = library.folder / FOLDER
        self._library = library

    def read(self) -> tuple[dict[str, TypedArena], list[str]]:
        """Its arenas by id, as they are on the disk now, and the faults of unreadable files."""
        found: dict[str, TypedArena] = {}
        try:
            files = self._files()
        except BadInputError as error:
            return {}, [str(error)]
        faults = []
        for file, text in files.items():
            place = Place(f"{FOLDER}/{file}")
            try:
                tables = parse_toml(text, place.file) if file.lower().endswith(".toml") else {}
                arenas = table(table(tables, place).get("arena", {}), place.at("arena"))
            except BadInputError as error:
                faults.append(str(error))
            else:
                for arena, values in arenas.items():
                    found.setdefault(arena, TypedArena(file, text, values))
        return found, faults

    def free_file(self, arena: str) -> str:
        names = (f"{arena}{f'_{number}' * (number > 1)}.toml" for number in count(1))
        return next(name for name in names if not (self.path / name).exists())

    def check(self, file: str, text: str) -> None:
        """Raises BadInputError if the mod would not load with that text in the file."""
        changed = (self._files() | {file: text}).items()
        files = sorted(((name, text) for name, text in changed if text), key=_by_folders)
        loaded = self._library.modded.mods if self._library.modded else ()
        others = [mod for mod in loaded if mod.folder != FOLDER]
        if files:
            together = sorted([*others, Mod(FOLDER, tuple(files))], key=_by_name)
            mods.catalog_with(tuple(together))

    def write(self, file: str, text: str) -> None:
        """An empty text removes the file. The game then uses the change. Raises OSError."""
        if not text:
            self._remove(file)
        elif self.path.exists():
            atomic.write(self.path / file, text.encode())
        else:
            # The loader reports an empty folder, so it appears with its first file in it.
            hidden = self.path.with_name(f".{FOLDER}")
            hidden.mkdir(parents=True, exist_ok=True)
            atomic.write(hidden / "first", text.encode())
            (hidden / "first").replace(hidden / file)
            hidden.rename(self.path)
        self._library.reload()

    def switch_on(self) -> None:
        if any(mod.folder == FOLDER and not mod.is_on for mod in self._library.installed):
            self._library.switch(FOLDER, True)

    def _remove(self, file: str) -> None:
        (self.path / file).unlink()
        with suppress(OSError):
            self.path.rmdir()
        if self.path.exists() and not self._files():  # other files keep the folder
            atomic.write(self.path / "mod.toml", b"[mod]\n")

    def _files(self) -> dict[str, str]:
        return dict(mod_files.read_mod(self.path).files) if self.path.is_dir() else {}


def _by_folders(file: tuple[str, str]) -> list[str]:
    return file[0].split("/")


def _by_name(mod: Mod) -> tuple[str, str]:
    """The order of `ModLibrary`, which then finds the catalog in the loader's cache."""
    return mod.folder.casefold(), mod.folder
