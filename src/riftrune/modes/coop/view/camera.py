"""Camera work that Survival and the Tavern share: keeping bosses in view, and screen shake."""

from collections.abc import Sequence
from math import dist
from typing import Final

from riftrune.engine.render.frame import Point
from riftrune.modes.coop.rules.bosses import state as boss_state
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.presentation.feedback import JOLTS, Feedback, Jolt
from riftrune.presentation.view import Stage
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import PX
from riftrune.sim.world import World

_HEAVY_PX: Final = 80
_MASSACRE: Final = 12
_QUAKE: Final = Jolt(7, 16, 20, 0.0, 0, 0)
_BLAST: Final = Jolt(13, 30, 30, 0.14, 0, 0)


def widest_gap(spots: Sequence[Point]) -> float:
    return max((dist(a, b) for a in spots for b in spots), default=0.0)


def bosses_near(
    stage: Stage, world: World, bosses: Sequence[BossState], spots: Sequence[Point], reach_px: float
) -> list[Point]:
    """The places of the bosses that the cameras should keep in the picture."""
    places = [stage.position(world, boss.body) for boss in bosses]
    return [at for at in places if any(dist(at, spot) < reach_px for spot in spots)]


def shake_for(
    feedback: Feedback, world: World, happened: Sequence[Event], has_boss: bool
) -> list[Event]:
    """Shakes for large explosions and bosses. Returns the events for the usual feedback."""
    felt, players = [], len(world.state.fighters)
    for event in happened:
        match event:
            case events.Hit(_, target) if target >= players:
                pass
            case events.Reacted():
                pass  # abilities set them off without pause
            case events.Burst(player, move, shape) if shape.radius > _HEAVY_PX * PX:
                pickups = world.catalog.entries["pickup"].values()
                if move in world.catalog.ultimates or any(p.ability == move for p in pickups):
                    feedback.jolt(world, _BLAST, (shape.x, shape.y))
                elif world.catalog.moves[world.catalog.move_number[move]].kind == "spell" or (
                    player < 0 and has_boss
                ):
                    feedback.jolt(world, _QUAKE, (shape.x, shape.y))
            case events.CrowdHit(player, source, hits) if hits >= _MASSACRE and "." in source:
                user = world.bodies.at[player]
                feedback.jolt(world, JOLTS["light"], (user.x, user.y))
            case events.Death(body, _, _, at) if (
                body >= players and world.bodies.at[body].kind >= 0
            ):
                feedback.jolt(world, _BLAST, at)
            case (
                boss_state.BossAppeared(_, body)
                | boss_state.BossDazed(_, body)
                | boss_state.BossEnraged(_, body)
                | boss_state.ArmourBroke(_, body)
            ):
                feedback.jolt(world, _QUAKE, (world.bodies.at[body].x, world.bodies.at[body].y))
            case _:
                felt.append(event)
    return felt
