"""Seeded mixes of Survival's content, so that a short run of random buttons meets all its kinds."""

from msgspec.structs import replace

from riftrune.modes.coop.rules.definitions import UPGRADES
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, RARITIES
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.builds.offers import TOKENS
from riftrune.modes.survival.rules.depths.definitions import DEPTHS
from riftrune.modes.survival.rules.enemies.elite_definitions import MOST_TRAITS, TRAITS, EliteOrder
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.sim.units import TILE


def token_upgrades(catalog):
    """The Workshop with all the rerolls, skips and banishments, and nothing else."""
    return {
        name: upgrade.levels
        for name, upgrade in catalog[UPGRADES].items()
        if any(stat in TOKENS for modifier in upgrade.modifiers for stat in modifier.stats)
    }


def with_builds(catalog, rng, entrants):
    """Each is another character. They share out all boons, at any rank."""
    characters, boons = rng.shuffled([*catalog[CHARACTERS]]), rng.shuffled([*catalog[BOONS]])
    return tuple(
        replace(
            entrant,
            character=characters[seat],
            boons={name: rng.between(1, len(RARITIES)) for name in boons[seat :: len(entrants)]},
        )
        for seat, entrant in enumerate(entrants)
    )


def any_depth(catalog, rng):
    return rng.pick([depth.level for depth in catalog[DEPTHS].values()])


def deepest(catalog):
    return max(depth.level for depth in catalog[DEPTHS].values())


def busy_field(catalog, rng):
    """Keys of a setup: elites with every trait, two events, and sites under the players' feet."""
    traits = rng.shuffled([*catalog[TRAITS]])
    sites = catalog[SITES].values()
    chest = rng.pick([site.id for site in sites if site.kind == "chest"])
    near, far = rng.shuffled([site.id for site in sites if site.origin == "field"])[:2]
    return {
        "scene_elites": tuple(
            EliteOrder(traits=tuple(traits[first : first + MOST_TRAITS]))
            for first in range(0, len(traits), MOST_TRAITS)
        ),
        "scene_events": tuple(rng.shuffled([*catalog[EVENTS]])[:2]),
        "scene_sites": {chest: (0, 0), near: (0, TILE), far: (0, 9 * TILE)},
    }
