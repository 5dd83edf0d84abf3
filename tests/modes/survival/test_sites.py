"""Chests, shrines, anvils and trials, by the buttons that a player presses."""

import json

import pytest
from support import input_scripts
from support.boss_harness import BossHarness
from support.duel import cast
from support.survival_harness import CATALOG, PACING, SurvivalHarness, tough

from riftrune.match import report
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.rules import saving
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.sites import tasks
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.sites.state import (
    SiteAppeared,
    SiteCompleted,
    SiteFailed,
    SiteVanished,
    SiteWoke,
)
from riftrune.modes.survival.rules.state import FloorChanged
from riftrune.sim import buttons, spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.geometry import distance_between
from riftrune.sim.units import FPS, ONE, TILE

KNOWN = CATALOG[SITES]
SPELLS = {spell.element: spell.id for spell in CATALOG.spells.values() if spell.mode == "R"}


def beside(name, *players, x=0, **rules):
    return SurvivalHarness(*(players or [tough()]), scene_sites={name: (x * TILE, 0)}, **rules)


def woken(name, **rules):
    game = beside(name, **rules)
    return game.play_until(lambda: game.all(SiteWoke))


def until_paid(game, limit=1500):
    return game.play_until(lambda: game.all(SiteCompleted), limit)


def rewards(game, player=0):
    return [(one.kind, one.size) for one in game.run.survivors[player].rewards]


def walk_to(goal):
    return lambda world: input_scripts.toward(world.bodies.at[0], *goal())


def take_cards(world):
    return buttons.B * (world.state.tick % 40 == 0)


def test_a_slain_elite_leaves_a_chest_that_pays_every_player():
    game = SurvivalHarness(tough(), tough(at=(-9, 0))).play(1)
    elite = elites.spawn(game.world, game.run, game.point(2, 0), ["ramming"])
    game.body(elite.body).hp = 1
    game.press("B:60").play_until(lambda: game.run.sites.placed)
    until_paid(game.press(walk_to(lambda: game.all(SiteAppeared)[0].at)))
    assert rewards(game, 0) == rewards(game, 1) == [("chest", 1)]


def test_a_scenario_reports_the_chest():
    listed = report.run(beside("chest").session, 90)["events"]
    assert [event["id"] for event in listed if event["type"] == "chest"] == ["chest"]


def test_the_lair_stays_until_the_boss_s_chest_has_flown_to_the_party():
    game = BossHarness("golem", tough(at=(0, 8)), only=[]).stand(0, 2).leave_hp(0)
    game.press("B:30").play_until(lambda: game.run.phase == "rest")
    until_paid(game.press("left:90"))
    assert rewards(game) == [("chest", 3), ("boon", 1)] and game.run.phase == "rest"
    game.press(take_cards).play_until(lambda: game.run.wave == 11)


def test_a_chest_that_was_left_on_the_field_comes_along_before_the_maze():
    game = until_paid(beside("chest", x=40, wave=5))
    assert rewards(game) == [("chest", 1)] and not game.all(FloorChanged)


def test_the_floor_under_a_site_mends_itself():
    game = beside("chest", x=6).play(5)
    terrain.break_ground(game.world, spatial.tile_at(game.world, *game.point(6, 0)), 0)
    assert all(game.trace(90, lambda: spatial.is_walkable(game.world, *game.point(6, 0))))


def test_a_pair_appears_on_opposite_sides_and_taking_one_ends_the_other():
    game = SurvivalHarness(tough(), spawns=True).play(1)
    game.run.sites.field_frames = PACING.first_sites_frames - 1
    first, second = game.play(1).run.sites.placed
    assert KNOWN[first.id].kind != KNOWN[second.id].kind
    assert distance_between(first.at, second.at) > 25 * TILE
    health.place(game.world, game.body(), first.at)
    game.press(cast(SPELLS[first.element]) if first.element else "")
    game.play_until(lambda: game.all(SiteVanished, site=second.id), 200)


def test_a_site_that_nobody_visits_vanishes():
    game = beside("anvil", x=9)
    game.run.sites.placed[0].frames_left = 20
    assert game.play(30).when(SiteVanished) == [20] and not rewards(game)


def test_the_field_s_sites_wait_through_a_boss():
    game = beside("anvil", wave=10).play(5)
    (anvil,) = game.run.sites.placed
    before = anvil.frames_left, anvil.progress
    assert game.play(30).run.phase == "boss" and (anvil.frames_left, anvil.progress) == before


def test_running_through_a_bargain_does_not_strike_it():
    game = beside("blood_altar", tough("right:70"), x=4).play(100)
    assert not game.all(SiteCompleted) and not game.lost()


@pytest.mark.parametrize(
    ("name", "paid"),
    [("anvil", [("anvil", 1)]), ("greed_idol", [("chest", 1)]), ("fountain", [])],
)
def test_standing_in_a_site_pays(name, paid):
    game = beside(name)
    game.body().hp = ONE * 1000
    survivor, reward = until_paid(game).run.survivors[0], KNOWN[name].reward
    assert rewards(game) == paid and game.when(SiteCompleted) == [KNOWN[name].stand_frames]
    assert (survivor.rerolls, survivor.skips) == (reward.rerolls, reward.skips)
    assert bool(game.enemies()) == (name == "greed_idol")
    assert (game.hp() > 2000) == (name == "fountain")


def test_only_who_stands_in_a_bargain_pays_its_price():
    altar = until_paid(beside("blood_altar", tough(), tough(at=(-9, 0))))
    assert (altar.hp(0), altar.hp(1)) == (330_000, 1_000_000) and rewards(altar, 1)
    pact = until_paid(beside("pact_stone", tough(), tough(at=(-9, 0))))
    assert pact.body(0).max_hp * 5 == pact.body(1).max_hp * 4
    assert rewards(pact) == [("boon", 1)] * 2


