"""Turns a world into observations: packs the structs' fields into arrays for the kernel."""

import struct
from functools import partial
from typing import Final

import numpy as np
from numpy.typing import NDArray

from riftrune.env import layout, observation_kernel
from riftrune.sim import status_sets
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.statuses import Status
from riftrune.sim.rows import new_ints
from riftrune.sim.state import Fighter, State
from riftrune.sim.world import World

Observation = NDArray[np.float32]

_MOST_ZONES: Final = 64
_FIGHTER: Final = struct.Struct(
    f"{observation_kernel.FIGHTER_INTS - len(layout.WEAPONS)}q{8 * len(layout.WEAPONS)}s"
)
_ZONE: Final = struct.Struct(f"{observation_kernel.ZONE_INTS}q")
_FACTORS: Final = np.reciprocal(np.array(layout.UNITS, np.float32))


def _kind_of(status: Status) -> tuple[str, object]:
    """Statuses that hide, or that block hits in one way, share a field of the observation."""
    if "hidden" in status.traits:
        return "trait", "hidden"
    return ("guard", status.guard.once) if status.guard else ("id", status.id)


def _words_of_kind(catalog: Catalog, status_id: str) -> tuple[int, int, int]:
    kind = _kind_of(catalog.statuses[catalog.status_number[status_id]])
    numbers = (number for number, one in enumerate(catalog.statuses) if _kind_of(one) == kind)
    return status_sets.words_of(sum(1 << number for number in numbers))


class Observer:
    """Of one Arena match."""

    def __init__(self, world: World) -> None:
        catalog, players = world.catalog, len(world.state.fighters)
        self._world = world
        self._weapons = {
            weapon: np.array([weapon == known for known in layout.WEAPONS], "i8").tobytes()
            for weapon in catalog.weapons
        }
        self._fighters = new_ints(players * observation_kernel.FIGHTER_INTS)
        self._zones = new_ints(_MOST_ZONES * observation_kernel.ZONE_INTS)
        # Packing into a NumPy array would ask it for its memory each time.
        self._fighter_bytes, self._zone_bytes = self._fighters.data, self._zones.data
        self._blank = np.zeros((players, len(layout.FIELDS)), np.float32)
        self._write_observations = partial(
            observation_kernel.write_observations,
            world.bodies.array,
            world.shots.array,
            world.tiles.array,
            self._fighters,
            self._zones,
            np.array([_words_of_kind(catalog, name) for name in layout.STATUSES], "i8").ravel(),
            _FACTORS,
            world.width,
            *world.state.floors[0].centre,
        )

    def observe(self) -> Observation:
        """A new array, with a row for each player."""
        state, seen = self._world.state, self._blank.copy()
        for fighter in state.fighters:
            self._pack_fighter(fighter)
        zones = self._pack_zones(state) if state.telegraphs or state.zones else 0
        self._write_observations(state.tick, state.body_count, state.shot_count, zones, seen)
        return seen

    def _pack_zones(self, state: State) -> int:
        zones = (state.telegraphs + state.zones)[:_MOST_ZONES]
        for number, zone in enumerate(zones):
            shape = zone.shape
            _ZONE.pack_into(
                self._zone_bytes,
                number * _ZONE.size,
                zone.source.body,
                shape.x,
                shape.y,
                shape.radius,
                shape.dx,
                shape.dy,
                shape.length,
                shape.cone_degrees,
                zone.until - state.tick,
                number < len(state.telegraphs),
            )
        return len(zones)

    def _pack_fighter(self, fighter: Fighter) -> None:
        input_state, (first, second, third) = fighter.input_state, fighter.slots
        strokes = input_state.strokes
        startup = recovery = 0
        if action := fighter.action:
            move = self._world.catalog.moves[action.instance.move]
            startup, recovery = move.startup_frames - action.frame, move.recovery_frames
            if startup < 0:
                startup, recovery = 0, recovery + startup
        _FIGHTER.pack_into(
            self._fighter_bytes,
            fighter.index * _FIGHTER.size,
            fighter.target,
            fighter.edge_frames,
            input_state.bits,
            strokes[-1].direction if strokes else 0,
            strokes[-2].direction if len(strokes) > 1 else 0,
            fighter.magic,
            fighter.magic_locked,
            input_state.mode in ("L", "B"),
            input_state.mode in ("R", "B"),
            (first.frames_left > 0) + (second.frames_left > 0) + (third.frames_left > 0),
            fighter.weapon_cooldown,
            fighter.special_cooldown,
            fighter.dodge_cooldown,
            startup,
            recovery,
            fighter.is_crafting,
            self._weapons[fighter.weapon],
        )
