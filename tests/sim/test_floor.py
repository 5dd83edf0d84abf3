"""Cracks, holes, falls, heights, pillars, bridges and the collapse."""

import pytest
from support.duel import LOCK, Duel, cast, casting, foe, hero, timed

from riftrune.modes.arena.rules.state import CollapseBegan, RoundEnded
from riftrune.sim.events import (
    BlockHit,
    Death,
    Fall,
    Hit,
    Hurt,
    TileCracked,
    TileDestroyed,
    TileRebuilt,
    WentOverEdge,
)
from riftrune.sim.rows import NOBODY

CANYON = {"arena": "rift_canyon"}  # the drop is between x = -3 and x = 3


def test_a_tile_shows_its_crack_for_66_frames_or_more():
    duel = casting("meteor")
    (cracked,) = set(duel.when(TileCracked))
    broken = duel.when(TileDestroyed)
    assert 66 <= min(broken) - cracked < max(broken) - cracked <= 75
    assert len(duel.all(TileCracked)) == len(broken) > 20


@pytest.mark.parametrize(("x", "y"), [(-10.5, -10.5), (0.5, 0.5)])
def test_spawns_and_the_plateau_never_break(x, y):
    duel = Duel(hero(cast("meteor"), at=(x, y + 6), facing="up"), ticks=150)
    assert (duel.tile(x, y), bool(duel.all(TileDestroyed))) == ("stone", True)


def test_standing_still_over_a_hole_is_safe_and_a_step_goes_over_the_edge():
    victim = {"at": (0, -12), "hp": 1000, "input": timed(300, "up:1")}
    duel = Duel(hero(cast("meteor"), at=(-6, -12)), victim)
    assert duel.until(299).tile(*duel.at(1)) == "hole"
    assert (duel.until(380).when(WentOverEdge), len(duel.all(Death, fell=True))) == ([300], 1)


def test_someone_hit_in_a_meteors_centre_can_run_clear():
    duel = Duel(hero(cast("meteor"), at=(-6, -12)), {"at": (0, -12), "input": "none:80 right:60"})
    assert (duel.until(200).hits(), duel.all(Fall)) == ([45], [])


@pytest.mark.parametrize(("pixels", "falls"), [(24, 0), (25, 1)])
def test_solid_ground_within_24_pixels_holds(pixels, falls):
    duel = Duel(hero("up:5", at=(-3 + pixels / 32, 0)), **CANYON)
    assert len(duel.all(Fall)) == falls


def test_a_push_over_the_edge_is_the_attackers_kill():
    duel = Duel(hero("RT:1", at=(-4.5, 0)), {"at": (-3.2, 0)}, **CANYON)
    (death,) = duel.all(Death)
    assert (death.body, death.killer, death.fell) == (1, 0, True)


@pytest.mark.parametrize(("later", "killer"), [(180, 0), (181, NOBODY)])
def test_the_last_attacker_within_3_seconds_gets_the_kill(later, killer):
    victim = {"at": (-2.5, 0), "input": timed(6 + later, "right:1")}
    duel = Duel(hero("B:1", at=(-4, 0)), victim, ticks=280, **CANYON)
    assert (duel.when(Hit), duel.when(WentOverEdge)) == ([6], [6 + later])
    assert [death.killer for death in duel.all(Death)] == [killer]


def test_a_burn_does_not_take_the_kill_from_whoever_hit_last():
    burner = hero(f"{LOCK} {cast('fireball', 1)}", at=(-5, -3), team=1)
    victim = {"at": (-5, -1), "input": timed(120, "right:40")}
    swinger = hero(timed(1, LOCK, 60, "B:1"), at=(-6, 1.5), team=1)
    duel = Duel(burner, victim, swinger, ticks=240, **CANYON)
    assert (duel.hits(), [death.killer for death in duel.all(Death)]) == ([26.4, 10], [2])


