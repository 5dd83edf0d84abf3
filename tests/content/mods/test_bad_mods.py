"""A broken mod is named with its file, key and cause, wherever it comes from."""

import os
from copy import copy

import pytest
from support.couch import couch_in
from support.line import Caller, Party
from support.mods_tour import GUIDE_FILES, install

from riftrune.content import mods
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.online import messages
from riftrune.online.host import Host
from riftrune.profile.home import Home
from riftrune.sim.definitions.catalog import Mod

SPELL, ARENA = GUIDE_FILES["spell.toml"], GUIDE_FILES["arena.toml"]
NAME = 'name = { en = "Spark Fan", de = "Funkenfächer" }'
needs_links = pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links")


def with_row(row):
    return ARENA.replace("......~~~~......", row)


def many(section, parent, count):
    return "".join(f'[{section}.n{n}]\ninherits = "{parent}"\n' for n in range(count))


BROKEN = {
    "syntax": ("[spell", "is not valid TOML"),
    "section": ("[spel.a]", "unknown section 'spel'; did you mean 'spell'?"),
    "key": ("[spell.fireball]\ncots = 1", "spell.fireball: unknown key 'cots'"),
    "absurd": (SPELL.replace("600", "1e99"), "effects[0].speed: expected a number from 0 to 3000"),
    "huge": ("[template.t]\nx = 0x" + "f" * 9000, "template.t: holds a number that is far too"),
    "deep": ("[template.t]\nx = " + "[" * 40 + "]" * 40, "template.t: is nested too deeply"),
    "cycle": (many("spell", "n1", 2), "spell.n0.inherits: goes in a circle"),
    "motion_twice": (SPELL + many("spell", "spark_fan", 1), "motion: already casts spark_fan"),
    "no_effects": ("[spell.fireball]\neffects = []", "effects: expected 1 to 12 effects"),
    "no_trigger": ('[node.a]\nability = "trap"', "node.a: give both 'ability' and 'on'"),
    "choices": (
        '[weapon.blade]\nnodes = {cost = 1, choices = ["gale", "gale"]}',
        "nodes[0]: choices: expected at most 2 different ones",
    ),
    "bonus": (
        '[card.feather]\nmodifiers = {stats = "hops", flat = 9999}',
        "card.feather.modifiers[0].flat: expected a number from -500 to 500",
    ),
    "factor": (
        '[status.chill]\nmodifiers = {stats = ["damage", "damage"], mult = 4}',
        "modifiers[0].mult: multiplies damage by over 10",
    ),
    "no_nodes": ("[weapon.blade]\nnodes = []", "weapon.blade.nodes: expected 1 to 3"),
    "weapons": (many("weapon", "blade", 129), "weapon.n128: is past the limit of 128"),
    "named": ("".join(f"icon.i{n} = 1\n" for n in range(2001)), "icon: has over 2000 entries"),
    "inherited_bulk": (
        "[template.t]\nmodifiers = ["
        + ("{stats = [" + '"hops",' * 900 + "]},") * 10
        + "]\n"
        + many("card", "t", 40),
        "past the limit of 300,000 values",
    ),
    "long_list": (
        "[item.club]\npowers = [" + '{on = "hit"},' * 1001 + "]",
        "item.club.powers: has 1,001 entries; the limit is 1,000",
    ),
    "long_marker": (
        '[room.vault]\nlegend = {char = "%", marker = "' + "a" * 41 + '"}',
        "legend[0]: marker: has over 40 characters",
    ),
    "too_large": ("#" * (mods.MAX_BYTES + 1), "larger than the limit of 5 MiB"),
    "far_too_large": ("#" * 8 * mods.MAX_BYTES, "larger than the limit of 5 MiB"),
    "newer": ("[mod]\nversion = 2", "mod.version: is for a newer game"),
    "manifest_key": ('[mod]\nnmae = "x"', "mod: unknown key 'nmae'; did you mean 'name'?"),
    "long_name": (SPELL.replace(NAME, f'name = "{"x" * 41}"'), "name: has 41 characters"),
    "language": (SPELL.replace(NAME, 'name.french = "x"'), "name: unknown language 'french'"),
    "look": (SPELL.replace(NAME, 'looks_like = "../x"'), "looks_like: unknown spell"),
    "spawns": (ARENA.replace("[5, 4]]", "[0, 0]]"), "spawns[3]: must be on free, unbreakable"),
    "unbreakable": (ARENA.replace(".....", "ooooo").replace("..", "oo"), "grid: at least 30%"),
    "chasm": (with_row("~" * 16), "spawns[2]: cannot be reached on foot from spawns[1]"),
    "pillars": (with_row("#" * 16), "spawns[2]: cannot be reached on foot"),
    "one_way": (
        with_row("1" * 16).replace("....#..~~..#....", "/" * 16, 1),
        "spawns[0]: cannot be reached on foot from spawns[3]",
    ),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_mod_is_named_and_skipped_and_the_next_one_loads(tmp_path, case):
    text, cause = BROKEN[case]
    install(tmp_path, "bad", {"x.toml": text})
    install(tmp_path, "good", {"a.toml": ARENA})
    shelf = Home(tmp_path).mods
    (fault,) = shelf.faults
    assert fault.startswith(("bad/x.toml: ", f"bad{os.sep}x.toml: "))
    assert cause in fault
    assert [mod.folder for mod in shelf.catalog.mods] == ["good"]


def test_the_game_starts_beside_a_broken_mod_and_names_its_fault(tmp_path):
    install(tmp_path, "typo", {"x.toml": BROKEN["key"][0]})
    with couch_in(tmp_path) as couch:
        assert "typo/x.toml" in couch.game.services.toasts.waiting.pop().text
        assert couch.game.services.catalog is built_in_catalog()
        couch.choose("main.mods")
        assert "'cots'" in couch.texts()


@needs_links
@pytest.mark.parametrize("target", ["outside", "outside/a.toml"])
def test_a_link_may_not_leave_the_mods_folder(tmp_path, target):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/a.toml").write_text(ARENA)
    (install(tmp_path, "linked", {}) / "b.toml").symlink_to(tmp_path / target)
    assert Home(tmp_path).mods.faults == ["linked/b.toml: is a link that leaves the mod's folder"]


@needs_links
def test_hidden_files_and_a_link_in_a_circle_do_no_harm(tmp_path):
    mod = install(tmp_path, "fine", {"a.toml": ARENA, "._a.toml": b"\0\5\x16"})
    (mod / "again").symlink_to(mod)
    assert "the_pit" in Home(tmp_path).mods.catalog.arenas


@needs_links
def test_what_is_no_mod_is_named(tmp_path):
    install(tmp_path, "empty", {})
    install(tmp_path, "many", {f"{n}.toml": "" for n in range(mods.MAX_FILES + 1)})
    (tmp_path / "mods/packed.zip").write_bytes(b"PK")
    (install(tmp_path, "odd", {}) / "a.toml").symlink_to("gone.toml")
    install(tmp_path, "twice", {"a.toml": "[mod]", "b.toml": "mod.name = 'B'"})
    assert Home(tmp_path).mods.faults == [
        "empty: expected 1 to 2048 .toml files, found 0",
        "many: expected 1 to 2048 .toml files, found 2049",
        "odd/a.toml: cannot be read: No such file or directory",
        "packed.zip: cannot be unpacked: File is not a zip file",
        "twice/b.toml: mod: is already given in twice/a.toml",
    ]


def test_the_size_limit_is_for_all_mods_together(tmp_path):
    for folder in "ab":
        install(tmp_path, folder, {"x.toml": "#" * (mods.MAX_BYTES // 2)})
    assert Home(tmp_path).mods.faults == ["b/x.toml: makes the mods larger than the limit of 5 MiB"]


def test_a_saved_run_with_a_broken_mod_is_refused_with_the_reason():
    with pytest.raises(BadInputError, match=r"m/x\.toml: is not valid TOML"):
        mods.catalog_of_save({"mods": [{"folder": "m", "files": [["x.toml", "[spell"]]}]})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ((("../x.toml", ""),), "m/../x.toml: leaves the mod's folder"),
        ((("x.toml", BROKEN["too_large"][0]),), "larger than the limit"),
        ((("x.toml", BROKEN["cycle"][0]),), "goes in a circle"),
        ((("\x1b[2J.toml", ""),), "printable characters"),
    ],
)
def test_a_guest_refuses_a_hosts_broken_mod_with_the_cause(files, cause):
    party, catalog = Party(), copy(built_in_catalog())
    catalog.mods = (Mod("m", files),)
    party.host = Host(catalog, party.host.options)
    guest = party.join(catalog=built_in_catalog()).guest
    party.until(lambda: guest.ending, 60)
    assert (guest.ending.reason, guest.catalog) == ("bad_mod", built_in_catalog())
    assert cause in guest.ending.host
    assert guest.ending.host.isprintable()


@pytest.mark.parametrize(
    ("password", "answers"), [("", ["ModsFollow", "UseMods", "Goodbye"]), ("rune", ["Goodbye"])]
)
def test_a_host_sends_its_mods_once_and_only_after_the_password(password, answers):
    catalog = mods.catalog_with((Mod("m", (("x.toml", ARENA),)),))
    party = Party()
    party.host = Host(catalog, party.host.options, password)
    caller = Caller(party).listen()
    for _ in range(3):
        caller.say(messages.Hello(messages.Versions.of(catalog)))
    assert [type(message).__name__ for message in caller.heard[2:]] == answers
