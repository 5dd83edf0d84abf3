"""Portals, levels, waves, the invasion and the end."""

import numpy as np
import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import events, floors
from riftrune.modes.tavern.rules.assaults import invasion, marching
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.floors import LAND, RED
from riftrune.modes.tavern.rules.garrison import HP_FACTOR
from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.modes.tavern.rules.levels import gain_xp, level_cost
from riftrune.modes.tavern.rules.mode import FALLEN_FRAMES
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.sim import buttons
from riftrune.sim import events as core
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import along
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation.world_checks import check_world

MARCHING = [name for name, theme in CATALOG[THEMES].items() if CATALOG[BOSSES][theme.boss].speed]


def stands_and_fights(world):
    return buttons.AUTO_LOCK | buttons.B * (world.state.tick % FPS == 0)


def strengths(game, floor):
    """Of each kind of the crowd there: its health and its damage, as factors."""
    toughness = HP_FACTOR + len(game.run.present) - 1
    return {
        (body.max_hp / CATALOG.creatures[body.kind].hp / toughness, game.mind(row).damage_factor)
        for row in game.creatures(floor)
        if row >= FIRST_OF_CROWD and (body := game.body(row))
    }


def test_the_red_portal_and_the_tavern_have_ten_times_a_portals_health():
    game = TavernHarness()
    normal, *others, red = (game.body(portal.body).max_hp for portal in game.run.portals)
    assert (others, red, game.tavern.max_hp) == ([normal] * 2, 10 * normal, 10 * normal)
    assert len({portal.at for portal in game.run.portals}) == 4


