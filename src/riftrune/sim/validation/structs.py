"""The ranges of the structs, those of the mode included."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Final

from msgspec import Struct

from riftrune.sim import buttons, state
from riftrune.sim.geometry import Shape
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.validation.bounds import (
    FRAMES,
    LARGEST,
    LEVEL,
    PART,
    TICK,
    Range,
    by_name,
    places,
    require,
)
from riftrune.sim.world import World

Allowed = Range | Collection[object]
MOST_ITEMS: Final = 4096
LONGEST_TEXT: Final = 100
_REACH: Final = 0, 200 * TILE
_DIRECTIONS: Final = {0, *buttons.ARROWS}


def check_structs(world: World) -> None:
    allowed, own = _struct_fields(world), world.state
    require(0 < len(own.fighters) <= own.body_count, "fighters")
    require([fighter.index for fighter in own.fighters] == list(range(len(own.fighters))), "index")
    require(own.floors, "floors")
    for struct in (*_structs_in(own), *_structs_in(world.mode.state)):
        special = allowed.get(type(struct), {})
        for field in struct.__struct_fields__:
            what = f"{type(struct).__name__}.{field}"
            _check_value(getattr(struct, field), special.get(field, by_name(field)), what)
    for floor in own.floors:
        require(floor.left + floor.width <= world.width, "Floor.width")
        require(floor.top + floor.height <= world.capacity.height, "Floor.height")
    for fighter in own.fighters:
        require(len(fighter.slots) == state.SPELL_SLOTS, "Fighter.slots")
        require(all(slot.spell or not slot.frames_left for slot in fighter.slots), "Slot.spell")
        if fighter.action:
            move = world.catalog.moves[fighter.action.use.move]
            require(move.is_swing or move.kind == "spell", "Fighter.action")
        for weapon, nodes in fighter.nodes.items():
            known = world.catalog.weapons.get(weapon)
            require(known and 0 <= nodes <= len(known.nodes), "Fighter.nodes")
    for zone in (*own.zones, *own.telegraphs):
        require(zone.born <= zone.until, "Zone.until")
    doubles = [zone.body for zone in own.zones if zone.body != NOBODY]
    require(len(set(doubles)) == len(doubles), "Zone.body")
    require(all(len(own.fighters) <= body < FIRST_OF_CROWD for body in doubles), "Zone.body")


def _structs_in(value: object) -> Iterator[Any]:
    if isinstance(value, Struct):
        yield value
        value = [getattr(value, field) for field in value.__struct_fields__]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        require(len(value) <= MOST_ITEMS, "the length of a list")
        for item in value:
            yield from _structs_in(item)


def _check_value(value: object, allowed: Allowed, what: str) -> None:
    """Lists, tuples and the values of tables are checked item by item."""
    if isinstance(value, dict):
        value = [*value.values(), *value]
    if isinstance(value, list | tuple):
        for item in value:
            _check_value(item, allowed, what)
    elif not isinstance(allowed, tuple):
        require(value in allowed, what)
    elif isinstance(value, str):
        require(len(value) <= LONGEST_TEXT, what)
    elif isinstance(value, int):
        require(allowed[0] <= value <= allowed[1], what)


def _struct_fields(world: World) -> Mapping[type, Mapping[str, Allowed]]:
    catalog, place = world.catalog, places(world, 200 * TILE)
    body, spell = (NOBODY, world.capacity.bodies - 1), catalog.spells.keys()
    way = dict.fromkeys(("dx", "dy", "facing", "move_direction", "walk_direction"), PART)
    side = 0, max(world.width, world.capacity.height)
    return {
        Rng: {"state": (0, (1 << 64) - 1)},
        Shape: {**place, **way, "radius": _REACH, "length": _REACH, "cone_degrees": (0, 360)},
        state.Stroke: {**way, "direction": set(buttons.ARROWS), "start": TICK},
        state.Gesture: {**way, "spell": spell},
        state.InputState: {
            **way,
            "bits": (0, buttons.INPUT_BITS),
            "direction": _DIRECTIONS,
            "mode": {"", *catalog.spells_of_mode},
            "shortcut": (NOBODY, 15),
        },
        state.MoveInstance: {
            **place,
            **way,
            "body": (0, body[1]),
            "move": (0, len(catalog.moves) - 1),
            "level": LEVEL,
            "distance": _REACH,
        },
        state.Request: {"kind": {"light", "heavy", "special", "dodge", "spell"}},
        state.Slot: {"spell": {"", *spell}},
        state.AbilitySlot: {"ability": catalog.abilities.keys(), "rank": (1, 1000)},
        state.Fighter: {
            **way,
            "weapon": catalog.weapons.keys(),
            "panel": {"", *catalog.weapons},
            "target": body,
            "magic": (-state.FULL_MAGIC, 100 * state.FULL_MAGIC),
        },
        state.Zone: {"effect": (0, len(catalog.effects) - 1), "body": body},
        state.Floor: dict.fromkeys(("left", "top", "width", "height"), side),
        state.State: {"tick": FRAMES, "death_count": (0, LARGEST)},
    }
