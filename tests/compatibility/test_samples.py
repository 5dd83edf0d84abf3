"""Each stored format has a sample, which every later release opens whole. Never record one anew."""

import json
import re
import shutil
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest
from support.agents import held
from support.later import NEW_CONTENT
from support.promises import FIXTURES, printed_by

import riftrune
from riftrune.app.crashes.rerun import rerun
from riftrune.content import manifest, mods
from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.content.mod_files import read_mod
from riftrune.engine.errors import UserError
from riftrune.engine.files import rotation
from riftrune.engine.files.toml_reading import read_toml
from riftrune.engine.rollback.client_session import Desync
from riftrune.engine.rollback.simulation import Difference
from riftrune.env import ACTIONS, FIELDS, gym_env, policy, saved_states
from riftrune.env.agent import load_policy
from riftrune.match.scenario import decode_scenario, mods_named_in
from riftrune.modes.arena import bracket, preset_file
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.screens.editor import draft_files
from riftrune.modes.arena.spec import ArenaScenario
from riftrune.modes.coop.rules.definitions import CARDS
from riftrune.modes.survival.rules import saving as survival
from riftrune.modes.survival.rules.builds.offers import Pick
from riftrune.modes.survival.rules.builds.slots import SKILL_SLOTS
from riftrune.modes.tavern.rules import saving as tavern
from riftrune.online import desync_reports
from riftrune.profile import (
    controls,
    crash_reports,
    online_preferences,
    profile_file,
    progress,
    saves,
    settings,
)
from riftrune.profile.home import Home
from riftrune.replay.files import chunks
from riftrune.sim.commands import input_with
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

# By the source that states a format's version: that version, and the samples of each version.
FORMATS = {
    "profile/settings.py": (settings.FORMAT.version, "home_v{}/settings.toml"),
    "profile/controls.py": (controls.FORMAT.version, "home_v{}/controls.toml"),
    "profile/profile_file.py": (profile_file.FORMAT.version, "profile_v{}/profile.toml"),
    "profile/progress.py": (progress.FORMAT.version, "home_v{}/progress.json"),
    "profile/online_preferences.py": (online_preferences.FORMAT.version, "home_v{}/online.json"),
    "engine/files/rotation.py": (rotation.FORMAT.version, "rotation_v{}.json"),
    "profile/saves.py": (saves.VERSION, "saves/*_v{}.run"),
    "modes/survival/rules/saving.py": (survival.SCHEMA.version, "saves/golem_v{}.run"),
    "modes/tavern/rules/saving.py": (tavern.SCHEMA.version, "saves/tavern_v{}.run"),
    "replay/files/chunks.py": (chunks.FORMAT_VERSION, "replays/*_v{}.replay"),
    "profile/crash_reports.py": (crash_reports.VERSION, "reports/crash_v{}.json"),
    "online/desync_reports.py": (desync_reports.VERSION, "reports/desync_v{}.json"),
    "content/manifest.py": (manifest.VERSION, "mod_v{}/mod.toml"),
    "modes/arena/screens/editor/draft_files.py": (draft_files.FORMAT.version, "draft_v{}.json"),
    "modes/arena/preset_file.py": (preset_file.FORMAT.version, "presets_v{}.toml"),
    "modes/arena/bracket.py": (bracket.FORMAT.version, "bracket_v{}.json"),
    "env/policy.py": (policy.VERSION, "policies/*_v{}.json"),
    "env/saved_states.py": (saved_states.VERSION, "env_states/*_v{}.json"),
    "match/scenario_parts.py": (ArenaScenario(ticks=1, player=()).version, "scenarios/*_v{}.toml"),
}
STATES_A_VERSION = re.compile(
    r"^(?!RULES|PROTOCOL)\w*VERSION: Final =|^\w+Version = Literal"
    r"|^\w+: Final\S* = (FileFormat|SaveSchema)\(",
    re.M,
)
# Release 0.1.0 saved the menus' cursors. An open menu stays open, with its cursor at the start.
LEFT_THE_RULES = (
    r"\.(fighters\[\d\]\.panel|survivors\[\d\]\.(cursor|bits|taps)"
    r"|menu\.(row|column|scroll|is_salvaging))$"
)
# Columns that count in a list of ids, and those that follow from today's content.
COUNTED = {
    ("bodies", "kind"): "creatures",
    ("bodies", "push_move"): "moves",
    ("tiles", "ground"): "tiles",
    ("tiles", "break_move"): "moves",
    ("shots", "effect"): "effects",
}
DERIVED = {"hp", "max_hp", "speed", "damage_taken", "statuses", "marks", "status", "kind"}
DERIVED |= {"traits", "move", "effect", "ground", "block", "push_move", "break_move"}


