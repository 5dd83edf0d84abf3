"""What a dungeon's minimap shows of the party's finds."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from riftrune.modes.tavern.rules.dungeons import discovery, fog
from riftrune.modes.tavern.rules.dungeons.doors import centre_of
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.sim import spatial
from riftrune.sim.geometry import Vector
from riftrune.sim.world import World


def marks_of(world: World, dungeon: Dungeon) -> Iterator[tuple[Vector, str]]:
    """Places and their icons: keys, locks and cracks that were seen, and the lair once it is."""
    marks = [
        (centre_of(world, door.tiles), f"{door.lock}_lock") for door in dungeon.doors if door.lock
    ]
    marks += [
        (spatial.centre_of(world, key.tile), f"{key.lock}_key")
        for key in dungeon.keys
        if not key.is_held
    ]
    marks += [(centre_of(world, one.tiles), "secret") for one in dungeon.cracks if one.is_noticed]
    if dungeon.boss and discovery.has_found_lair(world, dungeon):
        yield dungeon.rooms[-1].centre, "lair"
    yield from (mark for mark in marks if fog.is_explored(world, mark[0]))


def ways_on(known: Any, is_passable: Any) -> Any:
    """The known tiles from which one can go on into the unknown."""
    dark = np.pad(~known, 1)
    return (
        known & is_passable & (dark[:-2, 1:-1] | dark[2:, 1:-1] | dark[1:-1, :-2] | dark[1:-1, 2:])
    )


def room_at(world: World, dungeon: Dungeon, player: int) -> str | None:
    body, known = world.bodies.at[player], world.catalog[ROOMS]
    names = (room.id for room in dungeon.rooms if room.holds(body.x, body.y))
    return next((name for name in names if name in known), None)
