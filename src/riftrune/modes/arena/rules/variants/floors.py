"""The modifiers that change the floor and what lies on it."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.modes.arena.rules.variants import modifiers
from riftrune.modes.arena.rules.variants.behaviour import (
    Behaviour,
    foreseen,
    fought_frames,
    players_who,
    standing,
)
from riftrune.sim import spatial, terrain
from riftrune.sim.definitions.base import flag_bits
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Shape, Vector, along, direction, distance_between
from riftrune.sim.rows import CRUMBLING, FOOTING, LASTING_DUE, NOBODY, RAMP, WALL
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import World

COVER_FRAMES: Final = FPS  # between two renewals
TRAIL_FRAMES: Final = 4
TRAIL_GAP: Final = 2 * TILE  # behind the fighter, so that it is clear of their own ground
WAVE_STEP_FRAMES: Final = 6
WAVE_LEAD: Final = 8 * TILE  # it starts so far outside the arena, while its warning shows
WAVE_WAYS: Final = ((ONE, 0), (0, ONE), (-ONE, 0), (0, -ONE))
HOLE_CLEARANCE: Final = 4 * TILE  # of a first hole, from every fighter
HOLE_TRIES: Final = 8


class GroundRule(Behaviour[modifiers.Ground]):
    def begin_round(self, world: World) -> None:
        tiles, numbers = world.tiles.array, world.catalog.tile_number
        is_replaced = np.isin(tiles["ground"], [numbers[name] for name in self.modifier.replaces])
        tiles["ground"][is_replaced & (tiles["flags"] != 0)] = numbers[self.modifier.tile]


class CrackRule(Behaviour[modifiers.Crack]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for player in list(players_who(world, self.modifier.when)):
            body = world.bodies.at[player]
            before = len(world.events)
            under = spatial.tile_at(world, body.x, body.y)
            for index in (
                under,
                *spatial.tiles_in(world, Shape(body.x, body.y, self.modifier.radius)),
            ):
                terrain.break_ground(world, index, NOBODY)
            if len(world.events) > before:
                self.report(world, "act", (body.x, body.y))


class ErodeRule(Behaviour[modifiers.Erode]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        frames = fought_frames(world)
        if frames == 1:
            self._open_holes(world)
        elif frames % self.modifier.every_frames == 0:
            self._widen_holes(world)

    def _open_holes(self, world: World) -> None:
        places = [(body.x, body.y) for _, body in standing(world)]
        breakable, rng = _breakable(world).nonzero()[0].tolist(), world.state.rng

        def clearance(index: int) -> int:
            at = spatial.centre_of(world, index)
            return min((distance_between(at, other) for other in places), default=0)

        for _ in range(self.modifier.holes if breakable else 0):
            index = max((rng.pick(breakable) for _ in range(HOLE_TRIES)), key=clearance)
            if clearance(index) >= HOLE_CLEARANCE:
                places.append(spatial.centre_of(world, index))
                terrain.break_ground(world, index, NOBODY)

    def _widen_holes(self, world: World) -> None:
        flags, floor, width = world.tiles.array["flags"], world.state.floors[0], world.width
        whole = int((flags & (FOOTING | CRUMBLING) == FOOTING).sum())
        room = whole - scale(floor.width * floor.height, self.modifier.spares)
        is_hole = flags & (FOOTING | WALL) == 0
        beside = [np.roll(is_hole, step) for step in (1, -1, width, -width)]
        rim = (_breakable(world) & np.logical_or.reduce(beside)).nonzero()[0].tolist()
        count = min(room, self.modifier.most_tiles, len(rim))
        for _ in range(count):
            terrain.break_ground(world, rim.pop(world.state.rng.between(0, len(rim) - 1)), NOBODY)
        if count > 0:
            self.report(world, "act")


def _breakable(world: World) -> Any:
    tiles = world.tiles.array
    can_break = np.array(
        [bool(kind.breaks_into and not kind.of_device) for kind in world.catalog.tiles]
    )
    return can_break[tiles["ground"]] & (tiles["flags"] & FOOTING != 0) & (tiles["block"] == NOBODY)


def _cover(world: World, chosen: Any, surface_id: str, frames: int) -> None:
    """Lay a surface for `frames` on the chosen tiles that have ground, in place of any other."""
    catalog, tiles, state = world.catalog, world.tiles.array, world.state
    number = catalog.surface_number[surface_id]
    own_flags = np.array([flag_bits(kind.flags) for kind in catalog.tiles])[tiles["ground"]]
    chosen = chosen & (own_flags & tiles["flags"] & FOOTING != 0) & (tiles["block"] == NOBODY)
    chosen &= ~np.array([kind.of_device for kind in catalog.tiles])[tiles["ground"]]
    is_new = chosen & ((tiles["surface"] != number) | (tiles["surface_due"] == 0))
    old_flags = np.array([flag_bits(one.flags) for one in catalog.surfaces])[tiles["surface"]]
    kept = tiles["flags"] & ~(old_flags * (tiles["surface_due"] > 0)) | own_flags
    tiles["flags"][is_new] = kept[is_new] | flag_bits(catalog.surfaces[number].flags)
    tiles["surface_owner"][is_new], tiles["surface"][is_new] = NOBODY, number
    tiles["surface_due"][chosen] = due = state.tick + frames
    state.next_tile_due = min(state.next_tile_due or due, due)
    state.surfaces_until = max(state.surfaces_until, due)


class CoverRule(Behaviour[modifiers.Cover]):
    def begin_round(self, world: World) -> None:
        self._cover(world, True)

    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        if fought_frames(world) % COVER_FRAMES == 0:
            self._cover(world, world.tiles.array["surface_due"] == 0)

    def _cover(self, world: World, chosen: Any) -> None:
        """Ramps and raised ground stay bare, since a surface would hide their ledges."""
        tiles = world.tiles.array
        is_low = (tiles["level"] == 0) & (tiles["flags"] & RAMP == 0)
        _cover(world, chosen & is_low, self.modifier.surface, LASTING_DUE - world.state.tick)


class TrailRule(Behaviour[modifiers.Trail]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        if fought_frames(world) % TRAIL_FRAMES:
            return
        due = world.state.tick + self.modifier.frames
        for player, body in standing(world):
            if not ((body.step_x or body.step_y) and (body.moved_x or body.moved_y)):
                continue
            at = along((body.x, body.y), direction(-body.moved_x, -body.moved_y), TRAIL_GAP)
            index = spatial.tile_at(world, *at)
            tile = world.tiles.at[index]
            before = tile.surface_due
            if spatial.is_clear(world, (body.x, body.y), at):
                surfaces.lay(world, [index], self.modifier.surface, player)
            if tile.surface_due != before:
                tile.surface_due = min(tile.surface_due, due)
                world.state.next_tile_due = min(world.state.next_tile_due, due)


class WaveFront(NamedTuple):
    way: Vector
    ahead: int  # of the arena's centre, along `way`
    walked: int  # since this wave began
    half_span: int  # of the arena, along `way`


class WaveRule(Behaviour[modifiers.Wave]):
    def front(self, world: World) -> WaveFront:
        floor, wave = world.state.floors[0], self.modifier
        run = max(floor.width, floor.height) * TILE + WAVE_LEAD + wave.width
        number, frame = divmod(fought_frames(world), run // wave.speed + 1)
        way = WAVE_WAYS[(foreseen(world, -3).draw() + number) % len(WAVE_WAYS)]
        half_span, walked = (
            (floor.width if way[0] else floor.height) * TILE // 2,
            frame * wave.speed,
        )
        return WaveFront(way, walked - WAVE_LEAD - half_span, walked, half_span)

    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        (dx, dy), ahead, walked, _ = self.front(world)
        wave = self.modifier
        if walked == wave.speed:
            self.report(world, "warn")
        elif 0 <= walked - WAVE_LEAD < wave.speed:
            self.report(world, "act")
        if fought_frames(world) % WAVE_STEP_FRAMES == 0:
            rows, columns = np.divmod(np.arange(len(world.tiles.words)), world.width)
            x, y = world.state.floors[0].centre
            across, down = columns * TILE + TILE // 2 - x, rows * TILE + TILE // 2 - y
            behind = ahead - (across * dx + down * dy) // ONE
            _cover(world, (behind >= 0) & (behind < wave.width), wave.surface, 2 * WAVE_STEP_FRAMES)
