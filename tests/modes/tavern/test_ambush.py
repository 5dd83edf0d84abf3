"""Where the heroes' rules meet the creatures' minds and strength."""

import pytest
from support.realm import ROAD, Realm, guest
from support.yard import TAP_Y, locks

from riftrune.modes.tavern.rules import garrison
from riftrune.modes.tavern.rules.floors import LAND
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.state import Missed, Struck
from riftrune.sim import events
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation import check_world


def test_only_the_first_blow_on_a_sleeper_is_a_sneak_attack():
    realm = Realm(guest(locks, ROAD))
    row = realm.foe("bat", ROAD[0] + 1.5, hp=1000)
    sneaks = [blow.sneak for blow in realm.play(3 * FPS).all(Struck, target=row)]
    assert sneaks[0] and not sneaks[1]
    assert min(realm.when(Missed, target=row), default=realm.tick) > realm.when(Struck)[0]


def test_a_sleeper_is_shot_only_at_the_players_wish():
    realm = Realm(guest(locks, ROAD, weapon="cannon"))
    row = realm.foe("spider", ROAD[0] + 7, hp=1000)
    assert (realm.play(FPS).fighter().target, realm.all(events.Swing)) == (row, [])
    assert realm.press("B:1").play(FPS).all(Struck, target=row, sneak=True)


def test_a_paralysed_hunter_neither_moves_nor_attacks_for_six_seconds():
    realm = Realm(guest(TAP_Y, ROAD))
    own = realm.run.party.heroes[0]
    own.bag, own.chosen = [items.new_item(realm.world.catalog, "stasis_wand")], "stasis_wand"
    row = realm.foe("archer", ROAD[0] + 4, behaviour=HUNTING)
    at = realm.play(5).at(row)
    assert (realm.play(350).at(row), realm.all(events.WoundUp)) == (at, [])
    assert realm.play(2 * FPS).all(events.WoundUp, body=row)


def test_the_red_garrison_at_level_thirty_hurts_as_at_level_one():
    def share_lost(level):
        realm = Realm(guest(at=ROAD, role="tank"), level=level)
        strength, at = garrison.Strength(level, is_elite=True), realm.point(ROAD[0] + 4, 0)
        garrison.add_enemy(realm.world, "spore_mushroom", at, 0, LAND, HUNTING, strength)
        realm.play_until(lambda: len(realm.all(events.Hurt, target=0)) == 3)
        check_world(realm.world)
        return (realm.body(0).hp + realm.body(0).shield) * ONE // realm.body(0).max_hp

    assert share_lost(30) == pytest.approx(share_lost(1), abs=1)
    assert share_lost(1) < ONE * 175 // 150
