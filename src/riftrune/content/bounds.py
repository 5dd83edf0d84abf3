"""Refuses what is well typed but absurd: more than the game can show, store or play."""

from collections.abc import Iterator, Sequence
from typing import Final

from riftrune.content.checks import PlaceOf
from riftrune.content.effects.boss_marks import Summon
from riftrune.content.schema import Place
from riftrune.sim.catalog import Catalog
from riftrune.sim.stats import Modifier
from riftrune.sim.units import ONE, scale

MOST_EFFECTS: Final = 12  # of one move
MOST_EFFECTS_IN_ALL: Final = 1000
MOST_NODES: Final = 3
MOST_WEAPONS: Final = 12
MOST_ARENAS: Final = 40
MOST_ENEMIES: Final = 64
MOST_CARDS: Final = 36
MOST_MODIFIERS: Final = 12  # of one entry
LARGEST_BONUS: Final = 500  # flat, or in points
LARGEST_FACTOR: Final = 10  # of one entry on one stat


def check_bounds(catalog: Catalog, place_of: PlaceOf) -> None:
    _check_amounts(catalog, place_of)
    _check_moves(catalog, place_of)
    for modifiers, place in _modifier_lists(catalog, place_of):
        _check_modifiers(modifiers, place.at("modifiers"))


def _check_amounts(catalog: Catalog, place_of: PlaceOf) -> None:
    for section, ids, most in (
        ("weapon", list(catalog.weapons), MOST_WEAPONS),
        ("arena", list(catalog.arenas), MOST_ARENAS),
        ("enemy", list(catalog.enemies), MOST_ENEMIES),
        ("card", list(catalog.cards), MOST_CARDS),
    ):
        if len(ids) > most:
            raise place_of(section, ids[most]).error(f"is past the limit of {most} in its section")
    for weapon in catalog.weapons.values():
        if not 0 < len(weapon.nodes) <= MOST_NODES:
            cause = f"expected 1 to {MOST_NODES} nodes, found {len(weapon.nodes)}"
            raise place_of("weapon", weapon.id).at("nodes").error(cause)


def _check_moves(catalog: Catalog, place_of: PlaceOf) -> None:
    total = 0
    for move in catalog.moves:
        owner = move.id.partition(".")[0]
        place = (
            place_of("weapon", owner).at(move.kind) if move.is_swing else place_of(move.kind, owner)
        )
        total += len(move.effects)
        fewest = 0 if move.kind == "attack" else 1  # a creature's touch is an attack with none
        if not fewest <= len(move.effects) <= MOST_EFFECTS:
            cause = f"expected {fewest} to {MOST_EFFECTS} effects, found {len(move.effects)}"
            raise place.at("effects").error(cause)
        for index, effect in enumerate(move.effects):
            if isinstance(effect, Summon) and move.kind != "attack":
                raise place.at("effects", index, "type").error(
                    "only a creature's attack can summon"
                )
        if total > MOST_EFFECTS_IN_ALL:
            raise place.at("effects").error(f"all moves have over {MOST_EFFECTS_IN_ALL} effects")


def _modifier_lists(
    catalog: Catalog, place_of: PlaceOf
) -> Iterator[tuple[Sequence[Modifier], Place]]:
    for status in catalog.statuses:
        yield status.modifiers, place_of("status", status.id)
    for section in ("card", "skill", "upgrade", "role", "item", "enchantment", "glyph"):
        for entry in getattr(catalog, f"{section}s").values():
            yield entry.modifiers, place_of(section, entry.id)
    for weapon in catalog.weapons.values():
        for index, node in enumerate(weapon.nodes):
            yield node.modifiers, place_of("weapon", weapon.id).at("nodes", index)


def _check_modifiers(modifiers: Sequence[Modifier], place: Place) -> None:
    if len(modifiers) > MOST_MODIFIERS:
        raise place.error(f"expected up to {MOST_MODIFIERS}, found {len(modifiers)}")
    factors: dict[str, int] = {}
    for index, modifier in enumerate(modifiers):
        for key in ("flat", "points"):
            if abs(getattr(modifier, key)) > LARGEST_BONUS * ONE:
                cause = f"expected a number from -{LARGEST_BONUS} to {LARGEST_BONUS}"
                raise place.at(index, key).error(cause)
        for stat in modifier.stats:
            factors[stat] = scale(factors.get(stat, ONE), modifier.mult)
            if factors[stat] > LARGEST_FACTOR * ONE:
                raise place.at(index, "mult").error(f"multiplies {stat} by over {LARGEST_FACTOR}")
