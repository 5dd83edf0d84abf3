"""The bracket: its tree, its file, and a tournament played with two pads."""

import pytest
from support.bracket_tour import type_name, walk_over
from support.couch import couch_in

from riftrune.engine.errors import BadInputError
from riftrune.modes.arena.bracket import FORMAT, MOST_ENTRIES, Entry, Result, new_bracket
from riftrune.modes.arena.rules.state import state_of
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, UP, A, B


@pytest.mark.parametrize("count", range(2, MOST_ENTRIES + 1))
def test_all_but_the_champion_lose_once_and_byes_end_with_the_first_round(count):
    bracket, losers = new_bracket([Entry(str(number)) for number in range(count)]), []
    while bracket.champion is None:
        side = len(losers) % 2
        losers.append(bracket.upcoming()[0][1][1 - side])
        bracket = bracket.with_result(Result(side))
    assert sorted([*losers, bracket.champion]) == list(range(count))
    assert not any(duel.is_bye for duels in bracket.rounds()[1:] for duel in duels)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{"entries": [{"name": "A"}], "results": [{"winner": 0}]}', "results: has 1 results"),
        ('{"entries": [{"name": "A\\n"}]}', "expected printable characters"),
        ('{"entries": [{"name": "A", "bot": "god"}]}', "entries[0].bot"),
    ],
)
def test_a_wrong_file_is_refused_with_the_place(text, fault):
    with pytest.raises(BadInputError, match=r"bracket\.json") as refusal:
        FORMAT.parse(text)
    assert fault in str(refusal.value)


def test_a_bracket_survives_quitting_and_a_result_can_be_undone(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.bracket")
        for name in "ABC":
            type_name(couch, name)
        walk_over(couch, DOWN)
    with couch_in(tmp_path) as couch:
        couch.choose("main.bracket")
        assert "Final: A against C." in couch.texts()
        couch.choose("bracket.undo")
        assert "Semi-final: B against C." in couch.texts()


def play_duel(couch, pads, loser):
    """The loser jumps off the Void Ring in each round. Returns the two names."""
    couch.choose("bracket.play")
    for pad in pads * 2:
        couch.tap(B, pad=pad)
    couch.wait_for("DuelScreen")
    play = couch.game.top
    while couch.game.top is play:
        phase = state_of(play.world).phase
        if phase in ("replay", "crafting"):
            for pad in pads:
                couch.tap(A, pad=pad)
        else:
            couch.play([(DOWN, UP)[loser] * (phase == "combat")], pads[loser])
    couch.tick(INPUT_LOCKOUT_TICKS)
    couch.tap(B)
    return [look.name for look in play.style.looks]


@pytest.mark.slow
def test_four_play_a_bracket_on_two_pads_from_the_main_menu_to_its_winner(couch):
    profiles, pads = couch.game.home.profiles, [couch.pad, couch.plug()]
    ada = profiles.create("Ada")
    couch.use_classic()
    couch.game.services.roster.arena = "void_ring"
    couch.choose("main.bracket", "bracket.profiles")
    couch.tap(B, A)
    for name in "BCD":
        type_name(couch, name)
    assert play_duel(couch, pads, loser=1) == ["Ada", "D"]
    assert play_duel(couch, pads, loser=0) == ["B", "C"]
    assert play_duel(couch, pads[::-1], loser=1) == ["Ada", "C"]
    assert couch.game.top.podium == [["Ada"], ["C"], ["D", "B"]]
    couch.tick(INPUT_LOCKOUT_TICKS)
    assert "ADA TAKES THE CUP" in couch.texts()
    couch.tap(B)
    assert couch.screen == "MainMenu"
    assert profiles.seat_of(ada) is None, "the lobby's picks are as before"
