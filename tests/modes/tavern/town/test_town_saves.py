"""The town in a saved run and in a peer's snapshot."""

import pytest
from support.survival_harness import CATALOG
from support.town_harness import TownHarness

from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.modes.tavern.rules.town import people
from riftrune.modes.tavern.rules.town.state import Quest


@pytest.fixture
def game():
    game = TownHarness().fund(200)
    people.rescue(game.world, "mason")
    game.choose(game.station("plot"), "ballista")
    game.town.notices, game.town.quests = [], [Quest("quiet_work", progress=3)]
    return game


def test_a_saved_town_comes_back_as_it_was(game):
    world, gone = SCHEMA.load(CATALOG, SCHEMA.serialize(game.world))
    assert (world.mode.state.town, world.mode.state.party.gold, gone) == (game.town, game.gold, [])


def test_a_saved_run_goes_on_without_what_is_gone_and_refunds_a_building(game):
    game.town.defences[0].building, game.town.quests[0].id = "cannon", "errand"
    game.town.rescued, game.run.party.heroes[0].brews = ["bard"], ["mead"]
    world, gone = SCHEMA.load(CATALOG, SCHEMA.serialize(game.world) | {"content": "other"})

    assert sorted(gone) == ["building.cannon", "person.bard", "quest.errand", "ware.mead"]
    assert (world.mode.state.town.defences, world.mode.state.party.gold.banked) == ([], 200)


def test_a_defence_that_cannot_be_is_refused(game):
    (defence,) = game.town.defences
    for field, value in (("plot", 99), ("rank", 0), ("hp", 1 << 20), ("building", "palisade")):
        before = getattr(defence, field)
        setattr(defence, field, value)
        with pytest.raises(ValueError, match=r"defence|rank"):
            game.world.mode.check(game.world)
        setattr(defence, field, before)
