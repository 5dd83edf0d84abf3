"""Finds the spell that does a step, for its sign, the bots and the check of a mod's room."""

from typing import NamedTuple

from riftrune.modes.tavern.rules.special_rooms.definitions import Cross, React, SpellStep, Strike
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.effects.attacks import Area, Projectile


class Solution(NamedTuple):
    spell: Spell
    charge: str = ""  # the element to charge first


def element_for(catalog: Catalog, step: SpellStep) -> str:
    """The element that does it, or "" if none can."""
    if isinstance(step, Strike):
        return step.element
    if isinstance(step, React):
        triggers = catalog.reactions[catalog.reaction_number[step.reaction]].by
        return next((name for name in triggers if name in catalog.elements), "")
    for element in catalog.elements.values():
        laid = element.surface and catalog.surfaces[catalog.surface_number[element.surface]]
        if laid and step.bridge in (laid.id, laid.over_holes):
            return element.id
    return ""


def solution_for(catalog: Catalog, step: SpellStep, distance: int) -> Solution | None:
    """The plainest spell of the step's element that reaches so far, or else a charged one."""
    element, lays = element_for(catalog, step), isinstance(step, Cross)
    reaching = [spell for spell in catalog.spells.values() if _reach_of(spell, lays) >= distance]
    own = [s for s in reaching if s.element == element and (s.leaves_surface or not lays)]
    if own:
        return Solution(min(own, key=lambda spell: "RLB".index(spell.mode)))
    charged = (Solution(spell, element) for spell in reaching if element and spell.mode == "R")
    return next(charged, None)


def _reach_of(spell: Spell, lays: bool) -> int:
    """How far from its caster it touches the floor without a gap. A shot lays only a patch."""
    effect = spell.effects[0] if spell.effects else None
    if isinstance(effect, Area) and not (effect.range or effect.offset):
        return effect.length or effect.radius
    return effect.range if isinstance(effect, Projectile) and not lays else -1
