"""Finds the faults of mods' translations, and the names and descriptions that the game lacks."""

from collections.abc import Iterator
from itertools import islice

from riftrune.content.labels import one_line, text_keys
from riftrune.content.translation_files import po_files
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.text.language_codes import ENGLISH
from riftrune.presentation.text.mod_translations import MOST_FAULTS, read_translation
from riftrune.presentation.text.shipped import shipped_texts
from riftrune.sim.definitions.catalog import Catalog


def text_faults(catalog: Catalog, built_in: bool = False) -> list[PlacedError]:
    return [*_of_translations(catalog), *(_missing_labels(catalog) if built_in else ())]


def _of_translations(catalog: Catalog) -> Iterator[PlacedError]:
    known = set(shipped_texts(ENGLISH))
    for section in catalog.sections:
        notices = (each for each in catalog.mod_notices if each.section == section.name)
        names = {*catalog[section], *(each.other or each.entry for each in notices)}  # or left out
        known.update(key for name in names for key in text_keys(section, name).values())
    known.update(f"realm.{name}" for name in catalog.assets["look"])  # a biome is only a look
    suggestions = MOST_FAULTS  # each compares a key with all the known ones
    for file in (file for mod in catalog.mods for file in po_files(mod)):
        texts, faults = read_translation(file)
        yield from faults
        for key in islice((key for key in texts if key not in known), suggestions):
            suggestions -= 1
            cause = unknown("key", one_line(key), sorted(known)).partition("; choose from")[0]
            yield Place(file.name).error(cause)


def _missing_labels(catalog: Catalog) -> Iterator[PlacedError]:
    for section in catalog.sections:
        for name, entry in catalog[section].items():
            if f"{section.name}.{name}" not in catalog.built_in_files:
                continue
            file, keys = catalog.built_in_files[f"{section.name}.{name}"], text_keys(section, name)
            needed = {keys[label]: f"the key {label!r} is missing" for label in section.labels}
            for key in section.more_texts(entry) if section.more_texts else ():
                needed[key] = f"needs the text {key}: a name and a description for each ability"
            for key, cause in needed.items():
                if key not in catalog.built_in_texts:
                    yield Place(file).at(section.name, name).error(cause)
