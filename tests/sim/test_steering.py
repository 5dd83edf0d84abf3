"""The strokes of a motion do not steer, unless the player chooses so."""

import random
from itertools import cycle, islice
from math import dist

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, motion
from support.sloppy import leisurely_input

from riftrune.content.loader import built_in_catalog
from riftrune.sim import buttons
from riftrune.sim.events import Cast, Fall, Locked
from riftrune.sim.rows import FOOTING
from riftrune.sim.spatial import flags_at
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

START = -10, -10
STEP = 250 / 60 / 32  # tiles walked in a frame
SPELLS = [spell for spell in built_in_catalog().spells.values() if spell.id != "shadow_jump"]
# The floor ends at -15 on the left of this place, and at -9 on its right.
ON_THE_RING = {"at": (-9.5, 3), "facing": "left"}


def at(script, ticks=120, **more):
    return Duel(hero(script, **more), ticks=ticks).at()


def on_the_ring(script, **more):
    return Duel(hero(script, **ON_THE_RING | more), arena="void_ring", ticks=150)


def paths(duel, count, walk=0, spells=SPELLS):
    """For each of so many leisurely casts: the places passed, the frame of B, and the events."""
    start, rng = duel.world.snapshot(), random.Random(count)
    for spell in islice(cycle(spells), count):
        duel.world.restore(start)
        held, finish = leisurely_input(rng, spell, walk)
        path, happened = [], []
        for bits in held:
            happened += step(duel.world, [bits])
            path.append(duel.at())
        yield path, finish, happened


@pytest.mark.parametrize("frames", [5, 10])
@pytest.mark.parametrize("lead", [0, 30])
def test_a_clean_motion_does_not_move_a_standing_caster(frames, lead):
    duel = Duel(hero(motion("R", "→↓→", frames, lead)))
    assert (duel.spells, duel.at()) == (["lightning_strike"], START)


def test_no_sloppy_cast_moves_a_standing_caster_over_half_a_tile():
    casts = list(paths(Duel(hero(), ticks=0), 200))
    assert max(dist(place, START) for path, _, _ in casts for place in path) <= 0.5
    assert sum(Cast in map(type, happened) for _, _, happened in casts) >= 195


def test_none_of_200_casts_at_the_edge_of_void_ring_makes_its_caster_fall():
    duel = Duel(hero(**ON_THE_RING), arena="void_ring", ticks=0)
    assert on_the_ring(motion("R", "→↓→", 10), options="strokes_move").all(Fall)
    assert not any(Fall in map(type, happened) for _, _, happened in paths(duel, 200))


def test_the_stroke_of_a_charge_does_not_move_a_standing_fighter():
    assert at("L+up:10 L+up+Y:3 up:5") == at("L:20 L+left:10 L+Y:2") == START


def test_a_fleeing_caster_keeps_most_of_their_ground():
    spells = [spell for spell in SPELLS if spell.mode != "B"]
    shares = [
        (path[finish - 1][0] - path[19][0]) / ((finish - 20) * STEP)
        for path, finish, _ in paths(Duel(hero(), ticks=0), 60, buttons.RIGHT, spells)
    ]
    assert min(shares) > 0.5
    assert sum(shares) / len(shares) > 0.85


def test_a_carried_walk_stops_at_an_edge_and_a_real_one_does_not():
    duel = on_the_ring("right:10 R+down:10 R+right:10 R+right+B:12", at=(-11.5, 3))
    assert (duel.spells, duel.all(Fall)) == (["fireball"], [])
    assert duel.at()[0] == pytest.approx(-9.25, abs=0.1)
    assert on_the_ring("right:40", at=(-11.5, 3)).all(Fall)


def test_the_slowest_stroke_stops_at_an_edge_too():
    duel = on_the_ring("R+right:40")
    assert not duel.all(Fall)
    assert flags_at(duel.world, duel.body().x, duel.body().y) & FOOTING


def test_unstoppable_stops_at_an_edge():
    script = "right:8 L+R+right:12 L+R+up:30"
    assert not on_the_ring(script, at=(-13, 3), options="momentum").all(Fall)


