"""Charging an element, and what each does to the move that spends it."""

import pytest
from support.duel import LOCK, Duel, cast, foe, hero
from support.elements import CATALOG, charge, charged, heavy, surface, surfaces_in
from support.survival_harness import SurvivalHarness, survivor
from support.tavern_harness import TavernHarness, guest

from riftrune.match import report
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.sim import events
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.units import ONE

ELEMENTS = list(CATALOG.elements)
MODE_R = [spell.id for spell in CATALOG.spells_of_mode["R"]]


def charges(game):
    return [event.element for event in game.all(events.ElementCharged)]


@pytest.mark.parametrize("element", ELEMENTS)
def test_l_a_direction_and_y_charge_an_element_and_do_nothing_else(element):
    duel = Duel(hero(charge(element)), foe(5), foe(7, aside=3), ticks=40)
    assert charges(duel) == [element] == [duel.fighter().charge]
    assert not duel.all(events.Cast) + duel.all(events.Locked) + duel.all(events.Fizzle)
    assert duel.at() == pytest.approx((-10, -10), abs=0.5)


def test_a_charge_uses_up_its_stroke():
    duel = Duel(hero("L:12 L+up:4 L+Y:1 L+right:4 L+B:1"))
    assert (charges(duel), duel.spells) == (["fire"], [])


def test_taps_of_y_step_through_the_elements_and_l_with_y_puts_the_charge_away():
    duel = Duel(hero("Y:2 none:2 " * (len(ELEMENTS) + 1) + "L:3 L+Y:1"))
    assert charges(duel) == [*ELEMENTS, ELEMENTS[0], ""]


def test_a_direction_without_an_element_fizzles_and_keeps_the_charge():
    duel = Duel(hero("Y:1 none:1 L:2 L+up+left:5 L+Y:1"))
    assert (len(duel.all(events.Fizzle)), duel.fighter().charge) == (1, "fire")


def test_a_charge_sets_off_no_skill_however_long_y_is_held():
    script = "L:4 L+up:5 L+Y:2 Y:5 Y+up:5 Y:40 none:2"
    run = SurvivalHarness(survivor(script, skills={"teleport": 1})).play(70)
    assert (charges(run), run.used()) == (["fire"], [])
    assert run.press("Y+up:1").play(5).used() == ["teleport"]
    assert charges(run) == ["fire"]


def test_a_charge_drinks_no_potion():
    def lost_after(script):
        run = TavernHarness(guest(script))
        run.body().hp //= 4
        before = run.body().hp
        return run.play(40).body().hp - before

    assert lost_after("L:4 L+up:5 L+Y:2 Y:3 none:2") == lost_after("") < lost_after("Y:3 none:2")


@pytest.mark.parametrize("script", [cast("fireball"), "RT:1"])
def test_a_charge_costs_magic_only_when_it_is_spent(script):
    plain = Duel(hero(f"none:20 {script}"), ticks=55)
    spent = Duel(hero(f"Y:1 none:19 {script}"), ticks=55)
    assert Duel(hero("Y:1"), ticks=55).magic() == Duel(hero(), ticks=1).magic()
    assert plain.magic() - spent.magic() == pytest.approx(CATALOG.elements["fire"].cost, abs=1)
    assert spent.fighter().charge == ""


@pytest.mark.parametrize("script", ["B:1", "X:1", cast("plasma_bolt"), cast("meteor")])
def test_other_moves_leave_the_charge_alone(script):
    duel = Duel(hero(f"Y:1 none:1 {script}"))
    assert duel.all(events.Released, charge="") and duel.fighter().charge == "fire"


def test_without_magic_a_heavy_stays_plain_and_keeps_the_charge():
    duel = Duel(hero("Y:1 R:495 none:2 RT:1"), ticks=510)
    assert duel.fighter().magic_locked and duel.all(events.Swing, attack="heavy", charge="")
    assert duel.fighter().charge == "fire"


