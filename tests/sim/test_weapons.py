"""The five weapons, their specials and the crafting panel."""

import pytest
from support.duel import LOCK, Duel, foe, hero, timed

from riftrune.sim.events import Crafted, CraftRefused, Fall, Released, Swing

BODY = 0.375
# Light damage, cycle, reach and heavy damage.
WEAPONS = {
    "blade": (10, 26, 1.75, 20),
    "staff": (11, 33, 3, 22),
    "cannon": (12, 45, 12, 18),
    "claw": (8, 20, 1.25, 18),
    "shield_arm": (13, 34, 1.75, 24),
}
PANEL = "X:30 none:1"
PRESS = " B:1 none:1"


def armed(weapon, script, *foes, nodes=0, ticks=120):
    return Duel(hero(script, weapon=weapon, nodes=nodes), *foes, ticks=ticks)


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_light_attack_has_its_damage_cycle_and_reach(weapon):
    damage, cycle, reach, _ = WEAPONS[weapon]
    assert armed(weapon, "B:1", foe(reach + BODY), foe(-1)).hits() == [damage]
    assert armed(weapon, "B:1", foe(-1), foe(reach + BODY + 0.25)).hits(2) == []
    assert armed(weapon, "B:1", foe(-1)).hits() == []
    assert armed(weapon, PRESS * 60).when(Swing)[:3] == [1, 1 + cycle, 1 + 2 * cycle]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_heavy_attack_has_12_frames_of_start_up_and_36_of_cooldown(weapon):
    assert armed(weapon, "RT:1", foe(1.5)).hits() == [WEAPONS[weapon][3]]
    duel = armed(weapon, "RT:1 none:1 " * 30)
    assert (duel.when(Swing)[:2], duel.when(Released)[0]) == ([1, 49], 13)


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_special_comes_every_4_seconds_and_a_parry_sooner(weapon):
    frames = 150 if weapon == "shield_arm" else 240
    assert armed(weapon, "X:1 none:1 " * 130, ticks=260).when(Swing) == [2, 2 + frames]


@pytest.mark.parametrize(("weapon", "damage"), [("blade", 16), ("claw", 12)])
def test_lunge_and_pounce_close_in_on_the_target_and_stop_at_a_drop(weapon, damage):
    duel = armed(weapon, f"{LOCK} X:1", foe(4))
    assert (duel.hits(), duel.at()[0]) == ([damage], pytest.approx(-6.75, abs=0.15))
    at_the_edge = Duel(hero("X:1", weapon=weapon, at=(-5, 0)), arena="rift_canyon")
    assert (at_the_edge.all(Fall), at_the_edge.at()[0]) == ([], pytest.approx(-3.1, abs=0.1))


def test_the_shield_arms_heavy_attack_charges_and_stops_at_a_drop():
    duel = armed("shield_arm", "RT:1", foe(3.75 + BODY))
    assert (duel.hits(), duel.at()[0]) == ([24], pytest.approx(-7.25, abs=0.15))
    assert armed("shield_arm", "RT:1", foe(4.5)).hits() == []
    at_the_edge = Duel(hero("RT:1", weapon="shield_arm", at=(-4, 0)), arena="rift_canyon")
    assert (at_the_edge.all(Fall), at_the_edge.at()[0]) == ([], pytest.approx(-3.1, abs=0.1))


def test_the_sweep_hits_all_around():
    duel = armed("staff", "X:1", foe(3), foe(-3), foe(0, aside=3.5))
    assert [duel.hits(target) for target in (1, 2, 3)] == [[12], [12], []]


def test_the_mortar_comes_down_behind_cover():
    assert Duel(hero("X:1", weapon="cannon", at=(-10, -6)), {"at": (-3, -6)}).hits() == [18]


@pytest.mark.parametrize(("lands", "hits"), [(20, [10]), (21, []), (32, []), (33, [10])])
def test_a_parry_lasts_12_frames(lands, hits):
    duel = armed("shield_arm", timed(19, "X:1"), foe(1.5, timed(lands - 5, "B:1")), ticks=40)
    assert (duel.hits(0), duel.statuses(1)) == (hits, [] if hits else ["stun"])


@pytest.mark.parametrize("weapon", WEAPONS)
def test_nodes_cost_3_6_and_10_at_the_panel(weapon):
    duel = Duel(hero(PANEL + PRESS * 4, weapon=weapon, materials=30), ticks=31)
    assert [duel.until(tick).fighter().materials for tick in (33, 35, 37, 39)] == [27, 21, 11, 11]
    firsts = [node.choices[0] for node in duel.world.catalog.weapons[weapon].nodes]
    assert duel.all(Crafted) == [Crafted(0, weapon, n, name) for n, name in enumerate(firsts, 1)]
    assert (len(duel.all(CraftRefused)), duel.all(Swing)) == (1, [])


def test_a_node_that_costs_too_much_is_refused():
    duel = Duel(hero(PANEL + PRESS, materials=2))
    assert (duel.all(Crafted), len(duel.all(CraftRefused))) == ([], 1)


def test_the_panel_changes_the_weapon_and_nodes_stay_with_theirs():
    duel = Duel(hero(f"{PANEL} right:1{PRESS} X:1 none:1 B:1", nodes=1), foe(3))
    assert (duel.fighter().weapon, duel.hits(), duel.at()) == ("staff", [11], (-10, -10))
    assert duel.fighter().nodes == {"blade": 1}


def test_the_game_goes_on_behind_the_panel_and_damage_closes_it():
    duel = armed("blade", PANEL, foe(1.5, timed(50, "B:1")), ticks=54)
    assert duel.fighter().is_crafting
    assert (duel.until(55).fighter().is_crafting, duel.hp()) == (False, 90)
