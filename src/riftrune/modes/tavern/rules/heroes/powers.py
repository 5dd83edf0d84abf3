"""The powers of enchantments, glyphs and artefacts."""

from collections.abc import Collection
from typing import Final

from riftrune.modes.tavern.rules.heroes import build
from riftrune.modes.tavern.rules.heroes.state import Hero, RuneFired, party_of
from riftrune.sim.combat import health, statuses
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

MOST_RELEASED: Final = 8


def fire(
    world: World,
    player: int,
    occasions: Collection[str],
    foe: int = NOBODY,
    damage: int = 0,
    drawn: int | None = None,
) -> list[str]:
    """Roll for each power that waits for one of these. Returns the statuses given to the foe."""
    hero, body, given = party_of(world).heroes[player], world.bodies.at[player], []
    for _, item_effect in build.item_effects_of(
        world.catalog, hero, hero.drawn if drawn is None else drawn
    ):
        for power in item_effect.powers:
            if power.on not in occasions or not world.state.rng.chance(power.chance):
                continue
            world.emit(RuneFired(player, item_effect.id, (body.x, body.y)))
            if power.afflicts and foe != NOBODY and world.bodies.at[foe].team != body.team:
                statuses.apply(world, foe, power.afflicts, player)
                given.append(power.afflicts)
            if power.ability:
                release(hero, power.ability)
            health.heal(world, player, damage * power.heals_percent // 100)
    return given


def release(hero: Hero, ability: str) -> None:
    """It waits for the next frame, so that no hit is struck in the middle of another."""
    if len(hero.released) < MOST_RELEASED:
        hero.released.append(ability)
