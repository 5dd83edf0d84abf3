"""What co-op play draws around a fighter: a dark clearing, the shield and the target's ring."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view import skill_visuals
from riftrune.presentation.figures.actor_renderer import hop_height
from riftrune.presentation.figures.figure_drawing import FEET_PX
from riftrune.presentation.hud import badges
from riftrune.presentation.palette import LOW_DANGER, Identity
from riftrune.presentation.strokes import hot
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.units import PX
from riftrune.sim.world import World

CLEARING: Final = fade(BLACK, 1.25)


def paint_standing(
    canvas: Canvas,
    world: World,
    player: int,
    at: Point,
    identity: Identity,
    thickness: float,
    clock: float,
    between: float,
    least_shield: int = 0,
) -> None:
    """`thickness` is how crowded the fight is, from 0 to 1. A shield shows above `least_shield`."""
    body, (x, y) = world.bodies.at[player], at
    if thickness:
        _paint_clearing(canvas, x, y, identity, thickness)
    if height := hop_height(world, body, between):
        canvas.ring(x, y + FEET_PX - 4, 8 + height / 3, additive(LOW_DANGER, 0.7), 1.4, 3)
    if body.shield > least_shield:
        share = min(1.0, body.shield / max(1, sheet_of(world, player).value("shield")))
        skill_visuals.shield(
            canvas, x, y - 8 - height, clock, share, badges.badge_of("shield").color
        )


def _paint_clearing(
    canvas: Canvas, x: float, y: float, identity: Identity, strength: float
) -> None:
    """Dark under a bright ring, over the crowd and the spells, so that neither hides a fighter."""
    canvas.glow(x, y - 8, 80, fade(CLEARING, strength))
    canvas.disc(x, y - 8, 27, fade(BLACK, 0.3 * strength))
    canvas.ring(x, y - 8, 28, fade(hot(identity.primary, 0.45), strength**0.5), 2, 5)


def paint_lock(canvas: Canvas, world: World, player: int, identity: Identity, clock: float) -> None:
    """A ring around the creature, boss or portal that the player has locked."""
    fighter = world.state.fighters[player]
    if fighter.target != NOBODY and (target := world.bodies.at[fighter.target]).traits & ALIVE:
        size = 1 if fighter.target >= FIRST_OF_CROWD else 2  # a boss is drawn far beyond its body
        at, radius = (target.x / PX, target.y / PX), size * target.radius / PX + 9
        canvas.ring(*at, radius, fade(identity.primary, 0.85), 1.5, dashes=3, angle=clock / 20)
