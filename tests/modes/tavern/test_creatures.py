"""Creatures sleep, wander, hunt and flee, and choose whom to go for."""

import pytest
from support.tavern_harness import ROAD, TavernHarness, guest

from riftrune.modes.tavern.rules.floors import LAND
from riftrune.modes.tavern.rules.heroes import upkeep
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.kernels.crowd import senses
from riftrune.sim.rows import FLEEING, HUNTING, NOBODY, SLEEPING, WANDERING
from riftrune.sim.units import FPS, ONE


def alone():
    return TavernHarness(guest(at=ROAD))


def afflict(game, row, status, frames=10 * FPS):
    statuses.apply(game.world, row, status, 0)
    statuses.instance_of(game.world, row, status).frames_left = frames


def test_a_sleeper_wakes_only_after_a_hero_has_been_near_for_a_while():
    game = alone()
    near, far = game.foe("spider", 10), game.foe("spider", 16)
    game.play(senses.WAKING_FRAMES - 8)
    assert (
        ai_states.is_unaware(game.world, near)
        and game.at(near) == (10, 0)
        and game.mind(near).alert_frames
    )
    assert not ai_states.is_unaware(game.play(12).world, near)
    assert game.play(3 * FPS).taken("contact") and game.mind(far).behaviour == SLEEPING


def test_a_wound_wakes_a_sleeper_and_those_around_it():
    game = alone()
    hurt, beside, far = (game.foe("frog", x, hp=1000) for x in (15, 17, 24))
    health.apply_damage(game.play(5).world, hurt, ONE, 0)
    game.play(12)
    assert [game.mind(row).behaviour for row in (hurt, beside, far)] == [
        HUNTING,
        HUNTING,
        SLEEPING,
    ]


@pytest.mark.parametrize(("facing", "behaviour"), [(-ONE, HUNTING), (ONE, WANDERING)])
def test_a_wanderer_sees_what_is_ahead_and_not_what_is_behind(facing, behaviour):
    game = alone()
    row = game.foe("turret", 13, behaviour=WANDERING, facing=(facing, 0))
    assert game.play(senses.NOTICING_FRAMES + 4).mind(row).behaviour == behaviour


def test_a_wanderer_strolls_and_does_not_see_through_a_wall():
    game = TavernHarness(guest(at=(-8, 0)))
    row = game.foe("spider", 20, behaviour=WANDERING)
    places = game.trace(8 * FPS, lambda: game.at(row))
    assert len(set(places)) > 100 and game.mind(row).behaviour == WANDERING
    game = alone()
    game.wall(10, -3, 3)
    row = game.foe("turret", 12, behaviour=WANDERING)
    assert game.play(60).mind(row).alert_frames == 0


def test_a_hunter_gives_up_five_seconds_after_losing_sight():
    game = alone()
    row = game.foe("turret", 12, behaviour=HUNTING)
    game.play(10).wall(10, -3, 3)
    assert game.play(senses.MEMORY_FRAMES - 10).mind(row).target == 0
    assert game.play(20).mind(row).behaviour == WANDERING and not game.all(events.WoundUp)


def test_a_creature_goes_for_the_nearest_until_another_hero_is_the_greater_threat():
    game = TavernHarness(guest(at=(10, 0)), guest(at=(17, 0)))
    row = game.foe("spider", 12, behaviour=HUNTING, hp=1000)
    assert game.play(40).mind(row).target == 0
    upkeep.add_threat(game.world, 1, 200 * ONE)
    game.play_until(lambda: game.gap(row, 1) < 1, 3 * FPS)


def test_a_taunt_draws_creatures_and_a_boss_off_the_greatest_threat():
    heroes = guest(dungeon=1, in_lair=True), guest(dungeon=1, in_lair=True, role="tank")
    game = TavernHarness(*heroes, theme="quarry").empty(1)
    rows = [game.dungeon().boss.body, game.foe("turret", 0, 9, behaviour=HUNTING)]
    game.place(rows[1], (game.body(0).x - 20_000, game.body(0).y)).mind(rows[1]).floor = 1
    upkeep.add_threat(game.world, 0, 5000 * ONE)
    assert [game.play(10).mind(row).target for row in rows] == [0, 0]
    for knack in game.world.state.fighters[1].ability_slots:
        knack.frames_left = 0
    game.press("Y+up:1", 1)
    assert [game.play(10).mind(row).target for row in rows] == [1, 1]


def test_nobody_goes_for_an_invisible_hero_not_even_when_struck():
    game = alone()
    row = game.foe("archer", 12, behaviour=HUNTING, hp=1000)
    afflict(game.play(10), 0, "invisibility")
    health.apply_damage(game.world, row, ONE, 0)
    assert game.play(5 * FPS).mind(row).target == NOBODY and ai_states.is_unaware(game.world, row)
    assert not game.all(events.WoundUp)


def test_a_terrified_creature_runs_away_and_comes_back_afterwards():
    game = alone()
    row = game.foe("spider", 9, behaviour=HUNTING)
    afflict(game.play(4), row, "terror", 90)
    assert game.play(80).mind(row).behaviour == FLEEING and game.gap(row) > 4
    game.play_until(lambda: game.gap(row) < 1, 4 * FPS)


def test_a_blinded_creature_is_unaware_and_does_not_shoot():
    game = alone()
    row = game.foe("archer", 14, behaviour=HUNTING)
    afflict(game.play(4), row, "blind", 3 * FPS)
    assert ai_states.is_unaware(game.play(2 * FPS).world, row) and not game.all(events.WoundUp)
    assert game.mind(row).target == NOBODY


def test_some_creatures_run_once_when_badly_hurt():
    game = alone()
    game.body(0).invulnerable_until = 60 * FPS
    rows = [
        game.foe("spider", 12 + n % 4, n // 4 - 1, behaviour=HUNTING, hp=100) for n in range(12)
    ]
    for row in rows:
        health.apply_damage(game.play(1).world, row, 80 * ONE, 0)
    cowards = [row for row in rows if game.play(1).mind(row).behaviour == FLEEING]
    assert 0 < len(cowards) < len(rows)
    for row in cowards:
        health.apply_damage(game.play(senses.PANIC_FRAMES).world, row, ONE, 0)
        assert game.play(2).mind(row).behaviour == HUNTING


def test_a_dead_archers_arrow_and_a_slimes_young_keep_their_strength():
    def shot(level):
        game = TavernHarness(guest(at=ROAD), level=level)
        archer, slime = game.foe("archer", 15, behaviour=HUNTING), game.foe("slime", 26)
        damage_factor = game.mind(slime).damage_factor
        game.play_until(lambda: game.world.state.shot_count).slay(archer, slime).play(1)
        assert [game.mind(row).damage_factor for row in game.creatures(LAND)] == [damage_factor] * 2
        return game.play(30).taken("arrow")

    (low,), (high,) = shot(1), shot(11)
    assert high == pytest.approx(1024 * low, rel=0.01)


def test_only_invaders_attack_the_tavern():
    game = TavernHarness(guest(at=(-20, 0)))
    idle, invader = (game.foe("spider", 3, y, behaviour=HUNTING) for y in (0, 1))
    assert game.play(2 * FPS).lost(game.run.tavern) == 0
    game.mind(invader).attacks_structures = True
    assert game.play(4 * FPS).lost(game.run.tavern) > 0 and game.mind(idle).target == NOBODY
