"""Hitstun, hit-pause, combos, and that no seat has an advantage."""

import random

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, keys, timed

from riftrune.modes.versus.rules.rounds import BODY_CAPACITY, SHOT_CAPACITY
from riftrune.sim import buttons
from riftrune.sim.combat import health, projectiles
from riftrune.sim.events import Blocked, Hit, Released, Swing
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE, TILE


@pytest.mark.parametrize(
    ("attack", "pause", "hitstun"),
    [("B:1", 2, 23), ("RT:1", 4, 16), (cast("plasma_bolt", 1), 6, 14)],
)
def test_a_victim_acts_again_after_hit_pause_and_hitstun(attack, pause, hitstun):
    (hit,) = Duel(hero(attack), foe(1.5)).when(Hit)
    duel = Duel(hero(attack), foe(1.5, timed(hit + 1, "B:1 none:1 " * 20)))
    assert duel.when(Swing, player=1)[0] == hit + pause + hitstun + 1


def test_hit_pause_holds_the_attacker_once_however_many_are_hit_and_nobody_else():
    walker = foe(0, "right:30", aside=-4)
    duel = Duel(hero("B:1 none:1 " * 15), foe(1.5, aside=0.5), foe(1.5, aside=-0.5), walker)
    assert duel.when(Swing)[:2] == [1, 1 + 26 + 2]
    assert duel.at(3)[0] == Duel(hero("right:30")).at()[0]


def test_a_shot_pauses_only_its_victim():
    assert Duel(hero("B:1 none:1 " * 25, weapon="cannon"), foe(3)).when(Swing)[:2] == [1, 46]


@pytest.mark.parametrize(("weapon", "cycle", "pause"), [("blade", 26, 12), ("cannon", 45, 0)])
def test_a_knockout_pauses_for_12_frames_unless_it_is_a_shot(weapon, cycle, pause):
    duel = Duel(hero("B:1 none:1 " * 25, weapon=weapon), foe(1.5, hp=1), foe(0, aside=6))
    assert duel.when(Swing)[:2] == [1, 1 + cycle + pause]


def test_two_hits_on_one_frame_pause_for_the_longer():
    duel = Duel(hero("none:7 B:1", team=1), foe(1.5), foe(3, "RT:1", team=1), ticks=13)
    assert (len(duel.hits()), duel.body(1).pause_frames) == (2, 4)


def test_the_third_chained_light_hit_pushes_2_tiles():
    duel = Duel(hero("B:1 none:29 " * 3), foe(1, hp=1_000_000), ticks=60)
    before = duel.at(1)[0]
    assert duel.until(120).at(1)[0] - before == pytest.approx(2, abs=0.001)


def test_light_hits_far_apart_are_no_chain():
    duel = Duel(hero("B:1 none:79 " * 3), foe(1, hp=1_000_000), ticks=220)
    assert duel.at(1)[0] == pytest.approx(-8.4, abs=0.001)


def test_a_motion_made_during_hit_pause_counts():
    duel = Duel(hero(cast("fireball")), foe(1.5, timed(1, "B:1"), weapon="cannon"))
    assert (duel.when(Hit, target=0), duel.spells) == ([13], ["fireball"])


def test_fighters_do_not_walk_through_each_other_but_a_dodge_passes():
    walked, dodged = Duel(hero("right:40"), foe(2)), Duel(hero("A:1"), foe(2))
    assert walked.at(0)[0] < walked.at(1)[0]
    assert dodged.at(0)[0] > dodged.at(1)[0]


def test_blows_on_the_same_frame_trade():
    duel = Duel(hero("B:1"), foe(1.5, "B:1"))
    assert duel.hits(0) == duel.hits(1) == [10]


@pytest.mark.parametrize(
    "defence",
    [
        hero(timed(28, "X:1"), weapon="shield_arm"),
        hero(timed(14, cast("ice_shield", 1))),
        hero(timed(13, cast("shadow_jump", 1))),
    ],
    ids=["parry", "ice_shield", "shadow_jump"],
)
def test_a_defence_on_the_frame_of_a_blow_works_from_either_seat(defence):
    for seat in (0, 1):
        players = [foe(1.5, timed(25, "B:1"))]
        players.insert(seat, defence)
        duel = Duel(*players)
        assert duel.when(Released) == [30, 30]
        assert duel.all(Hit) == []


def brawl(seed):
    """Moves of every kind in a random order."""
    rng = random.Random(seed)
    spells = list(Duel(hero(), ticks=0).world.catalog.spells)
    moves = ["B:1 none:9", "RT:1 none:9", "X:2 none:5", "A:1 none:5", LOCK, LOCK]
    steps = [f"{keys(direction)}:8" for direction in buttons.ARROWS]
    parts = [
        cast(rng.choice(spells), 2) if rng.random() < 0.3 else rng.choice(moves * 2 + steps)
        for _ in range(40)
    ]
    return " ".join([LOCK, *parts])


@pytest.mark.parametrize("seed", range(10))
def test_swapping_seats_changes_nothing(seed):
    weapons = random.Random(seed).choices(["blade", "staff", "cannon", "claw", "shield_arm"], k=2)
    first = hero(brawl(seed), weapon=weapons[0], nodes=3, hp=300)
    second = foe(2, brawl(seed + 100), weapon=weapons[1], nodes=3, hp=300)
    one, other = Duel(first, second, ticks=450), Duel(second, first, ticks=450)
    assert one.all(Hit) + one.all(Blocked)
    for seat in (0, 1):
        assert (one.at(seat), one.hp(seat)) == (other.at(1 - seat), other.hp(1 - seat))


def test_two_stomps_on_one_frame_share_the_tiles_by_distance_and_not_by_seat():
    duel = Duel(*(hero(cast("earth_stomp"), at=(x, -10), facing="up") for x in (-1.5, 1.5)))
    assert duel.fighter(0).materials == duel.fighter(1).materials > 0


def test_a_full_pool_makes_no_more_and_play_goes_on():
    duel = Duel(hero(f"{cast('mirror_clone')} {cast('fireball')}"), foe(4), ticks=0)
    world, body = duel.world, duel.body()
    spot = body.x - 4 * TILE, body.y + 12 * TILE
    made = [health.spawn_body(world, 0, NOBODY, spot, (ONE, 0), ONE) for _ in range(BODY_CAPACITY)]
    assert made[-3:] == [BODY_CAPACITY - 1, NOBODY, NOBODY]
    number = world.catalog.move_number["fireball"]
    (effect,) = world.catalog.moves[number].effects
    for _ in range(SHOT_CAPACITY + 1):
        slow = Shape(*spot, 1, length=TILE)
        projectiles.fire(world, effect, MoveInstance(0, number, *spot, ONE, 0, 0), slow, speed=1)
    duel.until(120)
    assert duel.spells == ["mirror_clone", "fireball"]
    assert (world.state.shot_count, world.state.zones, duel.hits()) == (SHOT_CAPACITY, [], [])
