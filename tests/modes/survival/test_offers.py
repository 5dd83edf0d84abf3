"""Offers by buttons: taking a card, rerolling, skipping, banishing and opening a chest."""

import pytest
from support.menus import picks_in
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough

from riftrune.modes.survival.rules import levels
from riftrune.modes.survival.rules.builds import drafting, offers, slots
from riftrune.modes.survival.rules.state import CardsOffered, PrizeRevealed
from riftrune.sim import buttons, events
from riftrune.sim.events import Cast
from riftrune.sim.units import FPS, ONE


def offered(*players, picks=1, **rules):
    """The frame on which the first offer opens."""
    game = SurvivalHarness(*players, **rules).play(1)
    levels.gain(game.world, game.run, sum(levels.cost_of(1 + n) for n in range(picks)))
    return game.play(1)


def picked(game, player=0):
    return picks_in((event for _, event in game.log), player)


@pytest.mark.parametrize(
    ("script", "card"),
    [("A:1", 1), ("left:1 B:1", 0), ("right:9 A:1", 2), ("right:1 none:1 right:1 A:1", 0)],
)
def test_left_and_right_choose_a_card_and_a_or_b_takes_it(script, card):
    game = offered()
    offer = game.run.survivors[0].offer
    assert picked(game.press(f"none:20 {script}").play(40)) == [offer[card].id]
    assert (
        slots.rank_of(game.run.survivors[0], offer[card].kind, offer[card].id) == offer[card].rank
    )
    assert game.all(events.Dodge) == []


def test_b_that_is_still_held_after_the_countdown_or_a_card_keeps_swinging():
    assert (
        len(SurvivalHarness(survivor("B:300"), skip_countdown=False).play(300).all(events.Swing))
        > 3
    )
    assert len(offered().press("none:21 B:120").play(141).all(events.Swing)) > 3


@pytest.mark.parametrize("letting_go", ["", "none:1 ", "none:8 ", "R+B:9 "])
def test_a_spell_comes_out_whenever_it_follows_a_held_b(letting_go):
    for held in range(20, 44, 4):
        script = f"B:{held} {letting_go}R:13 R+down:3 R+right:3 R+B:3"
        game = SurvivalHarness(survivor(script)).play(held + 36)
        assert [cast.spell for cast in game.all(Cast)] == ["fireball"], held


def test_a_held_b_ends_in_a_heavy_attack_unless_a_shoulder_is_down():
    for after, is_heavy in (("none:40", True), ("R:40", False)):
        swings = SurvivalHarness(survivor(f"B:30 {after}")).play(70).all(events.Swing)
        assert any(swing.attack == "heavy" for swing in swings) == is_heavy


def test_a_number_key_takes_its_card():
    game = offered().play(20)
    offer = game.run.survivors[0].offer
    assert picked(game.press(lambda world: buttons.with_shortcut(0, 2)).play(5)) == [offer[2].id]


@pytest.mark.parametrize("script", ["A:1 none:1 " * 10, "B:200"], ids=["mashed", "held"])
def test_buttons_are_ignored_for_20_frames(script):
    assert picked(offered().press(script).play(100)) == []


