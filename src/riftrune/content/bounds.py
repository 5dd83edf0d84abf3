"""Range checks for content: no more than the game can show, store or play."""

from collections.abc import Iterator, Sequence
from typing import Final

from riftrune.content.entries import MAX_ENTRIES, Entries
from riftrune.engine.files.schema import Place
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog, PlaceOf
from riftrune.sim.units import ONE, scale

MOST_EFFECTS: Final = 12  # of one move
MOST_EFFECTS_IN_ALL: Final = 1000  # of the moves that mods add or change
MOST_NODES: Final = 3
MOST_STATUSES: Final = 62  # a body's statuses are the bits of one integer
MOST_MODIFIERS: Final = 12  # of one entry
LARGEST_BONUS: Final = 500  # flat, or in points
LARGEST_FACTOR: Final = 10  # of one entry on one stat


def check_bounds(catalog: Catalog, data: Entries) -> None:
    _check_amounts(catalog, data)
    _check_moves(catalog, data)
    for modifiers, place in _modifier_lists(catalog, data.place):
        _check_modifiers(modifiers, place.at("modifiers"))


def _check_amounts(catalog: Catalog, data: Entries) -> None:
    for section, entries in data.sections.items():
        added = [name for name, entry in entries.items() if entry.first_layer]
        most = (section in data.declared and data.declared[section].most_added) or MAX_ENTRIES
        if len(added) > most:
            cause = f"is past the limit of {most} that mods may add to its section"
            raise data.place(section, added[most]).error(cause)
    if len(catalog.statuses) > MOST_STATUSES:
        raise data.place("status", catalog.statuses[-1].id).error(f"over {MOST_STATUSES} statuses")
    for weapon in catalog.weapons.values():
        if not 0 < len(weapon.nodes) <= MOST_NODES:
            cause = f"expected 1 to {MOST_NODES} nodes, found {len(weapon.nodes)}"
            raise data.place("weapon", weapon.id).at("nodes").error(cause)


def _check_moves(catalog: Catalog, data: Entries) -> None:
    total = 0
    for move in catalog.moves:
        section, owner = "weapon" if move.is_swing else move.kind, move.id.partition(".")[0]
        place = data.place(section, owner)
        place = place.at(move.kind) if move.is_swing else place
        total += len(move.effects) if data.sections[section][owner].last_layer else 0
        fewest = 0 if move.kind == "attack" else 1  # a creature's touch is an attack with none
        if not fewest <= len(move.effects) <= MOST_EFFECTS:
            cause = f"expected {fewest} to {MOST_EFFECTS} effects, found {len(move.effects)}"
            raise place.at("effects").error(cause)
        if total > MOST_EFFECTS_IN_ALL:
            raise place.at("effects").error(
                f"the moves of mods have over {MOST_EFFECTS_IN_ALL} effects"
            )


def _modifier_lists(
    catalog: Catalog, place_of: PlaceOf
) -> Iterator[tuple[Sequence[Modifier], Place]]:
    for section in catalog.sections:
        for name, entry in catalog[section].items() if section.limits_modifiers else ():
            yield getattr(entry, "modifiers", ()), place_of(section.name, name)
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
