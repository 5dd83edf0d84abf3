"""Draws the crowd and its corpses as sprites. It keeps no state, so any tick can be drawn."""

from collections.abc import Sequence
from math import pi
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render import bulk, sprites
from riftrune.engine.render.canvas import Canvas, new_records
from riftrune.engine.render.frame import Rect, Sprites
from riftrune.engine.render.sprites import Records
from riftrune.presentation.creatures import sprite_sheet
from riftrune.presentation.crowd import corpses, living
from riftrune.presentation.crowd.living import THIN
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.library import views_of
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.sim import rows
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import STATUS_WORD_BITS
from riftrune.sim.units import PX
from riftrune.sim.world import World

_MOST_MARKED: Final = 24
_STRIDE_PX: Final = 46
_NEAR_PX: Final = 80
_FAINTEST: Final = 0.3, 0.06  # of those over a hole, for so many who overlap:
_SWARM: Final = 20, 200

_SNORE: Final = ParametricDrawing(__file__, "snore")


def rows_at(table: rows.Table[Any], numbers: Any) -> Any:
    """A copy of some rows. Copying raw words is many times faster than copying fields."""
    return table.words.take(numbers, axis=0).view(table.array.dtype)[:, 0]


class Moment(NamedTuple):
    """What to show of a world."""

    world: World
    areas: Sequence[Rect]
    between: float
    flashes: float  # their strength, from 0 to 1

    @property
    def clock(self) -> float:
        return self.world.state.tick - 1.0 + self.between


class HoledCrowd(NamedTuple):
    grounded: Sprites
    falling: Sprites
    aloft: Sprites  # in the air over a hole
    targets: Any  # the rows of the priority targets in view


