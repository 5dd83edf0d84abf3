"""Draws what lies under the party in Survival, and those who wait to be revived."""

from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.modes.coop.view.party import CLEARING, paint_lock, paint_standing
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import REVIVE_RANGE
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.presentation.figures import costumes, poses
from riftrune.presentation.figures.actor import DEATH_FRAMES
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.figures.figure_drawing import paint_figure
from riftrune.presentation.hud import badges
from riftrune.presentation.palette import HP_FULL, Identity
from riftrune.presentation.style import Style
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import PX
from riftrune.sim.world import World

_KNEELING: Final = poses.DAZED._replace(crouch=11, lean=6)
_THICK_CROWD: Final = 150


def paint_underfoot(
    canvas: Canvas,
    world: World,
    actor_renderer: ActorRenderer,
    style: Style,
    clock: float,
    between: float,
) -> None:
    state = survival_of(world).state
    is_boss_fight = state.phase == "boss"
    for player, survivor in enumerate(state.survivors):
        if not survivor.is_present:
            continue
        body, actor, look = (
            world.bodies.at[player],
            actor_renderer.actors[player],
            style.looks[player],
        )
        x, y = actor.position(between)
        if not body.traits & ALIVE:
            if actor.dead_frames >= DEATH_FRAMES:
                share = survivor.revive_frames / max(
                    1, survival_config_of(world.catalog).revive_frames
                )
                if state.phase != "game_over":
                    _paint_fallen(canvas, body.x / PX, body.y / PX, clock, look.identity, share)
                costume = costumes.dress(look, world.state.fighters[player], clock)
                paint_figure(
                    canvas,
                    (body.x / PX, body.y / PX),
                    1.2,
                    _KNEELING,
                    costumes.faded(costume, 0.45),
                )
        else:
            thickness = min(1.0, world.state.crowd_count / _THICK_CROWD + 0.5 * is_boss_fight)
            paint_standing(canvas, world, player, (x, y), look.identity, thickness, clock, between)
            paint_lock(canvas, world, player, look.identity, clock)


def _paint_fallen(
    canvas: Canvas, x: float, y: float, clock: float, identity: Identity, share: float
) -> None:
    """The circle in which a friend must stand, and how far they have got."""
    radius, color = REVIVE_RANGE / PX, identity.primary
    canvas.glow(x, y, radius * 1.3, CLEARING)
    canvas.ring(x, y, radius, additive(color, 0.8), 1.6, 4, 20, clock / 120)
    if share:
        canvas.arc(x, y, radius - 7, -pi / 2, tau * min(1.0, share), HP_FULL, 4, 6)
    badges.icon(canvas, x, y - 40 + 3 * sin(clock / 14), 20, "revive", color)
