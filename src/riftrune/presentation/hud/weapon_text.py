"""Describes a weapon and its nodes in words and numbers, read from its definition."""

from collections.abc import Iterable
from typing import NamedTuple

from riftrune.engine.text.translator import Translator
from riftrune.presentation.text.numbers import format_decimal
from riftrune.sim.combat.stats import StatSheet
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Node, NodeChoice, Weapon
from riftrune.sim.effects.attacks import Area, Projectile
from riftrune.sim.fighter.crafting import next_node
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

_ELEMENT_BY_STAT = {f"{element}_damage": element for element in ELEMENT_BY_DIRECTION.values()}


class WeaponStats(NamedTuple):
    """Of the light attack: hit points, tiles, and attacks a second."""

    damage: float
    reach: float
    speed: float


def stats_of(catalog: Catalog, weapon: Weapon, build: Iterable[NodeChoice] = ()) -> WeaponStats:
    modifiers = (modifier for choice in build for modifier in choice.modifiers)
    sheet = StatSheet(catalog.stats, modifiers)
    damage = reach = 0
    for effect in weapon.light.effects:
        if isinstance(effect, Area):
            damage, reach = effect.hit.damage, effect.range or effect.length or effect.radius
        elif isinstance(effect, Projectile):
            damage, reach = effect.hit.damage, effect.range
    return WeaponStats(
        sheet.value("weapon_damage", damage) / ONE,
        sheet.value("weapon_reach", reach) / TILE,
        FPS / max(1, sheet.value("attack_interval", weapon.light.cooldown_frames)),
    )


def can_upgrade(world: World, fighter: Fighter, weapon_id: str) -> bool:
    node = next_node(world, fighter, weapon_id)
    return node is not None and node.cost <= fighter.materials


def kind_of(tr: Translator, node: Node, index: int) -> str:
    return tr(f"hud.node.{'synergy' if node.needs_magic else 'special' if index else 'stat'}")


def name_of(tr: Translator, choice: NodeChoice) -> str:
    """A node of plain modifiers goes by what it does."""
    return tr.name("node", choice.id) if choice.id else describe(tr, choice)


def describe(tr: Translator, choice: NodeChoice) -> str:
    """Its description, or else its modifiers, as in "Fire, Lightning +15%"."""
    if text := choice.id and tr.name("about_node", choice.id):
        return text
    stats_by_gain: dict[str, list[str]] = {}
    for modifier in choice.modifiers:
        if modifier.mult != ONE:
            gain = f"×{format_decimal(tr, modifier.mult / ONE)}"
        else:
            amount = modifier.points or modifier.flat
            gain = (
                "+" * (amount > 0) + format_decimal(tr, amount / ONE) + "%" * bool(modifier.points)
            )
        stats_by_gain.setdefault(gain, []).extend(modifier.stats)
    parts = (part for gain, stats in stats_by_gain.items() for part in _gains(tr, stats, gain))
    return ", ".join(parts)


def _gains(tr: Translator, stats: list[str], gain: str) -> list[str]:
    elements = [tr(f"element.{_ELEMENT_BY_STAT[s]}") for s in stats if s in _ELEMENT_BY_STAT]
    if len(elements) == len(_ELEMENT_BY_STAT):
        elements = [tr("hud.node.all_spells")]
    parts = [f"{', '.join(elements)} {gain}"] if elements else []
    for stat in stats:
        if tr.get(f"hud.stat.{stat}"):
            parts.append(tr(f"hud.stat.{stat}", gain=gain))
        elif stat not in _ELEMENT_BY_STAT:
            parts.append(f"{tr.name('stat', stat)} {gain}")
    return parts
