"""Darkens the floor, but for the light of whoever can be seen, of shots and of fire."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render import instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.rules.variants.behaviour import standing
from riftrune.modes.arena.rules.variants.hazards import DarknessRule
from riftrune.modes.arena.rules.variants.rule import behaviours_of
from riftrune.modes.arena.view.variants.field import place_of
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.strokes import TILE_PX
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.rows import HIDDEN
from riftrune.sim.units import PX
from riftrune.sim.world import World

DARKEST: Final = 0.78  # the rims of holes must still show

_FIGHTER_LIGHT_PX: Final = 150.0
_SHOT_LIGHT_PX: Final = 90.0
_DUSK_FRAMES: Final = 14
_MARGIN_PX: Final = 2000  # of darkness around the grid


class DarknessView(ViewPart):
    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        rule = next((one for one in behaviours_of(world) if isinstance(one, DarknessRule)), None)
        if not rule or state_of(world).phase != "combat":
            return
        depth = DARKEST
        if (age := rule.flash_age(world)) is not None:
            # With the flashes turned down, the floor stays darker while the fighters are seen.
            lit = min(1.0, (rule.modifier.flash_frames - age) / _DUSK_FRAMES)
            depth *= 1 - lit * (0.2 + 0.8 * vfx.style.settings.flashes / 100)
        _paint_veil(canvas, depth * (1 - _light(world, between)), depth)
        for player, body in standing(world):
            if body.traits & HIDDEN and vfx.style.looks[player].is_person:
                # A person must be able to find their own figure, if they follow it closely.
                canvas.glow(*place_of(body, between), 26, additive(vfx.tint_of(player), 0.1))


def _light(world: World, between: float) -> Any:
    """From 0 to 1, at each corner of each tile."""
    rows, columns = world.capacity.height, world.width
    y, x = np.mgrid[: rows + 1, : columns + 1] * TILE_PX
    seen = (body for _, body in standing(world) if not body.traits & HIDDEN)
    lights = [(*place_of(body, between), _FIGHTER_LIGHT_PX) for body in seen]
    shots = (world.shots.at[index] for index in range(world.state.shot_count))
    lights += [(shot.x / PX, shot.y / PX, _SHOT_LIGHT_PX) for shot in shots]
    shapes = (zone.shape for zone in (*world.state.telegraphs, *world.state.zones))
    lights += [(s.x / PX, s.y / PX, _SHOT_LIGHT_PX / 2 + 1.5 * s.radius / PX) for s in shapes]
    light = np.zeros(x.shape)
    for at_x, at_y, reach in lights:
        light = np.maximum(light, 1.7 - 1.7 * np.hypot(x - at_x, y - at_y) / reach)
    hurts = np.array([surface.damage_per_second > 0 for surface in world.catalog.surfaces])
    tiles = world.tiles.array
    burning = (hurts[tiles["surface"]] & (tiles["surface_due"] > 0)).reshape(rows, columns)
    for down, across in np.ndindex(2, 2):
        light[down : down + rows, across : across + columns] += 0.45 * burning
    return np.minimum(light, 1.0)


def _paint_veil(canvas: Canvas, shade: Any, depth: float) -> None:
    """Two triangles for each tile, whose corners are as black as `shade` says."""
    ys, xs = (np.arange(count, dtype=np.float32) * TILE_PX for count in shade.shape)
    # The outermost tiles are stretched over all that lies around the grid.
    ys, xs = (np.r_[one[0] - _MARGIN_PX, one, one[-1] + _MARGIN_PX] for one in (ys, xs))
    shade = np.pad(shade, 1, constant_values=depth)
    rows = np.zeros((2, len(ys) - 1, len(xs) - 1, instances.FLOATS), np.float32)
    rows[..., instances.KIND], rows[..., instances.RIM.stop - 1] = instances.FACET, 1
    near, far = slice(None, -1), slice(1, None)
    for half, own, other in zip(rows, (near, far), (far, near), strict=True):
        half[..., instances.X], half[..., instances.Y] = xs[own], ys[own, None]
        half[..., instances.SIZES] = xs[other] - xs[own]
        half[..., instances.SIZES + 3] = (ys[other] - ys[own])[:, None]
        corners = shade[own, own], shade[own, other], shade[other, own]
        half[..., instances.RIM_WIDTH : instances.PART + 1] = np.stack(corners, axis=-1)
    canvas.data += rows.data
