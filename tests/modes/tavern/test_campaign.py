"""The campaign: its waves, the rift's level, XP, tiers and the victory."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.modes.coop.rules.mode import GameOver
from riftrune.modes.tavern.rules import campaign, events, levels, saving
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.floors import LAND, RED
from riftrune.modes.tavern.rules.portals import growth
from riftrune.modes.tavern.rules.portals.definitions import TIERS, rift_of
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.rules.state import VICTORY_FRAMES
from riftrune.modes.tavern.spec import SPEC
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.world_checks import check_world

RIFT = rift_of(CATALOG)
LAST, HARDEST = len(RIFT.waves), len(CATALOG[TIERS])


def test_the_rifts_level_follows_the_clock_and_not_the_party():
    game, wave = TavernHarness(campaign=True, wave=2, level=9), RIFT.waves[1]
    assert (game.run.frames_left, game.run.rift_level) == (wave.minutes * 3600, wave.levels[0])
    game.run.frames_left = 2 * FPS
    assert game.play(FPS).all(events.RiftRose, level=wave.levels[-1])
    assert TavernHarness(level=9).run.assault_level == 9


def test_the_tavern_and_its_attackers_have_the_higher_of_the_rifts_and_the_partys_level():
    game = TavernHarness(campaign=True, wave=2)
    rift, whole = game.run.rift_level, game.tavern.max_hp
    while game.run.level <= rift:
        assert (game.run.assault_level, game.tavern.max_hp) == (rift, whole)
        levels.gain_xp(game.world, game.run, levels.level_cost(game.run.level))
    assert (game.run.assault_level, game.tavern.max_hp) == (rift + 1, 2 * whole)


def test_later_waves_have_stronger_enemies_at_the_same_level_but_not_in_endless():
    party = [guest()] * 3
    games = [TavernHarness(*party, campaign=is_on, wave=LAST, level=20) for is_on in (False, True)]
    (hp, damage), (more_hp, more_damage) = (
        (game.body(row).hp, game.mind(row).damage_factor)
        for game in games
        for row in [game.foe("spider", 8)]
    )
    assert more_hp == hp * RIFT.waves[-1].health_percent // 100 > hp
    assert more_damage == damage * RIFT.waves[-1].damage_percent // 100 > damage
    alone = TavernHarness(campaign=True, wave=LAST, level=20)
    assert damage < alone.mind(alone.foe("spider", 8)).damage_factor < more_damage


@pytest.mark.parametrize(("is_campaign", "factor"), [(True, 2), (False, 1)])
def test_a_floor_that_was_left_waiting_keeps_up_with_the_party_in_the_campaign(is_campaign, factor):
    game = TavernHarness(guest(), guest(dungeon=2), campaign=is_campaign)
    game.slay(game.portal(1).body).play(2)
    rows = game.dungeon(1).boss.body, game.portal(3).body, game.dungeon(2).boss.body
    before = [game.body(row).max_hp for row in rows]
    levels.gain_xp(game.world, game.run, levels.level_cost(1))
    check_world(game.play(FPS).world)
    gains = [game.body(row).max_hp // hp for row, hp in zip(rows, before, strict=True)]
    assert gains == [factor, factor, 1]


@pytest.mark.parametrize(("tiles", "is_drawn_off"), [(2, True), (5, False)])
def test_a_raider_of_the_campaign_passes_a_hero_who_is_not_in_its_way(tiles, is_drawn_off):
    game = TavernHarness(guest(at=(10 - tiles, 0)), campaign=True)
    game.run.party.heroes[0].threat = 500 * ONE
    raider = game.foe("spider", 10, behaviour=HUNTING, hp=10_000)
    game.mind(raider).attacks_structures = True
    assert game.play(8).mind(raider).target == (0 if is_drawn_off else game.run.tavern)


def test_three_floors_are_worth_more_than_two_of_the_rifts_levels_in_every_wave():
    game = TavernHarness(campaign=True)
    game.portal().reward = "gold"
    for level in range(1, RIFT.waves[-1].levels[-1] + 1):
        game.run.campaign.rift_level = level
        xp = [levels.floor_xp(CATALOG, game.run, game.portal(), depth) for depth in (1, 2, 3)]
        assert xp[0] < xp[1] < xp[2] and sum(xp) > 2 * levels.level_cost(level)


def test_clearing_the_red_dungeon_does_not_end_the_wave_and_the_invasion_still_comes():
    game = TavernHarness(campaign=True).clear(RED)
    assert (game.run.wave, game.run.phase, game.portal(RED).stage) == (1, "wave", "gone")
    check_world(game.world)
    game.run.frames_left = 1
    assert game.play(1).all(events.InvasionBegan) and game.run.logs[-1].is_red_cleared


@pytest.mark.parametrize(("tier", "percent"), [(0, 10 + RIFT.repair_percent), (HARDEST, 10)])
def test_the_taverns_wounds_outlast_a_wave(tier, percent):
    game = TavernHarness(campaign=True, tier=tier, seconds_left=1, level=9).play(FPS)
    game.tavern.hp = game.tavern.max_hp // 10
    game.beat_invasion()
    assert (game.run.wave, round(100 * game.tavern.hp / game.tavern.max_hp)) == (2, percent)


def test_the_hardest_tier_has_the_rules_of_all_before_it_and_no_more_xp():
    plain, hard = (TavernHarness(campaign=True, wave=3, tier=tier) for tier in (0, HARDEST))
    assert growth.frames_to_grow(CATALOG, hard.run) < growth.frames_to_grow(CATALOG, plain.run)
    assert [
        any(p.twist for p in plain.run.portals),
        all(p.twist for p in hard.run.portals[:3]),
    ] == [0, 1]
    assert hard.run.assault_level > plain.run.assault_level
    assert levels.invasion_xp(CATALOG, hard.run) == levels.invasion_xp(CATALOG, plain.run)


def test_the_last_invasion_ends_in_a_victory_that_brings_all_home_and_closes_every_portal():
    game = TavernHarness(
        guest(), guest(dungeon=1), campaign=True, wave=LAST, seconds_left=1, level=20
    )
    assert campaign.is_last_wave(CATALOG, game.run)
    game.play(FPS).beat_invasion()
    assert game.all(events.Victory) and game.floor(1) == LAND and not SPEC.is_over(game.world)
    game.run.phase_frames = VICTORY_FRAMES - 10
    check_world(game.play(10).world)
    assert {portal.stage for portal in game.run.portals} == {"gone"} and not game.run.bosses
    assert (
        SPEC.is_over(game.world) and SPEC.summary(game.world)["victory"] and not game.all(GameOver)
    )


def test_a_saved_campaign_goes_on_the_same_from_between_two_floors():
    game = TavernHarness(guest(dungeon=1, in_lair=True), campaign=True, twist="flooded").beat_boss()
    loaded = saving.SCHEMA.load(CATALOG, saving.SCHEMA.serialize(game.world)).world
    assert loaded.checksum() == game.world.checksum()


def test_a_saved_run_goes_on_without_a_twist_or_tier_that_is_gone():
    data = saving.SCHEMA.serialize(TavernHarness(campaign=True, tier=1).world)
    data["content"], data["run"]["portals"][0]["twist"] = "other", "molten"
    data["setup"]["tier"] = data["run"]["campaign"]["tier"] = HARDEST + 1
    world, gone = saving.SCHEMA.load(CATALOG, data)
    assert gone == ["twist.molten", f"tier.{HARDEST + 1}"] and world.mode.state.tier == HARDEST


def test_a_boss_pays_the_floors_xp_by_the_rooms_that_were_entered_and_solved():
    game = TavernHarness(guest(dungeon=1), campaign=True, level=9, rooms=("vault",))
    dungeon, whole = game.dungeon(), levels.floor_xp(CATALOG, game.run, game.portal(), 1)

    def earned():
        return levels.earned_percent(CATALOG, game.run, game.portal())

    assert earned() == 100 - RIFT.exploring_xp_percent
    game.place(0, dungeon.rooms[1].centre).play(fog.LOOK_FRAMES + 1)
    one_room, dungeon.entered = earned(), (1 << len(dungeon.rooms)) - 1
    unsolved = earned()
    assert 100 - RIFT.exploring_xp_percent < one_room < unsolved < 100
    game.beat_boss()
    assert 100 * game.run.xp + game.run.xp_hundredths == whole * unsolved
    for special in dungeon.specials.placed:
        special.done_ticks = [1] * len(CATALOG[SPECIALS][special.id].steps)
    assert earned() == 100


def test_a_rusher_gains_no_whole_level_from_the_first_floor_but_does_in_endless():
    games = [TavernHarness(guest(dungeon=1), campaign=is_on).beat_boss() for is_on in (True, False)]
    assert [(game.run.level, game.run.xp_hundredths > 0) for game in games] == [
        (1, True),
        (2, False),
    ]


def test_a_party_that_lags_the_rift_catches_up_only_below_a_first_floor():
    early, late = (TavernHarness(campaign=True, wave=wave, level=6) for wave in (2, LAST))
    first, second = (
        [levels.floor_xp(CATALOG, game.run, game.portal(RED - 1), depth) for game in (early, late)]
        for depth in (1, 2)
    )
    assert first[0] == first[1] and second[0] < second[1]


def test_the_last_invasion_pays_its_xp_before_the_lord_comes():
    game = TavernHarness(campaign=True, wave=LAST, level=20, seconds_left=1).play(FPS + 1)
    game.run.assaults.stages, game.run.assaults.stage_frames = [[0]], 1
    assert game.play(1).run.level == 21 == game.mind(game.run.invader.body).level


@pytest.mark.parametrize(("is_campaign", "heroes"), [(True, 1), (True, 2), (False, 1)])
def test_a_tank_deals_more_damage_only_alone_in_the_campaign(is_campaign, heroes):
    game = TavernHarness(*[guest(role="tank")] * heroes, campaign=is_campaign)
    before = sheet_of(game.world, 0).value("damage", ONE)
    after = sheet_of(game.play(FPS).world, 0).value("damage", ONE)
    assert (after > before) == (is_campaign and heroes == 1)
