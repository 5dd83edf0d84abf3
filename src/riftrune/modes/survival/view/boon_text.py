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
from riftrune.modes.survival.rules.boon_definitions import Boon
from riftrune.sim.definitions.catalog import Catalog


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
    steps, growth = rank - owned, boon.growth
    for label, amount, form in (
        (tr("boon_fact.damage"), growth.damage, "+{}%"),
        (tr("boon_fact.size"), growth.size, "+{}%"),
        (tr("choice.fact.cooldown"), growth.haste, "−{}%"),
        (tr("boon_fact.count"), growth.count, "+{}"),
    ):
        lines += [StatLine(label, form.format(amount * steps))] if amount else []
    return lines + modifier_lines(tr, catalog, repeated(boon.modifiers, steps))


def _measures(catalog: Catalog, boon: Boon, rank: int) -> dict[str, float]:
    """Of the first follow-up that hurts, and the most uses that one cast can set off."""
    for one in boon.follow_ups:
        ability = catalog.abilities.get(one.ability or "")
        measures = ability_measures(ability, rank) if ability and rank >= one.from_rank else {}
        if ability and (measures.get("damage") or measures.get("damage_rate")):
            if not ability.growth.size:
                measures.pop("radius", 0)
            if not ability.growth.count:
                measures.pop("shots", 0)
            if one.per_rank.count or one.per_rank.times or one.per_rank.most:
                uses = one.amount("count", rank) * one.amount("times", rank)
                measures["uses"] = uses * (one.amount("most", rank) if one.per_rank.most else 1)
            return {name: round(value, 1) for name, value in measures.items()}
    return {}
