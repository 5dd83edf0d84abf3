import pytest
from support.duel import Duel, foe

from riftrune.bots.levels import profile_of
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.bots.plans import is_useless
from riftrune.sim import events
from riftrune.sim.units import FPS

EVENTS = {"cast": events.Cast, "swing": events.Swing, "dodge": events.Dodge}


def done_in(happened):
    return {
        name
        for name, kind in EVENTS.items()
        if any(isinstance(event, kind) and event.player == 0 for event in happened)
    }


@pytest.mark.parametrize("never", EVENTS)
def test_a_duelling_bot_does_all_but_what_it_may_never_do(never):
    bot, foes = {"bot": "master", "never": [never], "hp": 1000}, [{"bot": "expert"}] * 2
    duel = Duel(bot, *foes, lives=9, ticks=30 * FPS)
    assert done_in([event for _, event in duel.log]) == set(EVENTS) - {never}


def test_a_bot_that_may_never_move_fights_from_where_it_stands():
    duel = Duel({"bot": "master", "never": ["move", "cast"], "at": (-10, -10)}, foe(1.5))
    assert duel.hits() and duel.at() == (-10, -10)


@pytest.mark.parametrize(("never", "done"), [("cast", "swing"), ("swing", "cast")])
def test_a_survival_bot_keeps_to_it_too(never, done):
    player = {"bot": "master", "never": [never, "dodge"]}
    data = {"mode": "survival", "ticks": 1, "skip_countdown": True, "player": [player]}
    catalog = built_in_catalog()
    session = start_scenario(decode_scenario(data, "run", catalog), catalog)
    assert done_in([event for _ in range(15 * FPS) for event in session.tick()]) == {done}


def test_a_card_is_useless_if_all_that_it_gives_is_forbidden():
    cards = ("sorcery", "focus", "sword", "haste", "might")
    catalog = built_in_catalog()
    useless = {
        never: [
            card
            for card in cards
            if is_useless(catalog, catalog[SKILLS][card], profile_of("master", [never]))
        ]
        for never in ("cast", "swing")
    }
    assert useless == {"cast": ["sorcery", "focus"], "swing": ["sword"]}


def test_never_needs_a_bot():
    with pytest.raises(BadInputError, match="has 'never' but no 'bot'"):
        Duel({"never": ["cast"]})
