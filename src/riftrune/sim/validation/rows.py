"""The ranges of the rows, and what must hold between them."""

from typing import Final

import numpy as np

from riftrune.sim import rows
from riftrune.sim.kernels.crowd.rows import LARGEST_OF_CROWD
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.bounds import (
    FRAMES,
    LARGEST,
    LEVEL,
    MOVE,
    PART,
    Range,
    by_name,
    places,
    require,
)
from riftrune.sim.world import World

MOST_DAMAGE_FACTOR: Final = 10**14
_FACTOR: Final = 0, 10**12
_POTENCY: Final = 0, 9 * 10**14  # times ONE, it still fits a kernel's integer


def check_rows(world: World) -> None:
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
        for field in table.dtype.names if table.size else ():
            low, high = ranges.get(field) or by_name(field)
            require(low <= table[field].min() and table[field].max() <= high, f"{name}.{field}")

    alive, fighters = bodies["traits"] & ALIVE != 0, len(counts.fighters)
    require(not np.any(bodies["statuses"] & ~bodies["marks"]), "bodies.statuses")
    guards = sum(1 << n for n, status in enumerate(world.catalog.statuses) if status.guard)
    guarded = bodies["statuses"][bodies["traits"] & rows.GUARDED != 0]
    require(np.all(guarded & guards), "bodies.traits")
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
        require(
            np.all((coordinates >= TILE) & (coordinates < (tiles - 1) * TILE)), f"bodies.{field}"
        )
    own = bodies[:fighters]
    require(np.all((own["owner"] == np.arange(fighters)) | (own["max_hp"] == 0)), "bodies.owner")
    require(np.all((own["kind"] == NOBODY) | (own["max_hp"] == 0)), "bodies.kind")


def _row_ranges(world: World) -> dict[str, dict[str, Range]]:
    catalog, place = world.catalog, places(world)
    body = NOBODY, world.capacity.bodies - 1
    player = NOBODY, len(world.state.fighters) - 1
    statuses, tile = (0, (1 << len(catalog.statuses)) - 1), len(catalog.tiles) - 1
    moves = (f"{way}_{axis}" for way in ("step", "push", "moved") for axis in "xy")
    return {
        "bodies": {
            **place,
            **dict.fromkeys(moves, MOVE),
            **dict.fromkeys(("face_x", "face_y"), PART),
            **dict.fromkeys(("statuses", "marks"), statuses),
            **dict.fromkeys(("hp", "max_hp", "shield", "last_damage"), (0, LARGEST)),
            "traits": (0, 0xFFFF),
            "team": (0, 4),
            "radius": (0, 8 * TILE),
            "kind": (NOBODY, len(catalog.creatures) - 1),
            "act": (rows.WALKING, rows.ASLEEP),
            "speed": (0, 64 * TILE),
            "level": LEVEL,
            "damage_taken": _FACTOR,
            "damage_added": (-_FACTOR[1], _FACTOR[1]),
            "owner": player,
            "attacker": body,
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
        },
        "tiles": {
            "flags": (0, 0xFFFF),
            "level": LEVEL,
            "ground": (0, tile),
            "block": (NOBODY, tile),
            "breaker": body,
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
        },
    }
