"""What a run gives is shown: the shard counter, and a boss's loot."""

import pytest
from support.arena_view_harness import check_text
from support.survival_view_harness import SurvivalViewHarness
from support.tavern_view_harness import TavernViewHarness

from riftrune.modes.survival.rewards import SurvivalRewards
from riftrune.modes.tavern.rules.heroes.state import ItemPickedUp
from riftrune.modes.tavern.rules.offers.options import OfferQueued
from riftrune.profile.home import Home
from riftrune.sim.combat import health
from riftrune.sim.units import FPS


def test_the_shard_counter_of_a_watched_run_shows_what_its_record_pays(tmp_path):
    run = SurvivalViewHarness({}, {"workshop": {"fortune": 5}})
    run.run(2)
    run.state.shards_found, run.state.waves_cleared, run.state.bosses_beaten = 31, 11, 1
    record = SurvivalRewards(Home(tmp_path).progress, "run", "1", (0, 1))
    record.credit(run.world)
    assert record.shards == 220  # 147, and half as much again for Fortune
    assert "220" in run.texts() and "31" not in run.texts()


@pytest.mark.parametrize(("floor", "people", "language"), [(1, 1, "en"), (4, 4, "de")])
def test_what_a_boss_puts_into_the_bag_is_announced_for_seconds(floor, people, language):
    heroes = [{"dungeon": floor, "in_lair": True}] * people
    game = TavernViewHarness(*heroes, language=language, captions=True)
    game.run(2)
    health.kill(game.world, game.state.portals[floor - 1].dungeon.boss.body)
    happened = []
    while game.world.state.tick < 10 * FPS and not any(
        isinstance(event, OfferQueued) and event.source == "reward" for event in happened
    ):
        happened = game.run()
    game.run(FPS)
    won, texts = [event for event in happened if isinstance(event, ItemPickedUp)], game.texts()
    assert len(won) == people * (2 if floor == 4 else 1)  # a potion, and the red boss's scroll
    for event in won:
        start = f"P{event.player + 1}: + " if people > 1 else "+ "
        name = game.style.tr.name("item", event.item)
        assert any(text.startswith(start) and name in text for text in texts), name
    check_text(game, sizes=[150], sides=["both"])
    game.run(4 * FPS)
    assert not any("+ " in text for text in game.texts() if name in text)
