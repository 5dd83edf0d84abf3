"""Getting out of the way of the attacks that a bot has seen coming."""

from typing import Final, NamedTuple

from riftrune.bots.navigation import SURVEY_RADIUS, Survey
from riftrune.bots.perception import Threat
from riftrune.bots.situation import Situation
from riftrune.sim.fighter import magic
from riftrune.sim.fighter.actions import DODGE_INVULNERABLE_FRAMES
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, dot
from riftrune.sim.kernels import areas
from riftrune.sim.rng import Rng
from riftrune.sim.units import PX, TILE

MARGIN: Final = 6 * PX
# Nobody runs from a shot that is farther off than this.
CONCERN_FRAMES: Final = 45
DODGE_LEAD_FRAMES: Final = DODGE_INVULNERABLE_FRAMES - 2
_PROBES: Final = (TILE * 3 // 4, TILE * 3 // 2, TILE * 5 // 2, TILE * 4)


class Danger(NamedTuple):
    threat: Threat
    frames_left: int


def heeded_dangers(now: Situation, heed_percent: int, salt: int) -> list[Danger]:
    """The threats that are still to come, soonest first. Each is heeded or overlooked for good."""
    dangers = []
    for threat in now.glance.threats:
        frames_left = threat.due - now.tick
        if threat.speed:
            path = threat.shape
            ahead = dot((now.at[0] - path.x, now.at[1] - path.y), (path.dx, path.dy))
            frames_left += (ahead - path.radius - now.body.radius) // threat.speed + 1
        if 0 < frames_left <= CONCERN_FRAMES and Rng(salt + threat.id).chance(heed_percent):
            dangers.append(Danger(threat, frames_left))
    return sorted(dangers, key=lambda danger: danger.frames_left)


def covers(now: Situation, danger: Danger, at: Vector) -> bool:
    return areas.touches(danger.threat.shape.packed(), *at, now.body.radius + MARGIN)


def ways_into(now: Situation, dangers: list[Danger]) -> list[int]:
    """The directions in which a step leads into danger."""
    return [
        bits
        for danger in dangers
        if areas.touches(danger.threat.shape.packed(), *now.at, now.body.radius + MARGIN + TILE)
        for bits, way in BY_BUTTONS.items()
        if covers(now, danger, along(now.at, way, _PROBES[0]))
    ]


def way_out(now: Situation, danger: Danger, ways: list[int], runs: Survey) -> int:
    """The first of `ways` among the shortest walks out of danger, or 0 if none is in time."""
    shape, margin = danger.threat.shape.packed(), now.body.radius + MARGIN
    reach = danger.frames_left * now.body.speed
    for distance in [probe for probe in _PROBES if probe < reach] + [min(reach, _PROBES[-1])]:
        for bits in ways:
            there = along(now.at, BY_BUTTONS[bits], distance)
            if abs(runs[bits]) > distance and not areas.touches(shape, *there, margin):
                return bits
    return 0


def way_to_dodge(ways: list[int], runs: Survey) -> int:
    """The first of `ways` with room for a whole dodge, else one that a wall cuts short, or 0."""
    roomy = (bits for bits in ways if runs[bits] == SURVEY_RADIUS)
    return next(roomy, 0) or next((bits for bits in ways if runs[bits] > 0), 0)


def can_dodge(now: Situation) -> bool:
    fighter, action = now.fighter, now.fighter.action
    if fighter.dodge_cooldown or now.body.hitstun_frames or magic.active_mode(fighter) == "B":
        return False
    if action is None:
        return True
    move = now.world.catalog.moves[action.use.move]
    return move.kind != "spell" and action.frame >= move.startup_frames
