"""What bots make of surfaces, reactions, edges and strings."""

import pytest
from support.duel import LOCK, Duel, foe
from support.survival_harness import SurvivalHarness, survivor

from riftrune.bots.levels import BOT_PROFILES
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.sim import events, spatial, terrain
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE

SEEDS = range(6)
TOUGH = 10_000


def bot(level, at=(-10, -10), **more):
    return {"bot": level, "at": at} | more


def cover(world, surface, x, y, radius, length=0):
    """Lay a surface round a point, or along a line that runs down from it."""
    at = world.state.floors[0].from_centre((int(x * TILE), int(y * TILE)))
    for tile in spatial.tiles_in(world, Shape(*at, int(radius * TILE), 0, 10_000, length * TILE)):
        if fitting := terrain.surface_for(world, world.tiles.at[tile], surface):
            terrain.set_surface(world, tile, fitting, NOBODY)


@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_bot_keeps_out_of_flames_unless_it_may_not_mind_them(level):
    def is_burnt(*never):
        duel = Duel(bot(level, never=["cast", *never]), foe(14, hp=TOUGH), ticks=0)
        cover(duel.world, "flames", -2, -16, 2.5, length=30)
        return bool(duel.until(4 * FPS).all(events.Hurt, target=0))

    assert is_burnt("surfaces") and not is_burnt()


def test_a_master_takes_the_bridge_from_under_a_follower():
    def sinks(seed):
        players = bot("master", at=(-8, 0)), {"at": (0, 0), "hp": TOUGH}
        duel = Duel(*players, arena="rift_canyon", seed=seed, ticks=0)
        cover(duel.world, "ice", 0, 0, 4)
        return any(e.reaction in ("sink", "icebreak") for e in duel.until(90).all(events.Reacted))

    assert sum(map(sinks, SEEDS)) >= 5


def test_a_master_does_not_send_lightning_through_the_water_that_it_stands_in():
    def shocks(seed, *never):
        duel = Duel(bot("master", never=["move", *never]), foe(2.5, hp=TOUGH), seed=seed, ticks=0)
        cover(duel.world, "water", -9, -10, 4)
        return len(duel.until(2 * FPS).all(events.Reacted, reaction="conduct"))

    assert sum(shocks(seed, "surfaces") for seed in SEEDS) > sum(map(shocks, SEEDS))


@pytest.mark.parametrize(("level", "charges"), [("beginner", False), ("expert", True)])
def test_the_skilled_charge_and_cancel(level, charges):
    duels = [Duel(bot(level), foe(1.5, hp=TOUGH), seed=seed, ticks=5 * FPS) for seed in SEEDS]
    for kind in (events.ElementCharged, events.Cancelled):
        assert any(duel.all(kind) for duel in duels) == charges


@pytest.mark.parametrize(("x", "way_back"), [(-2, events.Dodge), (0, events.Cast)])
def test_an_expert_gets_back_from_over_an_edge(x, way_back):
    duel = Duel(bot("expert", at=(-3.5, 0)), {"at": (15, 8)}, arena="rift_canyon", ticks=12)
    duel.body().push_x = int((x - duel.at()[0]) * TILE)
    duel.body().hitstun_frames = 14
    duel.until(100)
    (over,), (back,) = duel.when(events.WentOverEdge), duel.when(events.Recovered)
    assert over + BOT_PROFILES["expert"].reaction_frames <= duel.when(way_back)[0] < back
    assert not duel.all(events.Fall)


def test_a_master_bursts_out_of_a_string():
    attacker = foe(1, f"{LOCK} " + "B:1 none:1 " * 40, weapon="claw")
    duel = Duel(bot("master", never=["move", "swing", "cast"]), attacker, ticks=0)
    duel.fighter().dodge_cooldown = 2 * FPS
    assert duel.until(80).all(events.BurstOut, player=0)


def test_a_survival_bot_leaves_flames_and_hops_back_from_an_edge():
    game = SurvivalHarness(survivor(SurvivalBot(0, "expert", 1), at=(0, 0))).play(5)
    cover(game.world, "flames", 0, 0, 2)
    body = game.play(45).body(0)
    assert not game.world.tiles.at[spatial.tile_at(game.world, body.x, body.y)].surface_due
    for tile in spatial.tiles_in(game.world, Shape(body.x, body.y, 2 * TILE)):
        terrain.set_ground(game.world, tile, "hole", NOBODY)
    body.push_x = TILE // 4
    assert game.play(80).all(events.Recovered) and not game.all(events.Fall)
