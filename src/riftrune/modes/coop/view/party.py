"""What co-op play adds to a fighter: the hop's shadow, the shield, and lying fallen."""

from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view import skill_visuals
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import REVIVE_RANGE
from riftrune.modes.survival.rules.setup import pacing_of
from riftrune.presentation.figures import costumes, poses
from riftrune.presentation.figures.actor import DEATH_FRAMES
from riftrune.presentation.figures.actor_renderer import ActorRenderer, hop_height
from riftrune.presentation.figures.figure_drawing import FEET_PX, paint_figure
from riftrune.presentation.hud import badges
from riftrune.presentation.palette import HP_FULL, LOW_DANGER, Identity
from riftrune.presentation.strokes import hot
from riftrune.presentation.style import Style
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.units import PX
from riftrune.sim.world import World

_KNEELING: Final = poses.DAZED._replace(crouch=11, lean=6)
_THICK_CROWD: Final = 150
_CLEARING: Final = fade(BLACK, 1.25)


def paint_underfoot(
    canvas: Canvas, world: World, troupe: ActorRenderer, style: Style, clock: float, between: float
) -> None:
    state = survival_of(world).state
    is_boss_fight = state.phase == "boss"
    for player, survivor in enumerate(state.survivors):
        if not survivor.is_present:
            continue
        body, actor, look = world.bodies.at[player], troupe.actors[player], style.looks[player]
        x, y = actor.position(between)
        if not body.traits & ALIVE:
            if actor.dead_frames >= DEATH_FRAMES:
                share = survivor.revive_frames / max(1, pacing_of(world.catalog).revive_frames)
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
    """`thickness` is that of the fight, from 0 to 1. A shield shows above `least_shield`."""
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
    canvas.glow(x, y - 8, 80, fade(_CLEARING, strength))
    canvas.disc(x, y - 8, 27, fade(BLACK, 0.3 * strength))
    canvas.ring(x, y - 8, 28, fade(hot(identity.primary, 0.45), strength**0.5), 2, 5)


def _paint_fallen(
    canvas: Canvas, x: float, y: float, clock: float, identity: Identity, share: float
) -> None:
    """The circle in which a friend must stand, and how far they have got."""
    radius, color = REVIVE_RANGE / PX, identity.primary
    canvas.glow(x, y, radius * 1.3, _CLEARING)
    canvas.ring(x, y, radius, additive(color, 0.8), 1.6, 4, 20, clock / 120)
    if share:
        canvas.arc(x, y, radius - 7, -pi / 2, tau * min(1.0, share), HP_FULL, 4, 6)
    badges.icon(canvas, x, y - 40 + 3 * sin(clock / 14), 20, "revive", color)


def paint_lock(canvas: Canvas, world: World, player: int, identity: Identity, clock: float) -> None:
    """A ring around the creature, boss or portal that the player has locked."""
    fighter = world.state.fighters[player]
    if fighter.target != NOBODY and (target := world.bodies.at[fighter.target]).traits & ALIVE:
        size = 1 if fighter.target >= FIRST_OF_CROWD else 2  # a boss is drawn far beyond its body
        at, radius = (target.x / PX, target.y / PX), size * target.radius / PX + 9
        canvas.ring(*at, radius, fade(identity.primary, 0.85), 1.5, dashes=3, angle=clock / 20)