@pytest.mark.parametrize("button", ["A", "B"])
@pytest.mark.parametrize("period", [6, 12, 30, 33, 45, 50])
def test_tapping_takes_no_card_until_it_pauses(button, period):
    game = SurvivalHarness(survivor(f"{button}:1 none:{period - 1} " * (240 // period))).play(105)
    levels.gain(game.world, game.run, levels.cost_of(1))
    assert picked(game.play(135)) == []
    assert len(picked(game.press(f"none:30 {button}:1").play(31))) == 1


def offered_while_tapping(period):
    game = SurvivalHarness(survivor(f"B:1 none:{period - 1} " * (600 // period))).play(115)
    levels.gain(game.world, game.run, levels.cost_of(1))
    return game


@pytest.mark.parametrize(("period", "cards"), [(10, 0), (25, 1), (55, 1)])
def test_after_two_seconds_only_mashing_is_refused(period, cards):
    assert len(picked(offered_while_tapping(period).play(220))) == cards


@pytest.mark.parametrize(
    ("wait", "step", "cards"), [(60, "left", 1), (60, "none", 0), (25, "left", 0)]
)
def test_a_move_of_the_cursor_lifts_the_guard_but_a_step_of_the_fight_does_not(wait, step, cards):
    game = offered_while_tapping(55).play(wait).press(f"{step}:1 none:24 B:1")
    assert len(picked(game.play(30))) == cards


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
    assert picked(game.play(1)) == [offer[1].id]
    assert game.play(FPS).lost() > 0


def test_a_pick_keeps_the_cooldowns_that_are_running():
    game = offered(survivor("Y+up:1", skills={"trap": 1})).press("none:30 A:1 Y+up:1").play(60)
    assert (len(picked(game)), game.used()) == (1, ["trap"])
    assert PACING.first_skills[0] in game.run.survivors[0].skills


def with_tokens(**tokens):
    game = offered(survivor(hp=20))
    for token, count in tokens.items():
        setattr(game.run.survivors[0], token, count)
    return game.play(offers.DEALING_FRAMES + 1), game.run.survivors[0]


def keys_of(cards):
    return [card.key for card in cards]


def test_x_rerolls_into_three_other_cards_while_rerolls_last():
    game, seat = with_tokens(rerolls=1)
    first = keys_of(seat.offer)
    second = keys_of(game.press("X:1").play(60) and seat.offer)
    assert (len(second), set(first) & set(second)) == (3, set())
    assert keys_of(game.press("X:1").play(60) and seat.offer) == second
    assert (seat.picks, game.world.state.fighters[0].is_crafting) == (1, False)


def test_y_banishes_the_card_under_the_cursor_for_the_rest_of_the_run():
    game, seat = with_tokens(banishments=1)
    left, middle, right = seat.offer
    game.press("left:1 Y:1 none:5 Y:1").play(10)
    assert (seat.banished, seat.offer[1:]) == ([left.key], [middle, right])
    assert left.key not in keys_of(card for card, _ in drafting.deck_of(CATALOG, seat))


def test_down_and_b_skip_the_offer_for_health():
    game, seat = with_tokens(skips=1)
    game.press("down:1 B:1").play(2)
    assert (seat.picks, seat.offer, picked(game)) == (0, [], [])
    assert game.hp() == 20 + game.body(0).max_hp // ONE * offers.SKIP_HEALS_PERCENT // 100


@pytest.mark.parametrize(
    ("skips", "script"), [(0, "down:1 B:1"), (1, "R+down:1 R+B:1"), (1, "down:1 up:1 B:1")]
)
def test_no_offer_is_skipped_by_accident(skips, script):
    game, seat = with_tokens(skips=skips)
    middle = seat.offer[1].id
    assert picked(game.press(script).play(4)) == [middle]


def test_a_hotbar_that_is_being_tapped_banishes_nothing():
    game = SurvivalHarness(survivor("Y:2 none:18 " * 10)).play(50)
    game.run.survivors[0].banishments = 1
    levels.gain(game.world, game.run, levels.cost_of(1))
    assert game.play(150).run.survivors[0].banished == []


@pytest.mark.parametrize(("online", "script"), [(False, "none:150 B:1"), (True, "")])
def test_a_chest_shows_its_prizes_one_by_one_and_gives_them_all(online, script):
    game = SurvivalHarness(survivor(script, skills={"aura": 1}), online=online)
    offers.grant(game.world, game.run, 0, "chest", 3)
    game.play_until(lambda: picked(game))
    assert [event.number for event in game.all(PrizeRevealed)] == [0, 1, 2]
    seat = game.run.survivors[0]
    assert (len(seat.skills), sum(seat.skills.values()), seat.rewards) == (2, 5, [])


def test_a_reward_that_comes_during_a_level_up_waits_for_it():
    game = offered()
    offers.grant(game.world, game.run, 0, "boon")
    game.press("none:25 A:1 " * 2).play(60)
    seat = game.run.survivors[0]
    assert [event.kind for event in game.all(CardsOffered)] == ["level", "boon"]
    assert (len(picked(game)), seat.picks, seat.rewards) == (2, 0, [])
