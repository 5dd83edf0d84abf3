"""Writes the .po file that a translator fills in."""

from riftrune.content.translation_files import po_files
from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.names import pick
from riftrune.engine.text.po_files import format_po
from riftrune.presentation.text.mod_translations import read_translation
from riftrune.presentation.text.shipped import shipped_texts
from riftrune.sim.definitions.catalog import Catalog


def template_for(language: str, catalog: Catalog) -> str:
    """Every text of the game and of its mods, with the translation that it has so far."""
    own = {key: pick(label, ENGLISH) for key, label in catalog.texts.items()}
    labels = {key: (text,) for key, text in (catalog.built_in_texts | own).items() if text}
    known = {key: text for key, text in shipped_texts(language).items() if key not in own}
    known |= {key: (label[language],) for key, label in catalog.texts.items() if language in label}
    for file in (file for mod in catalog.mods for file in po_files(mod)):
        known |= read_translation(file).texts if file.language == language else {}
    return format_po(language, shipped_texts(ENGLISH) | labels, known)
