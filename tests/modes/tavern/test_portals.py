"""Deeper or home: the exits after a boss, the way home, growth, rewards and twists."""

import pytest
from support import input_scripts
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import events, floors
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.floors import LAND, RED
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.portals import exits, growth, lifecycle
from riftrune.modes.tavern.rules.portals.definitions import TIERS, TWISTS, rift_of
from riftrune.modes.tavern.rules.portals.recall import RECALL_FRAMES
from riftrune.sim import events as core
from riftrune.sim import spatial
from riftrune.sim.rows import FIRST_OF_CROWD, LASTING_DUE
from riftrune.sim.units import FPS
from riftrune.sim.validation.world_checks import check_world

RECALL = f"x+y:{RECALL_FRAMES + 40}"


def in_lair(heroes=1, **rules):
    return TavernHarness(*[guest(dungeon=1, in_lair=True)] * heroes, **rules)


def damage_factor(game):
    return game.mind(max(game.creatures(1))).damage_factor >> game.dungeon().level - 1


def test_each_hero_chooses_and_a_friend_can_follow_to_the_harder_floor_through_the_portal():
    game = in_lair(2)
    first = damage_factor(game)
    gold.earn(game.beat_boss().world, 0, 1000)
    gold.earn(game.world, 1, 1000)
    assert game.take_exit(1, "stairs", [0]).portal().depth == 1
    game.take_exit(1, "home", [1])
    assert (game.floor(0), game.floor(1), game.portal().depth) == (1, LAND, 2)
    assert gold.carried(game.world, 0) >= 1000 and not gold.carried(game.world, 1)
    assert damage_factor(game) > first and max(game.creatures(1)) >= FIRST_OF_CROWD
    check_world(game.enter(1, player=1).world)


def test_a_floor_gives_its_depth_in_xp_and_the_third_has_no_stairs():
    game = in_lair(depth=2).beat_boss().take_exit(1, "stairs").beat_boss()
    assert [event.xp for event in game.all(events.DungeonCleared)] == [2, 3]
    assert not game.portal().exits.stairs and game.run.deepest == 3


def test_whoever_has_not_chosen_goes_home_even_if_an_exit_opened_under_them():
    stairs = in_lair(2).beat_boss().portal().exits.stairs
    game = in_lair(2).place(1, stairs).beat_boss().take_exit(1, "stairs", [0])
    assert game.portal().closing_frames <= exits.WAITING_FRAMES
    game.portal().closing_frames = 1
    assert [game.play(1).floor(0), game.floor(1)] == [1, LAND]


def test_holding_x_and_y_leads_home_and_the_last_to_leave_loses_the_floor():
    game = TavernHarness(guest(RECALL, dungeon=1), guest(dungeon=1), depth=2).empty(1)
    assert game.play(RECALL_FRAMES + 45).floor() == LAND and game.portal().stage == "open"
    assert not game.run.party.heroes[0].menu and not game.all(core.AbilityUsed)
    game.press(RECALL, 1).play(RECALL_FRAMES + lifecycle.COLLAPSE_FRAMES + 1)
    assert (game.portal().stage, game.portal().depth, game.creatures(1)) == ("sealed", 1, [])
    assert game.all(events.FloorLost) and (game.run.level, game.run.dungeons_cleared) == (1, 0)
    check_world(game.world)


def test_letting_go_early_costs_nothing_not_even_a_potion():
    game = TavernHarness(guest("y:3 x+y:20 y:5", dungeon=1, hp=10_000)).empty(1)
    bag = [(item.id, item.count) for item in game.run.party.heroes[0].bag]
    assert game.play(40).floor() == 1 and not game.run.seats[0].recall_frames
    assert [(item.id, item.count) for item in game.run.party.heroes[0].bag] == bag


def test_the_stairs_up_from_a_deeper_floor_lose_it_too_and_a_tier_takes_a_toll():
    tier = 1 + [bool(each.toll_percent) for each in CATALOG[TIERS].values()].index(True)
    game = TavernHarness(guest(dungeon=1), depth=2, campaign=True, tier=tier).empty(1)
    gold.earn(game.world, 0, 100)
    game.place(0, game.dungeon().stairs).play(35)
    assert game.all(events.FloorLost) and game.all(events.TollPaid, amount=50)


