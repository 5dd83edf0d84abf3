"""Raids and invasions come by the roads with fair warning, and bots answer them."""

import pytest
from msgspec import json
from support.arena_view_harness import check_text
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest
from support.tavern_view_harness import TavernViewHarness

from riftrune.modes.coop.rules.bosses.state import BossAppeared
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import events, floors
from riftrune.modes.tavern.rules.assaults import invasion, marching, orders, raids, roads
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.assaults.state import (
    RaidAnnounced,
    RaidBegan,
    RaidEnded,
    StageAnnounced,
    StageBegan,
)
from riftrune.modes.tavern.rules.campaign import wave_count
from riftrune.modes.tavern.rules.floors import LAND, RED
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.world_checks import check_world

CONFIG = config_of(CATALOG)
TAP_X = "none:2 x:3 none:30 "


def announce(game, growth=0, frames=1):
    game.portal(2).growth = growth
    raids.announce(game.world, game.run, game.portal(2))
    game.run.assaults.raid.frames_left = frames
    return game.run.assaults.raid


def attackers(game):
    return marching.attackers(game.world).tolist()


def bot(player=0, **more):
    return guest(TavernBot(player, "expert", 1), **more)


def test_one_striker_goes_home_for_a_raid_while_the_others_keep_a_deeper_floor():
    party = [bot(n, role=role, dungeon=1) for n, role in enumerate(("tank", "damage", "healer"))]
    game = TavernHarness(*party, campaign=True, depth=2)
    announce(game, growth=1, frames=4 * FPS)
    game.play(3 * FPS)
    assert [game.floor(player) for player in range(3)] == [1, LAND, 1]


def test_the_largest_portal_announces_its_road_and_its_raiders_before_they_come():
    game = TavernHarness(guest(dungeon=1))
    game.portal(3).growth, game.run.assaults.quiet_frames = 2, CONFIG.raid_frames
    raid = game.play(raids.CHECK_FRAMES).run.assaults.raid
    road = roads.nearest(game.world, game.portal(3).at)
    assert game.all(RaidAnnounced, roads=(road,), enemies=len(raid.enemies))
    assert raid.frames_left >= 30 * FPS and not attackers(game)
    assert len(raid.enemies) > len(announce(TavernHarness()).enemies)
    raid.frames_left = 1
    assert game.play(2).all(RaidBegan, roads=(road,), enemies=len(raid.enemies)) and attackers(game)


def test_a_raid_waits_for_an_invasion_to_pass_but_never_for_six_minutes():
    game = TavernHarness(seconds_left=1).play(FPS)
    game.run.assaults.quiet_frames = CONFIG.raid_frames
    assert game.play(raids.CHECK_FRAMES).run.phase == "invasion" and not game.run.assaults.raid
    game.run.assaults.quiet_frames = 6 * 60 * FPS - CONFIG.warning_frames - raids.CHECK_FRAMES
    assert game.play(raids.CHECK_FRAMES).all(RaidAnnounced)


@pytest.mark.slow
def test_a_raid_that_nobody_meets_costs_about_its_forecast_and_withdraws():
    game = TavernHarness(guest(dungeon=1), theme="crypt")
    game.body(0).invulnerable_until = 10**6
    raid, forecast = announce(game), raids.forecast(game.world, game.run)
    game.play_until(lambda: game.all(events.TavernHurt))
    x, y = game.at(game.tavern.attacker) if game.tavern.attacker >= 0 else (0, 0)
    assert roads.nearest(game.world, game.point(x, y)) in raid.roads
    game.play(raid.frames_left).play_until(lambda: not game.run.assaults.raid)
    (ended,) = game.all(RaidEnded, is_beaten=False)
    assert ended.lost_percent == pytest.approx(100 * forecast / ONE, rel=0.3)
    assert not attackers(game) and game.run.kills == 0


def test_a_beaten_raid_pays_a_bounty():
    game = TavernHarness(guest(dungeon=1), theme="belfry")
    announce(game, growth=1)
    while game.play(10).run.assaults.raid:
        marching.dismiss(game.world, marching.attackers(game.world))
    assert game.all(RaidEnded, is_beaten=True, lost_percent=0)
    assert gold.of(game.world).found >= 2 * CONFIG.bounty


def test_a_saved_raid_goes_on_without_an_enemy_that_is_gone():
    game = TavernHarness()
    raid = announce(game, frames=100)
    data = json.decode(json.encode(SCHEMA.serialize(game.play(1).world)))
    assert SCHEMA.load(CATALOG, data).world.checksum() == game.world.checksum()
    data["run"]["assaults"]["raid"]["columns"][0]["enemies"].append("gone")
    loaded = SCHEMA.load(CATALOG, data | {"content": "other"})
    assert "enemy.gone" in loaded.changed_ids
    assert loaded.world.mode.state.assaults.raid.enemies == raid.enemies
    raid.columns[0].road = len(roads.ROADS)
    with pytest.raises(ValueError, match="road"):
        check_world(game.world)


