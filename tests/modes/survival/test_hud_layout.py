"""No text of Survival's HUD is cut off or overlaps, in any language, size, side or party."""

import pytest
from support.arena_view_harness import check_text
from support.legibility import HUD_LANGUAGES
from support.survival_view_harness import STURDY, SurvivalViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.rules import state
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.drafting import MOST_PRIZES
from riftrune.modes.survival.rules.state import Option

LONG = {"name": "Bot Einsteiger 2", "label": lambda button: "Options"}
ALL_SKILLS = built_in_catalog()[SKILLS]
BUILD = dict.fromkeys(("sword", "trap", "teleport", "shield", "haste", "focus"), 4) | {"might": 99}

pytestmark = pytest.mark.parametrize("language", HUD_LANGUAGES)
ANY_PARTY = pytest.mark.parametrize(("players", "people"), [(1, 1), (2, 2), (4, 1), (4, 4)])
ANY_CHOOSERS = pytest.mark.parametrize(("players", "people"), [(1, 1), (2, 2), (4, 4)])


def party(language, players, people, wave, **more):
    seats = [{**STURDY, "skills": BUILD, **more}] * players
    return SurvivalViewHarness(
        *seats, people=people, look=LONG, language=language, rules={"wave": wave}
    )


@ANY_PARTY
@pytest.mark.parametrize("wave", [15, 40, 50])
def test_an_encounter_fits(language, players, people, wave):
    run = party(language, players, people, wave)
    run.until(state.FloorChanged)
    run.run(20)
    check_text(run)


@pytest.mark.slow
@ANY_CHOOSERS
def test_every_card_fits(language, players, people):
    run = party(language, players, people, 1, picks_by_buttons=True)
    run.run(2)
    cards = [Option("skill", name, 1) for name in ALL_SKILLS]
    cards += [Option("boon", name, 2) for name in built_in_catalog()[BOONS]]
    for first in range(0, len(cards), 3 * people):
        for seat, survivor in enumerate(run.state.survivors):
            survivor.offer, survivor.choice_frames = (cards * 2)[first + 3 * seat :][:3], 60
            survivor.rerolls = survivor.skips = survivor.banishments = 10
        check_text(run, sizes=(80, 150), sides=("both",))


@ANY_CHOOSERS
def test_the_largest_chest_fits(language, players, people):
    run = party(
        language,
        players,
        people,
        1,
        picks_by_buttons=True,
        boons=list(built_in_catalog()[BOONS])[:9],
    )
    for seat in range(people):
        offers.grant(run.world, run.state, seat, "chest", MOST_PRIZES)
    run.run(offers.prize_frame(MOST_PRIZES))
    check_text(run, sides=("both",))