def test_leaving_the_red_dungeon_only_heals_its_boss():
    game = TavernHarness(guest(RECALL, dungeon=RED), level=5).empty(RED)
    boss = game.body(game.dungeon(RED).boss.body)
    boss.hp //= 2
    assert game.play(RECALL_FRAMES).floor() == LAND
    assert (boss.hp, len(game.creatures(RED))) == (boss.max_hp, 1)


def test_a_portal_grows_unless_a_hero_is_behind_it_and_is_then_harder_and_richer():
    game = TavernHarness(guest(), guest(dungeon=2))
    for portal in game.run.portals:
        portal.grow_frames = growth.frames_to_grow(CATALOG, game.run) - 1
    purse = growth.boss_gold_of(CATALOG, game.portal(), 1)
    assert [portal.growth for portal in game.play(FPS).run.portals] == [1, 0, 1, 1]
    assert damage_factor(game.enter(1)) > damage_factor(in_lair())
    assert growth.boss_gold_of(CATALOG, game.portal(), 1) > purse


def test_no_two_portals_have_one_reward_and_repairs_mend_the_tavern():
    game = in_lair()
    assert len({portal.reward for portal in game.run.portals[:3]}) == 3
    game.portal().reward, game.tavern.hp = "repair", game.tavern.max_hp // 2
    percent = 50 + rift_of(CATALOG).reward_repair_percent
    assert game.beat_boss().tavern.hp == game.tavern.max_hp * percent // 100


def test_a_flooded_floor_soaks_its_creatures_and_leaves_no_water_behind():
    game = TavernHarness(guest(dungeon=1), twist="flooded")
    water, tiles = CATALOG.surface_number["water"], game.world.tiles.at
    under = [
        tiles[spatial.tile_at(game.world, game.body(n).x, game.body(n).y)]
        for n in game.creatures(1)
    ]
    assert 4 * sum(bool(tile.surface_due) and tile.surface == water for tile in under) > len(under)
    assert game.beat_boss().take_exit(1, "home").world.state.surfaces_until < LASTING_DUE


def test_a_dark_floor_shows_little_until_a_spell_of_light_is_cast():
    game = in_lair(twist="dark")
    dark = fog.visible(game.world, 1).sum()
    presses = input_scripts.cast(game.world, "light_beam")
    game.press(lambda _: next(presses, 0)).play_until(lambda: game.portal().lit_frames, 60)
    assert fog.visible(game.world, 1).sum() > 1.5 * dark


def test_a_crumbling_floor_cracks_near_a_hero_but_not_under_them():
    game = TavernHarness(guest(dungeon=1), twist="crumbling").empty(1)
    field = (game.world.tiles.array["ground"] == CATALOG.tile_number["field"]).nonzero()[0]
    game.place(0, spatial.centre_of(game.world, int(field[len(field) // 2])))
    game.play_until(
        lambda: game.all(core.TileDestroyed), 10 * CATALOG[TWISTS]["crumbling"].tremor_frames
    )
    assert game.is_alive() and game.floor() == 1


def test_a_timed_floor_shows_its_lair_and_throws_the_party_out_when_its_time_is_up():
    game = TavernHarness(guest(dungeon=1), twist="timed")
    assert fog.is_explored(game.world, floors.lair_of(game.world, 1).centre)
    game.portal().limit_frames = 2
    assert game.play(lifecycle.COLLAPSE_FRAMES + 2).all(events.FloorLost, cause="late")
    assert (game.floor(), game.portal().stage) == (LAND, "sealed")


@pytest.mark.parametrize(
    ("policy", "seconds_left", "depth"),
    [("always", 60, 2), ("never", 600, 1), ("judging", 600, 2), ("judging", 60, 1)],
)
def test_a_bot_descends_or_banks_by_its_policy(policy, seconds_left, depth):
    bot = TavernBot(0, "normal", 1, descent=policy)
    game = TavernHarness(guest(bot, dungeon=1, in_lair=True), seconds_left=seconds_left)
    game.beat_boss().play_until(lambda: not game.portal().exits, 25 * FPS)
    assert (game.portal().depth, game.floor()) == (depth, 1 if depth == 2 else LAND)
