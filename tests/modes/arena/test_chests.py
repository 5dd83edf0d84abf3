"""Chests: where they land, who gets them, and what each kind of content does."""

import pytest
from support.duel import LOCK, Duel, foe, hero, timed

from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.match.report import describe
from riftrune.modes.arena.rules.chests import placement, power_ups, rule
from riftrune.modes.arena.rules.chests.definition import CHESTS
from riftrune.modes.arena.rules.chests.state import (
    Chest,
    ChestAnnounced,
    ChestLanded,
    ChestLost,
    ChestTaken,
    PowerUpEnded,
)
from riftrune.sim import events, spatial, terrain
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.geometry import Shape
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FOOTING, NOBODY, WALL
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.world_checks import check_world

CATALOG = built_in_catalog()
NEVER = 1 << 20


def point(duel, x, y):
    return duel.world.state.floors[0].from_centre((round(x * TILE), round(y * TILE)))


def with_chest(*players, at=(-7, -10), content="comet", **settings):
    duel = Duel(*players, ticks=0, chests=True, **settings)
    duel.match.chests.chest = Chest(content, *point(duel, *at), landing_tick=1)
    return duel


def holding(content, *players, **settings):
    duel = Duel(*players, ticks=0, chests=True, **settings)
    duel.match.chests.next_tick = NEVER
    power_ups.give(duel.world, duel.match.chests, 0, duel.world.catalog[CHESTS][content])
    return duel


def dig(duel, x, y, radius):
    for index in spatial.tiles_in(duel.world, Shape(*point(duel, x, y), round(radius * TILE))):
        terrain.set_ground(duel.world, index, "hole", NOBODY)


def test_a_chest_is_announced_three_seconds_ahead_and_goes_if_nobody_takes_it():
    duel = Duel(hero(), foe(20), chests=True, ticks=16 * FPS)
    (announced,), (landed,), (lost,) = map(duel.when, (ChestAnnounced, ChestLanded, ChestLost))
    assert (landed - announced, lost - landed) == (3 * FPS, 10 * FPS)


def test_classic_has_no_chests():
    assert not Duel(hero(), foe(20), ticks=3 * FPS).all(ChestAnnounced)


@pytest.mark.parametrize("arena", CATALOG.arenas)
def test_a_chest_lands_where_two_foes_have_about_the_same_walk(arena):
    world = Duel({}, {}, {}, {}, arena=arena, ticks=0).world
    at = placement.choose_place(world, Rng(1))
    tile = spatial.tile_at(world, *at)
    first, second, *_ = sorted(
        placement.ways_from(world, world.bodies.at[n])[tile] for n in range(4)
    )
    assert spatial.is_walkable(world, *at)
    assert first >= 40 and second - first <= 25  # in tenths of a tile


def test_a_chest_keeps_out_of_a_new_hole_and_off_its_island_but_lands_beside_it():
    duel = Duel(hero(), foe(20), ticks=0)
    dig(duel, 0, -10, 3.5)
    island = spatial.tile_at(duel.world, *point(duel, 0, -10))
    terrain.set_ground(duel.world, island, "floor", NOBODY)
    for seed in range(5):
        at = placement.choose_place(duel.world, Rng(seed))
        near = spatial.tiles_in(duel.world, Shape(*at, 3 * TILE))
        assert spatial.is_walkable(duel.world, *at) and spatial.tile_at(duel.world, *at) != island
        assert any(not duel.world.tiles.at[n].flags & (FOOTING | WALL) for n in near)


def test_whoever_stands_at_a_chest_for_a_moment_takes_it():
    duel = with_chest(hero("right:20"), foe(20)).until(60)
    (taken,) = duel.all(ChestTaken)
    assert describe(duel.world, taken) == {"type": "chest", "id": "comet", "player": 0}
    assert duel.match.chests.power_ups[0].content == "comet"


def test_running_past_a_chest_does_not_open_it():
    assert not with_chest(hero("right:60"), foe(20)).until(60).all(ChestTaken)


@pytest.mark.parametrize(("team", "takes"), [(1, 0), (0, 1)])
def test_a_foe_in_reach_blocks_the_opening_and_a_team_mate_does_not(team, takes):
    players = hero(team=0), foe(1.5, team=team), foe(20, team=2)
    assert len(with_chest(*players, at=(-9.25, -10)).until(60).all(ChestTaken)) == takes


def test_a_chest_falls_with_its_floor():
    duel = with_chest(hero(), foe(20))
    dig(duel, -7, -10, 1)
    assert duel.until(2).all(ChestLost, fell=True)