@pytest.mark.parametrize("name", ["element_shrine", "cold_forge"])
def test_only_a_spell_of_its_element_wakes_it(name):
    game = beside(name)
    element = game.run.sites.placed[0].element
    wrong = "ice" if element != "ice" else "earth"
    assert not game.press(f"B:20 none:30 {cast(SPELLS[wrong])}").play(130).all(SiteCompleted)
    assert rewards(until_paid(game.press(cast(SPELLS[element])), 60))


def test_the_circle_counts_only_while_it_is_held():
    game = woken("vigil_shrine")
    (shrine,) = game.run.sites.placed
    held = game.press("left:50").play(50) and shrine.progress
    assert 0 < held == (game.play(30) and shrine.progress) and game.enemies()
    shrine.progress = shrine.needed - 10
    assert rewards(until_paid(game.press("right:40"))) == [("boon", 1)]


def test_the_prism_wants_different_elements():
    game = woken("prism_shrine")
    for count, element in (1, "fire"), (1, "fire"), (2, "ice"), (3, "light"):
        assert game.press(cast(SPELLS[element])).play(70).run.sites.placed[0].progress == count
    assert until_paid(game.press(cast(SPELLS["earth"]))).run.survivors[0].banishments == 1


def test_only_perfect_casts_pass_the_trial_of_precision():
    game = woken("trial_precision")
    (trial,) = game.run.sites.placed
    trial.needed = 1
    assert not game.press(cast("fireball", frames=9)).play(70).all(SiteCompleted)
    until_paid(game.press(cast("light_beam", frames=2)), 60)


def test_the_trial_of_the_abyss_opens_pits_and_counts_falls():
    game = woken("trial_abyss").play(50)
    (trial,) = game.run.sites.placed
    assert not spatial.is_walkable(game.world, *game.point(3.5, 3.5))
    game.swarm("spider", 2 * trial.needed, 1.2, 1.2, 0.5)
    for row in game.enemies():
        game.body(row).hp = game.body(row).max_hp = 1000 * ONE
    game.press(cast("earth_stomp")).play_until(lambda: trial.progress, 200)
    assert trial.progress == min(trial.needed, game.run.floor.fallen)


def test_the_trial_of_alchemy_counts_reactions():
    game = woken("trial_alchemy")
    (trial,) = game.run.sites.placed
    for x in range(2, 6):
        terrain.set_surface(game.world, spatial.tile_at(game.world, *game.point(x, 0)), "water", 0)
    game.press(cast("fireball")).play_until(lambda: trial.progress, 90)


def test_the_champion_must_be_slain():
    game = woken("trial_champion", wave=4).play(1)
    champion = game.body(game.run.sites.placed[0].champion)
    champion.hp = 1
    until_paid(game.press(SurvivalBot(0, "master", 1)))
    assert rewards(game) == [("anvil", 1)]


def test_a_hit_starts_the_trial_of_grace_again():
    game = woken("trial_untouched").play(30)
    (trial,) = game.run.sites.placed
    assert trial.progress == 30
    game.play_until(lambda: game.taken("contact"))
    assert trial.progress == 0
    crowd_update.dismiss(game.world)
    trial.progress = trial.needed - 5
    assert until_paid(game, 6).run.survivors[0].skips == 1


def test_the_race_is_won_by_running_and_lost_by_standing():
    game = woken("trial_race")
    (trial,) = game.run.sites.placed
    assert rewards(until_paid(game.press(walk_to(lambda: trial.checkpoint)))) == [("chest", 1)]
    game = woken("trial_race")
    game.run.sites.placed[0].frames_left = tasks.SUMMON_FRAMES // 8
    assert game.play(40).all(SiteFailed) and not rewards(game)


@pytest.mark.parametrize("name", ["chest", "anvil", "cold_forge"])
def test_a_bot_goes_to_a_site_and_does_what_it_asks(name):
    until_paid(beside(name, tough(SurvivalBot(0, "normal", 1)), x=11), 8 * FPS)


def test_a_bot_leaves_the_choice_to_the_first_player():
    game = beside("anvil", tough(), tough(SurvivalBot(1, "normal", 1), at=(2, 0)), x=6)
    assert not game.play(120).run.sites.placed[0].progress


def saved_with_sites():
    game = until_paid(beside("pact_stone"))
    data = json.loads(json.dumps(saving.SCHEMA.serialize(game.world)))
    data["run"]["sites"]["placed"] = [{"number": 9, "id": "anvil", "at": game.point(5, 0)}]
    return data


def test_a_save_resumes_without_the_sites_that_are_gone_and_names_them():
    text = json.dumps(saved_with_sites() | {"content": "other"})
    text = text.replace('"pact_stone"', '"old_pact"').replace('"id": "anvil"', '"id": "old_well"')
    world, changed = saving.SCHEMA.load(CATALOG, json.loads(text))
    assert changed == ["site.old_well", "site.old_pact"] and not world.mode.state.sites.placed


@pytest.mark.parametrize(
    "fault", [{"id": "well"}, {"at": [-1, 0]}, {"needed": 0}, {"is_awake": True}, {"tiles": [-1]}]
)
def test_a_damaged_site_is_refused(fault):
    data = saved_with_sites()
    data["run"]["sites"]["placed"][0] |= fault
    with pytest.raises(ValueError, match=r"site|seal"):
        saving.SCHEMA.load(CATALOG, data)