@pytest.mark.parametrize("element", ELEMENTS)
@pytest.mark.parametrize("move", ["fireball", "light_beam", "lightning_strike", "heavy"])
def test_a_charged_hit_gives_the_elements_status_and_no_other(element, move):
    script = heavy(element) if move == "heavy" else charged(element, move)
    duel = Duel(hero(f"{LOCK} {script}"), foe(1.6), ticks=75)
    (hit,) = duel.all(events.Hit, target=1)
    given = {event.status for event in duel.all(events.StatusApplied, target=1)} - {"shrouded"}
    assert (hit.charge, given) == (element, set(CATALOG.elements[element].statuses))


@pytest.mark.parametrize("element", ELEMENTS)
@pytest.mark.parametrize("spell", MODE_R)
def test_every_charged_spell_leaves_the_elements_surface(element, spell):
    duel = Duel(hero(charged(element, spell)), ticks=70)
    assert duel.all(events.Cast, spell=spell, charge=element)
    assert surfaces_in(duel) == {CATALOG.elements[element].surface} - {None}


def test_a_charged_shot_leaves_a_trail_and_a_plain_one_flames_only_where_it_misses():
    trail = Duel(hero(charged("ice", "fireball"), at=(-10, -9.5)), ticks=110)
    assert {surface(trail, x + 0.5, -9.5) for x in range(-9, 3)} == {"ice"}
    miss = Duel(hero(cast("fireball"), at=(-10, -9.5)), ticks=110)
    assert (surface(miss, -3.5, -9.5), surface(miss, 3.5, -9.5)) == ("", "flames")
    assert surfaces_in(Duel(hero(cast("fireball")), foe(5))) == set()


def test_a_charge_takes_the_elements_damage_bonus():
    def damage(element):
        duel = Duel(hero(f"{LOCK} {charged(element, 'light_beam')}"), foe(6), ticks=0)
        duel.fighter().modifiers += (Modifier(("fire_damage",), points=15 * ONE),)
        return duel.until(70).hits()[0]

    assert damage("fire") == pytest.approx(damage("light") * 1.15)


def test_a_charge_is_the_damage_type_in_the_tavern():
    run = TavernHarness(guest(charged("ice", "light_beam"), at=(6, 0)))
    run.foe("slime", 9, 0, hp=500)
    assert [event.type for event in run.play(70).all(Struck)] == ["ice"]


def test_earth_pushes_further_and_shadow_pulls():
    def gap_after(element, spell):
        return Duel(hero(f"{LOCK} {charged(element, spell)}"), foe(6)).at(1)[0] + 10

    for spell in ("fireball", "light_beam"):
        assert gap_after("shadow", spell) < 5 < 6 < gap_after("light", spell)
        assert gap_after("earth", spell) > gap_after("light", spell) + 0.9


def test_lightning_jumps_to_a_second_foe():
    duel = Duel(hero(f"{LOCK} {charged('lightning', 'fireball')}"), foe(5), foe(6, aside=2))
    assert duel.hits(2) == [duel.hits(1)[0] / 2]


@pytest.mark.parametrize("element", ELEMENTS)
def test_a_charged_shield_gives_its_attacker_the_elements_status(element):
    attacker = foe(6, f"none:40 {LOCK} B:1", weapon="cannon")
    duel = Duel(hero(charged(element, "ice_shield")), attacker, ticks=80)
    assert duel.all(events.Blocked, target=0) and duel.hits(0) == []
    assert duel.statuses(1) == list(CATALOG.elements[element].statuses)


def test_a_charged_jump_gives_the_status_to_those_on_its_way():
    duel = Duel(hero(charged("light", "shadow_jump")), foe(2), foe(2, aside=3), ticks=50)
    assert (duel.statuses(1), duel.statuses(2), duel.hits()) == (["blind"], [], [])


def test_only_earth_lets_the_stomp_break_the_floor():
    assert Duel(hero(charged("earth", "earth_stomp"))).all(events.TileCracked)
    assert not Duel(hero(charged("lightning", "earth_stomp"))).all(events.TileCracked)


def test_the_report_names_the_charge_and_keeps_the_moves_id():
    duel = Duel(hero(f"{LOCK} {heavy('ice')}"), foe(1.5), ticks=0)
    listed = {event["type"]: event for event in report.run(duel.session, 60)["events"]}
    assert (listed["charge"]["player"], listed["charge"]["element"]) == (0, "ice")
    assert (listed["hit"]["move"], listed["hit"]["charge"]) == ("blade.heavy", "ice")
