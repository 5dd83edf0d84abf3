"""Ghosts: whoever is out can gust a fighter or crack the floor, never kill, and earn a life."""

import pytest
from support.duel import Duel, foe, hero, timed

from riftrune.modes.arena.rules.ghosts import powers, returning
from riftrune.modes.arena.rules.ghosts.rule import LEASH, RISE_FRAMES
from riftrune.modes.arena.rules.ghosts.state import (
    GhostCracked,
    GhostRefused,
    GhostReturned,
    GustBegan,
    GustBlew,
    SpiritGained,
)
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.world_checks import check_world

RISEN = RISE_FRAMES + 2
GUST = timed(RISEN, "right+B:1")
BLOWN = RISEN + powers.GUST_WINDUP_FRAMES
AGAIN = BLOWN + powers.GUST_COOLDOWN_FRAMES + 1
TWO_GUSTS = timed(RISEN, "right+B:1", AGAIN, "B:1")
FILLED = AGAIN + powers.GUST_WINDUP_FRAMES
BACK = FILLED + returning.RETURN_FRAMES
FAR = foe(12, aside=3)


def haunted(ghost, *others, **settings):
    """The first player is out from the first frame."""
    duel = Duel(ghost, *others, ticks=0, ghosts=True, **settings)
    duel.world.dying.append(0)
    return duel


def open_pit(duel, left):
    for x in range(left, left + 5):
        for y in range(-13, -7):
            at = duel.world.state.floors[0].from_centre((x, y), TILE)
            terrain.set_ground(duel.world, spatial.tile_at(duel.world, *at), "hole", NOBODY)


def test_a_gust_comes_after_a_warning_and_pushes_two_tiles_however_hurt_its_victim_is():
    duel = haunted(hero(GUST), foe(2, hp=1), FAR).until(BLOWN + 40)
    assert (duel.when(GustBegan), duel.when(GustBlew)) == ([RISEN], [BLOWN])
    assert duel.at(1) == (-6, -10) and duel.hp(1) == 1


def test_a_gust_spares_a_team_mate_and_whoever_dodges():
    dodger = foe(3, timed(BLOWN - 1, "A+down:1"), team=1)
    duel = haunted(hero(GUST, team=0), foe(2, team=0), dodger).until(BLOWN)
    assert duel.all(GustBlew, pushed=())


def test_a_gust_carries_no_further_over_an_edge_than_a_dodge_gets_back():
    duel = haunted(hero(GUST), foe(2.5, timed(BLOWN + 40, "A:1")), FAR)
    open_pit(duel, -7)
    duel.until(BLOWN + 100)
    assert duel.all(events.WentOverEdge) and duel.all(events.Recovered)


def test_a_gust_stops_at_the_edge_for_one_who_could_not_get_back():
    duel = haunted(hero(GUST), foe(2.5), FAR)
    open_pit(duel, -7)
    duel.fighter(1).edge_cooldown = 10 * FPS
    assert -7.5 < duel.until(BLOWN + 40).at(1)[0] < -7 and not duel.all(events.Fall)


def test_a_crack_takes_four_tiles_after_a_warning_and_pays_nobody():
    duel = haunted(hero(timed(RISEN, "A:1"), at=(-5, -10)), foe(1), FAR).until(RISEN + 100)
    assert duel.when(events.TileCracked) == [RISEN] * 4
    assert duel.when(events.TileDestroyed) == [RISEN + 90] * 4
    assert duel.fighter().materials == 0 and health.pusher_of(duel.world, 1) == NOBODY


def test_stone_cannot_be_cracked_and_the_try_costs_nothing():
    duel = haunted(hero(timed(RISEN, "A:1", RISEN + 2, "right:30 A:1")), foe(4), FAR)
    duel.until(RISEN + 40)
    assert duel.when(GhostRefused) == [RISEN] and duel.all(GhostCracked)


@pytest.mark.parametrize(
    ("button", "kind", "seconds"), [("B", GustBegan, 3.4), ("A", GhostCracked, 7)]
)
def test_mashing_uses_a_power_no_sooner_than_its_cooldown(button, kind, seconds):
    script = f"{button}+right:1 none:1 " * 240
    first, second = haunted(hero(script, at=(-5, -10)), foe(1), FAR).until(480).when(kind)[:2]
    assert first >= RISE_FRAMES and second - first == round(seconds * FPS)


def test_a_ghost_stays_near_the_living():
    duel = haunted(hero("down:200"), foe(2), foe(9)).until(200)
    assert duel.match.ghosts[0].y == duel.body(1).y + LEASH


