"""Range checks for a world's rows, structs and stats, and of what must hold between them.

Whatever is used as an index, a divisor or the length of a loop has its range here. All other
numbers only have to be small enough to add up.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Final

import numpy as np
from msgspec import Struct

from riftrune.sim import buttons, rows, state, status_sets
from riftrune.sim.combat import stat_sources
from riftrune.sim.combat.stats import base_of, unit_of
from riftrune.sim.definitions.elements import ELEMENTS
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels.crowd.tables import LARGEST_OF_CROWD
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.ranges import (
    FRAMES,
    LARGEST,
    LEVEL,
    MOVE,
    PART,
    TICK,
    Range,
    by_name,
    places,
    require,
)
from riftrune.sim.world import World

MOST_UNITS: Final = 100_000_000  # of a stat
MOST_AMOUNT: Final = 10**13  # of health or damage, which may have doubled thirty times
Allowed = Range | Collection[object]
MOST_GROWTH: Final = 100_000
MOST_ITEMS: Final = 4096
LONGEST_TEXT: Final = 100
_REACH: Final = 0, 200 * TILE
_DIRECTIONS: Final = {0, *buttons.ARROWS}
MOST_DAMAGE_FACTOR: Final = 10**14
_FACTOR: Final = 0, 10**12
_POTENCY: Final = 0, 9 * 10**14  # times ONE, it still fits a kernel's integer


def check_world(world: World) -> None:
    """Raises ValueError, naming the first field that is out of its range."""
    _check_structs(world)
    _check_rows(world)
    _check_stats(world)
    world.mode.check(world)


def _check_stats(world: World) -> None:
    """Modifiers that are each in range can still multiply to anything."""
    sheets = [stat_sources.sheet_of(world, fighter.index) for fighter in world.state.fighters]
    for sheet in (*sheets, stat_sources.horde_sheet(world)):
        for name, stat in world.catalog.stats.items():
            unit = unit_of(stat)
            most = MOVE[1] if stat.unit == "px_per_s" else MOST_UNITS * unit
            if world.ruleset and stat.unit == "amount" and name != "damage_taken":
                most = MOST_AMOUNT * unit
            require(abs(sheet.value(name, base_of(stat) or unit)) <= most, f"the stat {name}")


def _check_structs(world: World) -> None:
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
            move = world.catalog.moves[fighter.action.instance.move]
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
    if isinstance(value, (list, tuple)):
        require(len(value) <= MOST_ITEMS, "the length of a list")
        for item in value:
            if not isinstance(item, (int, str)):
                yield from _structs_in(item)


def _check_value(value: object, allowed: Allowed, what: str) -> None:
    """Lists, tuples and the values of tables are checked item by item."""
    if isinstance(value, dict):
        value = [*value.values(), *value]
    if isinstance(value, (list, tuple)):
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
    player = NOBODY, len(world.state.fighters) - 1
    side = 0, max(world.width, world.capacity.height)
    return {
        Rng: {"state": (0, (1 << 64) - 1)},
        Shape: {**place, **way, "radius": _REACH, "length": _REACH, "cone_degrees": (0, 360)},
        state.Stroke: {**way, "direction": set(buttons.ARROWS), "start": TICK},
        state.Gesture: {**way, "spell": spell},
        state.Steering: {**way, "direction": _DIRECTIONS, "walk": _DIRECTIONS, "lag": MOVE},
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
            "charge": {"", *catalog.elements},
        },
        state.Request: {"kind": {"light", "heavy", "special", "dodge", "spell"}},
        state.Slot: {"spell": {"", *spell}},
        state.AbilitySlot: {
            "ability": catalog.abilities.keys(),
            "rank": (1, 1000),
            "progress": (0, 1000 * TILE),
            "place": (-200 * TILE, (side[1] + 200) * TILE),
        },
        state.MoveGrowth: {
            **dict.fromkeys(("damage", "size", "count"), (0, MOST_GROWTH)),
            "haste": (0, 100),
        },
        state.Fighter: {
            **way,
            "weapon": catalog.weapons.keys(),
            "target": body,
            "charge": {"", *catalog.elements},
            "cancel_target": body,
            "node_ready": TICK,
            **dict.fromkeys(("edge_pusher", "string_player"), player),
            **dict.fromkeys(("string_hits", "string_steps"), FRAMES),
            "magic": (-state.FULL_MAGIC, 100 * state.FULL_MAGIC),
        },
        state.Zone: {"effect": (0, len(catalog.effects) - 1), "body": body},
        state.Floor: dict.fromkeys(("left", "top", "width", "height"), side),
        state.State: {"tick": FRAMES, "death_count": (0, LARGEST), "surfaces_until": TICK},
    }


def _check_rows(world: World) -> None:
    counts = world.state
    bodies = world.bodies.array[: counts.body_count]
    marked = bodies["marks"] != 0
    kinds = len(world.catalog.statuses)
    in_use = {
        "bodies": bodies,
        "status_rows": world.status_rows.array.reshape(-1, kinds)[: len(bodies)][marked],
        "shots": world.shots.array[: counts.shot_count],
        "tiles": world.tiles.array,
        "drops": world.drops.array[: counts.drop_count],
        "corpses": world.corpses.array[: counts.death_count],
        "ai_rows": world.ai_rows.array,
    }
    for name, ranges in _row_ranges(world).items():
        table = in_use[name]
        if not table.size:
            continue
        words = table.view(np.int64).reshape(table.size, -1)
        extremes = words.min(axis=0).tolist(), words.max(axis=0).tolist()
        for field, least, most in zip(table.dtype.names, *extremes, strict=True):
            low, high = ranges.get(field) or by_name(field)
            require(low <= least and most <= high, f"{name}.{field}")

    alive, fighters = bodies["traits"] & ALIVE != 0, len(counts.fighters)
    for column in rows.STATUS_COLUMNS:
        require(not np.any(bodies[column] & ~bodies["marks"]), f"bodies.{column}")
    guards = sum(1 << n for n, status in enumerate(world.catalog.statuses) if status.guard)
    guarded = bodies[bodies["traits"] & rows.GUARDED != 0]
    require(np.all(status_sets.holders(guarded, guards)), "bodies.traits")
    require(np.all(bodies["radius"][alive] > 0), "bodies.radius")
    require(np.all(bodies["max_hp"][alive] > 0), "bodies.max_hp")
    require(np.all(bodies["hp"] <= bodies["max_hp"]), "bodies.hp")
    crowd = bodies[FIRST_OF_CROWD:][alive[FIRST_OF_CROWD:]]
    require(len(crowd) == counts.crowd_count, "crowd_count")
    require(np.all((crowd["kind"] >= 0) & (crowd["kind"] < len(world.catalog.enemies))), "kind")
    require(np.all((crowd["team"] == rows.HORDE) & (crowd["owner"] == NOBODY)), "bodies.team")
    require(np.all(crowd["radius"] <= LARGEST_OF_CROWD), "bodies.radius")
    empty = world.bodies.words[FIRST_OF_CROWD : len(bodies)][~alive[FIRST_OF_CROWD:]]
    require(not empty.any(), "an empty row")
    for field, tiles in (("x", world.width), ("y", world.capacity.height)):
        coordinates = bodies[field][alive]
        is_inside = (coordinates >= TILE) & (coordinates < (tiles - 1) * TILE)
        require(np.all(is_inside), f"bodies.{field}")
    own = bodies[:fighters]
    require(np.all((own["owner"] == np.arange(fighters)) | (own["max_hp"] == 0)), "bodies.owner")
    require(np.all((own["kind"] == NOBODY) | (own["max_hp"] == 0)), "bodies.kind")


def _row_ranges(world: World) -> dict[str, dict[str, Range]]:
    catalog, place = world.catalog, places(world)
    body = NOBODY, world.capacity.bodies - 1
    player = NOBODY, len(world.state.fighters) - 1
    words = [(0, word) for word in status_sets.words_of((1 << len(catalog.statuses)) - 1)]
    statuses, tile = words[0], len(catalog.tiles) - 1
    moves = (f"{way}_{axis}" for way in ("step", "push", "moved") for axis in "xy")
    return {
        "bodies": {
            **place,
            **dict.fromkeys(moves, MOVE),
            **dict.fromkeys(("face_x", "face_y"), PART),
            **dict(zip(rows.STATUS_COLUMNS, words, strict=True)),
            "marks": statuses,
            **dict.fromkeys(("hp", "max_hp", "shield", "last_damage"), (0, LARGEST)),
            "traits": (0, 0xFFFF),
            "team": (0, 4),
            "radius": (0, 8 * TILE),
            "kind": (NOBODY, len(catalog.creatures) - 1),
            "act": (rows.WALKING, rows.MARCHING),
            "speed": (0, 64 * TILE),
            "level": LEVEL,
            "damage_taken": _FACTOR,
            "damage_added": (-_FACTOR[1], _FACTOR[1]),
            "owner": player,
            **dict.fromkeys(("attacker", "pusher"), body),
            "push_move": (NOBODY, len(catalog.moves) - 1),
        },
        "status_rows": {"source": body, "potency": _POTENCY, "stacks": FRAMES},
        "shots": {
            **places(world, 64 * TILE),
            **dict.fromkeys(("dx", "dy"), PART),
            **dict.fromkeys(("owner", "chases"), body),
            **dict.fromkeys(("age", "pierce"), FRAMES),
            "speed": (0, 8 * TILE),
            "radius": (0, 16 * TILE),
            "level": LEVEL,
            "move": (0, len(catalog.moves) - 1),
            "effect": (0, len(catalog.effects) - 1),
            "potency": _POTENCY,
            "turn": (0, ONE),
            "element": (0, len(ELEMENTS)),
            "is_charged": (0, 1),
        },
        "tiles": {
            "flags": (0, 0xFFFF),
            "level": LEVEL,
            "ground": (0, tile),
            "block": (NOBODY, tile),
            "breaker": body,
            "break_move": (NOBODY, len(catalog.moves) - 1),
            "surface": (0, max(0, len(catalog.surfaces) - 1)),
            "surface_due": FRAMES,
            "surface_owner": player,
        },
        "ai_rows": {
            **dict.fromkeys(("damage_factor", "summon_factor"), (0, MOST_DAMAGE_FACTOR)),
            **dict.fromkeys(("is_elite", "attacks_structures", "has_fled"), (0, 1)),
            **dict.fromkeys(("threat", "alert_frames"), FRAMES),
            "floor": (0, min(len(world.state.floors), 32) - 1),
            "level": LEVEL,
            "behaviour": (0, rows.FLEEING),
            "target": body,
        },
        "drops": {**place, "kind": (0, len(catalog.pickups) - 1)},
        "corpses": {
            **place,
            **dict.fromkeys(("push_x", "push_y"), MOVE),
            "kind": (0, len(catalog.enemies) - 1),
            "statuses": statuses,
            "killer": player,
            "fell": (0, 1),
        },
    }
