"""The choices of a weapon's nodes: buying them, their triggers, and what they do."""

import pytest
from support.duel import LOCK, Duel, cast, casting, foe, hero, timed
from support.elements import CATALOG, charge, modded, reactions, surface, surfaces_in
from support.survival_harness import SurvivalHarness, tough

from riftrune.engine.errors import BadInputError
from riftrune.sim import events
from riftrune.sim.combat.builds import build_of
from riftrune.sim.commands import input_with
from riftrune.sim.fighter.crafting import Craft
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

PANEL = "X:31 none:1"
WEAPON_OF = {name: w.id for w in CATALOG.weapons.values() for n in w.nodes for name in n.choices}


def built(choice, script, *foes, ticks=60, **more):
    owner = hero(script, weapon=WEAPON_OF[choice], choices=[choice], **more)
    return Duel(owner, *foes, ticks=ticks)


def build(duel, player=0):
    return [choice.id for choice in build_of(duel.world.catalog, duel.fighter(player))]


def uses(duel, choice):
    return duel.when(events.AbilityUsed, ability=CATALOG.nodes[choice].ability)


def hits_by(duel, choice):
    return duel.all(events.Hit, move=CATALOG.nodes[choice].ability)


def test_b_buys_a_nodes_first_choice_and_y_its_second():
    duel = Duel(hero(f"{PANEL} Y:1 none:1 B:1 none:1 Y:1", materials=19), ticks=40)
    assert build(duel) == ["long_blade", "firebrand", "echo_cut"]
    assert [event.choice for event in duel.all(events.Crafted)] == build(duel)


def test_a_choice_that_the_node_lacks_is_refused():
    duel = Duel(hero(PANEL, materials=19), ticks=40)
    assert step(duel.world, [input_with(0, Craft(0, 2))]) == [events.CraftRefused(0)]
    assert duel.fighter().materials == 19


def test_the_choices_outlast_a_death():
    duel = built("storm_edge", "", foe(1.5, "B:1"), hp=1, ticks=730)
    assert (duel.match.round, build(duel)) == (2, ["honed_edge", "storm_edge"])


@pytest.mark.parametrize(
    ("choices", "cause"),
    [(["gale"], "blade has no choice 'gale'"), (["rift_cut", "echo_cut"], "of the same node")],
)
def test_a_scenario_may_name_only_choices_that_its_weapon_can_have(choices, cause):
    with pytest.raises(BadInputError, match=rf"player\[0\].choices: .*{cause}"):
        Duel(hero(choices=choices))


def test_every_node_offers_two_choices_and_all_but_the_first_have_an_ability():
    for weapon in CATALOG.weapons.values():
        kinds = [[bool(one.ability) for one in CATALOG.choices_of(n)] for n in weapon.nodes]
        assert kinds == [[False, False], [True, True], [True, True]]
        assert [node.needs_magic for node in weapon.nodes] == [False, True, False]


@pytest.mark.parametrize("choice", [one.id for one in CATALOG.nodes.values() if one.ability])
def test_each_ability_fires_on_its_trigger_and_hurts_the_foe(choice):
    trigger = CATALOG.nodes[choice].on[-1]
    swings = {"light": "B:1", "hit": "B:1", "heavy": "RT:1", "special": "X:1", "dodge": "A:1"}
    action = cast("fireball") if trigger == "spell_hit" else swings.get(trigger, "")
    script = f"{LOCK} {charge('ice') if CATALOG.nodes[choice].charge == 'needed' else ''} {action}"
    duel = built(choice, script, foe(1.5, "B:1" if trigger == "hurt" else ""), ticks=70)
    assert len(uses(duel, choice)) == 1
    assert {hit.target for hit in hits_by(duel, choice)} == {1}
    check_world(duel.world)


def test_an_ability_waits_for_its_cooldown():
    ticks = uses(built("storm_edge", "B:1 none:1 " * 60, foe(4), ticks=120), "storm_edge")
    cooldown = CATALOG.abilities["blade_storm_edge"].cooldown_frames
    assert len(ticks) == 2
    assert (
        cooldown <= ticks[1] - ticks[0] < cooldown + CATALOG.weapons["blade"].light.cooldown_frames
    )


