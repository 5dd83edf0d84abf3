"""Where the heroes' rules meet the creatures' minds and strength."""

import pytest
from support.hero_harness import TAP_Y, locks
from support.tavern_harness import ROAD, TavernHarness, guest

from riftrune.modes.tavern.rules import garrison
from riftrune.modes.tavern.rules.floors import LAND
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.state import Missed, Struck
from riftrune.sim import events
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.world_checks import check_world


def test_only_the_first_blow_on_a_sleeper_is_a_sneak_attack():
    game = TavernHarness(guest(locks, ROAD))
    row = game.foe("bat", ROAD[0] + 1.5, hp=1000)
    sneaks = [blow.sneak for blow in game.play(3 * FPS).all(Struck, target=row)]
    assert sneaks[0] and not sneaks[1]
    assert min(game.when(Missed, target=row), default=game.tick) > game.when(Struck)[0]


def test_a_sleeper_is_shot_only_at_the_players_wish():
    game = TavernHarness(guest(locks, ROAD, weapon="cannon"))
    row = game.foe("spider", ROAD[0] + 7, hp=1000)
    assert (game.play(FPS).fighter().target, game.all(events.Swing)) == (row, [])
    assert game.press("B:1").play(FPS).all(Struck, target=row, sneak=True)


def test_a_paralysed_hunter_neither_moves_nor_attacks_for_six_seconds():
    game = TavernHarness(guest(TAP_Y, ROAD))
    own = game.run.party.heroes[0]
    own.bag, own.chosen = [items.new_item(game.world.catalog, "stasis_wand")], "stasis_wand"
    row = game.foe("archer", ROAD[0] + 4, behaviour=HUNTING)
    at = game.play(5).at(row)
    assert (game.play(350).at(row), game.all(events.WoundUp)) == (at, [])
    assert game.play(2 * FPS).all(events.WoundUp, body=row)


def test_the_red_garrison_at_level_thirty_hurts_as_at_level_one():
    def share_lost(level):
        game = TavernHarness(guest(at=ROAD, role="tank"), level=level)
        strength, at = garrison.Strength(level, is_elite=True), game.point(ROAD[0] + 4, 0)
        garrison.add_enemy(game.world, "spore_mushroom", at, 0, LAND, HUNTING, strength)
        game.play_until(lambda: len(game.all(events.Hurt, target=0)) == 3)
        check_world(game.world)
        return (game.body(0).hp + game.body(0).shield) * ONE // game.body(0).max_hp

    assert share_lost(30) == pytest.approx(share_lost(1), abs=1)
    assert share_lost(1) < ONE * 175 // 150