def test_a_tap_of_x_uses_the_content_in_the_place_of_the_special_until_it_is_spent():
    script = timed(1, LOCK, 5, "X:3", 60, "X:3")
    duel = holding("comet", hero(script), foe(6)).until(70)
    assert len(duel.all(events.AbilityUsed)) == 1 and duel.hits() == [35]
    assert duel.when(events.Swing, attack="special") == [63]


def test_holding_x_still_opens_the_crafting_panel_and_spends_nothing():
    duel = holding("comet", hero("X:35"), foe(6)).until(45)
    assert duel.fighter().is_crafting and not duel.all(events.AbilityUsed)


@pytest.mark.parametrize("content", CATALOG[CHESTS].values(), ids=CATALOG[CHESTS])
def test_every_content_takes_effect_and_ends(content):
    script = {"button": "X:1", "swing": "B:1", "dodge": "A+down:1"}.get(content.trigger, "none:1")
    answer = "B:1" if content.trigger == "hurt" else ""
    duel = holding(content.id, hero(f"{LOCK} {script}"), foe(1.2, answer))
    assert not content.status or content.status in duel.statuses()
    duel.match.chests.power_ups[0].last_tick = 30
    duel.until(31)
    assert bool(duel.all(events.AbilityUsed, ability=content.ability)) == bool(content.ability)
    assert not duel.match.chests.power_ups[0] and content.status not in duel.statuses()
    check_world(duel.world)


def test_skates_carry_their_bearer_over_a_hole():
    duel = holding("skates", hero("right:70"), foe(20, aside=9))
    dig(duel, -5, -10, 3)
    assert duel.until(70).at()[0] > -2 and not duel.all(events.WentOverEdge)


def test_fire_boots_burn_whoever_follows_but_not_their_bearer():
    duel = holding("fire_boots", hero("right:40 left:30"), foe(-3, "none:20 right:60")).until(100)
    assert duel.hp(0) == 100 > duel.hp(1)


def test_blink_gets_back_from_over_an_edge():
    duel = holding("blink", hero("right:25 none:5 X:1"), foe(20, aside=9))
    dig(duel, -5, -10, 3)
    assert duel.until(60).all(events.WentOverEdge) and duel.all(events.Recovered)


def test_the_cloak_ends_with_its_bearers_first_hit():
    duel = holding("cloak", hero("none:5 B:1"), foe(1.2)).until(30)
    assert duel.when(PowerUpEnded) == duel.when(events.Hit, target=1)


def test_a_content_is_lost_with_the_round():
    duel = holding("frenzy", hero("B:1"), foe(1.2, hp=1)).until(40)
    assert duel.match.phase == "round_end" and not duel.statuses()


def test_a_bot_races_for_a_chest_and_uses_what_it_finds():
    bot = {"bot": "expert", "at": (-10, -10), "never": ["cast", "swing"]}
    duel = with_chest(bot, foe(9, aside=3), at=(-4, -12)).until(4 * FPS)
    assert duel.all(ChestTaken, player=0) and duel.all(events.AbilityUsed, player=0)


def test_a_rollback_across_an_announcement_gives_the_same_chest():
    duel = Duel(hero(), foe(20), chests=True, ticks=rule.FIRST_FRAMES - 2)
    saved, first = duel.world.snapshot(), duel.until(rule.FIRST_FRAMES + 5).world.checksum()
    duel.world.restore(saved)
    assert duel.until(rule.FIRST_FRAMES + 5).world.checksum() == first and duel.match.chests.chest


@pytest.mark.parametrize("damage", [{"content": "socks"}, {"x": -1}, {"opener": 7}])
def test_a_damaged_chest_in_a_snapshot_is_refused(damage):
    duel = with_chest(hero(), foe(20))
    for name, value in damage.items():
        setattr(duel.match.chests.chest, name, value)
    with pytest.raises(ValueError, match="hest"):
        check_world(duel.world)


@pytest.mark.slow
def test_a_mod_adds_a_content_and_is_told_what_is_wrong_with_one():
    def modded(text):
        return catalog_with((Mod("tonic", (("chests.toml", f"[chest.tonic]\n{text}"),)),))

    catalog = modded('frames = 300\nstatus = "iron_skin"')
    duel = Duel(hero(), foe(20), catalog=catalog, chest_contents=["tonic"], ticks=3 * FPS)
    assert duel.all(ChestAnnounced, content="tonic")
    with pytest.raises(BadInputError, match=r"chests.toml.*chest.tonic.*a status, an ability"):
        modded("frames = 300")


def test_a_content_that_a_variant_would_leave_without_its_trigger_is_not_drawn():
    contents = ["gauntlet", "elixir"]
    for seed in range(4):
        duel = Duel({}, {}, seed=seed, chest_contents=contents, variants=["spells_only"], ticks=1)
        duel.match.chests.next_tick = 2
        assert duel.until(2).all(ChestAnnounced, content="elixir")