def test_letting_go_stops_a_walk_at_once_and_a_carried_one_within_4_frames():
    assert at("right:10 R+right:10 R:40") == at("right:20")
    assert at("right:10 R+down:6 R:40") == at("right:20")
    fleeing_cast = "right:10 R+down:6 R+left:6 R+left+B:1"
    assert at(fleeing_cast) == at(fleeing_cast, ticks=23)


def test_a_fighter_who_has_stopped_stays_put():
    assert at(f"right:20 none:7 {motion('R', '↓→', lead=0)}") == at("right:20")
    assert at("right:20 none:6 R+down:6 R+up:6") == at("right:32")


def test_a_direction_held_for_12_frames_walks_again():
    assert at("R+down:12") == START
    assert at("R+down:32") == at("down:20")


def test_the_last_stroke_may_be_held_for_12_frames_after_b_and_any_other_steers_at_once():
    fireball = "R:12 R+down:5 R+right:5 R+right+B:1"
    assert at(f"{fireball} right:12") == START
    assert at(f"{fireball} right:13")[0] > START[0]
    assert at(f"{fireball} up:1")[1] < START[1]


@pytest.mark.parametrize(
    "script",
    [
        "right:20 R+right:5 right:20",
        "right:20 R+right:2 R+down:4 down:30",
        "right:20 down:2 L+down:5 down:30",
        "right:20 R+left:6 left:30",
        "R+down:6 down:30",
    ],
)
def test_a_tap_of_a_shoulder_leaves_a_fighter_where_they_steered(script):
    duel = Duel(hero(script), foe(12))
    assert duel.at() == at(script.replace("R+", "").replace("L+", ""))
    assert duel.all(Locked)


def test_a_dodge_under_a_shoulder_goes_the_way_that_is_held():
    assert at("R+down:2 R+down+A:1") == at("down+A:1")


def test_a_first_stroke_just_before_the_shoulder_does_not_turn_the_spell():
    assert Duel(hero("down:2 R+down:4 R+right:8 R+B:1"), foe(6)).hits() == [22]


def test_with_the_option_strokes_move_as_a_walk_does():
    assert at(motion("R", "↓→"), options="strokes_move") == at("down:5 right:5")


def test_with_split_steering_one_hand_walks_and_the_other_draws():
    script = "R+walk_down+up:6 R+walk_right+left:6 R+walk_right+right:6 R+walk_right+B:1"
    duel = Duel(hero(script, options="split_steering"), ticks=18)
    assert duel.at() == at("down:6 right:12")
    assert duel.until(30).spells == ["earth_stomp"]
    assert at("down:20", options="split_steering") == START
    assert at("up+walk_down+A:1", options="split_steering") == at("down+A:1")
    assert at("L+R:12 L+R+walk_down:20", options="split_steering") == START


def test_steering_survives_a_rollback_on_any_frame():
    world, rng = Duel(hero(), foe(8), ticks=0).world, random.Random(1)
    pad = buttons.DIRECTIONS | buttons.SHOULDERS | buttons.B
    for _ in range(150):
        held = [rng.getrandbits(36) & mask for mask in (pad, buttons.PLAYER_BITS)]
        saved, results, frames = world.snapshot(), [], rng.randint(1, 14)
        for _ in range(2):
            world.restore(saved)
            for _ in range(frames):
                step(world, held)
            results.append(world.checksum())
        assert results[0] == results[1]
        check_world(world)


def test_shadow_jump_follows_the_facing_and_not_the_lock():
    duel = Duel(hero(f"{LOCK} {cast('shadow_jump')}", facing="down"), foe(6))
    assert (duel.fighter().target, duel.at()) == (1, (-10, -6))


def test_shadow_jump_from_over_a_hole_turns_to_the_floor_if_there_is_none_ahead():
    over_the_chasm = foe(4, f"none:150 {cast('shadow_jump')}", facing="right")
    duel = Duel(hero(cast("rift_fissure")), over_the_chasm, ticks=150)
    assert not flags_at(duel.world, duel.body(1).x, duel.body(1).y) & FOOTING
    duel.until(210)
    assert flags_at(duel.world, duel.body(1).x, duel.body(1).y) & FOOTING
