"""The rolls of dungeon combat. Chances and damage are fixed point; the rest are whole numbers."""

from typing import Final

from riftrune.sim.rng import Rng
from riftrune.sim.units import ONE, scale

LEAST_CHANCE: Final = ONE * 5 // 100
MOST_CHANCE: Final = ONE * 95 // 100
MOST_ARMOUR: Final = 60
PLAIN_STRENGTH: Final = 10
SNEAK_BONUS: Final = ONE * 3 // 2


def hit_chance(attack: int, defence: int) -> int:
    attack, defence = max(0, attack), max(0, defence)
    return min(max(attack * ONE // max(1, attack + defence), LEAST_CHANCE), MOST_CHANCE)


def hits(rng: Rng, attack: int, defence: int) -> bool:
    return rng.between(0, ONE - 1) < hit_chance(attack, defence)


def roll(rng: Rng, low: int, high: int, critical_percent: int) -> tuple[int, bool]:
    """The roll, and whether it is a critical one."""
    return (high, True) if rng.chance(critical_percent) else (rng.between(low, high), False)


def with_strength(points: int, strength: int) -> int:
    return max(1, points + strength - PLAIN_STRENGTH) * ONE


def armour_within_limit(percent: int) -> int:
    return min(max(percent, 0), MOST_ARMOUR)


def reduced(damage: int, percent: int) -> int:
    return scale(damage, 100 - min(max(percent, -100), 100), 100)
