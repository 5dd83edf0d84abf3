"""No boss falls before it has shown its moves."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.modes.tavern.rules.foes import guard
from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.sim.combat import health
from riftrune.sim.events import WoundUp
from riftrune.sim.units import FPS, scale
from riftrune.sim.validation.world_checks import check_world

WHOLE = loot_config_of(CATALOG).boss_guard_frames


def test_a_guard_stops_an_opening_blow_and_sinks_only_while_its_boss_fights():
    game = TavernHarness(guest(dungeon=1), theme="glacier").play(FPS // 2)
    row = game.dungeon().boss.body
    health.apply_damage(game.world, row, 100 * game.body(row).hp, 0)
    assert game.body(row).hp == scale(game.body(row).max_hp, guard.FIRST_SHARE)
    game.place(0, game.dungeon().rooms[-1].centre).play(FPS // 2)
    assert 0 < guard.share_of(game.run, row) < guard.FIRST_SHARE
    check_world(game.world)


@pytest.mark.slow
def test_a_boss_under_overwhelming_blows_lasts_its_time_and_uses_several_moves():
    game = TavernHarness(guest(dungeon=1, in_lair=True), theme="glacier").play(2)
    row, game.body(0).invulnerable_until = game.dungeon().boss.body, 2 * WHOLE
    while not game.run.dungeons_cleared and game.run.frames < 2 * WHOLE:
        health.apply_damage(game.world, row, 100 * game.body(row).max_hp, 0)
        game.play(10)
    assert WHOLE - FPS < game.run.frames < WHOLE + FPS
    assert len({event.move for event in game.all(WoundUp, body=row)}) > 1