def test_an_invasion_comes_in_columns_by_the_announced_roads_and_its_boss_comes_last():
    game = TavernHarness(guest(), guest(), seconds_left=1, theme="quarry").play(2)
    (announced,) = game.all(StageAnnounced)
    game.play(FPS + CONFIG.rank_frames)
    boss, marchers = game.run.invader.body, attackers(game)[1:]
    places = [(game.body(row).x, game.body(row).y) for row in marchers]
    assert len(announced.roads) > 1 and len(marchers) == 4 * len(announced.roads)
    assert {roads.nearest(game.world, at) for at in places} == set(announced.roads)
    assert all(min(map(abs, game.at(row))) < roads.HALF_WIDTH_TILES for row in marchers)
    assert game.all(events.InvasionBegan, count=invasion.left(game.world))
    while game.run.assaults.stages:
        assert game.body(boss).act == ASLEEP
        game.run.assaults.stage_frames = 1
        check_world(game.play(1).world)
    assert len(game.all(StageBegan)) == len(CONFIG.stage_roads) and game.all(BossAppeared)


def test_the_lord_comes_after_the_last_invasion_and_his_death_wins_the_campaign():
    game = TavernHarness(campaign=True, wave=wave_count(CATALOG), seconds_left=1, level=15)
    game.play_until(lambda: game.run.phase == "invasion")
    while not invasion.is_lord_out(game.run):
        for floor in (LAND, RED):
            lifecycle.kill_creatures(game.world, floor)
        game.run.assaults.columns, game.run.assaults.stage_frames = [], 1
        game.play(2)
    lord = game.run.invader
    assert lord.boss_id == CONFIG.lord and game.mind(lord.body).level == game.run.assault_level
    game.body(0).invulnerable_until = 10**6
    game.place(0, game.point(25, 25)).play_until(lambda: game.all(events.TavernHurt))
    assert game.slay(lord.body).play_until(lambda: game.run.phase == "won", 30)


@pytest.mark.slow
def test_a_bot_gives_up_a_floor_for_a_raid_only_if_the_tavern_cannot_bear_it():
    for percent, floor in (100, 1), (25, LAND):
        game = TavernHarness(bot(dungeon=1), depth=2, theme="quarry")
        game.tavern.hp = game.tavern.max_hp * percent // 100
        announce(game, frames=FPS)
        assert game.play(150).floor() == floor


def test_a_player_below_sends_a_bot_home_to_meet_one_raid():
    game = TavernHarness(guest(dungeon=1), bot(1, dungeon=1)).empty(1).play(2)
    raid = announce(game, frames=CONFIG.warning_frames)
    game.press(TAP_X + "b:2").play_until(lambda: game.floor(1) == LAND, 300)
    assert game.floor(0) == 1 and game.portal().stage == "open"
    game.play_until(lambda: roads.nearest(game.world, game.point(*game.at(1))) in raid.roads, 200)
    raid.has_begun = True
    assert not orders.is_guard(game.play(raids.CHECK_FRAMES).run, 1)


def test_a_bot_that_is_ordered_at_the_bell_stays_at_the_tavern():
    at = [part / 2 for part in orders.BELL_AT]
    game = TavernHarness(guest("none:5 " + TAP_X + "b:2 none:5 a:2", at=at), bot(1)).play(60)
    assert orders.is_guard(game.run, 1)
    assert floors.is_home(game.enter(1).play(90).world, 1)


@pytest.mark.parametrize(("presses", "is_sent"), [(1, True), (2, False)])
def test_the_bell_sends_the_bots_to_every_raid_without_a_question_until_told_to_ask(
    presses, is_sent
):
    script = "none:5 " + TAP_X + "right:2 none:2 " + "b:2 none:90 " * presses + "a:2"
    game = TavernHarness(guest(script, at=[part / 2 for part in orders.BELL_AT]), bot(1)).play(220)
    assert not orders.is_guard(game.run, 1)
    announce(game, frames=CONFIG.warning_frames)
    is_asked = any(offer.source == orders.CALL for offer in game.run.party.heroes[0].offers)
    assert (orders.is_guard(game.run, 1), is_asked) == (is_sent, not is_sent)


@pytest.mark.slow
def test_a_hero_below_reads_the_raids_time_road_and_cost():
    show = TavernViewHarness({"dungeon": 1}, {"dungeon": 2})
    show.run(2)
    raids.announce(show.world, show.state, show.state.portals[2])
    (road,) = show.state.assaults.raid.roads
    then = 100 - raids.forecast(show.world, show.state) // 100
    texts = show.texts()
    assert f"RAID IN 0:45 · {roads.NAMES[road].title()} road" in texts
    assert f"100%, {then}% if undefended" in texts
    check_text(show, sides=("both",))
