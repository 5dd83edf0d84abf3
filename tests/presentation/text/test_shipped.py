"""The languages that the game ships."""

from collections import defaultdict

import pytest

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.engine.render.font import CHARACTERS
from riftrune.engine.text.plurals import plural_rule
from riftrune.presentation.text.languages import texts_of, translator_for
from riftrune.presentation.text.mod_translations import fault_of, slots_in
from riftrune.presentation.text.shipped import (
    LANGUAGES,
    built_in_labels,
    shipped_entries,
    shipped_texts,
)
from riftrune.presentation.text.text_checks import text_faults

ENGLISH = shipped_texts("en") | {key: (text,) for key, text in built_in_labels().items()}
translated = pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])


def test_five_languages_are_shipped_and_each_names_itself():
    names = {translator_for(language)("language.name") for language in LANGUAGES}
    assert names >= {"English", "Deutsch", "Français", "Español", "Русский"}


@translated
def test_a_language_translates_every_text_as_english_has_it_today(language):
    """Run scripts/update_translations.py, and fill in what it lists."""
    done = {entry.key: entry.english for entry in shipped_entries(language) if entry.translated}
    assert done == ENGLISH


@translated
def test_each_form_has_the_placeholders_and_buttons_of_english(language):
    for key, forms in shipped_texts(language).items():
        assert fault_of(key, forms, language) == "", key
        assert len(forms) == (plural_rule(language).forms if len(ENGLISH[key]) > 1 else 1), key
        assert [slots_in([form]) for form in forms] == [slots_in(ENGLISH[key])] * len(forms), key


@translated
def test_a_name_is_shared_only_by_things_that_share_it_in_english(language):
    things = [
        "spell",
        "weapon",
        "skill",
        "ability",
        "card",
        "upgrade",
        "item",
        "rune",
        "enemy",
        "boss",
        "passive",
    ]
    named = defaultdict(set)
    for key, text in texts_of(language).items():
        if key.partition(".")[0] in things:
            named[text.casefold()].add(ENGLISH[key])
    assert {name: english for name, english in named.items() if len(english) > 1} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_shipped_text_waits_for_a_glyph(language):
    used = {letter for forms in shipped_texts(language).values() for letter in "".join(forms)}
    assert used | set("".join(used).upper()) <= set(CHARACTERS + " \u00a0")


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "0 frames, 1 frame, 2 frames, 11 frames, 21 frames"),
        ("fr", "0 frame, 1 frame, 2 frames, 11 frames, 21 frames"),
        ("ru", "0 кадров, 1 кадр, 2 кадра, 11 кадров, 21 кадр"),
    ],
)
def test_a_count_picks_the_plural(language, shown):
    tr = translator_for(language)
    assert ", ".join(tr("lab.frames", count=count) for count in (0, 1, 2, 11, 21)) == shown


def test_the_first_wanted_language_that_is_there_applies():
    assert translator_for(("it", "fr_ca", "de")).language == "fr"
    assert translator_for(("it",))("main.quit") == "Quit"


@pytest.mark.slow
def test_a_built_in_thing_needs_its_texts_and_they_are_no_rules(tmp_path):
    assert text_faults(built_in_catalog(), built_in=True) == []
    paths = []
    for file in sorted(BUILT_IN.rglob("*.toml"), key=lambda file: file.parts):
        if file.parts[-2:] == ("spells", "fireball.toml"):
            lines = file.read_text("utf-8").splitlines(keepends=True)
            file = tmp_path / file.name
            file.write_text("".join(x for x in lines if not x.startswith("description")), "utf-8")
        paths.append(file)
    catalog = load_catalog(paths)
    (fault,) = text_faults(catalog, built_in=True)
    assert str(fault).endswith("fireball.toml: spell.fireball: the key 'description' is missing")
    assert catalog.digest == built_in_catalog().digest
