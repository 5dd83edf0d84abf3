"""The languages and texts that mods bring, and the messages about mods."""

import pytest
from support.couch import couch_in
from support.mods_tour import install

from riftrune.content.loader import built_in_catalog
from riftrune.content.mod_contents import contents_of
from riftrune.content.mods import catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.presentation.text.faults import describe_fault
from riftrune.presentation.text.languages import languages_of, translator_for
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.presentation.text.templates import template_for
from riftrune.presentation.text.text_checks import text_faults
from riftrune.profile.home import Home
from riftrune.sim.buttons import LEFT
from riftrune.sim.definitions.catalog import Mod

WEAPON = '[weapon.pike]\ninherits = "blade"\nname = { en = "Pike", fr = "Pique" }\n'


def entry(key, *forms):
    if len(forms) == 1:
        return f'msgctxt "{key}"\nmsgid "x"\nmsgstr "{forms[0]}"\n\n'
    texts = "".join(f'msgstr[{number}] "{form}"\n' for number, form in enumerate(forms))
    return f'msgctxt "{key}"\nmsgid "x"\nmsgid_plural "xs"\n{texts}\n'


ITALIAN = entry("language.name", "Italiano") + entry("main.settings", "Impostazioni")


def modded(files):
    return catalog_with((Mod("m", tuple(files.items())),))


def in_language(language, *catalogs):
    return translator_for(language, lambda: catalogs)


def test_a_mod_brings_a_language_and_english_fills_its_gaps():
    catalog = modded({"a.toml": WEAPON, "it.po": ITALIAN + entry("weapon.pike", "Picca")})
    tr = in_language("it", catalog)
    assert languages_of([catalog]) == [*LANGUAGES, "it"]
    assert (tr("main.settings"), tr.name("weapon", "pike")) == ("Impostazioni", "Picca")
    assert (tr("main.quit"), tr.name("spell", "fireball")) == ("Quit", "Fireball")
    assert tr("lab.frames", count=1) == "1 frame"
    assert text_faults(catalog) == []


def test_a_things_name_comes_from_its_entry_or_a_file_or_else_is_english():
    catalog = modded({"a.toml": WEAPON, "ru.po": entry("weapon.pike", "Пика")})
    names = [in_language(each, catalog).name("weapon", "pike") for each in ("fr", "ru", "es")]
    assert names == ["Pique", "Пика", "Pike"]
    assert in_language("ru", catalog)("main.quit") == "Выход"


def test_a_variant_falls_back_to_its_language():
    tr = in_language("es_mx", modded({"lang/es-MX.po": entry("main.quit", "Adiós")}))
    assert (tr("main.quit"), tr("main.settings")) == ("Adiós", "Ajustes")


def test_own_mods_bring_their_language_to_any_game_but_not_their_names():
    own = modded({"a.toml": '[spell.fireball]\nname = "Mine"', "it.po": ITALIAN})
    tr = in_language("it", own).with_source(built_in_catalog())
    assert (tr("main.settings"), tr.name("spell", "fireball")) == ("Impostazioni", "Fireball")


@pytest.mark.parametrize("rule", ["nplurals=999999999999; plural=9**9**9;", "__import__('os')"])
def test_a_files_own_plural_rule_is_never_run(rule):
    header = f'msgid ""\nmsgstr ""\n"Plural-Forms: {rule}\\n"\n\n'
    forms = entry("lab.frames", "{count} klatka", "{count} klatki", "{count} klatek")
    tr = in_language("pl", modded({"pl.po": header + forms}))
    assert [tr("lab.frames", count=n)[2:] for n in (1, 2, 5)] == ["klatka", "klatki", "klatek"]


BROKEN = {
    "attribute": (
        entry("score.wins", "{name.__class__}"),
        "score.wins: has the placeholder {name.",
    ),
    "format": (entry("score.wins", "{name:>999999999}"), "score.wins: has the placeholder {name:"),
    "other value": (entry("score.wins", "{nome}"), "score.wins: has the placeholder {nome}"),
    "button": (entry("score.wins", "[z]"), "score.wins: has the placeholder [z]"),
    "repeated": (entry("score.wins", "{name}" * 9), "score.wins: repeats the placeholder"),
    "long": (entry("score.wins", "x" * 401), "score.wins: has 401 characters"),
    "plural": (entry("score.wins", "", "b"), "score.wins: needs 3 plural forms"),
    "no quote": (entry("score.wins", "a").replace('"a"', '"a'), "score.wins: line 3 is not"),
    "no msgid": ('msgctxt "score.wins"\nmsgstr "a"\n', "score.wins: line 2 has no msgid"),
    "typo": (entry("score.winz", "a"), "unknown key 'score.winz'; did you mean 'score.win"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_text_is_named_and_the_rest_applies(case):
    typed, cause = BROKEN[case]
    catalog = modded({"it.po": typed + ITALIAN})
    (fault,) = text_faults(catalog)
    assert str(fault).startswith(f"m/it.po: {cause}")
    tr = in_language("it", catalog)
    assert (tr("score.wins", name="Bo"), tr("main.settings")) == ("Bo wins", "Impostazioni")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("italian.po", ITALIAN, "is not named by a language's code"),
        ("it.po", ITALIAN + "\n" * 40_000, "may have"),
        ("it.po", 'msgid "a"\n' + ITALIAN, "line 1 begins an entry that is incomplete"),
    ],
    ids=["name", "size", "structure"],
)
def test_a_broken_file_is_named_and_english_applies(name, text, cause):
    catalog = modded({name: text})
    (fault,) = text_faults(catalog)
    assert str(fault).startswith(f"m/{name}: {cause}")
    assert in_language("it", catalog)("main.settings") == "Settings"


