"""A survivor's slots for skills and boons, and what there is still room for."""

from typing import Final

from riftrune.modes.coop.rules.definitions import SKILLS, Skill, SkillSlot
from riftrune.modes.survival.rules.builds import evolutions
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, Boon
from riftrune.modes.survival.rules.state import Option, Survivor
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog

SKILL_SLOTS: Final = 4  # of each kind
SPELL_SLOTS: Final = 4
DUO_SLOTS: Final = 3
ENDLESS_LEVELS: Final = 99


def skills_in(catalog: Catalog, survivor: Survivor, slot: SkillSlot) -> list[str]:
    """Without evolutions. A scenario or an old run may have more than there are slots."""
    owned = (catalog[SKILLS][name] for name in survivor.skills)
    return [skill.id for skill in owned if skill.slot == slot and not skill.evolves]


def spells_with_boons(catalog: Catalog, survivor: Survivor) -> list[str]:
    spells = (catalog[BOONS][name].spell for name in survivor.boons)
    return list(dict.fromkeys(spell for spell in spells if spell))


def duo_boons(catalog: Catalog, survivor: Survivor) -> list[str]:
    return [name for name in survivor.boons if not catalog[BOONS][name].spell]


def elements_of(catalog: Catalog, survivor: Survivor) -> list[str]:
    """Those of their skills, and of their spells that have boons."""
    found = [catalog[SKILLS][name].element for name in survivor.skills]
    found += [catalog.spells[name].element for name in spells_with_boons(catalog, survivor)]
    return list(dict.fromkeys(element for element in found if element))


def is_endless(skill: Skill) -> bool:
    """Such a stat needs no slot once little else is left."""
    return skill.levels >= ENDLESS_LEVELS


def is_spare(catalog: Catalog, survivor: Survivor, skill: Skill) -> bool:
    """Whether it is an endless stat that has no slot, and could get none."""
    if not is_endless(skill):
        return False
    in_slots = skills_in(catalog, survivor, skill.slot)[:SKILL_SLOTS]
    return len(in_slots) == SKILL_SLOTS and skill.id not in in_slots


def rank_of(survivor: Survivor, kind: str, name: str) -> int:
    return (survivor.skills if kind == "skill" else survivor.boons).get(name, 0)


def top_rank(catalog: Catalog, kind: str, name: str) -> int:
    return catalog[SKILLS][name].levels if kind == "skill" else catalog[BOONS][name].top_rank


def give(survivor: Survivor, option: Option) -> None:
    """The fighter is still to be equipped."""
    (survivor.skills if option.kind == "skill" else survivor.boons)[option.id] = option.rank


def has_room_for_skill(catalog: Catalog, survivor: Survivor, skill: Skill) -> bool:
    if skill.id in survivor.skills:
        return not is_spare(catalog, survivor, skill)
    if skill.evolves:
        return evolutions.is_ready(catalog, survivor, skill)
    actives = sum(catalog[SKILLS][name].kind == "active" for name in survivor.skills)
    if skill.kind == "active" and actives >= len(buttons.HOTBAR_DIRECTIONS):
        return False
    return len(skills_in(catalog, survivor, skill.slot)) < SKILL_SLOTS


def has_room_for_boon(catalog: Catalog, survivor: Survivor, boon: Boon) -> bool:
    if boon.id in survivor.boons:
        return True
    if boon.spell:
        spells = spells_with_boons(catalog, survivor)
        is_castable = boon.spell in catalog.spells  # a mod may have taken its motion
        return is_castable and (boon.spell in spells or len(spells) < SPELL_SLOTS)
    elements = elements_of(catalog, survivor)
    has_both = all(element in elements for element in boon.elements)
    return has_both and len(duo_boons(catalog, survivor)) < DUO_SLOTS
