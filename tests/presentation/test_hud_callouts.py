"""What the HUD says of charges, reactions, combos, bursts and edges."""

import numpy as np
import pytest
from support.arena_view_harness import ArenaViewHarness, check_text, fighter
from support.duel import cast, timed
from support.elements import charged
from support.legibility import HUD_LANGUAGES

from riftrune.engine.render import instances
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.callouts import FIRST_TIMES, REACTION_FRAMES
from riftrune.profile.career.experience import RECOVERIES, reaction_counter
from riftrune.sim import buttons, events
from riftrune.sim.definitions.elements import ELEMENTS
from riftrune.sim.fighter import bursts
from riftrune.sim.units import ONE

FAR = fighter(6, -9)
CHARGE_ICE = "L:12 L+down:3 L+Y:1"
COMBO = "B:3 none:1 R+down:2 R+right:2 R+B:1"
MELT = f"{charged('ice', 'light_beam')} none:40 {cast('fireball')}"


def clinch(script, answer="", **options):
    attacker = fighter(-4, 9, script, facing="right")
    return ArenaViewHarness(attacker, fighter(-2.5, 9, answer, facing="left"), **options)


def lines_in(show, rect, color):
    rows = show.frame().overlay.rows()
    rows = rows[rows[:, instances.KIND] == instances.LINE]
    return sum(rect.holds(row[:2]) for row in rows if np.allclose(row[instances.FILL], color))


def test_the_ingredient_slot_shows_the_charge_until_it_is_spent():
    show = ArenaViewHarness(fighter(-6, 9, f"{CHARGE_ICE} none:9 {cast('fireball')}"), FAR)
    slot, ice = show.view.hud_rect(0, "ingredient"), icons.element_color("ice")
    assert not lines_in(show, slot, ice)
    show.until(events.ElementCharged)
    assert lines_in(show, slot, ice)
    show.until(events.Cast)
    assert not lines_in(show, slot, ice)


def test_the_guide_tells_how_to_charge_and_then_what_the_charge_does():
    show = ArenaViewHarness(fighter(-6, 9, f"R:20 none:5 {CHARGE_ICE} none:5 R:20"), FAR)
    said = []
    for ticks in (20, 18, 28):
        show.run(ticks)
        said.append(
            [words for words in ("charges it", "leaves ice") if words in " ".join(show.texts())]
        )
    assert said == [[], ["charges it"], ["leaves ice"]]


@pytest.mark.parametrize(
    ("people", "times", "is_named"),
    [(1, 0, True), (1, FIRST_TIMES - 1, True), (1, FIRST_TIMES, False), (0, 0, False)],
)
def test_a_reaction_is_named_the_first_times_that_a_person_causes_it(people, times, is_named):
    show = ArenaViewHarness(fighter(-6, 9, MELT, facing="right"), fighter(6, 9), people=people)
    show.style.experience[reaction_counter("melt")] = times
    assert show.until(events.Reacted).reaction == "melt"
    assert ("MELT" in show.texts()) == is_named
    show.run(REACTION_FRAMES + 60)
    assert "MELT" not in show.texts()


def test_in_training_a_combo_shows_its_hits_and_damage_and_a_single_hit_does_not():
    show = clinch(COMBO)
    show.view.hide_score()
    show.until(events.Hit)
    assert not [text for text in show.texts() if "HIT" in text]
    ended = show.until(events.StringEnded)
    assert f"2 HITS · {round(ended.damage / ONE)}" in show.texts()


def test_a_fight_has_no_word_for_two_hits_or_a_counter_hit():
    combo, counter = clinch(COMBO), clinch("B:1", "RT:1")
    combo.until(events.StringEnded)
    counter.until(events.Countered)
    assert not [
        text for text in combo.texts() + counter.texts() if "HIT" in text or "COUNT" in text
    ]


def test_in_training_a_counter_hit_says_so_briefly():
    show = clinch("B:1", "RT:1")
    show.view.hide_score()
    show.until(events.Countered)
    assert "COUNTER" in show.texts()
    show.run(60)
    assert "COUNTER" not in show.texts()


def test_a_burst_is_marked_while_affordable_and_offered_while_possible():
    show = clinch(COMBO, look={"label": lambda button: f"key{button}"})

    def said():
        return show.texts().count("BURST"), show.texts().count(f"key{buttons.A}")

    assert said() == (2, 0)
    show.until(events.Hit)
    assert said() == (2, 1), "on the victim's card"
    show.until(events.Hit)
    assert said() == (3, 2), "and at their figure"
    show.world.state.fighters[1].magic = bursts.COST - 1
    assert said() == (1, 0)


@pytest.mark.parametrize(("times", "is_prompted"), [(0, True), (FIRST_TIMES, False)])
def test_an_edge_has_a_prompt_until_the_player_has_got_back_a_few_times(times, is_prompted):
    show = ArenaViewHarness(fighter(-12, 0, "right:90"), {}, rules={"arena": "void_ring"})
    show.style.experience[RECOVERIES] = times
    assert "GET BACK" not in show.texts()
    show.until(events.WentOverEdge)
    assert ("GET BACK" in show.texts()) == is_prompted


def test_the_card_warns_while_the_chance_to_get_back_is_spent():
    script = fighter(-12, 0, "right:50 none:5 A:1")
    show = ArenaViewHarness(script, {}, rules={"arena": "void_ring"})
    card = show.view.mode.hud.players.layout.seats[0].card
    assert not lines_in(show, card, palette.RIFT_ORANGE)
    show.until(events.Recovered, 90)
    assert lines_in(show, card, palette.RIFT_ORANGE)


@pytest.mark.slow
@pytest.mark.parametrize("language", HUD_LANGUAGES)
def test_no_text_of_a_charge_or_a_combo_is_cut_off_or_overlaps(language):
    show = clinch(COMBO, timed(1, "RT:1"), language=language)
    for kind in (events.Countered, events.Hit):
        show.until(kind)
        check_text(show)
    show = ArenaViewHarness(*[{"input": "R:20"}] * 4, language=language)
    show.run(20)
    for elements in (ELEMENTS[:4], ELEMENTS[2:]):
        for one, element in zip(show.world.state.fighters, elements, strict=True):
            one.charge = element
        check_text(show, sides=("both",))
