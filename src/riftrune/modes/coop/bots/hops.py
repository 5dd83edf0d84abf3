"""When and which way to hop over a low attack."""

from typing import Final, NamedTuple

from riftrune.bots.navigation import ways_by_likeness
from riftrune.modes.coop.bots.crowd_levels import whim
from riftrune.modes.coop.bots.sight import CrowdPerception
from riftrune.sim.effects.attacks import Area
from riftrune.sim.effects.travelling import SWEEP_LEAD_DEGREES, Ring, Sweep
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, direction, dot, length
from riftrune.sim.rows import Body
from riftrune.sim.state import Zone
from riftrune.sim.units import TILE
from riftrune.sim.world import World

LEAD_FRAMES: Final = 6  # half a hop
_ARM_WIDTH_DEGREES: Final = 60  # of a sweep and a body together, one tile from its centre


class Low(NamedTuple):
    frames: int  # until it arrives, as the bot judges that
    way: Vector  # against a wave, so that the hop crosses it

    @property
    def bits(self) -> int:
        return ways_by_likeness(self.way)[0]


def next_low(world: World, eyes: CrowdPerception) -> Low | None:
    state, body, error = world.state, world.bodies.at[eyes.player], eyes.temper.hop_error_frames
    lows = []
    for zones in (state.telegraphs, state.zones):
        for zone in eyes.marks(world, zones):
            wait = zone.until - state.tick if zones is state.telegraphs else None
            is_due = zone.low and not zone.struck >> eyes.player & 1
            if is_due and (low := _approach(world, body, zone, wait)):
                off = whim(eyes.seed, ~zone.id, 2 * error + 1) - error
                lows.append(low._replace(frames=low.frames + off))
    return min(lows, default=None)


def _approach(world: World, body: Body, zone: Zone, wait: int | None) -> Low | None:
    """`wait` is what is left of a telegraph. None if the attack will not come this way."""
    effect, shape = world.catalog.effects[zone.effect], zone.shape
    x, y = body.x - shape.x, body.y - shape.y
    gap, out = length(x, y), direction(x, y)
    if isinstance(effect, Sweep) and gap < effect.length + TILE:
        turn = (degrees(x, y) - degrees(shape.dx, shape.dy)) % 360
        turn -= min(SWEEP_LEAD_DEGREES, _ARM_WIDTH_DEGREES * TILE // max(1, gap))
        return Low((wait or 0) + max(0, turn) // effect.frame_degrees, (out[1], -out[0]))
    if dot(out, (shape.dx, shape.dy)) < BY_DEGREE[min(180, shape.cone_degrees // 2 + 15)][0]:
        return None
    if isinstance(effect, Ring) and gap < effect.radius + TILE:
        ahead = gap - shape.radius if wait is None else gap + wait * effect.speed
        return Low(ahead // effect.speed, (-out[0], -out[1]))
    if isinstance(effect, Area) and wait is not None and gap < shape.radius + TILE:
        return Low(wait, (out[1], -out[0]))
    return None