def test_raised_ground_is_reached_by_a_ramp_and_can_be_dropped_from():
    assert Duel(hero("right:40", at=(-5, 1.6))).at()[0] == -2.375
    assert Duel(hero("right:40", at=(-5, 0))).body().level == 1
    dropped = Duel(hero("right:40", at=(0, 1.5)))
    assert (dropped.at()[0] > 5, dropped.body().level, dropped.hp()) == (True, 0, 100)


@pytest.mark.parametrize(("at", "stops"), [((2, 1.5), 2), ((-5, -6), -5)], ids=["ledge", "pillar"])
def test_someone_placed_right_on_an_edge_cannot_walk_into_it(at, stops):
    assert Duel(hero("left:30", at=at)).at()[0] >= stops


def test_raised_ground_stops_shots_from_below_but_not_from_above():
    below = hero("B:1", at=(-7, 1.5), weapon="cannon")
    above = hero("none:30 B:1", at=(0, 1.5), weapon="cannon", facing="left")
    duel = Duel(below, above)
    assert (duel.hits(0), duel.hits(1)) == ([12], [])


def test_a_pillar_stops_shots_and_breaks_in_three_segments():
    gunner = hero("RT:1 none:49 " * 7, at=(-13.5, -8), facing="down", weapon="cannon")
    duel = Duel(gunner, {"at": (-13.5, 0)}, ticks=320)
    assert [e.kind for e in duel.all(BlockHit, broke=True)] == ["pillar", "pillar_2", "pillar_1"]
    assert (duel.hits(), duel.until(370).hits()) == ([], [18])


def test_a_bridge_carries_breaks_and_is_rebuilt_after_12_seconds():
    assert Duel(hero("right:100", at=(-6, -4.5)), **CANYON).all(Fall) == []
    duel = Duel(hero(cast("meteor"), at=(-6, -4.5)), ticks=900, **CANYON)
    rebuilt = duel.all(TileRebuilt)
    assert len(rebuilt) >= 16
    for event in rebuilt:
        (broken,), (back,) = (duel.when(kind, at=event.at) for kind in (TileDestroyed, TileRebuilt))
        assert back - broken == 720


def test_after_30_seconds_without_damage_a_ring_falls_every_3_with_whoever_stands_there():
    duel = Duel(hero(), {"at": (0.5, 0.5)}, ticks=3000)
    assert duel.when(CollapseBegan) == [1800]
    assert sorted(set(duel.when(TileCracked)))[:3] == [1800, 1980, 2160]
    assert duel.when(Fall, body=0) == [1800 + 6 * 180 + 91]
    assert [event.winner for event in duel.all(RoundEnded)] == [1]


def test_damage_puts_the_collapse_off_but_does_not_stop_it():
    duel = Duel(hero(timed(95, "B:1", 1950, "B:1")), foe(1.5), ticks=2100)
    assert (duel.when(Hit), duel.when(CollapseBegan)) == ([100, 1955], [1900])
    assert sorted(set(duel.when(TileCracked))) == [1900, 2080]


def test_ones_own_flames_do_not_put_the_collapse_off():
    lays_flames = "L:4 L+up:5 L+Y:2 none:2 R:12 R+up:5 R+right:5 R+B:1"
    duel = Duel(hero(f"{lays_flames} none:60 right:20 left:20"), foe(0, aside=8), ticks=1900)
    assert {hurt.target for hurt in duel.all(Hurt)} == {0}
    assert duel.when(CollapseBegan) == [1800]


@pytest.mark.parametrize(
    ("arena", "first", "second"),
    [("crucible", (-0.5, 0.5), (0.5, -0.5)), ("rift_canyon", (0.5, 0.5), (-10, -0.5))],
)
def test_the_collapse_takes_the_plateau_and_those_over_holes_and_leaves_a_draw(
    arena, first, second
):
    duel = Duel({"at": first}, {"at": second}, arena=arena, ticks=4650)
    assert [event.winner for event in duel.all(RoundEnded)] == [NOBODY]
