"""Turns a world into observations: packs the structs' fields into arrays for the kernel."""

import struct
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import ClassVar, Final

import numpy as np
from numpy.typing import NDArray

from riftrune.env import layout, observation_kernel
from riftrune.modes.arena.rules.state import ArenaState
from riftrune.sim import status_sets
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.statuses import Status
from riftrune.sim.rows import new_ints
from riftrune.sim.state import Fighter, State, Zone
from riftrune.sim.world import World

Observation = NDArray[np.float32]

_MOST_ZONES: Final = 64
_FIGHTER: Final = struct.Struct(
    f"{observation_kernel.FIGHTER_INTS - len(layout.WEAPONS)}q{8 * len(layout.WEAPONS)}s"
)
_ZONE: Final = struct.Struct(f"{observation_kernel.ZONE_INTS}q")


def _kind_of(status: Status) -> tuple[str, object]:
    """Statuses that hide, or that block hits in one way, share a field of the observation."""
    if "hidden" in status.traits:
        return "trait", "hidden"
    return ("guard", status.guard.once) if status.guard else ("id", status.id)


def _words_of_kind(catalog: Catalog, status_id: str) -> tuple[int, int, int]:
    kind = _kind_of(catalog.statuses[catalog.status_number[status_id]])
    numbers = (number for number, one in enumerate(catalog.statuses) if _kind_of(one) == kind)
    return status_sets.words_of(sum(1 << number for number in numbers))


def _places(names: Iterable[str], known: Sequence[str]) -> dict[str, int]:
    return {name: known.index(name) if name in known else -1 for name in ("", *names)}


class _Tables:
    """Where the layout has each piece of a catalog's content."""

    def __init__(self, catalog: Catalog) -> None:
        self.weapons = {
            weapon: np.array([weapon == known for known in layout.WEAPONS], "i8").tobytes()
            for weapon in catalog.weapons
        }
        self.elements = _places(catalog.elements, layout.ELEMENTS)
        self.spells = _places(catalog.spells, layout.SPELLS)
        shown = layout.STATUSES + layout.LATER_STATUSES
        self.statuses = np.array([_words_of_kind(catalog, name) for name in shown], "i8").ravel()
        surfaces = {name: place for place, name in enumerate(layout.SURFACES, start=1)}
        other = len(surfaces) + 1
        self.surfaces = np.array([surfaces.get(one.id, other) for one in catalog.surfaces], "i8")


_tables_of: Final = lru_cache(maxsize=4)(_Tables)


@cache
def _factors_of(units: tuple[int, ...]) -> Observation:
    return np.reciprocal(np.array(units, np.float32))


class Observer:
    """Of one match, for the given seats or for all."""

    units: ClassVar[tuple[int, ...]] = layout.UNITS

    def __init__(self, world: World, seats: range | None = None) -> None:
        tables, players = _tables_of(world.catalog), len(world.state.fighters)
        self._world = world
        self._seats = seats or range(players)
        self._moves, self._weapons = world.catalog.moves, tables.weapons
        self._elements, self._spells = tables.elements, tables.spells
        self._floor = world.state.floors[0]
        self._centre = self._floor.centre
        self._fighters = new_ints(players * observation_kernel.FIGHTER_INTS)
        self._zones = new_ints(_MOST_ZONES * observation_kernel.ZONE_INTS)
        # Packing into a NumPy array would ask it for its memory each time.
        self._fighter_bytes, self._zone_bytes = self._fighters.data, self._zones.data
        self._shape = len(self._seats), len(self.units)
        self._write_observations = partial(
            observation_kernel.write_observations,
            world.bodies.array,
            world.shots.array,
            world.tiles.array,
            self._fighters,
            self._zones,
            tables.statuses,
            tables.surfaces,
            _factors_of(self.units),
            world.width,
            self._seats.start,
        )

    def observe(self) -> Observation:
        """A new array, with a row for each of its seats."""
        state, seen = self._world.state, np.zeros(self._shape, np.float32)
        clock = self._write_mode(seen)
        if state.floors[0] is not self._floor:
            self._floor, self._centre = state.floors[0], state.floors[0].centre
        for fighter in state.fighters:
            self._pack_fighter(fighter)
        zones = self._pack_zones(state) if state.telegraphs or state.zones else 0
        x, y = self._centre
        self._write_observations(
            x, y, clock, state.tick, state.body_count, state.shot_count, zones, seen
        )
        return seen

    def _write_mode(self, seen: Observation) -> tuple[int, int, int]:
        """Write the mode's own fields, unscaled, and return the clock's."""
        state = self._world.mode.state
        if isinstance(state, ArenaState):
            return state.phase_frames, state.calm_frames, state.collapse_frames
        return self._world.state.tick, 0, 0

    def _shown(self, zones: list[Zone]) -> list[Zone]:
        return zones

    def _pack_zones(self, state: State) -> int:
        telegraphs = self._shown(state.telegraphs)
        zones = (telegraphs + self._shown(state.zones))[:_MOST_ZONES]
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
                number < len(telegraphs),
            )
        return len(zones)

    def _pack_fighter(self, fighter: Fighter) -> None:
        input_state, (first, second, third) = fighter.input_state, fighter.slots
        strokes, mode, spells = input_state.strokes, input_state.mode, self._spells
        startup = recovery = 0
        if action := fighter.action:
            move = self._moves[action.instance.move]
            startup, recovery = move.startup_frames - action.frame, move.recovery_frames
            if startup < 0:
                startup, recovery = 0, recovery + startup
        _FIGHTER.pack_into(
            self._fighter_bytes,
            fighter.index * _FIGHTER.size,
            fighter.target,
            self._elements[fighter.charge],
            input_state.charge_frames,
            fighter.edge_frames,
            fighter.edge_cooldown,
            spells[first.spell],
            first.frames_left,
            spells[second.spell],
            second.frames_left,
            spells[third.spell],
            third.frames_left,
            input_state.bits,
            strokes[-1].direction if strokes else 0,
            strokes[-2].direction if len(strokes) > 1 else 0,
            fighter.magic,
            fighter.magic_locked,
            mode in ("L", "B"),
            mode in ("R", "B"),
            (first.frames_left > 0) + (second.frames_left > 0) + (third.frames_left > 0),
            fighter.weapon_cooldown,
            fighter.special_cooldown,
            fighter.dodge_cooldown,
            startup,
            recovery,
            fighter.is_crafting,
            self._weapons[fighter.weapon],
        )