SAVED = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"\n', "”\n").encode(),
    "indented": lambda text: text.replace("msg", "\t msg").replace(' "', '\t"').encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, form):
    install(tmp_path, "m", {"IT.PO": SAVED[form](ITALIAN + entry("main.quit", "Più"))})
    catalog = Home(tmp_path).mods.catalog
    assert (in_language("it", catalog)("main.quit"), text_faults(catalog)) == ("Più", [])


def test_a_template_is_a_sound_translation_and_keeps_what_is_done():
    files = {"a.toml": WEAPON, "it.po": ITALIAN}
    template = template_for("it", modded(files))
    assert 'msgctxt "weapon.pike"\nmsgid "Pike"\nmsgstr ""' in template
    catalog = modded(files | {"it.po": template})
    assert (in_language("it", catalog)("main.settings"), text_faults(catalog)) == (
        "Impostazioni",
        [],
    )


def test_a_mods_language_is_in_the_settings_and_its_choice_outlives_the_mod(tmp_path):
    install(tmp_path, "italiano", {"it.po": ITALIAN})
    with couch_in(tmp_path) as couch:
        couch.choose("main.settings")
        couch.game.top.tabs.press("tab_left")
        couch.tap(LEFT)
        assert "Italiano" in couch.texts() and "IMPOSTAZIONI" in couch.texts().upper()
        couch.game.home.mods.switch("italiano", False)
        assert "it (mod is off)" in couch.texts()
        couch.game.services.change_settings(music=5)
        couch.tick(60)
    with couch_in(tmp_path) as couch:
        assert "Settings" in couch.texts()
        couch.game.home.mods.switch("italiano", True)
        assert couch.game.services.tr("main.settings") == "Impostazioni"


def test_a_hosts_language_does_not_cost_a_guest_their_rewards(tmp_path):
    assert Home(tmp_path).mods.has_on(modded({"it.po": ITALIAN}))


FAULTS = {
    "[spell.fireball]\ncots = 1": "ключ 'cots' не существует; может быть, 'cost'?",
    "[zzzz.a]": "раздел 'zzzz' не существует; выбери из",
    '[spell.fireball]\ncost = "x"': "нужно целое число от 0 до",
    "[spell.fireball]\nname = 1": "нужен текст в кавычках, а не 1",
    f'[spell.fireball]\nname = "{"x" * 42}"': "содержит 42 символа, а можно 40",
    "[enemy.moth]\nhp = 1": "не хватает ключа",
    "[spell.fireball\n": "ошибка в синтаксисе TOML (строка 1, столбец 16)",
    '[spell.a]\ninherits = "a"': "наследование по кругу",
    '[spell.a]\ninherits = "fireball"\n[spell.b]\ninherits = "fireball"': "уже занято",
    '[mod]\nrequires = "other"': "мод 'other' отсутствует",
}


@pytest.mark.parametrize("typed", FAULTS)
def test_the_common_causes_of_a_broken_mod_are_translated(typed):
    with pytest.raises(BadInputError) as caught:
        modded({"a.toml": typed})
    fault = str(caught.value)
    assert describe_fault(translator_for("ru"), fault).startswith("m/a.toml: ")
    assert FAULTS[typed] in describe_fault(translator_for("ru"), fault)
    assert describe_fault(translator_for("en"), fault) == fault


def test_the_mods_screen_shows_a_fault_in_the_players_language(tmp_path):
    install(tmp_path, "typo", {"a.toml": "[spell.fireball]\ncots = 1"})
    with couch_in(tmp_path) as couch:
        couch.game.services.change_settings(language="es")
        couch.game.services.toasts.waiting.clear()
        couch.choose("main.mods")
        assert "no existe la clave 'cots'" in couch.texts()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Język", "cp1250"), ("Źródło", "cp1250"), ("Язык", "cp1251"), ("Più", "cp1252")],
)
def test_a_file_in_a_code_page_is_refused_and_the_rules_still_load(tmp_path, name, encoding):
    text = entry("language.name", name).encode(encoding)
    install(tmp_path, "m", {"pl.po": text, "a.toml": WEAPON})
    catalog = Home(tmp_path).mods.catalog
    (fault,) = text_faults(catalog)
    assert str(fault) == "m/pl.po: cannot be read as text; save it as UTF-8"
    assert "pike" in catalog.weapons and languages_of([catalog]) == list(LANGUAGES)


def test_a_refused_file_is_not_listed_as_a_language():
    mod = Mod("m", (("notes.po", ITALIAN), ("it.po", ITALIAN)))
    assert contents_of(mod).added == {"language": ["it"]}


def test_a_hosts_looks_and_names_do_not_cost_a_guest_their_rewards(tmp_path):
    typed = '[spell.fireball]\nname = "A"\nicon = "ice"\nsound = "fight"\nlook.color = "ice"'
    assert Home(tmp_path).mods.has_on(modded({"a.toml": typed}))


def test_the_text_of_a_spell_that_lost_its_motion_is_no_fault():
    spell = "[spell.{}]\ninherits = 'fireball'\nmotion = 'left up'\nassist = 'up-left'"
    first = Mod("a", (("a.toml", spell.format("one")), ("it.po", entry("spell.one", "Uno"))))
    catalog = catalog_with((first, Mod("b", (("b.toml", spell.format("two")),))))
    assert "one" not in catalog.spells and text_faults(catalog) == []
