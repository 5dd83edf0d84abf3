import pytest
from support.duel import Duel

from riftrune.bots import navigation
from riftrune.bots.levels import BOT_PROFILES
from riftrune.bots.perception import Observation, assess
from riftrune.sim import events, spatial, terrain
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE

DUMMY = {"hp": 10_000}


def walk_to_first_hit(duel, seconds=15):
    """The bot's places until its weapon first hits."""
    trail = []
    for tick in range(1, seconds * FPS):
        trail.append(duel.until(tick).at())
        if any(isinstance(e, events.Hit) and "." in e.move for e in duel.world.events):
            assert not duel.all(events.Fall)
            return trail
    raise AssertionError(f"the bot got no further than {trail[-1]}")


def ground_around(duel, tiles):
    return spatial.tiles_in(duel.world, Shape(duel.body().x, duel.body().y, int(tiles * TILE)))


def dig_moat(duel, width):
    """Leave the bot on one tile, in the middle of a square hole."""
    body = duel.body()
    for down in range(-width, width + 1):
        for across in range(-width, width + 1):
            if across or down:
                tile = spatial.tile_at(duel.world, body.x + across * TILE, body.y + down * TILE)
                terrain.set_ground(duel.world, tile, "hole", NOBODY)


def test_a_bot_crosses_the_canyon_by_a_bridge():
    trail = walk_to_first_hit(Duel({"bot": "beginner"}, DUMMY, arena="rift_canyon", ticks=0))
    over_canyon = [y for x, y in trail if abs(x) < 3]
    assert over_canyon and all(3 <= abs(y) <= 6 for y in over_canyon)


def test_a_bot_walks_round_the_void_ring():
    trail = walk_to_first_hit(Duel({"bot": "beginner"}, DUMMY, arena="void_ring", ticks=0))
    assert max(abs(x) for x, _ in trail) >= 9


def test_a_bot_climbs_two_ramps_to_a_foe_on_top():
    on_top = DUMMY | {"at": (3, -1)}
    duel = Duel({"bot": "beginner"}, on_top, arena="collapsed_foundry", ticks=0)
    walk_to_first_hit(duel)
    assert duel.body().level == 2


def test_a_bot_searches_out_a_foe_behind_a_pillar():
    hidden = DUMMY | {"at": (7.5, 7.5)}
    assert walk_to_first_hit(Duel({"bot": "beginner"}, hidden, ticks=0), seconds=25)


@pytest.mark.parametrize("seed", range(3))
def test_two_bots_do_not_chase_each_other_round_the_ring_for_ever(seed):
    bot = {"bot": "beginner"}
    assert Duel(bot, bot, arena="void_ring", seed=seed, ticks=25 * FPS).all(events.Hit)


@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_bot_leaves_cracking_ground_in_time(level):
    duel = Duel({"bot": level, "at": (0, -10)}, DUMMY | {"at": (0, -8.5)}, ticks=30)
    cracked = ground_around(duel, 2)
    for tile in cracked:
        terrain.break_ground(duel.world, tile, NOBODY)
    duel.until(150)
    assert not duel.all(events.Fall, body=0)
    assert duel.tile(*duel.at()) in ("floor", "stone")


def test_a_bot_strides_over_a_narrow_gap():
    duel = Duel({"bot": "beginner", "at": (0.5, -10.5)}, DUMMY | {"at": (10, -10)}, ticks=0)
    dig_moat(duel, 1)
    assert walk_to_first_hit(duel)


def test_a_bot_jumps_a_wide_gap_if_it_knows_how_and_else_stays():
    places = {}
    for level in ("beginner", "expert"):
        duel = Duel({"bot": level, "at": (0.5, -10.5)}, DUMMY | {"at": (10, 10)}, ticks=0)
        dig_moat(duel, 2)
        assert not duel.until(300).all(events.Fall, body=0)
        x, y = duel.at()
        places[level] = max(abs(x - 0.5), abs(y + 10.5))
    assert places["beginner"] <= 0.5 < 2.5 < places["expert"]


@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_bot_gives_way_to_the_collapse(level):
    duel = Duel({"bot": level, "at": (-15, -15)}, ticks=0)
    duel.match.collapse_frames = 1
    assert not duel.until(36 * FPS).all(events.Fall)
    assert duel.tile(-5, 0) == "abyss"


@pytest.mark.parametrize("aside", [-1, 1])
def test_opposite_spawns_find_opposite_ways_to_opposite_goals(aside):
    world = Duel({}, {}, arena="rift_canyon", ticks=1).world
    west, east = (
        navigation.way_to(
            assess(world, player, Observation(0)),
            world.state.floors[0].from_centre((turn * TILE // 3, turn * aside * TILE // 3)),
        )
        for player, turn in ((0, 1), (1, -1))
    )
    assert west == (-east[0], -east[1])