@pytest.mark.parametrize("settings", [{"lives": 2}, {"goal": "knockouts"}])
def test_whoever_waits_to_respawn_haunts_until_then(settings):
    duel = haunted(hero(GUST), foe(2), **settings).until(BLOWN)
    assert duel.all(GustBlew) and not duel.until(4 * FPS).match.ghosts[0]


def test_a_gust_moves_the_rift_ball():
    duel = haunted(hero(GUST, at=(-2, -10)), foe(8, aside=3), goal="rift_ball").until(2)
    orb, ghost = duel.body(duel.match.contest.orb.body), duel.match.ghosts[0]
    orb.x, orb.y = ghost.x + 2 * TILE, ghost.y
    assert duel.until(BLOWN + 30).all(GustBlew) and orb.x > ghost.x + 2.5 * TILE


def test_without_ghosts_the_dead_do_nothing():
    duel = Duel(hero(GUST), foe(2), FAR, ticks=0)
    duel.world.dying.append(0)
    assert not duel.until(BLOWN).all(GustBegan)


def test_a_bot_haunts_its_foes_with_both_powers():
    duel = haunted({"bot": "expert", "at": (-10, -10)}, foe(6), FAR).until(4 * FPS)
    assert duel.all(GustBlew, pushed=(1,)) and duel.all(GhostCracked)


def test_a_gust_that_would_miss_turns_to_a_foe_ahead_but_not_to_one_behind():
    assert haunted(hero(GUST), foe(3, aside=-3), FAR).until(BLOWN).all(GustBlew, pushed=(1,))
    assert haunted(hero(GUST), foe(-3), FAR).until(BLOWN).all(GustBlew, pushed=())


def test_two_gusts_that_land_bring_a_ghost_back_where_it_is_with_little_health():
    duel = haunted(hero(TWO_GUSTS), foe(2), FAR).until(BACK)
    assert (duel.when(SpiritGained), duel.when(GhostReturned)) == ([BLOWN, FILLED], [BACK])
    assert duel.hp(0) == 25 and not duel.match.ghosts[0]
    assert all(abs(part + 10) <= 1.5 for part in duel.at(0))
    check_world(duel.world)


def test_a_gust_that_misses_earns_nothing():
    assert not haunted(hero(GUST), foe(8), FAR).until(BLOWN + 5).all(SpiritGained)


def test_one_gust_that_sends_a_foe_over_an_edge_is_enough():
    duel = haunted(hero(GUST), foe(2.5, timed(BLOWN + 40, "A:1")), FAR)
    open_pit(duel, -7)
    assert duel.until(AGAIN).all(GhostReturned)


def test_a_foe_who_walks_into_a_ghosts_hole_fills_its_ring():
    walker = foe(2, timed(RISEN + powers.CRACK_FRAMES + 5, "left:25"))
    duel = haunted(hero(timed(RISEN, "A:1"), at=(-5, -10)), walker, FAR)
    duel.body(1).x, duel.body(1).y = duel.body(0).x + 2 * TILE, duel.body(0).y
    assert duel.until(AGAIN).all(SpiritGained, spirit=1)


def test_a_ghost_comes_back_once_in_a_round():
    duel = haunted(hero(TWO_GUSTS), foe(2), FAR).until(BACK)
    assert duel.match.standings[0].has_returned
    duel.world.dying.append(0)
    assert duel.until(BACK + 2).match.ghosts[0] and not returning.may_return(duel.world, 0)
    duel.world.dying.append(1)
    assert not duel.until(BACK + 4).match.standings[0].has_returned


def test_a_round_that_is_won_on_the_frame_of_a_return_stays_won():
    duel = haunted(hero(TWO_GUSTS), foe(2), FAR).until(BACK - 1)
    duel.world.dying.append(1)
    assert duel.until(BACK + 5).match.round_winner == 2 and not duel.all(GhostReturned)


def test_whoever_has_a_life_left_earns_none():
    duel = haunted(hero(GUST), foe(2), FAR, lives=2).until(BLOWN)
    assert duel.all(GustBlew, pushed=(1,)) and not duel.all(SpiritGained)


def test_a_bot_earns_its_way_back():
    duel = haunted({"bot": "expert", "at": (-10, -10)}, foe(6), FAR).until(9 * FPS)
    assert duel.all(GhostReturned)


@pytest.mark.parametrize(
    ("name", "value"),
    [("x", -1), ("spirit", 9), ("return_tick", 5), ("gusted", (7,)), ("crack_at", (-1, 0))],
)
def test_an_impossible_ghost_in_a_snapshot_is_refused(name, value):
    duel = haunted(hero(), foe(2), FAR).until(2)
    check_world(duel.world)
    setattr(duel.match.ghosts[0], name, value)
    with pytest.raises(ValueError, match=r"[Gg]host"):
        check_world(duel.world)
