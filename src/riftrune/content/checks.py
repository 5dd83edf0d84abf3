"""Checks of content that span several entries, and the limits on what mods may add."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Final

from riftrune.content.entries import MAX_ENTRIES, Entries
from riftrune.content.layout_rules import load_violations
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog, PlaceOf
from riftrune.sim.definitions.tiles import Symbol
from riftrune.sim.status_sets import MOST_STATUSES
from riftrune.sim.units import ONE, scale

MOST_EFFECTS: Final = 12  # of one move
MOST_EFFECTS_IN_ALL: Final = 4000  # of the moves that mods add or change
MOST_NODES: Final = 3
MOST_MODIFIERS: Final = 12  # of one entry
LARGEST_BONUS: Final = 500  # flat, or in points
LARGEST_FACTOR: Final = 10  # of one entry on one stat


def check_catalog(catalog: Catalog, data: Entries) -> None:
    """Check the core's sections, and then run each section's own check."""
    place_of = data.place
    _check_modes(catalog, place_of)
    _check_stacking(catalog, place_of)
    check_distinct_ids(catalog, place_of, "spell", "ability", "attack")
    _check_enemies(catalog, place_of)
    _check_arenas(catalog, data)
    for section in catalog.sections:
        if section.check:
            section.check(catalog, place_of)


def _check_arenas(catalog: Catalog, data: Entries) -> None:
    """A built-in one is checked once, unless a mod changes what it is made of."""
    parts = ((kind, name) for kind in ("tile", "symbol", "device") for name in data.built_in(kind))
    has_same_parts = all(data.is_shared(kind, catalog.entries[kind][name]) for kind, name in parts)
    for layout in catalog.arenas.values():
        is_shared = has_same_parts and data.is_shared("arena", layout)
        if is_shared and layout.id in data.checked_arenas:
            continue
        for violation in load_violations(catalog, layout):
            raise data.place("arena", layout.id).at(*violation.key).error(violation.cause)
        if is_shared:
            data.checked_arenas.add(layout.id)


def check_symbols(symbols: Iterable[Symbol], place_of: PlaceOf) -> None:
    for first, second in combinations(symbols, 2):
        if first.char == second.char:
            raise place_of("symbol", second.id).at("char").error(f"already stands for {first.id}")


def _check_modes(catalog: Catalog, place_of: PlaceOf) -> None:
    for mode, spells in catalog.spells_of_mode.items():
        if not spells:
            places = [place_of("spell", name).at("mode") for name in catalog.spells]
            moved = next((place for place in places if place.file != places[0].file), places[0])
            raise moved.error(f"leaves Mode {mode} without a spell")


def _check_stacking(catalog: Catalog, place_of: PlaceOf) -> None:
    for status in catalog.statuses:
        if status.stacks_into and status.stacks_needed < 2:
            raise place_of("status", status.id).at("stacks_needed").error("must be 2 or more")


def check_distinct_ids(catalog: Catalog, place_of: PlaceOf, *sections: str) -> None:
    """Sections that are numbered together cannot share an id."""
    for first, second in combinations(sections, 2):
        for name in catalog.entries[second]:
            if name in catalog.entries[first]:
                cause = f"is already the id of {first}.{name} ({place_of(first, name).file})"
                raise place_of(second, name).error(cause)


def _check_enemies(catalog: Catalog, place_of: PlaceOf) -> None:
    for enemy in reversed(catalog.enemies.values()):
        part = enemy
        for _ in catalog.enemies:
            if not part.splits_into:
                break
            part = catalog.enemies[part.splits_into]
            if part is enemy:
                cause = "leads back to it, so the splitting would never end"
                raise place_of("enemy", enemy.id).at("splits_into").error(cause)


def check_limits(catalog: Catalog, data: Entries) -> None:
    """Refuse more than the game can show, store or play."""
    _check_amounts(catalog, data)
    _check_moves(catalog, data)
    _check_combos(catalog, data)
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


def _check_combos(catalog: Catalog, data: Entries) -> None:
    """A combo may name a spell that a mod has removed. The lab then leaves it out."""
    known = ["light", "heavy", "special", *data.sections["spell"]]
    for weapon in catalog.weapons.values():
        for index, combo in enumerate(weapon.combos):
            for name in combo.moves:
                if name not in known and f"spell.{name}" not in data.built_in_files:
                    place = data.place("weapon", weapon.id).at("combos", index, "moves")
                    raise place.error(unknown("move", name, known))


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
