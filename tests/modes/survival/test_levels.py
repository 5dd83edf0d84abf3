"""Experience, and picking a card for each level."""

import pytest
from pytest import approx
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.survival.rules import levels, offers, waves
from riftrune.modes.survival.rules.state import CardPicked, CardsOffered
from riftrune.sim import buttons, events
from riftrune.sim.events import Cast
from riftrune.sim.units import FPS, ONE


def offered(*players, picks=1, **rules):
    """The frame on which the first offer opens."""
    game = SurvivalHarness(*players, **rules).play(1)
    levels.gain(game.world, game.run, sum(levels.cost_of(1 + n) for n in range(picks)))
    return game.play(1)


def picked(game, player=0):
    return [pick.skill for pick in game.all(CardPicked, player=player)]


def test_ten_damage_give_about_one_xp_and_overkill_gives_none():
    game = SurvivalHarness(tough("RT:1"), earns_xp=True)
    game.put("spider", 1.5, hp=5)
    assert game.play(30).run.xp == approx(ONE // 2, rel=0.01)


def test_the_next_level_costs_30_and_15_for_each_level():
    game = SurvivalHarness().play(1)
    for xp, level in ((44, 1), (1, 2), (59, 2), (1, 3), (75 + 90, 5)):
        levels.gain(game.world, game.run, xp * ONE)
        assert game.run.level == level


def test_a_wave_gives_only_so_much_and_a_full_run_does_not_max_every_skill():
    game = SurvivalHarness(tough("Y:30"), earns_xp=True, online=True)
    for x in range(-8, 9):
        game.dummy(x, 4), game.dummy(x, -4)
    game.play(31)
    gained = game.run.xp + sum(map(levels.cost_of, range(1, game.run.level)))
    assert gained == waves.xp_of(CATALOG, 1)
    levels.gain(game.world, game.run, sum(waves.xp_of(CATALOG, n) for n in range(2, 71)))
    assert 30 < game.run.level < sum(min(5, skill.levels) for skill in CATALOG[SKILLS].values())


def test_damage_levels_up_the_whole_party():
    game = SurvivalHarness(tough("B:2000"), survivor(at=(-9, 0)), earns_xp=True)
    game.dummy(1.5)
    game.play_until(lambda: game.all(LevelGained)).play(1)
    assert [len(set(one.offer)) for one in game.run.survivors] == [3, 3]


@pytest.mark.parametrize(
    ("script", "card"),
    [("A:1", 1), ("left:1 B:1", 0), ("right:9 A:1", 2), ("right:1 none:1 right:1 A:1", 0)],
)
def test_left_and_right_choose_a_card_and_a_or_b_takes_it(script, card):
    game = offered()
    offer = game.run.survivors[0].offer
    assert picked(game.press(f"none:20 {script}").play(40)) == [offer[card]]
    assert offer[card] in game.run.survivors[0].skills
    assert game.all(events.Dodge) == []


def test_b_that_is_still_held_after_the_countdown_or_a_card_keeps_swinging():
    assert (
        len(SurvivalHarness(survivor("B:300"), skip_countdown=False).play(300).all(events.Swing))
        > 3
    )
    assert len(offered().press("none:21 B:120").play(141).all(events.Swing)) > 3


def test_a_number_key_takes_its_card():
    game = offered().play(20)
    offer = game.run.survivors[0].offer
    assert picked(game.press(lambda world: buttons.with_shortcut(0, 2)).play(5)) == [offer[2]]


@pytest.mark.parametrize("script", ["A:1 none:1 " * 10, "B:200"], ids=["mashed", "held"])
def test_buttons_are_ignored_for_20_frames(script):
    assert picked(offered().press(script).play(100)) == []


@pytest.mark.parametrize("button", ["A", "B"])
@pytest.mark.parametrize("period", [6, 12, 30, 33, 45, 50])
def test_tapping_takes_no_card_until_it_pauses(button, period):
    game = SurvivalHarness(survivor(f"{button}:1 none:{period - 1} " * (300 // period))).play(105)
    levels.gain(game.world, game.run, levels.cost_of(1))
    assert picked(game.play(195)) == []
    assert len(picked(game.press(f"none:30 {button}:1").play(31))) == 1


def test_offline_a_level_up_waits_for_another_players_motion():
    game = SurvivalHarness(tough("R:13 R+down:4 R+right:4 R+B:2"), tough(at=(0, 3))).play(15)
    levels.gain(game.world, game.run, levels.cost_of(1))
    assert [cast.spell for cast in game.play(15).all(Cast)] == ["fireball"]
    assert all(survivor.offer for survivor in game.run.survivors)


def test_tapping_a_number_key_takes_no_card():
    def tapping(world):
        return buttons.with_shortcut(0, 0) if world.state.tick % 12 < 3 else 0

    assert picked(offered().press(tapping).play(120)) == []


def test_another_button_takes_a_card_in_the_middle_of_the_tapping():
    assert len(picked(offered().press("B:2 none:10 " * 5 + "A:1").play(61))) == 1


def test_offline_everything_waits_until_all_have_picked():
    game = offered(tough(), tough(at=(0, 3)))
    spider = game.put("spider", 9)
    game.press("none:30 A:1 right:900").play(10 * FPS)
    assert (len(picked(game)), game.at(), game.at(spider), game.run.frames) == (
        1,
        (0, 0),
        (9, 0),
        1,
    )
    game.press("A:1", player=1).play(10)
    assert game.at()[0] > 0 and game.at(spider)[0] < 9


def test_a_pause_does_not_use_up_a_warning_or_a_field():
    def frames_of_play_until_hit(pause):
        game = SurvivalHarness(tough())
        game.put("brute", 3)
        game.play_until(lambda: game.world.state.telegraphs)
        if pause:
            levels.gain(game.world, game.run, levels.cost_of(1))
            game.press("none:200 A:1")
        game.play_until(lambda: game.taken("smash"))
        return game.run.frames

    assert frames_of_play_until_hit(pause=True) == frames_of_play_until_hit(pause=False)


def test_picks_queue():
    game = offered(picks=3).press("none:21 A:1 " * 4).play(100)
    assert (len(game.all(CardsOffered)), len(picked(game)), game.run.survivors[0].offer) == (
        3,
        3,
        [],
    )


def test_an_offer_lets_a_motion_be_finished():
    game = offered(survivor("R:12 R+down:4 R+right:4 R+B:1")).play(30)
    assert game.spells == ["fireball"]
    assert game.when(CardsOffered) > game.when(events.Cast)


def test_online_the_game_goes_on_and_the_chooser_is_shielded_until_time_runs_out():
    game = offered(tough(), online=True)
    spider, offer = game.put("spider", 3), game.run.survivors[0].offer
    game.play(offers.ONLINE_CHOICE_FRAMES - 1)
    assert (game.gap(spider) < 1, game.lost(), picked(game)) == (True, 0, [])
    assert picked(game.play(1)) == [offer[1]]
    assert game.play(FPS).lost() > 0


def test_a_maxed_skill_is_not_offered():
    maxed = {s.id: s.levels for s in CATALOG[SKILLS].values() if s.levels == 5}
    game = offered(survivor(skills=maxed))
    assert len(game.run.survivors[0].offer) == 3
    assert not set(game.run.survivors[0].offer) & set(maxed)


def test_a_pick_keeps_the_cooldowns_that_are_running():
    game = offered(survivor("Y+up:1", skills={"trap": 1})).press("none:30 A:1 Y+up:1").play(60)
    assert (len(picked(game)), game.used()) == (1, ["trap"])
    assert PACING.first_skills[0] in game.run.survivors[0].skills
