"""Describes a skill or a modifier in words and numbers, read from its definition."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.coop.rules.loadout import repeated
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.presentation.text.numbers import abbreviated, format_decimal
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.effects.aid import Aid
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.effects.personal import Restore
from riftrune.sim.effects.travelling import Sweep
from riftrune.sim.units import FPS, ONE, TILE

_FAR_PUSH: Final = 2 * TILE  # a shorter one is not worth a line
_COUNTED: Final = "hit", "fall"
_UNITS: Final = {
    "boss": "factor",
    "damage_rate": "damage_rate",
    "cooldown": "cooldown",
    "time_off": "cooldown",
}


class StatLine(NamedTuple):
    label: str
    value: str


def figure(tr: Translator, number: float) -> str:
    """A number as text, with at most two decimals and no trailing zeros."""
    return abbreviated(tr, number) if abs(number) >= 1000 else format_decimal(tr, number)


def measure_text(tr: Translator, name: str, value: float) -> str:
    """One of `ability_measures`, with its unit if it has one."""
    number = figure(tr, value)
    return tr(f"choice.unit.{_UNITS[name]}", value=number) if name in _UNITS else number


def modifier_lines(
    tr: Translator, catalog: Catalog, modifiers: Iterable[Modifier]
) -> list[StatLine]:
    """A bonus to a time shortens it, so it is shown with a minus."""
    lines = []
    for modifier in modifiers:
        for stat in modifier.stats:
            is_time, amounts = catalog.stats[stat].interval, []
            if modifier.flat:
                amounts.append(_signed(tr, modifier.flat))
            if modifier.points:
                amounts.append(_signed(tr, modifier.points * (-1 if is_time else 1)) + "%")
            if modifier.mult != ONE:
                amounts.append(("÷" if is_time else "×") + figure(tr, modifier.mult / ONE))
            lines += [StatLine(tr.name("stat", stat), amount) for amount in amounts]
    return lines


def skill_lines(
    tr: Translator, catalog: Catalog, skill: Skill, level: int, owned: int | None = None
) -> list[StatLine]:
    """What taking `level` of a skill gives, before other bonuses. `owned` defaults to one less."""
    owned = level - 1 if owned is None else owned
    lines = modifier_lines(tr, catalog, repeated(skill.modifiers, level - owned))
    for ability in (catalog.abilities[name] for name in skill.abilities):
        shown = {line.label for line in lines}
        before = ability_measures(ability, owned) if owned else {}
        for name, value in ability_measures(ability, level).items():
            if value != before.get(name):
                digits = 2 if round(value, 1) == round(before.get(name, 0), 1) else 1
                now = measure_text(tr, name, round(value, digits))
                was = f"{figure(tr, round(before[name], digits))} → " if before else ""
                if (label := tr(f"choice.fact.{name}")) not in shown:
                    lines.append(StatLine(label, was + now))
    return lines


@lru_cache(maxsize=256)
def skill_of(catalog: Catalog, ability: str) -> str | None:
    return next((s.id for s in catalog[SKILLS].values() if ability in s.abilities), None)


def ability_icon(catalog: Catalog, ability: str) -> Icon:
    """That of the skill that gives it, if there is one."""
    skill = skill_of(catalog, ability)
    return icons_of(catalog)[f"skill.{skill}" if skill else f"ability.{ability}"]


def source_name(tr: Translator, catalog: Catalog, source: str) -> str:
    """The name of a move or a status that a player deals damage with."""
    if skill := skill_of(catalog, source):
        return tr.name("skill", skill)
    if source in catalog.spells:
        return tr.name("spell", source)
    if weapon := catalog.node_abilities.get(source):
        return tr.name("weapon", weapon)
    if "." in source:
        return tr.name("weapon", source.partition(".")[0])
    return tr.name("ability" if source in catalog.abilities else "status", source)


def _signed(tr: Translator, amount: int) -> str:
    return ("+" if amount > 0 else "−") + figure(tr, abs(amount) / ONE)


def ability_measures(ability: Ability, rank: int) -> dict[str, float]:
    growth, steps, measures = ability.growth, rank - 1, {}
    hitting = [effect for effect in ability.effects if effect.hit_def]
    hurting = [effect for effect in hitting if effect.hit_def and effect.hit_def.damage]
    effect = next(iter(hurting or hitting), None)
    if effect and (hit := effect.hit_def):
        damage = hit.damage / ONE * (1 + growth.damage * steps / 100)
        if pulse := getattr(effect, "pulse_frames", 0):
            measures["damage_rate"] = damage * FPS / pulse
        else:
            measures["damage"] = damage
        if ability.boss_factor != ONE:
            measures["boss"] = ability.boss_factor / ONE
        if hit.push >= _FAR_PUSH:
            measures["push"] = hit.push / TILE
        if hit.pull >= _FAR_PUSH:
            measures["pull"] = hit.pull / TILE
        shots = getattr(effect, "count", 0)
        bursts = isinstance(effect, Projectile) or bool(getattr(effect, "splash", 0))
        size = "splash" if bursts else "length" if isinstance(effect, Sweep) else "radius"
        if radius := getattr(effect, size, 0):
            measures["radius"] = radius / TILE * (1 + growth.size * steps / 100)
        if shots or hit.chains:
            measures["shots" if shots else "jumps"] = (shots or hit.chains) + growth.count * steps
    for effect in ability.effects:
        if isinstance(effect, Restore):
            factor = 1 + growth.damage * steps / 100
            measures["health"] = effect.health / ONE * factor
            measures["magic"] = effect.magic * factor
            measures["time_off"] = effect.cooldown_frames / FPS * factor
        elif isinstance(effect, Aid):
            measures["shield"] = effect.shields / ONE
    if ability.every > 1 and ability.trigger in _COUNTED:
        measures[f"every_{ability.trigger}"] = ability.every
    if ability.cooldown_frames > FPS // 2:
        share = max(0.1, 1 - growth.haste * steps / 100)
        measures["cooldown"] = ability.cooldown_frames / FPS * share
    return {name: value for name, value in measures.items() if value}
