"""The build that a bot aims for, drawn from its seed and its character."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from riftrune.bots.levels import BotProfile, Forbidden
from riftrune.bots.move_analysis import SIMPLE_MOTION_LENGTH, is_allowed, move_analysis_of
from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.survival.bots.coverage import opens_floor
from riftrune.modes.survival.bots.habits import Habits, habits_of
from riftrune.modes.survival.rules.builds import characters, evolutions, slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.effects.personal import Restore
from riftrune.sim.rng import Rng
from riftrune.sim.units import ONE
from riftrune.sim.world import World

WEIGHT: Final = 10
SUITED_FACTOR: Final = 3  # on the weight of what suits the character or the rest of the plan
SUSTAINING_SKILLS: Final = 2
# The triggers and the stats' first words that only one activity makes use of.
_NEEDED_BY: Final[dict[Forbidden, tuple[str, ...]]] = {
    "cast": ("cast", "spell", "magic", "perfect", "alternate", "reaction", "fall"),
    "swing": ("swing", "sidearm", "hit", "weapon", "attack"),
    "move": ("move", "walk"),
    "dodge": ("hop", "dodge"),
}
_SUSTAINING_STATS: Final = "max_hp", "regeneration", "lifesteal", "shield"


class Plan(NamedTuple):
    spells: list[str]  # to hold boons
    skills: list[str]


def learnable_spells(catalog: Catalog, profile: BotProfile) -> list[Spell]:
    """Those that it can cast once it holds a boon for them."""
    if profile.combos == "none":
        return []
    longest = SIMPLE_MOTION_LENGTH if profile.combos == "simple" else 1 << 30
    spells = catalog.spells.values()
    return [one for one in spells if is_allowed(one, profile) and len(one.directions) <= longest]


def draw_plan(
    world: World, player: int, survivor: Survivor, profile: BotProfile, seed: int
) -> Plan:
    """What the survivor already has is part of it."""
    rng, habits = Rng(seed), habits_of(world.catalog, survivor)
    spells = slots.spells_with_boons(world.catalog, survivor)
    while len(spells) < slots.SPELL_SLOTS:
        deck = [
            (spell.id, _spell_weight(world, player, survivor, habits, spells, spell))
            for spell in learnable_spells(world.catalog, profile)
        ]
        if not (spell := _draw(rng, deck, spells)):
            break
        spells.append(spell)
    return Plan(spells, _draw_skills(world.catalog, survivor, profile, habits, spells, rng))


def is_useless(catalog: Catalog, skill: Skill, profile: BotProfile) -> bool:
    """Whether all that a skill gives needs something that the bot may not or cannot do."""
    never = [*profile.never, *(["cast"] if profile.combos == "none" else [])]
    barred = [word for one, words in _NEEDED_BY.items() if one in never for word in words]
    barred += ["perfect"] * (profile.combos == "simple")
    needs = [stat.partition("_")[0] for modifier in skill.modifiers for stat in modifier.stats]
    for name in skill.abilities:
        ability = catalog.abilities[name]
        if move_analysis_of(catalog)[name].jump:
            needs.append("move")
        elif any(isinstance(one, Restore) and not one.health for one in ability.effects):
            needs.append("spell")
        elif not any(modifier.during for modifier in skill.modifiers):
            needs.append(ability.trigger)
    return bool(needs) and all(need in barred for need in needs)


def sustains(skill: Skill) -> bool:
    return any(stat in _SUSTAINING_STATS for one in skill.modifiers for stat in one.stats)


def _spell_weight(
    world: World, player: int, survivor: Survivor, habits: Habits, chosen: list[str], spell: Spell
) -> int:
    catalog = world.catalog
    boons = (boon for boon in catalog[BOONS].values() if boon.spell == spell.id)
    weight = WEIGHT * sum(f"boon.{boon.id}" not in survivor.loadout.locked for boon in boons)
    others = [catalog.spells[name] for name in chosen]
    if spell.mode == "B" and any(other.mode == "B" for other in others):
        weight //= SUITED_FACTOR  # each takes all cooldown slots
    suits = (
        habits.is_charged and spell.mode == "R",
        habits.seeks_holes and _digs(spell) and not any(map(_digs, others)),
        bool(spell.element) and all(other.element != spell.element for other in others),  # for duos
    )
    for _ in filter(None, suits):
        weight *= SUITED_FACTOR
    if spell.element:
        return stat_sources.sheet_of(world, player).value(f"{spell.element}_damage", weight * ONE)
    return weight * ONE


def _digs(spell: Spell) -> bool:
    return any(map(opens_floor, spell.effects))


def _draw_skills(
    catalog: Catalog,
    survivor: Survivor,
    profile: BotProfile,
    habits: Habits,
    spells: list[str],
    rng: Rng,
) -> list[str]:
    """Attacks first. The supports are their recipes' partners, then what heals, then any."""
    usable = [
        skill
        for skill in catalog[SKILLS].values()
        if not (skill.evolves or is_useless(catalog, skill, profile))
        and f"skill.{skill.id}" not in survivor.loadout.locked
        and characters.can_use(catalog, survivor.character, skill)
    ]

    def fill(chosen: list[str], count: int, skills: Iterable[Skill]) -> None:
        deck = [(one.id, _skill_weight(catalog, habits, spells, one)) for one in skills]
        while len(chosen) < count and (name := _draw(rng, deck, chosen)):
            chosen.append(name)

    attacks = slots.skills_in(catalog, survivor, "attack")
    supports = slots.skills_in(catalog, survivor, "support")
    fill(attacks, slots.SKILL_SLOTS, (one for one in usable if one.slot == "attack"))
    usable = [one for one in usable if one.slot == "support"]
    partners = [
        name
        for base in attacks + supports
        for evolution in evolutions.evolutions_of(catalog, base)
        for name in evolutions.recipe_of(catalog, evolution).skills
    ]
    fill(supports, slots.SKILL_SLOTS, (one for one in usable if one.id in partners))
    lacking = SUSTAINING_SKILLS - sum(sustains(catalog[SKILLS][name]) for name in supports)
    fill(supports, min(slots.SKILL_SLOTS, len(supports) + lacking), filter(sustains, usable))
    fill(supports, slots.SKILL_SLOTS, usable)
    return attacks + supports


def _skill_weight(catalog: Catalog, habits: Habits, spells: list[str], skill: Skill) -> int:
    triggers = {catalog.abilities[name].trigger for name in skill.abilities}
    recipes = [one.recipe for one in evolutions.evolutions_of(catalog, skill.id) if one.recipe]
    if habits.stands and "walk" in triggers:
        return 0
    suits = (
        (habits.runs and "walk" in triggers)
        or (habits.hops and "hop" in triggers)
        or ("fall" in triggers and any(_digs(catalog.spells[name]) for name in spells))
        or any(recipe.boon_on in spells for recipe in recipes)
    )
    return WEIGHT * (SUITED_FACTOR if suits else 1)


def _draw(rng: Rng, deck: list[tuple[str, int]], taken: list[str]) -> str | None:
    return rng.pick_weighted([entry for entry in deck if entry[1] and entry[0] not in taken])