def test_every_version_of_every_format_has_a_sample():
    package = Path(riftrune.__file__).parent
    sources = (
        file for file in package.rglob("*.py") if STATES_A_VERSION.search(file.read_text("utf-8"))
    )
    assert {file.relative_to(package).as_posix() for file in sources} == set(FORMATS)
    for newest, samples in FORMATS.values():
        for version in range(1, newest + 1):
            assert list(FIXTURES.glob(samples.format(version))), samples.format(version)


def assert_holds(ours, stored, place=""):
    """All that was stored is there. A later release may have added keys."""
    if re.search(r"\.offer\[\d\]$", place) and isinstance(
        stored, str
    ):  # a skill's id, in version 1
        assert (ours["kind"], ours["id"]) == ("skill", stored), place
    elif isinstance(stored, dict):
        for key, value in stored.items():
            if re.search(LEFT_THE_RULES, f"{place}.{key}"):
                assert key != "panel" or ours["is_crafting"] == bool(value), place
            else:
                assert_holds(ours[key], value, f"{place}.{key}")
    elif place.endswith(".knacks"):  # a skill may have gained an ability
        by_id = {slot["ability"]: slot for slot in ours}
        assert_holds([by_id[slot["ability"]] for slot in stored], stored, f"{place} by id")
    elif place.endswith(".move_growth"):  # worked out anew from the boons, whose numbers may change
        assert [move for move, _ in ours] == [move for move, _ in stored], place
    elif isinstance(stored, list):
        assert len(ours) == len(stored), place
        for index, value in enumerate(stored):
            assert_holds(ours[index], value, f"{place}[{index}]")
    else:
        assert ours == stored, place


def sample(name):
    return json.loads((FIXTURES / name).read_bytes())


def test_the_list_of_own_files(tmp_path):
    shutil.copy(FIXTURES / "rotation_v1.json", tmp_path / "rotation.json")
    for kind in ("replays", "crash_reports", "desync_reports"):
        assert rotation.names_of(tmp_path, kind, pytest.fail) == sample("rotation_v1.json")[kind]


def test_online_choices(tmp_path):
    home = Home(shutil.copytree(FIXTURES / "home_v1", tmp_path / "home"))
    assert_holds(
        msgspec.to_builtins(home.contacts.now) | {"version": 1}, sample("home_v1/online.json")
    )


@pytest.mark.parametrize("is_renumbered", [False, True], ids=["today", "more content"])
@pytest.mark.parametrize("path", sorted(FIXTURES.glob("saves/*.run")), ids=lambda path: path.stem)
def test_a_saved_run(path, is_renumbered, tmp_path):
    line, packed = path.read_bytes().split(b"\n", 1)
    stored, mode = (
        json.loads(zlib.decompress(packed)),
        tavern if "tavern" in path.name else survival,
    )
    catalog = mods.catalog_of_save(stored)
    if is_renumbered:
        (tmp_path / "new.toml").write_text(NEW_CONTENT)
        own_mod = [FIXTURES / "mod_v1"] * len(catalog.mods)
        catalog = load_catalog([tmp_path / "new.toml", BUILT_IN, *own_mod])
    shutil.copy(path, tmp_path)
    shelf = saves.Saves(tmp_path, ".", pytest.fail)
    (bookmark,) = shelf.listed()
    world = shelf.load(bookmark.file, lambda _, plain: mode.SCHEMA.load(catalog, plain).world)

    assert_holds(msgspec.to_builtins(bookmark), json.loads(line))
    ours = mode.SCHEMA.serialize(world)
    assert_holds(ours, {part: stored[part] for part in ("setup", "run", "state")})
    for table, columns in stored["rows"].items():
        assert_holds(ours["rows"][table], {key: columns[key] for key in columns.keys() - DERIVED})
    assert names_in(ours, stored) == names_in(stored, stored)
    for _ in range(60):
        step(world, [0] * len(world.state.fighters))
    check_world(world)


def test_a_run_with_more_skills_than_slots_goes_on_with_them_and_its_open_offer():
    packed = (FIXTURES / "saves/offer_v1.run").read_bytes().split(b"\n", 1)[1]
    world = survival.SCHEMA.load(built_in_catalog(), json.loads(zlib.decompress(packed))).world
    seat = world.mode.state.survivors[0]
    before, card = dict(seat.skills), seat.offer[0].id
    step(world, [input_with(0, Pick(0))])
    assert len(before) > 2 * SKILL_SLOTS
    assert seat.skills == before | {card: before[card] + 1}


