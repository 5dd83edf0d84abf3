"""The recipes of evolutions, and the hints at them."""

import pytest
from msgspec.structs import replace
from support.duel import cast
from support.survival_harness import CATALOG, PACING, SurvivalHarness, tough

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules.builds import drafting, evolutions, slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.evolutions import Need
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.screens.recipes import recipe_items
from riftrune.modes.survival.view import recipe_text
from riftrune.presentation.style import plain_style
from riftrune.profile.settings import Settings
from riftrune.sim.combat import health, statuses
from riftrune.sim.units import ONE

ALL_SKILLS = CATALOG[SKILLS]
EVOLUTIONS = {skill.id: skill for skill in ALL_SKILLS.values() if skill.evolves}
TR = plain_style(1, Settings(), "en").tr


def having(needs):
    survivor = Survivor(Loadout())
    for kind, subject, _, count in needs:
        if kind == "skill":
            survivor.skills[subject] = count
        elif kind == "casts":
            survivor.tally.casts_by_element[subject] = count
        elif kind == "boon":
            boon = next(boon for boon in CATALOG[BOONS].values() if boon.spell == subject)
            survivor.boons |= {boon.id: 1} if count else {}
        else:
            setattr(survivor.tally, kind, count)
    return survivor


def is_offered(survivor, name):
    return any(option.id == name for option, _ in drafting.deck_of(CATALOG, survivor))


@pytest.mark.parametrize("name", EVOLUTIONS)
def test_an_evolution_fits_the_slots_and_is_offered_only_with_every_part_of_its_recipe(name):
    needs = evolutions.needs(CATALOG, Survivor(Loadout()), EVOLUTIONS[name])
    ready = having(needs)
    assert len(needs) > 1 and is_offered(ready, name)
    for slot in ("attack", "support"):
        assert len(slots.skills_in(CATALOG, ready, slot)) <= slots.SKILL_SLOTS
    for part in needs:
        short = having(one._replace(needed=one.needed - (one is part)) for one in needs)
        assert not is_offered(short, name)
        lacking = evolutions.missing(CATALOG, short, EVOLUTIONS[name])
        assert lacking == [part._replace(have=part.needed - 1)]


def test_no_two_evolutions_have_the_same_recipe():
    recipes = [repr(evolutions.recipe_of(CATALOG, skill)) for skill in EVOLUTIONS.values()]
    assert len(set(recipes)) == len(recipes)


def test_an_evolution_without_a_recipe_needs_casts_of_its_element():
    plain = replace(EVOLUTIONS["hurricane"], recipe=None, element="ice")
    needs = evolutions.needs(CATALOG, Survivor(Loadout()), plain)
    assert needs == [Need("skill", "gale", 0, 5), Need("casts", "ice", 0, PACING.casts_to_evolve)]


def test_what_a_player_does_counts_for_them_and_an_elite_for_the_party():
    game = SurvivalHarness(tough(f"{cast('plasma_bolt', 2)} none:40 A:1"), tough(at=(0, 9)))
    statuses.apply(game.world, game.dummy(6), "wet")
    elite = elites.spawn(game.world, game.run, game.point(-12, 0))
    health.apply_damage(game.play(2).world, elite.body, 1_000_000 * ONE, 0)
    game.play(70)
    tallies = [survivor.tally for survivor in game.run.survivors]
    counts = [(t.casts_by_element, t.perfects, t.reactions, t.hops, t.elites) for t in tallies]
    assert counts == [({"lightning": 1}, 1, 1, 1, 1), ({}, 0, 0, 0, 1)]


def test_a_card_hints_at_its_recipe_or_at_the_owned_skill_that_it_helps():
    def hint(survivor, skill):
        return recipe_text.hint(TR, CATALOG, survivor, ALL_SKILLS[skill])

    survivor = Survivor(Loadout(), skills={"gale": 2})
    survivor.tally.falls = 37
    assert "Foes fallen 37/" in hint(survivor, "gale")
    assert (
        hint(survivor, "swiftness")
        == recipe_text.boon_hint(TR, CATALOG, survivor, "shadow_jump")
        == ""
    )
    survivor.skills |= {"firewalk": 1, "teleport": 1}
    assert hint(survivor, "swiftness") == "Helps to evolve: Firewalk"
    assert "Teleport" in recipe_text.boon_hint(TR, CATALOG, survivor, "shadow_jump")
    survivor.skills["swiftness"] = 4
    assert hint(survivor, "swiftness") == ""


def test_the_pause_menu_lists_own_recipes_first_and_says_what_cannot_be_had():
    skills = {"firewalk": 5, "gale": 5, "might": 1, "focus": 1, "haste": 1, "tithe": 1}
    survivor = Survivor(Loadout(locked=("skill.sword",)), skills=skills)
    survivor.tally.falls = 1000
    items = {item.id: item for item in recipe_items(TR, CATALOG, survivor)}
    assert (list(items)[:2], set(items)) == (["hurricane", "wildfire"], set(EVOLUTIONS))
    assert (items["hurricane"].caption, items["wildfire"].share) == ("Ready", 0.5)
    assert items["wildfire"].status == "No slot is left for Swiftness."
    assert items["inferno_blade"].status == "Sword is not offered in this run."
