"""The content that the viewer shows, read again whenever one of its files is saved."""

from pathlib import Path

from riftrune.content.loader import BUILT_IN
from riftrune.content.mod_contents import ModContents, contents_of
from riftrune.content.mod_files import read_mod, stamp_of
from riftrune.content.mods import catalog_with, shortened
from riftrune.engine.errors import BadInputError
from riftrune.presentation.asset_checks import asset_faults
from riftrune.profile.mods import ModLibrary
from riftrune.sim.definitions.catalog import Catalog


class ContentWatch:
    """The player's mods that are on, or only the mod at `path`. Raises BadInputError for that.

    Once the base pack has been edited, it is laid over its first reading like a mod.
    """

    def __init__(self, library: ModLibrary, path: Path | None = None) -> None:
        self._library, self._path = library, path
        self._old_faults = library.faults  # these must not hold up the work on another mod
        self._stamps = self._first_stamps = self._stamp()
        self.contents: ModContents | None = None  # of the mod at `path`
        self.catalog = self._load()
        self.fault = ""  # while there is one, `catalog` is the last that loaded

    def poll(self) -> bool:
        """Returns whether `catalog` or `fault` is new."""
        has_changed = not self._path and self._library.refresh()
        stamps, self._stamps = self._stamps, self._stamp()
        if not has_changed and stamps == self._stamps:
            return False
        try:
            self.catalog, self.fault = self._load(), ""
        except BadInputError as error:
            self.fault = shortened(str(error))
        return True

    def asset_fault(self) -> str:
        """The first look, icon or sound that is broken, and shows as a plain one."""
        faults = asset_faults(self.catalog) if self.catalog.mods else []
        return shortened(str(faults[0])) if faults else ""

    def _stamp(self) -> tuple[object, object]:
        return stamp_of(BUILT_IN), self._path and stamp_of(self._path)

    def _load(self) -> Catalog:
        library = self._library
        if self._path:
            mods = library.with_required(self._path)
        else:
            for fault in library.faults:
                if fault not in self._old_faults:
                    raise BadInputError(fault)
            self._old_faults, mods = library.faults, library.catalog.mods
        edited = () if self._stamps[0] == self._first_stamps[0] else (read_mod(BUILT_IN),)
        catalog = catalog_with((*edited, *mods))
        self.contents = contents_of(mods[-1], mods[:-1]) if self._path else None
        return catalog
