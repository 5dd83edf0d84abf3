"""The creatures that belong to a field: a player's summons, and the doubles of creatures."""

from math import atan2, hypot, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, additive
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import RigPose
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.kernels.bodies import FALL_FRAMES
from riftrune.sim.rows import ALIVE, FALLING, NOBODY, RECOVERING, WINDING_UP, Body
from riftrune.sim.units import PX
from riftrune.sim.world import World

_ARRIVAL_FRAMES: Final = 18
_FLASH_FRAMES: Final = 7
_STRIDE_PX: Final = 46


def creatures_in_fields(world: World) -> list[Body]:
    bodies = [world.bodies.at[zone.body] for zone in world.state.zones if zone.body != NOBODY]
    return [body for body in bodies if body.traits & ALIVE and body.kind != NOBODY]


def paint(
    canvas: Canvas, world: World, body: Body, tint: Color, between: float, flashes: float
) -> None:
    """A summon stands in a ring of its player's colour, which shows its health."""
    figure, clock = (
        figure_of(world.catalog, world.catalog.creatures[body.kind].id),
        world.state.tick + between,
    )
    x = (body.x + body.moved_x * (between - 1)) / PX
    y = (body.y + body.moved_y * (between - 1)) / PX
    radius = body.radius / PX
    if body.owner == NOBODY:
        canvas.glow(x, y, radius * 3.2, additive(figure.color, 0.3))
    else:
        canvas.glow(x, y, radius * 3.2, (*additive(tint, 0.35)[:3], 0.8))
        canvas.ring(x, y, radius + 9, additive(tint, 0.35), 1)
        share = body.hp / max(1, body.max_hp)
        canvas.arc(x, y, radius + 9, -tau / 4, tau * share, additive(tint, 1.1), 2.5, 4)
    pose = RigPose(
        clock / figure.period,
        clock * body.speed / PX / _STRIDE_PX,
        min(1.0, hypot(body.moved_x, body.moved_y) / max(1, body.speed)),
        _attack_progress(world, body, clock),
        facing=atan2(body.face_y, body.face_x),
    )
    scale = radius / figure.radius * ease_out(max(0.05, (clock - body.born) / _ARRIVAL_FRAMES))
    if body.traits & FALLING:
        scale *= max(1, body.fall_frames) / FALL_FRAMES
    hurt = max(0.0, 1 - (clock - body.hurt_tick) / _FLASH_FRAMES)
    figure.paint(canvas, (x, y), pose, scale, flash=0.6 * min(1.0, hurt) * flashes)


def _attack_progress(world: World, body: Body, clock: float) -> float:
    creature = world.catalog.creatures[body.kind]
    move = world.catalog.attacks.get(creature.attack or "") if isinstance(creature, Enemy) else None
    frames = max(0.0, clock - body.act_tick)
    if move and body.act == WINDING_UP:
        return min(1.0, frames / move.startup_frames)
    if move and body.act == RECOVERING:
        return 1 + min(1.0, frames / max(1, move.recovery_frames))
    return 0.0