def names_in(plain, stored):
    """Of the living creatures, the tiles and the shots, without columns newer than `stored`."""
    found = {}
    for (table, column), kind in COUNTED.items():
        rows = plain["rows"][table]
        if stored["rows"][table] and column not in stored["rows"][table]:
            continue
        numbers, sizes = np.broadcast_arrays(rows.get(column, []), rows.get("radius", 1))
        found[table, column] = [
            plain["ids"][kind][n] for n in numbers[(sizes > 0) & (numbers >= 0)]
        ]
    return found


def test_a_mod():
    mod = read_mod(FIXTURES / "mod_v1")
    catalog = mods.catalog_with((mod,))
    assert mods.manifest_of(mod).description["de"] == "Von jedem eins."
    assert catalog.texts["spell.spark_fan"]["de"] == "Funkenfächer"
    fan, fireball = catalog.spells["spark_fan"], catalog.spells["fireball"]
    assert (fan.looks_like, fan.effects[0].count, fireball.cooldown_frames) == (
        "plasma_bolt",
        3,
        60,
    )
    assert (catalog.arenas["the_pit"].width, catalog.enemies["dire_bat"].share) == (16, 10)
    assert catalog.weapons["long_gun"].nodes[0].cost == 4
    assert catalog[CARDS]["iron_boots"].earned_by.at_least == 10


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("scenarios/*_v1.toml")), ids=lambda p: p.stem)
def test_a_scenario(path):
    typed = read_toml(path)
    scenario = decode_scenario(typed, path.name, mods.catalog_with(mods_named_in(typed, path)))
    ours = msgspec.to_builtins(scenario)
    for key in ("at", "hp"):  # in the simulation's units by now
        typed["player"][0].pop(key, None)
    assert_holds(ours, typed)
    assert printed_by("simulate", path)["ticks"] == 30


def test_a_policy():
    chaser, seen = load_policy(FIXTURES / "policies/chaser_v1.json"), np.zeros(len(FIELDS))
    seen[FIELDS.index("foe0.toward_x")] = 1
    assert list(chaser.act(seen, np.random.default_rng(1))) == list(held("right", "B"))
    assert (chaser.frame_skip, chaser.weapon) == (2, "claw")


def test_a_policy_with_discrete_actions():
    walker, seen = load_policy(FIXTURES / "policies/walker_v2.json"), np.zeros(len(FIELDS))
    seen[FIELDS.index("foe0.toward_x")] = 1
    assert ACTIONS[walker.act(seen, np.random.default_rng(1))] == ("right",)
    assert (walker.frame_skip, walker.crafting) == (3, True)


@pytest.mark.parametrize("name", ["duel_v1", "agents_v1"])
def test_an_environments_saved_state(name):
    data = (FIXTURES / f"env_states/{name}.json").read_bytes()
    saved = saved_states.decode(data)
    assert_holds(msgspec.to_builtins(saved), json.loads(data))
    of_other_rules = msgspec.structs.replace(saved, release="0.0.1", rules="?")
    with pytest.raises(ValueError, match=r"needs .* of release '0\.0\.1'"):
        gym_env().restore_state(msgspec.json.encode(of_other_rules))


def test_a_crash_report(tmp_path):
    report = crash_reports.read(path := FIXTURES / "reports/crash_v1.json")
    assert_holds(json.loads(crash_reports.write(tmp_path, report).read_bytes()), sample(path))
    of_other_rules = msgspec.structs.replace(report.match, state=zlib.compress(b"?"))
    with pytest.raises(UserError, match=r"its match needs release '0\.0\.1'"):
        rerun(msgspec.structs.replace(report, release="0.0.1", match=of_other_rules), path)


def test_a_desync_report_is_still_written_so(tmp_path):
    stored = sample("reports/desync_v1.json")
    desync = Desync(31, 20, [Difference(**each) for each in stored["differences"]])
    path = desync_reports.write_report(
        tmp_path, msgspec.convert(stored["setup"], ArenaSetup), desync
    )
    assert_holds(json.loads(path.read_bytes()) | {"system": stored["system"], "rules": 1}, stored)


def test_a_bracket_opens_whole():
    stored, faults = bracket.FORMAT.parse((FIXTURES / "bracket_v1.json").read_text())
    assert (stored.entries[stored.champion], faults) == (
        bracket.Entry("Ada", "first", None, "staff"),
        [],
    )
    assert stored.results[0] == bracket.Result(1, (1, 2))
