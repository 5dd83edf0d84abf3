"""Tavern runs that release 0.1.0 saved in a dungeon, after a boss and in an invasion."""

import json
import zlib
from pathlib import Path

import pytest
from support.survival_harness import CATALOG

from riftrune.modes.tavern.rules import saving
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

RUNS = Path(__file__).parents[1] / "fixtures" / "tavern_runs_v1"


def resumed(name, ticks):
    stored = json.loads(zlib.decompress((RUNS / f"{name}.json.zlib").read_bytes()))
    world, gone = saving.SCHEMA.load(CATALOG, stored)
    assert not gone
    for _ in range(ticks):
        step(world, [0] * len(world.state.fighters))
    check_world(world)
    return stored["run"], world.mode.state


@pytest.mark.parametrize("name", ["dungeon", "closing", "invasion"])
def test_it_goes_on_as_endless_with_its_heroes_gear_level_and_clock(name):
    then, now = resumed(name, 30)
    assert (now.campaign, now.phase, now.wave, now.xp) == (
        None,
        *map(then.get, ("phase", "wave", "xp")),
    )
    assert now.level == then["band"]["level"]
    assert now.frames_left == then["frames_left"] - 30 * (now.phase == "wave")
    for old, hero in zip(then["band"]["heroes"], now.party.heroes, strict=True):
        assert [item and item["id"] for item in old["worn"]] == [
            item and item.id for item in hero.worn
        ]


def test_a_boss_that_had_just_been_beaten_still_gives_its_reward():
    _, now = resumed("closing", 1)
    assert now.portals[0].exits and any(
        "reward" in offer.source for offer in now.party.heroes[0].offers
    )
