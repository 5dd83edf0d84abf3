"""Merges the game's texts with those of mods, and makes a `Translator` for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from riftrune.content.translation_files import PoFile, po_files
from riftrune.engine.text.language_codes import ENGLISH, with_parent
from riftrune.engine.text.names import pick
from riftrune.engine.text.plurals import Forms
from riftrune.engine.text.translator import Text, Texts, Translator
from riftrune.presentation.text.mod_translations import read_translation
from riftrune.presentation.text.shipped import LANGUAGES, built_in_labels, shipped_texts

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Catalog

OWN_NAME: Final = "language.name"  # the key of a language's name for itself


def translator_for(
    language: str | tuple[str, ...] = ENGLISH, content: Callable[[], Iterable["Catalog"]] = tuple
) -> Translator:
    """Of several languages, the first that is there applies.

    The mods of each catalog in `content` bring their translations. The last catalog is the one
    in play, which alone names things.
    """
    return Translator((language,) if isinstance(language, str) else language, content, _merge)


def languages_of(content: Iterable["Catalog"]) -> list[str]:
    """The codes of the game's languages, and then of those that mods bring."""
    brought = sorted({file.language for file in _files(content) if not file.fault})
    return list(dict.fromkeys((*LANGUAGES, *brought)))


def texts_of(language: str) -> dict[str, str]:
    """All that the game ships in a language, with no fallback. A plural gives its last form."""
    own = {key: forms[-1] for key, forms in shipped_texts(language).items()}
    return own | built_in_labels() if language == ENGLISH else own


def _files(content: Iterable["Catalog"]) -> list[PoFile]:
    return [file for catalog in content for mod in catalog.mods for file in po_files(mod)]


@lru_cache(maxsize=16)
def _merge(wanted: tuple[str, ...], content: tuple["Catalog", ...]) -> Texts:
    known, files = languages_of(content), _files(content)
    codes = (code for each in wanted for code in with_parent(each))
    language = next((code for code in codes if code in known), ENGLISH)
    own = [code for code in reversed(with_parent(language)) if code != ENGLISH]
    # Each layer covers those before it.
    texts = _in(ENGLISH, shipped_texts(ENGLISH)) | _from_mods(files, ENGLISH)
    texts[OWN_NAME] = Text((language,), language) if language != ENGLISH else texts[OWN_NAME]
    for code in own:
        texts |= _in(code, shipped_texts(code))
    labels = content[-1].texts if content else {}
    texts |= {key: Text((pick(label, language),), language) for key, label in labels.items()}
    for code in own or [ENGLISH]:
        texts |= _from_mods(files, code)
    return Texts(language, texts, built_in_labels)


def _from_mods(files: Sequence[PoFile], language: str) -> dict[str, Text]:
    translations = (read_translation(file) for file in files if file.language == language)
    return _in(language, {key: text for each in translations for key, text in each.texts.items()})


def _in(language: str, texts: Mapping[str, Forms]) -> dict[str, Text]:
    return {key: Text(forms, language) for key, forms in texts.items()}
