"""Creatures sleep, wander, hunt and flee, and choose whom to go for."""

import pytest
from support.realm import ROAD, Realm, guest

from riftrune.modes.tavern.rules.floors import LAND
from riftrune.modes.tavern.rules.heroes import threat
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.kernels.crowd import senses
from riftrune.sim.rows import FLEEING, HUNTING, NOBODY, SLEEPING, WANDERING
from riftrune.sim.units import FPS, ONE


def alone():
    return Realm(guest(at=ROAD))


def afflict(realm, row, status, frames=10 * FPS):
    statuses.apply(realm.world, row, status, 0)
    statuses.instance_of(realm.world, row, status).frames_left = frames


def test_a_sleeper_wakes_only_after_a_hero_has_been_near_for_a_while():
    realm = alone()
    near, far = realm.foe("spider", 10), realm.foe("spider", 16)
    realm.play(senses.WAKING_FRAMES - 8)
    assert (
        ai_states.is_unaware(realm.world, near)
        and realm.at(near) == (10, 0)
        and realm.mind(near).alert_frames
    )
    assert not ai_states.is_unaware(realm.play(12).world, near)
    assert realm.play(3 * FPS).taken("contact") and realm.mind(far).behaviour == SLEEPING


def test_a_wound_wakes_a_sleeper_and_those_around_it():
    realm = alone()
    hurt, beside, far = (realm.foe("frog", x, hp=1000) for x in (15, 17, 24))
    health.apply_damage(realm.play(5).world, hurt, ONE, 0)
    realm.play(12)
    assert [realm.mind(row).behaviour for row in (hurt, beside, far)] == [
        HUNTING,
        HUNTING,
        SLEEPING,
    ]


@pytest.mark.parametrize(("facing", "behaviour"), [(-ONE, HUNTING), (ONE, WANDERING)])
def test_a_wanderer_sees_what_is_ahead_and_not_what_is_behind(facing, behaviour):
    realm = alone()
    row = realm.foe("turret", 13, behaviour=WANDERING, facing=(facing, 0))
    assert realm.play(senses.NOTICING_FRAMES + 4).mind(row).behaviour == behaviour


def test_a_wanderer_strolls_and_does_not_see_through_a_wall():
    realm = Realm(guest(at=(-8, 0)))
    row = realm.foe("spider", 20, behaviour=WANDERING)
    places = realm.trace(8 * FPS, lambda: realm.at(row))
    assert len(set(places)) > 100 and realm.mind(row).behaviour == WANDERING
    realm = alone()
    realm.wall(10, -3, 3)
    row = realm.foe("turret", 12, behaviour=WANDERING)
    assert realm.play(60).mind(row).alert_frames == 0


def test_a_hunter_gives_up_five_seconds_after_losing_sight():
    realm = alone()
    row = realm.foe("turret", 12, behaviour=HUNTING)
    realm.play(10).wall(10, -3, 3)
    assert realm.play(senses.MEMORY_FRAMES - 10).mind(row).target == 0
    assert realm.play(20).mind(row).behaviour == WANDERING and not realm.all(events.WoundUp)


def test_a_creature_goes_for_the_nearest_until_another_hero_is_the_greater_threat():
    realm = Realm(guest(at=(10, 0)), guest(at=(17, 0)))
    row = realm.foe("spider", 12, behaviour=HUNTING, hp=1000)
    assert realm.play(40).mind(row).target == 0
    threat.add(realm.world, 1, 200 * ONE)
    realm.play_until(lambda: realm.gap(row, 1) < 1, 3 * FPS)


def test_a_taunt_draws_creatures_and_a_boss_off_the_greatest_threat():
    heroes = guest(dungeon=1, in_lair=True), guest(dungeon=1, in_lair=True, role="tank")
    realm = Realm(*heroes, theme="quarry").empty(1)
    rows = [realm.dungeon().boss.body, realm.foe("turret", 0, 9, behaviour=HUNTING)]
    realm.place(rows[1], (realm.body(0).x - 40_000, realm.body(0).y)).mind(rows[1]).floor = 1
    threat.add(realm.world, 0, 5000 * ONE)
    assert [realm.play(10).mind(row).target for row in rows] == [0, 0]
    for knack in realm.world.state.fighters[1].ability_slots:
        knack.frames_left = 0
    realm.press("Y+up:1", 1)
    assert [realm.play(10).mind(row).target for row in rows] == [1, 1]


def test_nobody_goes_for_an_invisible_hero_not_even_when_struck():
    realm = alone()
    row = realm.foe("archer", 12, behaviour=HUNTING, hp=1000)
    afflict(realm.play(10), 0, "invisibility")
    health.apply_damage(realm.world, row, ONE, 0)
    assert realm.play(5 * FPS).mind(row).target == NOBODY and ai_states.is_unaware(realm.world, row)
    assert not realm.all(events.WoundUp)


def test_a_terrified_creature_runs_away_and_comes_back_afterwards():
    realm = alone()
    row = realm.foe("spider", 9, behaviour=HUNTING)
    afflict(realm.play(4), row, "terror", 90)
    assert realm.play(80).mind(row).behaviour == FLEEING and realm.gap(row) > 4
    realm.play_until(lambda: realm.gap(row) < 1, 4 * FPS)


def test_a_blinded_creature_is_unaware_and_does_not_shoot():
    realm = alone()
    row = realm.foe("archer", 14, behaviour=HUNTING)
    afflict(realm.play(4), row, "blind", 3 * FPS)
    assert ai_states.is_unaware(realm.play(2 * FPS).world, row) and not realm.all(events.WoundUp)
    assert realm.mind(row).target == NOBODY


def test_some_creatures_run_once_when_badly_hurt():
    realm = alone()
    realm.body(0).invulnerable_until = 60 * FPS
    rows = [
        realm.foe("spider", 12 + n % 4, n // 4 - 1, behaviour=HUNTING, hp=100) for n in range(12)
    ]
    for row in rows:
        health.apply_damage(realm.play(1).world, row, 80 * ONE, 0)
    cowards = [row for row in rows if realm.play(1).mind(row).behaviour == FLEEING]
    assert 0 < len(cowards) < len(rows)
    for row in cowards:
        health.apply_damage(realm.play(senses.PANIC_FRAMES).world, row, ONE, 0)
        assert realm.play(2).mind(row).behaviour == HUNTING


def test_a_dead_archers_arrow_and_a_slimes_young_keep_their_strength():
    def shot(level):
        realm = Realm(guest(at=ROAD), level=level)
        archer, slime = realm.foe("archer", 15, behaviour=HUNTING), realm.foe("slime", 26)
        damage_factor = realm.mind(slime).damage_factor
        realm.play_until(lambda: realm.world.state.shot_count).slay(archer, slime).play(1)
        assert [realm.mind(row).damage_factor for row in realm.creatures(LAND)] == [
            damage_factor
        ] * 2
        return realm.play(30).taken("arrow")

    (low,), (high,) = shot(1), shot(11)
    assert high == pytest.approx(1024 * low, rel=0.01)


def test_only_invaders_attack_the_tavern():
    realm = Realm(guest(at=(-20, 0)))
    idle, invader = (realm.foe("spider", 3, y, behaviour=HUNTING) for y in (0, 1))
    assert realm.play(2 * FPS).lost(realm.run.tavern) == 0
    realm.mind(invader).attacks_structures = True
    assert realm.play(4 * FPS).lost(realm.run.tavern) > 0 and realm.mind(idle).target == NOBODY
