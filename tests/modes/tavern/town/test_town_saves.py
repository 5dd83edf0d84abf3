"""The town in a saved run and in a peer's snapshot."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import guest
from support.town_harness import TownHarness

from riftrune.match.session import SyncTestSession
from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.modes.tavern.rules.town import people
from riftrune.modes.tavern.rules.town.state import Quest
from riftrune.sim.validation.world_checks import check_world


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


@pytest.mark.slow
def test_defences_at_work_play_alike_after_a_rollback():
    game = TownHarness(guest(dungeon=1), session=SyncTestSession)
    for building in ("palisade", "tide_rune", "fire_tower"):
        game.build(building)
    pack = [game.raider(14, aside, hp=500) for aside in (-1, 0, 1)]
    game.play(90)
    assert all(game.lost(row) for row in pack)
    check_world(game.world)
