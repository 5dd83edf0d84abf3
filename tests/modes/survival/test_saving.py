"""A run as plain data: resumed, damaged, and under other content."""

import json
from collections import Counter
from functools import cache, reduce
from operator import getitem
from random import Random

import pytest
from msgspec import msgpack
from support import fuzz
from support.later import NEW_CONTENT
from support.survival_harness import CATALOG, SurvivalHarness, survivor
from support.survival_masher import mashed_run, played

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.modes.survival.rules import levels, summary
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.sim.units import ONE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step


def stored(world):
    return json.loads(json.dumps(SCHEMA.serialize(world), sort_keys=True))


@cache
def saved_text(wave=63):
    return json.dumps(stored(played(mashed_run(wave), 300).world))


def catalog_with(tmp_path, first="", last=""):
    (tmp_path / "first.toml").write_text(first, "utf-8")
    (tmp_path / "last.toml").write_text(last, "utf-8")
    return load_catalog([tmp_path / "first.toml", BUILT_IN, tmp_path / "last.toml"])


@pytest.mark.slow
@pytest.mark.parametrize("wave", [1, 63, 15, 20, 70])
def test_a_resumed_run_has_the_checksums_of_one_that_never_stopped(wave):
    session = mashed_run(wave, online=False)
    for _ in range(4):
        resumed = SCHEMA.load(CATALOG, stored(session.world)).world
        assert resumed.checksum() == session.world.checksum()
        for _ in range(150):
            inputs = session.poll()
            assert step(resumed, inputs) == step(session.world, inputs)
        assert resumed.checksum() == session.world.checksum()


def test_a_run_can_be_saved_in_the_countdown_and_while_cards_are_on_offer():
    game = SurvivalHarness(skip_countdown=False).play(10)
    assert SCHEMA.load(CATALOG, stored(game.world)).world.checksum() == game.world.checksum()
    levels.gain(game.play(200).world, game.run, 200 * ONE)
    resumed = SCHEMA.load(CATALOG, stored(game.play(5).world)).world
    assert (resumed.mode.is_paused, resumed.checksum()) == (True, game.world.checksum())


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("version", "1", "is no saved run"),
        ("version", SCHEMA.version + 1, "version that this game does not know"),
        ("setup", None, "setup: Expected `object`"),
        ("setup.entrants", [], "players is 0"),
        ("run.wave", "ten", "run.wave: Expected `int`"),
        ("run.wave", -1, "wave is -1"),
        ("run.phase", "tea", "run.phase"),
        ("run.phase", "clearing", "has no boss or maze"),
        ("run.survivors.0.skills", [["yodel", 1]], "unknown skill 'yodel'"),
        ("run.survivors.0.skills", [["aura", 6]], "aura is 6, outside 1 to 5"),
        ("run.survivors.0.is_rewarded", True, "rewards is 0"),
        ("run.survivors.0.rewards", [{"kind": "chest", "size": 99}], "prizes is 99"),
        ("state.tick", 2**70, "state.tick: the number is too large"),
        ("state.body_count", 10**6, "rows.bodies: 1000000 do not fit"),
        ("state.crowd_count", 1, "crowd_count is out of range"),
        ("state.fighters.0.weapon", "spoon", "Fighter.weapon"),
        ("rows.bodies.x", [1, 2], "rows.bodies.x: expected"),
        ("rows.bodies.x.0", -5, "bodies.x is out of range"),
        ("rows.afflictions.body", 31, "do not match the bodies"),
        ("ids.creatures", ["dodo"] * 99, "bodies.kind is out of range"),
    ],
)
def test_a_damaged_save_is_refused_with_the_reason(path, value, reason):
    data = json.loads(saved_text())
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    reduce(getitem, parents, data)[last] = value
    with pytest.raises(ValueError, match=reason):
        SCHEMA.load(CATALOG, data)


@pytest.mark.slow
@pytest.mark.parametrize("wave", [63, 15, 20])
def test_a_spoiled_save_is_refused_or_plays_on(wave):
    lots, whole, outcomes = Random(wave), json.loads(saved_text(wave)), Counter()
    parts = [[key] for key in ("setup", "run", "run", "state", "state", "ids")]
    parts += [["rows", table] for table in ("bodies", "afflictions", "shots", "remains")]
    for _ in fuzz.cases(300)[::3]:
        data = whole | {"rows": dict(whole["rows"]), "content": lots.choice(("", CATALOG.digest))}
        *parents, last = lots.choice(parts)
        holder = reduce(getitem, parents, data)
        holder[last] = msgpack.decode(fuzz.spoiled_msgpack(lots, msgpack.encode(holder[last])))
        try:
            world = SCHEMA.load(CATALOG, data).world
        except (ValueError, BadInputError):
            outcomes["refused"] += 1
            continue
        outcomes["taken"] += 1
        for _ in range(15):
            step(world, [lots.getrandbits(12) for _ in world.state.fighters])
        summary.shards_earned(world, 0), summary.damage_chart(world, 0), world.checksum()
    assert min(outcomes["refused"], outcomes["taken"]) > outcomes.total() / 8


def test_a_save_outlasts_new_content_that_renumbers_everything(tmp_path):
    catalog = catalog_with(tmp_path, first=NEW_CONTENT)
    session = played(mashed_run(63, spawns=False), 200)
    for _ in range(600):
        if session.world.state.zones and session.world.state.shot_count:
            break
        played(session, 1)
    resumed = SCHEMA.load(catalog, stored(session.world)).world
    assert catalog.creature_number["spider"] != CATALOG.creature_number["spider"]
    assert session.world.state.zones and session.world.state.shot_count
    for _ in range(60):
        inputs = session.poll()
        ours, theirs = step(resumed, inputs), step(session.world, inputs)
        assert ours == theirs
    check_world(resumed)


def test_only_sources_are_saved_so_a_changed_card_counts_at_its_new_value(tmp_path):
    change = 'card.feather.modifiers = [{ stats = ["max_hp"], flat = 50 }]\nenemy.spider.speed = 0'
    game = SurvivalHarness(survivor(cards=("feather",)))
    spider = game.put("spider", 9)
    at = game.play(10).at(spider)
    game.world = game.session.world = SCHEMA.load(
        catalog_with(tmp_path, last=change), stored(game.world)
    ).world
    assert (game.play(10).hp(), game.at(spider)) == (150, at)


def test_a_field_that_an_older_save_lacks_takes_its_default():
    data = json.loads(saved_text())
    del data["run"]["shards_found"], data["rows"]["bodies"]["stray_frames"]
    data["run"]["no_longer_used"] = 1
    assert SCHEMA.load(CATALOG, data).world.mode.state.shards_found == 0
