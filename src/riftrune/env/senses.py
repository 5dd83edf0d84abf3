"""Turns a world into observations: gathers what the structs hold, and lets a kernel do the rest."""

import struct
from typing import Final

import numpy as np
from numpy.typing import NDArray

from riftrune.env import layout, sight
from riftrune.sim.catalog import Catalog
from riftrune.sim.rows import new_ints
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

Observation = NDArray[np.float32]

_MOST_ZONES: Final = 64
_FIGHTER: Final = struct.Struct(f"{sight.FIGHTER_FACTS}q")
_ZONE: Final = struct.Struct(f"{sight.ZONE_FACTS}q")
_MODES: Final = {"": (0, 0), "L": (1, 0), "R": (0, 1), "B": (1, 1)}


class Senses:
    def __init__(self, catalog: Catalog, players: int) -> None:
        self._weapons = {
            weapon: tuple(int(weapon == known) for known in layout.WEAPONS)
            for weapon in catalog.weapons
        }
        self._statuses = np.array([catalog.status_bits([name]) for name in layout.STATUSES], "i8")
        self._fighters = new_ints(players * sight.FIGHTER_FACTS)
        self._zones = new_ints(_MOST_ZONES * sight.ZONE_FACTS)
        self._seen = new_ints(players * len(layout.FIELDS))
        self._factors = np.tile(1 / np.array(layout.UNITS, np.float32), players)
        self._limits = np.tile(np.array(layout.UNITS, np.int64) * int(layout.LIMIT), players)

    def observe(self, world: World) -> Observation:
        """A new array, with a row for each player."""
        state, tick = world.state, world.state.tick
        for fighter in state.fighters:
            self._note_fighter(world, fighter)
        zones = (state.telegraphs + state.zones)[:_MOST_ZONES]
        for number, zone in enumerate(zones):
            shape = zone.shape
            _ZONE.pack_into(
                self._zones,
                number * _ZONE.size,
                zone.use.body,
                shape.x,
                shape.y,
                shape.radius,
                shape.dx,
                shape.dy,
                shape.length,
                shape.cone_degrees,
                zone.until - tick,
                number < len(state.telegraphs),
            )
        sight.look(
            world.bodies.array,
            world.shots.array,
            world.tiles.array,
            self._fighters,
            self._zones,
            self._statuses,
            self._limits,
            (state.body_count, state.shot_count, len(zones), world.width, tick),
            *state.floors[0].centre,
            self._seen,
        )
        seen: Observation = self._seen.astype(np.float32)
        seen *= self._factors
        return seen.reshape(len(state.fighters), -1)

    def _note_fighter(self, world: World, fighter: Fighter) -> None:
        hands, strokes, slots = fighter.hands, fighter.hands.strokes, fighter.slots
        startup = recovery = 0
        if action := fighter.action:
            move = world.catalog.moves[action.use.move]
            startup, recovery = move.startup_frames - action.frame, move.recovery_frames
            if startup < 0:
                startup, recovery = 0, recovery + startup
        _FIGHTER.pack_into(
            self._fighters,
            fighter.index * _FIGHTER.size,
            fighter.target,
            hands.bits,
            strokes[-1].direction if strokes else 0,
            strokes[-2].direction if len(strokes) > 1 else 0,
            fighter.magic,
            fighter.magic_locked,
            *_MODES[hands.mode],
            len([slot for slot in slots if slot.frames_left]),
            fighter.weapon_cooldown,
            fighter.special_cooldown,
            fighter.dodge_cooldown,
            startup,
            recovery,
            fighter.panel != "",
            *self._weapons[fighter.weapon],
        )
