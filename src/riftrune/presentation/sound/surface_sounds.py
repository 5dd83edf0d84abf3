"""The sounds of surfaces. The rules send no event for a tile, so this watches the floor."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Final

import numpy as np

from riftrune.presentation.sound.emissions import Emission, sound_of
from riftrune.sim import events as ev
from riftrune.sim import spatial
from riftrune.sim.elements.surfaces import age_of, surface_of
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE, FLYING, NOBODY, OWN_TRAITS
from riftrune.sim.units import TILE
from riftrune.sim.world import World

_LOOK_FRAMES: Final = 4  # between two looks at the whole floor
_STEP_FRAMES: Final = 18
_WARNING_FRAMES: Final = 12, 6  # between two ticks of what crumbles, at first and at its end
_WARNING_SEMITONES: Final = 9


class SurfaceSounds:
    def __init__(self, people: Collection[int]) -> None:
        self._people = people
        self._tick = NOBODY
        self._kinds: Any = None  # by tile at the last look: its surface's number plus 1, or 0
        self._dues: Any = None
        self._last_steps: dict[int, tuple[str, int]] = {}  # by player: the surface and the tick

    def listen(
        self, world: World, events: Sequence[ev.Event], ear: tuple[float, float]
    ) -> list[Emission]:
        """Call after each tick."""
        tick = world.state.tick
        if abs(tick - self._tick) > _STEP_FRAMES:  # a replay has been wound
            self._kinds, self._last_steps = None, {}
        self._tick = tick
        if tick > world.state.surfaces_until + _LOOK_FRAMES:
            self._kinds = None
            return []
        sounds = [sound for player in self._people if (sound := self._step(world, player))]
        reactions = [event.shape for event in events if isinstance(event, ev.Reacted)]
        if reactions or tick % _LOOK_FRAMES == 0:
            sounds += self._changes(world, reactions, ear)
        return sounds

    def _changes(
        self, world: World, reactions: list[Shape], ear: tuple[float, float]
    ) -> Iterator[Emission]:
        """One sound for each kind that has come or run out, from its nearest tile."""
        tiles, tick = world.tiles.array, world.state.tick
        dues = tiles["surface_due"].copy()
        kinds = (tiles["surface"] + 1) * (dues > 0)
        if self._kinds is None or len(self._kinds) != len(kinds):
            self._kinds, self._dues = np.zeros_like(kinds), dues
        before, dues_before, self._kinds, self._dues = self._kinds, self._dues, kinds, dues
        changed = (kinds != before).nonzero()[0]
        if not len(changed):
            return
        x, y = (changed % world.width + 0.5) * TILE, (changed // world.width + 0.5) * TILE
        distances = np.hypot(x - ear[0], y - ear[1])
        for shape in reactions:  # which have their own sounds
            distances[np.hypot(x - shape.x, y - shape.y) <= shape.radius + TILE] = math.inf
        has_ended = (kinds[changed] == 0) & (dues_before[changed] <= tick)
        for moment, by_tile in (("lay", kinds[changed]), ("end", before[changed] * has_ended)):
            for kind in np.unique(by_tile[(by_tile > 0) & (distances < math.inf)]).tolist():
                index = int(changed[np.where(by_tile == kind, distances, math.inf).argmin()])
                if moment == "end" or age_of(world, world.tiles.at[index]) < _STEP_FRAMES:
                    name = sound_of(world, "surface", world.catalog.surfaces[kind - 1].id, moment)
                    yield Emission(name, spatial.centre_of(world, index))

    def _step(self, world: World, player: int) -> Emission | None:
        """Heard on entering and while walking. What hurts or crumbles is heard standing too."""
        body, tick = world.bodies.at[player], world.state.tick
        tile = world.tiles.at[spatial.tile_at(world, body.x, body.y)]
        is_on_floor = body.traits & (OWN_TRAITS | FLYING) == ALIVE and body.airborne_until < tick
        if not (is_on_floor and (surface := surface_of(world, tile))):
            self._last_steps.pop(player, None)
            return None
        is_crumbling = "crumbling" in surface.flags
        spent = age_of(world, tile) / surface.frames if is_crumbling else 0
        frames = np.interp(spent, (0, 1), _WARNING_FRAMES) if is_crumbling else _STEP_FRAMES
        last, last_tick = self._last_steps.get(player, ("", 0))
        repeats = is_crumbling or surface.damage_per_second or body.moved_x or body.moved_y
        if last == surface.id and not (repeats and tick - last_tick >= frames):
            return None
        self._last_steps[player] = surface.id, tick
        name = sound_of(world, "surface", surface.id, "step")
        return Emission(name, player, _WARNING_SEMITONES * spent)
