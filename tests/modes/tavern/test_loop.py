"""Portals, levels, waves, the invasion and the end."""

import pytest
from support.fray import CATALOG
from support.realm import Realm, guest

from riftrune.modes.coop.rules import events as coop
from riftrune.modes.coop.rules.bosses.state import BossAppeared
from riftrune.modes.tavern.rules import events, invasion, land, portals, progress, seats
from riftrune.modes.tavern.rules.floors import LAND, RED
from riftrune.modes.tavern.rules.garrison import TOUGHNESS
from riftrune.modes.tavern.rules.mode import FALLEN_FRAMES
from riftrune.sim import buttons
from riftrune.sim import events as core
from riftrune.sim.crowd import ai_states
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation import check_world

MARCHING = [
    name for name, theme in CATALOG.dungeon_themes.items() if CATALOG.bosses[theme.boss].speed
]


def stands_and_fights(world):
    return buttons.AUTO_LOCK


def strengths(realm, floor):
    """Of each kind of the crowd there: its health and its damage, as factors."""
    toughness = TOUGHNESS + len(realm.run.present) - 1
    return {
        (body.max_hp / CATALOG.creatures[body.kind].hp / toughness, realm.mind(row).damage_factor)
        for row in realm.creatures(floor)
        if row >= FIRST_OF_CROWD and (body := realm.body(row))
    }


def test_the_red_portal_and_the_tavern_have_ten_times_a_portals_health():
    realm = Realm()
    normal, *others, red = (realm.body(portal.body).max_hp for portal in realm.run.portals)
    assert (others, red, realm.tavern.max_hp) == ([normal] * 2, 10 * normal, 10 * normal)
    assert len({portal.at for portal in realm.run.portals}) == 4


