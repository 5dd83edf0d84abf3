"""Checks of roles and loot that span several entries."""

from collections.abc import Iterable

from riftrune.content.checks import PlaceOf
from riftrune.engine.errors import unknown
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.gear import MELEE, WEAPONS
from riftrune.sim.effects.attacks import Projectile


def check_gear(catalog: Catalog, with_combat_stats: Iterable[str], place_of: PlaceOf) -> None:
    for name in with_combat_stats:
        if name not in catalog.creature_number:
            cause = unknown("creature", name, catalog.creature_number)
            raise place_of("prowess", name).error(cause, unknown_id=name)
    for name in catalog.glyphs:
        if name in catalog.enchantments:
            raise place_of("glyph", name).error("is already the id of an enchantment")
    for item in catalog.items.values():
        effects = catalog.weapons[item.form].light.effects if item.form else ()
        if item.form and any(isinstance(e, Projectile) for e in effects) != (item.kind == "ranged"):
            cause = "the form of a ranged weapon shoots, and that of any other does not"
            raise place_of("item", item.id).at("form").error(cause)
    for role in catalog.roles.values():
        triggers = {name: catalog.abilities[name].trigger for name in role.abilities}
        if len(triggers) < len(role.abilities) or set(triggers.values()) != {"hotbar"}:
            cause = "must all differ, and have the trigger 'hotbar'"
            raise place_of("role", role.id).at("abilities").error(cause)
    for loot_config in catalog.loot_configs.values():
        place = place_of("adventure", loot_config.id)
        kinds = [catalog.items[name].kind for name in loot_config.first_weapons]
        if not (kinds and kinds[0] in MELEE and set(kinds) <= set(WEAPONS)):
            raise place.at("first_weapons").error("expected weapons, the first of them for melee")
        if catalog.items[loot_config.ammunition].kind != "ammunition":
            raise place.at("ammunition").error("must be an item of the kind 'ammunition'")
