"""How much each hero draws the creatures' anger."""

from typing import Final

from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.sim.combat import stat_sources
from riftrune.sim.rows import HIDDEN
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World

HEALING_DIVISOR: Final = 2
FADE_DIVISOR: Final = 16  # twice a second: half is gone in about 5 s
MOST_THREAT: Final = 10_000  # that deeds can make; a taunt adds as much again
TAUNT_LEAD_PERCENT: Final = 125


def threat_of(world: World, player: int) -> int:
    """In hit points, as at level 1."""
    if world.bodies.at[player].traits & HIDDEN:
        return 0
    is_taunting = stat_sources.sheet_of(world, player).value("taunt") > 0
    return party_of(world).heroes[player].threat // ONE + is_taunting * (MOST_THREAT + 1)


def add(world: World, player: int, amount: int) -> None:
    party, factor = party_of(world), max(0, stat_sources.sheet_of(world, player).value("threat"))
    hero = party.heroes[player]
    hero.threat = min(MOST_THREAT * ONE, hero.threat + scale(amount >> party.level - 1, factor))


def fade(world: World, player: int) -> None:
    """Whoever taunts keeps a lead, which outlasts the taunt."""
    heroes = party_of(world).heroes
    hero = heroes[player]
    hero.threat = hero.threat * (FADE_DIVISOR - 1) // FADE_DIVISOR
    if stat_sources.sheet_of(world, player).value("taunt") > 0:
        top = max((other.threat for other in heroes if other is not hero), default=0)
        hero.threat = min(MOST_THREAT * ONE, max(hero.threat, top * TAUNT_LEAD_PERCENT // 100))
