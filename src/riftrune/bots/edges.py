"""Edges, as a bot sees them: pushing a foe over one, keeping clear, and getting back."""

from typing import Final

from riftrune.bots import navigation
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.sim import spatial
from riftrune.sim.combat import knockback, stat_sources
from riftrune.sim.fighter import edges
from riftrune.sim.fighter.actions import DODGE_FRAMES
from riftrune.sim.geometry import along
from riftrune.sim.kernels import ground
from riftrune.sim.kernels.surfaces import SLIDE_FACTOR
from riftrune.sim.rows import SLIPPERY, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import ONE, TILE, scale

FARTHEST_EDGE: Final = 8 * TILE
DODGE_BACK: Final = TILE * 3 // 2  # about so far can a foe dodge back
RING_OUT_WORTH: Final = 60  # in hit points


def danger_range(hp: int, max_hp: int) -> int:
    """How near an edge is a danger to someone with that health."""
    return navigation.EDGE_RANGE + (2 * TILE * (max_hp - hp) // max_hp if 0 <= hp < max_hp else 0)


class RingOut:
    """What it is worth to push the target away from the bot."""

    def __init__(self, now: Situation, target: SeenTarget) -> None:
        seen, world = target.seen, now.world
        self._run: int | None = 0
        if not seen.is_over_edge:
            self._run = navigation.run_to_drop(now, target.at, target.toward, FARTHEST_EDGE)
        self._can_get_back, self._factor = seen.can_get_back, ONE
        if self._run is not None:
            self._factor += knockback.growth_at(world, seen.body, seen.hp)
            self._factor *= SLIDE_FACTOR if spatial.flags_at(world, *target.at) & SLIPPERY else 1

    def worth_of(self, push: int) -> int:
        """A push that a dodge can undo still uses up the foe's one way back."""
        if self._run is None:
            return 0
        beyond = scale(push, self._factor) - self._run - ground.FOOTHOLD * bool(self._run)
        if beyond <= 0:
            return 0
        is_final = not self._can_get_back or beyond > DODGE_BACK * bool(self._run)
        return RING_OUT_WORTH if is_final else RING_OUT_WORTH // 2


def has_noticed_fall(fighter: Fighter, reaction_frames: int) -> bool:
    return 0 < fighter.edge_frames <= edges.EDGE_FRAMES - reaction_frames


def can_dodge_back(now: Situation) -> bool:
    """Whether a dodge with no direction, which leads toward the floor, would reach it."""
    world, body = now.world, now.body
    speed = stat_sources.sheet_of(world, now.fighter.index).value("dodge_speed")
    reach = scale(speed * DODGE_FRAMES, edges.DODGE_SHARE)
    return not now.fighter.dodge_cooldown and any(
        ground.has_foothold(world.tiles.array, world.width, *along(now.at, _facing(body), distance))
        for distance in (reach // 2, reach)
    )


def _facing(body: Body) -> tuple[int, int]:
    return body.face_x, body.face_y