class Crowd:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._sheet = catalog, sprite_sheet.sheet_of(catalog)
        self._cells: Records | None = None  # of the sheet, when the kinds were last described
        looks = status_looks_of(catalog)
        tints = sorted(
            (look.priority, *divmod(number, STATUS_WORD_BITS), *look.tint, look.whiten)
            for number, status in enumerate(catalog.statuses)
            if (look := looks.get(f"status.{status.id}")) and look.tint
        )
        self._tints = np.array([tint[1:] for tint in tints], np.float64).reshape(-1, 6)
        self._describe_kinds()

    def paint(self, beneath: Canvas, above: Canvas, moment: Moment, seen: Any) -> Sprites:
        """The figures in the rows `seen`. Their light goes `beneath` them, their sparks `above`."""
        self._show(moment, seen)
        dead = self._paint_dead(beneath, above, moment)
        placed, depths = self._place(moment, seen, _fighters(moment.world), greying=0.0)
        self._paint_glows(beneath, above, moment, seen, placed)
        return Sprites(self._sheet.layer, _stacked(dead, placed, depths))

    def paint_with_holes(
        self, beneath: Canvas, above: Canvas, trails: Canvas, moment: Moment
    ) -> HoledCrowd:
        """All who are in view, with health bars. The `trails` are of those who fall."""
        world, fighters = moment.world, _fighters(moment.world)
        bodies, (seen, marked) = world.bodies.array, np.empty((2, world.state.body_count), np.int64)
        views = views_of(moment.areas)
        count, targets = living.list_seen(bodies, len(seen), self._kinds, views, seen, marked)
        self._show(moment, seen := seen[:count])
        dead = self._paint_dead(beneath, above, moment)
        placed, depths = self._place(moment, seen, fighters, greying=1.0)
        bars = new_records(2 * living.MOST_BARS)
        above.append(bars, living.paint_health(bodies, seen, placed, moment.clock, bars))
        self._paint_glows(beneath, above, moment, seen, placed)
        aloft = world.state.next_tile_due and living.mark_aloft(
            bodies, seen, world.tiles.array, world.width, depths
        )
        records = _stacked(dead, placed, depths)
        grounded, flying = records[: len(records) - aloft], records[len(records) - aloft :]
        if aloft and count > THIN and len(fighters):
            _thin_out(flying, fighters)
        layers = grounded, self._paint_falling(trails, moment), flying
        on_ground, falling, in_air = (Sprites(self._sheet.layer, one) for one in layers)
        return HoledCrowd(on_ground, falling, in_air, marked[:targets])

    def paint_priority(self, pads: Canvas, moment: Moment, targets: Any) -> Sprites:
        """The priority targets nearest to the fighters once more, each on a dark pad of its own."""
        if not len(targets):
            return Sprites(self._sheet.layer, self._sheet.cells[:0])
        bodies, fighters = rows_at(moment.world.bodies, targets), _fighters(moment.world)
        across, down = bodies["x"] / PX - fighters[:, :1], bodies["y"] / PX - fighters[:, 1:]
        gaps = np.hypot(across, down).min(axis=0, initial=np.inf)
        nearest = gaps.argsort(kind="stable")[:_MOST_MARKED]
        placed, _ = self._place(moment, targets[nearest], fighters, greying=0.0)
        bodies = bodies[nearest]
        x, y, side = placed[:, sprites.X], placed[:, sprites.Y], bodies["radius"] / PX * 2 + 17
        rims = self._rims[bodies["kind"]]
        bulk.boxes(pads, x, y - 2, side, side, (0, 0, 0, 0.92), rims, 1.4, 0, 3, pi / 4)
        return Sprites(self._sheet.layer, placed)

    def _show(self, moment: Moment, seen: Any) -> None:
        self._sheet.show(moment.clock, moment.world.bodies.array["kind"][seen])
        if self._cells is not self._sheet.cells:
            self._describe_kinds()

    def _describe_kinds(self) -> None:
        """The table that the kernels read, in the order of `living.py`'s columns."""
        sheet, described = self._sheet, []
        for kind, enemy in enumerate(self._catalog.enemies.values()):
            attack, beat = self._catalog.attacks.get(enemy.attack or ""), sheet.beats[kind]
            # Wings beat at their own pace, and legs at that of the ground.
            stride = beat if "flying" in enemy.traits else enemy.speed / PX / _STRIDE_PX
            look = sheet.first_cells[kind], enemy.radius / PX / sheet.radii[kind]
            timing = (attack.startup_frames, attack.recovery_frames) if attack else (1, 1)
            described.append(
                (
                    *(*look, sheet.is_upright[kind], beat, stride, attack is not None),
                    *(max(1, frames) for frames in timing),
                    *(enemy.is_priority, *sheet.lights[kind, :3]),
                )
            )
        self._kinds, self._cells = np.array(described, np.float64), sheet.cells
        self._rims = sheet.lights * (0.8, 0.8, 0.8, 0) + (0.15, 0.15, 0.15, 1)

    def _place(
        self, moment: Moment, seen: Any, fighters: Matrix, greying: float
    ) -> tuple[Records, Any]:
        placed, depths = _new_sprites(len(seen)), np.empty(len(seen), np.uint16)
        looks = self._kinds, self._sheet.cells, self._tints, fighters
        now = moment.clock, float(moment.between), float(moment.flashes), greying
        living.place(moment.world.bodies.array, seen, *looks, *now, placed, depths)
        return placed, depths

    def _paint_glows(
        self, beneath: Canvas, above: Canvas, moment: Moment, seen: Any, placed: Records
    ) -> None:
        if 0 < len(seen) < THIN:
            glows, sleepers = new_records(len(seen)), np.empty(len(seen), np.int64)
            bodies = moment.world.bodies.array
            count = living.paint_glows(bodies, seen, self._kinds, placed, glows, sleepers)
            beneath.append(glows, len(seen))
            if count:
                paint_snores(above, placed[sleepers[:count], :2], moment.clock)

    def _paint_dead(self, beneath: Canvas, above: Canvas, moment: Moment) -> Records:
        ring = _corpses(moment.world)
        stains, sparks = new_records(len(ring)), new_records(corpses.SPARKS * len(ring))
        figures, views = _new_sprites(len(ring)), views_of(moment.areas)
        stained, shown, thrown = corpses.paint_dead(
            ring, self._kinds, self._sheet.cells, views, moment.clock, stains, figures, sparks
        )
        beneath.append(stains, stained)
        above.append(sparks, thrown)
        return figures[:shown]

    def _paint_falling(self, canvas: Canvas, moment: Moment) -> Records:
        world, ring = moment.world, _corpses(moment.world)
        figures, trails = _new_sprites(len(ring)), new_records(len(ring))
        shown, drawn = corpses.paint_falling(
            *(ring, world.state.death_count, world.tiles.array, world.width),
            *(self._kinds, self._sheet.cells, views_of(moment.areas), moment.clock),
            *(figures, trails),
        )
        canvas.append(trails, drawn)
        return figures[:shown]


def _new_sprites(count: int) -> Records:
    return np.empty((count, sprites.FLOATS), np.float32)


def _corpses(world: World) -> Any:
    return world.corpses.array[: min(world.state.death_count, world.capacity.corpses)]


def _fighters(world: World) -> Matrix:
    bodies = (world.bodies.at[fighter.index] for fighter in world.state.fighters)
    return np.array([(body.x / PX, body.y / PX) for body in bodies if body.traits]).reshape(-1, 2)


def _stacked(dead: Records, placed: Records, depths: Any) -> Records:
    """The dead, and then the living from back to front. Short integers sort in linear time."""
    records = _new_sprites(len(dead) + len(placed))
    records[: len(dead)] = dead
    placed.take(depths.argsort(kind="stable"), 0, records[len(dead) :], "clip")
    return records


def _thin_out(records: Records, fighters: Matrix) -> None:
    """A swarm would hide a chasm and the falls, so it is faint there until it nears a fighter."""
    x, y = records[:, sprites.X], records[:, sprites.Y]
    gap = np.hypot(x - fighters[:, :1], y - fighters[:, 1:]).min(axis=0)
    faintest = np.interp(len(records), _SWARM, _FAINTEST)
    records[:, sprites.TINT] *= np.minimum(np.maximum(2 - gap / _NEAR_PX, faintest), 1)[:, None]


def paint_snores(canvas: Canvas, heads: Any, clock: float) -> None:
    """`heads` has an x and a y in each row."""
    if len(heads):
        _SNORE.paint_rows(canvas, np.array(heads, np.float64), clock)