def test_an_attacked_portal_sends_out_defenders_and_breaks_open():
    game = TavernHarness(guest(stands_and_fights)).play(120)
    assert not game.creatures(LAND)
    (x, y), hero = game.portal().at, game.body(0)
    game.place(0, (x, y + 3 * TILE // 2)).play_until(lambda: game.creatures(LAND))
    game.play_until(lambda: hero.hurt_tick > 0)
    while game.portal().stage == "sealed" and game.tick < 60 * FPS:
        hero.hp, game.world.state.fighters[0].target = hero.max_hp, game.portal().body
        game.place(0, (x, y + 3 * TILE // 2)).play(1)
    assert len(game.all(events.DefendersCame)) == lifecycle.DEFENDER_WAVES
    assert game.portal().stage == "open" and game.creatures(1)


def test_a_hero_runs_across_an_open_portal_but_enters_by_standing_and_leaves_by_the_stairs():
    game = TavernHarness()
    x, y = game.slay(game.portal().body).play(1).portal().at
    assert game.place(0, (x - 2 * TILE, y)).press("right:35").play(60).floor() == LAND
    assert game.press("left:20").play(60).floor() == 1
    assert game.play(120).floor() == 1 and game.run.party.ground_items
    assert game.press("up:19").play(70).floor() == LAND
    assert game.play(120).floor() == LAND and game.portal().stage == "open"


def test_a_bosss_death_gives_xp_brings_all_home_and_a_new_portal_stands_elsewhere():
    game = TavernHarness(guest(), guest(dungeon=1), guest(dungeon=2))
    old = game.portal().at
    game.clear()
    assert [game.floor(player) for player in range(3)] == [LAND, LAND, 2]
    assert floors.is_home(game.world, 1) and not game.creatures(1)
    first, second, absent = (len(hero.offers) for hero in game.run.party.heroes)
    assert first == second > absent
    assert (game.run.level, game.portal().stage, game.dungeon()) == (2, "sealed", None)
    assert game.portal().at != old and game.all(events.DungeonLeft)


def test_levels_cost_1_1_2_3_5_and_each_doubles_the_heroes_and_the_tavern():
    game, levels = TavernHarness(), []
    hero, tavern = game.body(0).max_hp, game.tavern.max_hp
    game.tavern.hp //= 2
    for _ in range(7):
        game.portal().reward = "gold"  # and not repairs
        levels.append(game.clear().run.level)
    assert levels == [2, 3, 3, 4, 4, 4, 5]
    assert [level_cost(level) for level in range(1, 8)] == [1, 1, 2, 3, 5, 8, 13]
    assert (game.body(0).max_hp, game.tavern.max_hp) == (16 * hero, 16 * tavern)
    assert game.tavern.hp == 8 * tavern


@pytest.mark.parametrize(("relaxed", "factor"), [(False, 10), (True, 2)])
def test_what_has_spawned_keeps_its_strength_and_the_red_garrison_has_tenfold(relaxed, factor):
    game = TavernHarness(guest(dungeon=2), guest(), relaxed=relaxed)
    ((health, damage_factor),), portal = (
        strengths(game, 2),
        game.body(game.portal(3).body).max_hp,
    )
    game.beat_boss(2).take_exit(2, "home")
    assert (health, strengths(game, RED)) == (1, {(10, factor * damage_factor)})
    assert [game.body(game.portal(n).body).max_hp for n in (2, 3)] == [2 * portal, portal]
    assert strengths(game.enter(3), 3) == {(2, 2 * damage_factor)}


def test_clearing_the_red_dungeon_gives_10_xp_and_starts_the_next_wave_even_at_the_last_moment():
    game = TavernHarness(seconds_left=2, wave_minutes=10)
    game.tavern.hp //= 2
    game.clear(RED)
    assert (game.run.wave, game.run.phase, game.run.frames_left) == (2, "wave", 600 * FPS - 1)
    assert (game.run.level, game.run.xp, game.tavern.hp) == (5, 3, game.tavern.max_hp)
    assert {health for health, _ in strengths(game, RED)} == {160}
    assert not game.all(events.InvasionBegan)


def test_the_red_garrisons_dead_stay_dead_and_the_rest_break_out_at_the_edge():
    game = TavernHarness(guest(dungeon=RED), seconds_left=3, theme="crypt")
    garrison = game.creatures(RED)
    game.slay(*garrison[-5:]).play_until(lambda: game.run.phase == "invasion")
    invaders = [row for floor in (LAND, RED) for row in marching.attackers(game.world, floor)]
    assert game.run.invader.body in invaders and set(invaders) <= set(garrison[:-5])
    assert game.all(events.InvasionBegan, count=invasion.left(game.world))
    assert min(max(map(abs, game.at(row))) for row in game.play(1).creatures(LAND)) >= 23
    assert floors.is_home(game.world, 0) and len(invaders) > len(garrison) // 2


@pytest.mark.parametrize("theme", MARCHING)
def test_a_party_that_does_nothing_loses_the_tavern_and_a_new_run_is_clean(theme):
    rules = {"seconds_left": 1, "theme": theme, "seed": len(theme)}
    game = TavernHarness(**rules)
    fresh = game.world.checksum()
    game.tavern.hp //= 20
    game.play_until(lambda: game.run.phase == "fallen", 120 * FPS)
    assert game.all(events.TavernHurt) and game.tavern.hp == 0 and game.tick > 10 * FPS
    assert game.play(FALLEN_FRAMES - 1).run.phase == "fallen"
    assert game.play(1).all(coop.GameOver, wave=1) and game.run.phase == "game_over"
    check_world(game.world)
    again = TavernHarness(**rules)
    assert (again.world.checksum(), again.run.level, again.run.wave) == (fresh, 1, 1)


def test_the_invasion_comes_when_the_waves_minutes_are_up():
    game = TavernHarness(wave_minutes=1).play(60 * FPS - 1)
    assert (game.run.phase, game.play(1).run.phase) == ("wave", "invasion")


def test_a_party_that_beats_the_invasion_gets_the_next_wave():
    game = TavernHarness(guest(stands_and_fights), seconds_left=1, theme="quarry")
    gain_xp(game.world, game.run, 50)
    game.play_until(lambda: game.run.phase == "invasion")
    while game.run.phase == "invasion" and game.tick < 120 * FPS:
        for invader in [game.body(row) for row in game.creatures(LAND)[-1:]]:
            back = -invader.face_x, -invader.face_y  # some carry a shield
            game.place(0, along((invader.x, invader.y), back, invader.radius + TILE // 2))
        game.play(10)
    assert game.all(events.InvasionBeaten) and game.run.kills > 20
    assert (game.run.wave, game.run.phase, game.portal(RED).stage) == (2, "wave", "sealed")
    assert game.creatures(RED) and not game.run.invader


def test_the_dead_come_back_at_the_tavern_with_their_things():
    game = TavernHarness(guest(dungeon=1))
    bag = list(game.run.party.heroes[0].bag)
    assert not game.slay(0).play(loot_config_of(CATALOG).death.alone_frames).is_alive()
    assert game.play(1).is_alive() and game.floor() == LAND and floors.is_home(game.world, 0)
    assert (game.lost(), game.run.party.heroes[0].bag) == (0, bag)


def test_level_30_is_the_last():
    game = TavernHarness(level=29)
    game.run.xp = level_cost(29) - 1
    assert (game.clear(RED).clear().run.level, game.run.xp) == (30, 0)


@pytest.mark.slow
def test_level_30_overflows_nothing_and_plays_like_level_1():
    """Every hit point is 2^29 times as large, so only the dice differ."""

    def fight(level, theme):
        heroes = [guest(stands_and_fights, dungeon=n, in_lair=True) for n in (1, 1, RED, RED)]
        game, shares = TavernHarness(*heroes, level=level, theme=theme, seconds_left=6), []
        game.world.state.rng = Rng(1)  # the caches' loot has taken more or fewer draws
        for row in game.creatures(1)[1:13]:
            game.place(row, (game.body(0).x + row % 7 * TILE, game.body(0).y - 2 * TILE))
        for _ in range(8):
            check_world(game.play(60).world)
            rows = game.world.bodies.array
            shares.append(float((1 - rows["hp"] / rows["max_hp"].clip(1))[rows["hp"] > 0].sum()))
        hurt = sum(hit.damage for hit in game.all(core.Hit) if hit.target < 4)
        assert ai_states.damage_factor_of(game.world, game.run.invader.body) > ONE << level - 1
        assert game.body(game.run.invader.body).max_hp > 2000 * ONE << level - 1
        return sum(shares), hurt / 2 ** (level - 1)

    # Summed over the themes, since the dice of one short fight differ by half.
    low, high = (np.sum([fight(n, theme) for theme in CATALOG[THEMES]], axis=0) for n in (1, 30))
    assert min(low) > 0 and high == pytest.approx(low, rel=0.3)


def test_a_larger_party_meets_more_and_tougher_enemies():
    alone, three = TavernHarness(), TavernHarness(guest(), guest(), guest())
    for game, factor in (alone, 20), (three, 40):
        body = game.body(game.creatures(RED)[-1])
        assert body.max_hp == factor * CATALOG.creatures[body.kind].hp
    assert len(three.creatures(RED)) > 2 * len(alone.creatures(RED))
