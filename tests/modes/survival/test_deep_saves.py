"""A late run with all kinds of content, as a save and as a snapshot."""

import json
from functools import cache, reduce

import pytest
from support.deep_run import deep_run, deep_setup, hasten
from support.survival_harness import CATALOG
from support.survival_masher import played

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.match import snapshots
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

MOD = """
boon.own = { inherits = "firewall" }
character.own = { inherits = "ram" }
elite.own = { inherits = "warded" }
site.own = { inherits = "vigil_shrine" }
event.own = { inherits = "stampede" }
floor_rule.own = { inherits = "vents" }
depth_rule.own = { floor_rule = "own" }
depth_rule.own_adaptation = { inherits = "adaptation" }
depth.own = { level = 2, rule = "own" }
depth.own_roots = { level = 3, rule = "own_adaptation" }
"""


def under_way(session):
    hasten(played(session, 1).world)
    return played(session, 150)


def stored(world):
    return json.loads(json.dumps(SCHEMA.serialize(world)))


@cache
def sent():
    return under_way(deep_run()).world


def test_a_deep_run_resumes_with_the_same_checksums():
    session = under_way(deep_run())
    state, resumed = session.world.mode.state, SCHEMA.load(CATALOG, stored(session.world)).world
    assert state.depth.pairs and state.depth.risings and state.survivors[0].resisted.element
    assert state.depth.hunts and state.director.active and state.sites.placed[0].is_awake
    for _ in range(100):
        inputs = session.poll()
        assert step(resumed, inputs) == step(session.world, inputs)
    assert resumed.checksum() == session.world.checksum()


def test_a_save_resumes_without_the_content_of_a_mod_that_is_gone_and_names_it(tmp_path):
    (tmp_path / "mod.toml").write_text(MOD, "utf-8")
    setup = deep_setup(**dict.fromkeys(("boon", "character", "trait", "site", "event"), "own"))
    session = under_way(deep_run(setup, load_catalog([BUILT_IN, tmp_path / "mod.toml"])))
    world, missing = SCHEMA.load(CATALOG, stored(session.world))
    assert set(missing) == {line.split()[0] for line in MOD.strip().splitlines()}
    assert world.mode.state.depth.rules == sent().mode.state.depth.rules
    for _ in range(40):
        step(world, [0, 0])
    check_world(world)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("depth.rules", ["triplets"], "unknown depth rule"),
        ("depth.entries", ["attic"], "unknown depth"),
        ("depth.pairs.0.bodies", [0], "a twin's body"),
        ("depth.pairs.0.grave", (-1, 0), "a place"),
        ("depth.risings.0.count", 10**6, "wraiths"),
        ("survivors.0.resisted.element", "cheese", "unknown element"),
        ("survivors.0.resisted.rule", "twins", "unknown depth rule"),
    ],
)
def test_a_spoiled_snapshot_is_refused(path, value, reason):
    world = sent()
    whole = world.snapshot()
    *parents, last = path.split(".")
    holder = reduce(
        lambda at, key: at[0] if key == "0" else getattr(at, key), parents, world.mode.state
    )
    setattr(holder, last, value)
    packed = snapshots.pack(world)
    world.restore(whole)
    with pytest.raises(snapshots.BadSnapshotError, match=reason):
        snapshots.unpack(world, packed)