def test_a_synergy_rests_while_magic_is_locked_and_a_special_does_not():
    duel = built("echo_cut", "R:510 none:9 B:1", foe(1.5), ticks=540)
    assert duel.fighter().magic_locked
    assert (len(uses(duel, "firebrand")), len(uses(duel, "echo_cut"))) == (0, 1)


def test_a_nodes_own_hit_sets_off_no_other_node():
    rival = foe(4, weapon="shield_arm", choices=["sunburst"])
    duel = built("storm_edge", "B:1", rival)
    assert (len(hits_by(duel, "storm_edge")), uses(duel, "sunburst")) == (1, [])


def test_conduit_needs_a_charge_and_keeps_it():
    assert uses(built("conduit", "B:1", foe(6)), "conduit") == []
    duel = built("conduit", f"{charge('fire')} B:1", foe(6))
    assert (duel.fighter().charge, duel.statuses(1)) == ("fire", ["burn"])
    assert surfaces_in(duel) == {"flames"}


def test_a_second_rift_cut_caves_in_what_the_first_cracked():
    duel = built("rift_cut", timed(1, "RT:1", 70, "RT:1"))
    assert surface(duel, -5.5, -9.5) == "cracks"
    assert (reactions(duel.until(130)), duel.tile(-5.5, -9.5)) == (["cave_in"], "hole")


def test_gale_pushes_further_than_the_thrust_alone():
    plain, gusty = (built(choice, "B:1", foe(2)).at(1)[0] for choice in ("sun_spear", "gale"))
    assert gusty > plain + 2


def test_shadow_hook_drags_whom_a_spell_hits_into_the_claws_reach():
    duel = casting("fireball", foe(6), weapon="claw", choices=["shadow_hook"], ticks=90)
    assert duel.at(1)[0] - duel.at()[0] < 2.25


def test_nightfall_hides_its_owner_after_a_hit():
    assert built("nightfall", "B:1", foe(1.2), ticks=10).statuses() == ["invisibility"]


def test_frost_aegis_takes_the_charged_element():
    duel = built("frost_aegis", f"{charge('lightning')} B:1", foe(1.5), ticks=30)
    assert (duel.statuses(), duel.fighter().charge) == (["lightning_shield"], "lightning")


def test_mirror_shield_returns_a_shot():
    duel = built("mirror_shield", "none:20 X:1", foe(6, "B:1", weapon="cannon"))
    assert (duel.hp(), len(duel.all(events.Hit, target=1, move="cannon.light"))) == (100, 1)


def test_a_node_works_on_a_crowd():
    run = SurvivalHarness(tough(f"{PANEL} B:1 none:1 B:1 none:1 A:1 none:30 B:1"))
    run.fighter().materials = 9
    run.play(60).dummy(1.25)
    assert len(uses(run.play(20), "firebrand")) == 1
    assert "flames" in surfaces_in(run)


OLD_NODES = """
[weapon.blade]
nodes = [{ cost = 1, modifiers = [{ stats = ["finisher_chains"], flat = 1 }] }]
[weapon.staff]
nodes = [{ cost = 1, modifiers = [{ stats = ["weapon_pierce"], flat = 8 }] }]
[weapon.cannon]
nodes = [{ cost = 1, modifiers = [{ stats = ["weapon_splash"], flat = 1.5 }] }]
"""


def test_a_node_of_plain_modifiers_is_bought_with_b_and_works(tmp_path):
    catalog = modded(tmp_path, OLD_NODES)
    for weapon, presses, foes, damage in [
        ("blade", 3, (foe(1.2), foe(4.5)), 5),
        ("staff", 1, (foe(1), foe(2.5)), 11),
        ("cannon", 1, (foe(5), foe(5, aside=1.2)), 6),
    ]:
        script = f"{PANEL} Y:1 none:1 B:1 none:1 A:1 none:9 " + "B:1 none:29 " * presses
        duel = Duel(hero(script, weapon=weapon, materials=1), *foes, catalog=catalog, ticks=130)
        assert (len(duel.all(events.CraftRefused)), duel.hits(2)) == (1, [damage])
