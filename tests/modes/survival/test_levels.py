"""Experience, and picking a card for each level."""

import pytest
from pytest import approx
from support.fray import CATALOG, PACING, Fray, survivor, tough

from riftrune.modes.coop.rules.events import LevelGained
from riftrune.modes.survival.rules import levels, waves
from riftrune.modes.survival.rules.state import CardPicked, CardsOffered
from riftrune.sim import buttons, events
from riftrune.sim.events import Cast
from riftrune.sim.units import FPS, ONE


def offered(*players, picks=1, **rules):
    """The frame on which the first offer opens."""
    fray = Fray(*players, **rules).play(1)
    levels.gain(fray.world, fray.run, sum(levels.cost_of(1 + n) for n in range(picks)))
    return fray.play(1)


def picked(fray, player=0):
    return [pick.skill for pick in fray.all(CardPicked, player=player)]


def test_ten_damage_give_about_one_xp_and_overkill_gives_none():
    fray = Fray(tough("RT:1"), earns_xp=True)
    fray.put("spider", 1.5, hp=5)
    assert fray.play(30).run.xp == approx(ONE // 2, rel=0.01)


def test_the_next_level_costs_30_and_15_for_each_level():
    fray = Fray().play(1)
    for xp, level in ((44, 1), (1, 2), (59, 2), (1, 3), (75 + 90, 5)):
        levels.gain(fray.world, fray.run, xp * ONE)
        assert fray.run.level == level


def test_a_wave_gives_only_so_much_and_a_full_run_does_not_max_every_skill():
    fray = Fray(tough("Y:30"), earns_xp=True, online=True)
    for x in range(-8, 9):
        fray.dummy(x, 4), fray.dummy(x, -4)
    fray.play(31)
    gained = fray.run.xp + sum(map(levels.cost_of, range(1, fray.run.level)))
    assert gained == waves.xp_of(CATALOG, 1)
    levels.gain(fray.world, fray.run, sum(waves.xp_of(CATALOG, n) for n in range(2, 71)))
    assert 30 < fray.run.level < sum(min(5, skill.levels) for skill in CATALOG.skills.values())


def test_damage_levels_up_the_whole_party():
    fray = Fray(tough("B:2000"), survivor(at=(-9, 0)), earns_xp=True)
    fray.dummy(1.5)
    fray.play_until(lambda: fray.all(LevelGained)).play(1)
    assert [len(set(one.offer)) for one in fray.run.survivors] == [3, 3]


@pytest.mark.parametrize(
    ("script", "card"),
    [("A:1", 1), ("left:1 B:1", 0), ("right:9 A:1", 2), ("right:1 none:1 right:1 A:1", 0)],
)
def test_left_and_right_choose_a_card_and_a_or_b_takes_it(script, card):
    fray = offered()
    offer = fray.run.survivors[0].offer
    assert picked(fray.press(f"none:20 {script}").play(40)) == [offer[card]]
    assert offer[card] in fray.run.survivors[0].skills
    assert fray.all(events.Dodge) == []


def test_b_that_is_still_held_after_the_countdown_or_a_card_keeps_swinging():
    assert len(Fray(survivor("B:300"), skip_countdown=False).play(300).all(events.Swing)) > 3
    assert len(offered().press("none:21 B:120").play(141).all(events.Swing)) > 3


def test_a_number_key_takes_its_card():
    fray = offered().play(20)
    offer = fray.run.survivors[0].offer
    assert picked(fray.press(lambda world: buttons.with_shortcut(0, 2)).play(5)) == [offer[2]]


@pytest.mark.parametrize("script", ["A:1 none:1 " * 10, "B:200"], ids=["mashed", "held"])
def test_buttons_are_ignored_for_20_frames(script):
    assert picked(offered().press(script).play(100)) == []


@pytest.mark.parametrize("button", ["A", "B"])
@pytest.mark.parametrize("period", [6, 12, 30, 33, 45, 50])
def test_tapping_takes_no_card_until_it_pauses(button, period):
    fray = Fray(survivor(f"{button}:1 none:{period - 1} " * (300 // period))).play(105)
    levels.gain(fray.world, fray.run, levels.cost_of(1))
    assert picked(fray.play(195)) == []
    assert len(picked(fray.press(f"none:30 {button}:1").play(31))) == 1


def test_offline_a_level_up_waits_for_another_players_motion():
    fray = Fray(tough("R:13 R+down:4 R+right:4 R+B:2"), tough(at=(0, 3))).play(15)
    levels.gain(fray.world, fray.run, levels.cost_of(1))
    assert [cast.spell for cast in fray.play(15).all(Cast)] == ["fireball"]
    assert all(survivor.offer for survivor in fray.run.survivors)


def test_tapping_a_number_key_takes_no_card():
    def tapping(world):
        return buttons.with_shortcut(0, 0) if world.state.tick % 12 < 3 else 0

    assert picked(offered().press(tapping).play(120)) == []


def test_another_button_takes_a_card_in_the_middle_of_the_tapping():
    assert len(picked(offered().press("B:2 none:10 " * 5 + "A:1").play(61))) == 1


def test_offline_everything_waits_until_all_have_picked():
    fray = offered(tough(), tough(at=(0, 3)))
    spider = fray.put("spider", 9)
    fray.press("none:30 A:1 right:900").play(10 * FPS)
    assert (len(picked(fray)), fray.at(), fray.at(spider), fray.run.frames) == (
        1,
        (0, 0),
        (9, 0),
        1,
    )
    fray.press("A:1", player=1).play(10)
    assert fray.at()[0] > 0 and fray.at(spider)[0] < 9


def test_a_pause_does_not_use_up_a_warning_or_a_field():
    def frames_of_play_until_hit(pause):
        fray = Fray(tough())
        fray.put("brute", 3)
        fray.play_until(lambda: fray.world.state.telegraphs)
        if pause:
            levels.gain(fray.world, fray.run, levels.cost_of(1))
            fray.press("none:200 A:1")
        fray.play_until(lambda: fray.taken("smash"))
        return fray.run.frames

    assert frames_of_play_until_hit(pause=True) == frames_of_play_until_hit(pause=False)


def test_picks_queue():
    fray = offered(picks=3).press("none:21 A:1 " * 4).play(100)
    assert (len(fray.all(CardsOffered)), len(picked(fray)), fray.run.survivors[0].offer) == (
        3,
        3,
        [],
    )


def test_an_offer_lets_a_motion_be_finished():
    fray = offered(survivor("R:12 R+down:4 R+right:4 R+B:1")).play(30)
    assert fray.spells == ["fireball"]
    assert fray.when(CardsOffered) > fray.when(events.Cast)


def test_online_the_game_goes_on_and_the_chooser_is_shielded_until_time_runs_out():
    fray = offered(tough(), online=True)
    spider, offer = fray.put("spider", 3), fray.run.survivors[0].offer
    fray.play(levels.ONLINE_CHOICE_FRAMES - 1)
    assert (fray.gap(spider) < 1, fray.lost(), picked(fray)) == (True, 0, [])
    assert picked(fray.play(1)) == [offer[1]]
    assert fray.play(FPS).lost() > 0


def test_a_maxed_skill_is_not_offered():
    maxed = {s.id: s.levels for s in CATALOG.skills.values() if s.levels == 5}
    fray = offered(survivor(skills=maxed))
    assert len(fray.run.survivors[0].offer) == 3
    assert not set(fray.run.survivors[0].offer) & set(maxed)


def test_a_pick_keeps_the_cooldowns_that_are_running():
    fray = offered(survivor("Y+up:1", skills={"trap": 1})).press("none:30 A:1 Y+up:1").play(60)
    assert (len(picked(fray)), fray.used()) == (1, ["trap"])
    assert PACING.first_skills[0] in fray.run.survivors[0].skills
