"""Lists what a mod adds and what it changes, for the Mods screen and `content check`."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from riftrune.content import manifest
from riftrune.content.entries import SourceFile
from riftrune.content.loader import built_in_sources
from riftrune.content.mods import sources_of
from riftrune.content.sections import all_sections
from riftrune.content.translation_files import po_files
from riftrune.engine.files.schema import Place, table
from riftrune.sim.definitions.catalog import Mod

LANGUAGE: Final = "language"
_FIRST_SECTIONS: Final = ("spell", "weapon", "arena", "enemy", "boss", "skill", "card", "item")

Ids = dict[str, list[str]]  # by section


class ModContents(NamedTuple):
    added: Ids
    changed: Ids

    def has(self, section: str, name: str) -> bool:
        return any(name in ids.get(section, ()) for ids in self)


def contents_of(mod: Mod, earlier: Sequence[Mod] = ()) -> ModContents:
    """Compared with the built-in content and the `earlier` mods. Raises BadInputError."""
    below = [*built_in_sources(), *(source for each in earlier for source in sources_of(each))]
    known, own = _entries(below), _entries(sources_of(mod))
    own |= {(LANGUAGE, file.language): None for file in po_files(mod) if not file.fault}
    order = list(dict.fromkeys((*_FIRST_SECTIONS, *all_sections())))
    contents = ModContents({}, {})
    for section, name in sorted(own, key=lambda one: [*order, one[0]].index(one[0])):
        ids = contents.changed if (section, name) in known else contents.added
        ids.setdefault(section, []).append(name)
    return contents


def _entries(sources: Iterable[SourceFile]) -> dict[tuple[str, str], None]:
    """Each section and id once, in the order read."""
    return {
        (section, name): None
        for source in sources
        for section, entries in source.tables.items()
        if section != manifest.SECTION
        for name in table(entries, Place(source.file).at(section))
    }
