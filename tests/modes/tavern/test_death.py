"""The price of dying, reviving, and what idling earns."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rewards import part_of
from riftrune.modes.tavern.rules import death, floors
from riftrune.modes.tavern.rules.events import FloorLost
from riftrune.modes.tavern.rules.heroes import attacking, gold
from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.modes.tavern.rules.portals import growth, lifecycle
from riftrune.sim.combat import health, statuses
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.world_checks import check_world

CONFIG = loot_config_of(CATALOG).death


def pair(gap, *friends, **more):
    """The first of them has just fallen, with 40 gold, on an empty road."""
    game = TavernHarness(guest(at=(0, 14)), guest(at=(0, 14 + gap), **more), *friends)
    gold.earn(game.world, 0, 40)
    return game.slay(0).play(1)


def lair(*players):
    game = TavernHarness(*players, theme="quarry").play(2)
    return game, game.dungeon().boss.body


def test_a_friend_revives_a_fallen_hero_and_the_dropped_gold_is_taken_up():
    game = pair(-1.5)
    assert not gold.carried(game.world, 0) and gold.of(game.world).piles[0].is_dropped
    assert not game.play(CONFIG.revive_frames - 1).is_alive()
    assert game.play(1).hp(0) == 50 and game.all(death.HeroRevived, helper=1)
    assert sum(gold.of(game.world).carried) == 40 and not game.all(death.PartyFell)
    check_world(game.world)


def test_a_guardian_revives_twice_as_fast():
    assert pair(-1.5, role="tank", talents=("guardian",)).play(CONFIG.revive_frames // 2).is_alive()


def test_the_fallen_crawl_push_enemies_away_and_go_home_by_holding_a():
    game = pair(-8)
    row, start = game.foe("spider", 1.5, 14), game.at(0)
    game.press("B:1 up:60").play(61)
    assert start[1] - game.at(0)[1] > 2 and game.at(row)[0] > 3 and not game.lost(row)
    game.slay(row).press(f"A:{death.LEAVE_FRAMES}").play(death.LEAVE_FRAMES)
    assert game.is_alive() and floors.is_home(game.world, 0)


def test_nobody_waits_long_once_no_friend_can_come():
    game = pair(-8).slay(1).play(CONFIG.alone_frames + 2)
    assert game.is_alive(0) and game.is_alive(1) and len(game.all(death.PartyFell)) == 1


@pytest.mark.parametrize("depth", [1, 3])
def test_a_partys_fall_loses_the_floor_and_the_gold_and_its_growth_earns_nothing(depth):
    game = TavernHarness(guest(dungeon=1), guest(dungeon=1), depth=depth)
    prize = growth.boss_gold_of(CATALOG, game.portal(), 1)
    gold.earn(game.world, 0, 40)
    assert game.slay(0).play(2).portal().stage == "open"
    assert game.slay(1).play(lifecycle.COLLAPSE_FRAMES + 2).all(FloorLost, cause="fell")
    assert (game.portal().stage, game.portal().depth, game.portal().growth) == ("sealed", 1, 1)
    assert growth.boss_gold_of(CATALOG, game.portal(), 1) == prize
    assert gold.of(game.world).lost == gold.of(game.world).found
    check_world(game.world)


def test_a_hero_who_falls_together_with_the_boss_has_cleared_the_floor():
    game, boss = lair(guest(dungeon=1, in_lair=True))
    assert game.slay(0, boss).play(2).run.dungeons_cleared == 1 and not game.all(FloorLost)


def test_the_red_boss_heals_and_its_portal_grows_when_the_last_hero_there_falls():
    game = TavernHarness(guest(dungeon=floors.RED, in_lair=True), guest()).play(2)
    boss = game.dungeon(floors.RED).boss
    game.body(boss.body).hp //= 4
    assert not game.play(1).slay(0).play(2).lost(boss.body) and not boss.is_enraged
    assert (game.portal(floors.RED).stage, game.portal(floors.RED).growth) == ("open", 1)


def test_a_boss_takes_no_damage_of_any_kind_until_a_hero_attacks():
    game, boss = lair(guest(dungeon=1, in_lair=True, loadout=Loadout(cards=("quake_boots",))))
    game.place(0, (game.body(boss).x, game.body(boss).y + game.body(boss).radius + 20 * 256))
    game.body(0).invulnerable_until = 10 * FPS
    statuses.apply(game.world, boss, "burn", 0)
    health.apply_damage(game.world, boss, 50 * ONE, NOBODY, lingering=True)  # as a trap does
    assert not game.press("A+up:1").play(40).lost(boss) and game.all(attacking.BossUnharmed)
    game.fighter().target, game.fighter().target_chosen = boss, True
    assert game.press("Y+up:1").play(3).lost(boss)


@pytest.mark.slow
def test_the_automatic_attack_stops_wounding_a_boss_once_the_pad_is_left():
    game, boss = lair(guest(dungeon=1, in_lair=True))
    game.body(0).invulnerable_until = 60 * FPS

    def stand_by(frames):
        for _ in range(frames // 10):
            body, game.fighter().target, game.fighter().target_chosen = game.body(boss), boss, True
            game.place(0, (body.x, body.y + body.radius + game.body(0).radius)).play(10)
        return game.lost(boss)

    assert 0 < stand_by(attacking.ATTACK_FRAMES + 10) == stand_by(2 * FPS)


def test_a_bot_walks_to_a_fallen_friend_and_revives_them():
    game = pair(-6)
    game.session.players[1] = TavernBot(1, "normal", 1)
    assert game.play_until(game.is_alive, 6 * FPS).all(death.HeroRevived, helper=1)


@pytest.mark.slow
def test_a_bot_fetches_the_gold_that_it_dropped():
    game = TavernHarness(guest(at=(0, 22)))
    game.session.players[0] = TavernBot(0, "normal", 1)
    gold.earn(game.world, 0, 40)
    game.slay(0).play(2).play_until(lambda: gold.carried(game.world, 0) == 40, 15 * FPS)


@pytest.mark.slow
def test_idling_beside_a_bot_earns_little():
    game = TavernHarness(guest(), guest(dungeon=1, in_lair=True))
    game.session.players[1] = TavernBot(1, "normal", 1)
    game.play(12 * FPS)
    assert part_of(game.world, [0]) < ONE // 2 and part_of(game.world, [1]) == ONE
