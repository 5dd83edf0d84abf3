"""Describes a boon in numbers, read from its definition."""

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.loadout import repeated
from riftrune.modes.coop.view.skill_text import (
    StatLine,
    ability_measures,
    figure,
    measure_text,
    modifier_lines,
)
from riftrune.modes.survival.rules.builds import duos
from riftrune.modes.survival.rules.builds.boon_definitions import MYTHIC, RARITIES, Boon
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.effects.doubles import Double
from riftrune.sim.units import FPS


def subject_of(tr: Translator, boon: Boon) -> str:
    """Its spell, or its two elements."""
    elements = " + ".join(tr.name("element", one) for one in boon.elements)
    return tr.name("spell", boon.spell) if boon.spell else elements


def rarity_of(tr: Translator, rank: int) -> str:
    name = tr(f"choice.rarity.{RARITIES[min(rank, MYTHIC) - 1]}")
    return f"{name} +{rank - MYTHIC}" if rank > MYTHIC else name


def boon_lines(
    tr: Translator, catalog: Catalog, boon: Boon, rank: int, owned: int | None = None
) -> list[StatLine]:
    """What taking `rank` gives to one who has `owned`, which by default is the rank below."""
    owned = rank - 1 if owned is None else owned
    before, lines = _measures(catalog, boon, owned) if owned else {}, []
    for name, value in _measures(catalog, boon, rank).items():
        if value != before.get(name):
            was = f"{figure(tr, before[name])} → " if name in before else ""
            now = measure_text(tr, name, value)
            lines.append(StatLine(tr(f"choice.fact.{name}"), was + now))
    if boon.elements and not owned:
        window = measure_text(tr, "cooldown", duos.PAIRING_FRAMES / FPS)
        lines.insert(0, StatLine(tr("boon_fact.duo"), window))
    steps, growth = rank - owned, boon.growth
    rarities = min(rank, MYTHIC) - min(owned, MYTHIC)
    for label, amount, form in (
        (tr("boon_fact.damage"), growth.damage * steps, "+{}%"),
        (tr("boon_fact.size"), growth.size * rarities, "+{}%"),
        (tr("choice.fact.cooldown"), growth.haste * rarities, "−{}%"),
        (tr("boon_fact.count"), growth.count * rarities, "+{}"),
    ):
        lines += [StatLine(label, form.format(amount))] if amount else []
    return lines + modifier_lines(tr, catalog, repeated(boon.modifiers, steps))


def _measures(catalog: Catalog, boon: Boon, rank: int) -> dict[str, float]:
    """Of a duo's ability, or of the first follow-up that hurts, with its most uses for one cast."""
    for name in boon.abilities:
        return _of_ability(catalog.abilities[name], rank)
    for one in boon.follow_ups:
        ability = catalog.abilities.get(one.ability or "")
        if ability and rank >= one.from_rank and (measures := _of_ability(ability, rank)):
            if one.per_rank.count or one.per_rank.times or one.per_rank.most:
                uses = one.amount("count", rank) * one.amount("times", rank)
                measures["uses"] = uses * (one.amount("most", rank) if one.per_rank.most else 1)
            return measures
    return {}


def _of_ability(ability: Ability, rank: int) -> dict[str, float]:
    """Its damage, and what grows. Nothing if it does not hurt."""
    measures, at_rank = (
        ability_measures(ability, min(rank, MYTHIC)),
        ability_measures(ability, rank),
    )
    measures |= {name: at_rank[name] for name in ("damage", "damage_rate") if name in at_rank}
    for effect in ability.effects:
        if isinstance(effect, Double) and effect.repeats:
            return {"copies": effect.repeats + ability.growth.count * (min(rank, MYTHIC) - 1)}
    if not (measures.get("damage") or measures.get("damage_rate")):
        return {}
    if not ability.growth.size:
        measures.pop("radius", 0)
    if (count := measures.pop("shots", 0)) and ability.growth.count:
        are_shots = any(isinstance(effect, Projectile) for effect in ability.effects)
        measures["shots" if are_shots else "copies"] = count
    return {name: round(value, 1) for name, value in measures.items()}