def test_an_attacked_portal_sends_out_defenders_and_breaks_open():
    realm = Realm(guest(stands_and_fights)).play(120)
    assert not realm.creatures(LAND)
    (x, y), hero = realm.portal().at, realm.body(0)
    realm.place(0, (x, y + 3 * TILE // 2)).play_until(lambda: realm.creatures(LAND))
    realm.play_until(lambda: hero.hurt_tick > 0)
    while realm.portal().stage == "sealed" and realm.tick < 60 * FPS:
        hero.hp, realm.world.state.fighters[0].target = hero.max_hp, realm.portal().body
        realm.place(0, (x, y + 3 * TILE // 2)).play(1)
    assert len(realm.all(events.DefendersCame)) == portals.DEFENDER_WAVES
    assert realm.portal().stage == "open" and realm.creatures(1)


def test_a_hero_runs_across_an_open_portal_but_enters_by_standing_and_leaves_by_the_stairs():
    realm = Realm()
    x, y = realm.slay(realm.portal().body).play(1).portal().at
    assert realm.place(0, (x - 2 * TILE, y)).press("right:35").play(60).floor() == LAND
    assert realm.press("left:20").play(60).floor() == 1
    assert realm.play(120).floor() == 1 and realm.run.party.ground_items
    assert realm.press("up:19").play(70).floor() == LAND
    assert realm.play(120).floor() == LAND and realm.portal().stage == "open"


def test_a_bosss_death_gives_xp_brings_all_home_and_a_new_portal_stands_elsewhere():
    realm = Realm(guest(), guest(dungeon=1), guest(dungeon=2))
    old, bags = realm.portal().at, [len(hero.bag) for hero in realm.run.party.heroes]
    realm.clear()
    assert [realm.floor(player) for player in range(3)] == [LAND, LAND, 2]
    assert land.is_home(realm.world, 1) and not realm.creatures(1)
    assert [len(h.bag) > n for h, n in zip(realm.run.party.heroes, bags, strict=True)] == [1, 1, 0]
    assert (realm.run.level, realm.portal().stage, realm.dungeon()) == (2, "sealed", None)
    assert realm.portal().at != old and realm.all(events.DungeonLeft)


def test_levels_cost_1_1_2_3_5_and_each_doubles_the_heroes_and_the_tavern():
    realm, levels = Realm(), []
    hero, tavern = realm.body(0).max_hp, realm.tavern.max_hp
    realm.tavern.hp //= 2
    for _ in range(7):
        levels.append(realm.clear().run.level)
    assert levels == [2, 3, 3, 4, 4, 4, 5]
    assert [progress.cost_of(level) for level in range(1, 8)] == [1, 1, 2, 3, 5, 8, 13]
    assert (realm.body(0).max_hp, realm.tavern.max_hp) == (16 * hero, 16 * tavern)
    assert realm.tavern.hp == 8 * tavern


@pytest.mark.parametrize(("relaxed", "factor"), [(False, 10), (True, 2)])
def test_what_has_spawned_keeps_its_strength_and_the_red_garrison_has_tenfold(relaxed, factor):
    realm = Realm(guest(dungeon=2), guest(), relaxed=relaxed)
    ((health, damage_factor),), portal = (
        strengths(realm, 2),
        realm.body(realm.portal(3).body).max_hp,
    )
    realm.slay(realm.dungeon(2).boss.body).play_until(lambda: realm.floor() == LAND)
    assert (health, strengths(realm, RED)) == (1, {(10, factor * damage_factor)})
    assert [realm.body(realm.portal(n).body).max_hp for n in (2, 3)] == [2 * portal, portal]
    assert strengths(realm.enter(3), 3) == {(2, 2 * damage_factor)}


def test_clearing_the_red_dungeon_gives_10_xp_and_starts_the_next_wave_even_at_the_last_moment():
    realm = Realm(seconds_left=2, wave_minutes=10)
    realm.tavern.hp //= 2
    realm.clear(RED)
    assert (realm.run.wave, realm.run.phase, realm.run.frames_left) == (2, "wave", 600 * FPS - 1)
    assert (realm.run.level, realm.run.xp, realm.tavern.hp) == (5, 3, realm.tavern.max_hp)
    assert {health for health, _ in strengths(realm, RED)} == {160}
    assert not realm.all(events.InvasionBegan)


def test_the_red_garrisons_dead_stay_dead_and_the_rest_break_out_at_the_edge():
    realm = Realm(guest(dungeon=RED), seconds_left=3, theme="crypt")
    garrison = realm.creatures(RED)
    realm.slay(*garrison[-5:]).play_until(lambda: realm.run.phase == "invasion")
    assert realm.creatures(LAND) == garrison[:-5] and not realm.creatures(RED)
    assert realm.all(events.InvasionBegan, count=invasion.left(realm.world))
    assert min(max(map(abs, realm.at(row))) for row in garrison[:-5]) >= 24
    assert land.is_home(realm.world, 0) and realm.all(BossAppeared, boss="necromancer")


@pytest.mark.parametrize("theme", MARCHING)
def test_a_party_that_does_nothing_loses_the_tavern_and_a_new_run_is_clean(theme):
    rules = {"seconds_left": 1, "theme": theme, "seed": len(theme)}
    realm = Realm(**rules)
    fresh = realm.world.checksum()
    realm.play_until(lambda: realm.run.phase == "fallen", 120 * FPS)
    assert realm.all(events.TavernHurt) and realm.tavern.hp == 0 and realm.tick > 10 * FPS
    assert realm.play(FALLEN_FRAMES - 1).run.phase == "fallen"
    assert realm.play(1).all(coop.GameOver, wave=1) and realm.run.phase == "game_over"
    check_world(realm.world)
    again = Realm(**rules)
    assert (again.world.checksum(), again.run.level, again.run.wave) == (fresh, 1, 1)


def test_the_invasion_comes_when_the_waves_minutes_are_up():
    realm = Realm(wave_minutes=1).play(60 * FPS - 1)
    assert (realm.run.phase, realm.play(1).run.phase) == ("wave", "invasion")


def test_a_party_that_beats_the_invasion_gets_the_next_wave():
    realm = Realm(guest(stands_and_fights), seconds_left=1, theme="quarry")
    for _ in range(5):
        progress.reward(realm.world, realm.run, realm.portal(RED))
    realm.play_until(lambda: realm.run.phase == "invasion")
    while realm.run.phase == "invasion" and realm.tick < 120 * FPS:
        invader = realm.body(realm.creatures(LAND)[0])
        realm.place(0, (invader.x, invader.y + invader.radius + TILE // 2)).play(10)
    assert realm.all(events.InvasionBeaten) and realm.run.kills > 20
    assert (realm.run.wave, realm.run.phase, realm.portal(RED).stage) == (2, "wave", "sealed")
    assert realm.creatures(RED) and not realm.run.invader


def test_the_dead_come_back_at_the_tavern_with_their_things():
    realm = Realm(guest(dungeon=1))
    bag = list(realm.run.party.heroes[0].bag)
    assert not realm.slay(0).play(seats.RESPAWN_FRAMES).is_alive()
    assert realm.play(1).is_alive() and realm.floor() == LAND and land.is_home(realm.world, 0)
    assert (realm.lost(), realm.run.party.heroes[0].bag) == (0, bag)


def test_level_30_is_the_last():
    realm = Realm(level=29)
    realm.run.xp = progress.cost_of(29) - 1
    assert (realm.clear(RED).clear().run.level, realm.run.xp) == (30, 0)


@pytest.mark.slow
@pytest.mark.parametrize("theme", CATALOG.dungeon_themes)
def test_level_30_overflows_nothing_and_plays_like_level_1(theme):
    """Every hit point is 2^29 times as large, so only the dice differ."""

    def fight(level):
        heroes = [guest(stands_and_fights, dungeon=n, in_lair=True) for n in (1, 1, RED, RED)]
        realm, shares = Realm(*heroes, level=level, theme=theme, seconds_left=6), []
        realm.world.state.rng = Rng(1)  # the caches' loot has taken more or fewer draws
        for row in realm.creatures(1)[1:13]:
            realm.place(row, (realm.body(0).x + row % 7 * TILE, realm.body(0).y - 2 * TILE))
        for _ in range(8):
            check_world(realm.play(60).world)
            rows = realm.world.bodies.array
            shares.append(float((1 - rows["hp"] / rows["max_hp"].clip(1))[rows["hp"] > 0].sum()))
        hurt = sum(hit.damage for hit in realm.all(core.Hit) if hit.target < 4)
        return realm, sum(shares), hurt / 2 ** (level - 1)

    (_, *low), (realm, *high) = fight(1), fight(30)
    assert min(low) > 0 and high == pytest.approx(low, rel=0.3)
    assert ai_states.damage_factor_of(realm.world, realm.run.invader.body) > ONE << 29
    assert realm.body(realm.run.invader.body).max_hp > 10**12 * ONE


def test_a_larger_party_meets_more_and_tougher_enemies():
    alone, three = Realm(), Realm(guest(), guest(), guest())
    for realm, factor in (alone, 20), (three, 40):
        body = realm.body(realm.creatures(RED)[-1])
        assert body.max_hp == factor * CATALOG.creatures[body.kind].hp
    assert len(three.creatures(RED)) > 2 * len(alone.creatures(RED))
