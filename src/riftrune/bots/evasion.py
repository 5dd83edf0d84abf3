"""Which attacks a duelling bot has noticed, and the steps and dodges that avoid them."""

from typing import Final, NamedTuple

from riftrune.bots.navigation import SURVEY_RADIUS, Survey
from riftrune.bots.perception import Situation, Threat
from riftrune.sim.fighter import magic
from riftrune.sim.fighter.actions import DODGE_INVULNERABLE_FRAMES
from riftrune.sim.geometry import BY_BUTTONS, Shape, Vector, along, direction, dot
from riftrune.sim.kernels import areas
from riftrune.sim.rng import Rng
from riftrune.sim.units import PX, TILE, scale

MARGIN: Final = 6 * PX
# Nobody runs from a shot that is farther off than this.
CONCERN_FRAMES: Final = 45
DODGE_LEAD_FRAMES: Final = DODGE_INVULNERABLE_FRAMES - 2
_ESCAPE_DISTANCES: Final = (TILE * 3 // 4, TILE * 3 // 2, TILE * 5 // 2, TILE * 4)


class Danger(NamedTuple):
    threat: Threat
    shape: tuple[int, int, int, int, int, int, int]  # packed
    frames_left: int


def noticed_dangers(now: Situation, notice_percent: int, seed: int) -> list[Danger]:
    """The incoming threats, soonest first. Each is noticed or overlooked for good."""
    dangers = []
    for threat in now.observation.threats:
        frames_left = threat.due - now.tick
        shape = _aimed(now, threat) if threat.is_aiming else threat.shape
        if threat.speed:
            ahead = dot((now.at[0] - shape.x, now.at[1] - shape.y), (shape.dx, shape.dy))
            frames_left += (ahead - shape.radius - now.body.radius) // threat.speed + 1
        if 0 < frames_left <= CONCERN_FRAMES and Rng(seed + threat.id).chance(notice_percent):
            dangers.append(Danger(threat, shape.packed(), frames_left))
    return sorted(dangers, key=lambda danger: danger.frames_left) if dangers else dangers


def _aimed(now: Situation, threat: Threat) -> Shape:
    """A shot that was seen in its start-up goes to where the bot is when that ends."""
    path, body, since = threat.shape, now.body, max(0, now.tick - threat.due)
    way = direction(body.x - body.moved_x * since - path.x, body.y - body.moved_y * since - path.y)
    return Shape(path.x, path.y, path.radius, *way, path.length, 180)


def covers(now: Situation, danger: Danger, at: Vector) -> bool:
    return areas.touches(danger.shape, *at, now.body.radius + MARGIN)


def ways_into(now: Situation, dangers: list[Danger]) -> list[int]:
    """The directions in which a step leads into danger."""
    if not dangers:
        return []
    return [
        bits
        for danger in dangers
        if areas.touches(danger.shape, *now.at, now.body.radius + MARGIN + TILE)
        for bits, way in BY_BUTTONS.items()
        if covers(now, danger, along(now.at, way, _ESCAPE_DISTANCES[0]))
    ]


def way_out(now: Situation, danger: Danger, ways: list[int], runs: Survey) -> int:
    """The first of `ways` among the shortest walks out of danger, or 0 if none is in time."""
    margin, threat = now.body.radius + MARGIN, danger.threat
    tracked_frames = max(0, threat.due - now.tick) if threat.is_aiming else 0
    reach = _walked(now, danger.frames_left) - _walked(now, tracked_frames)
    probes = [probe for probe in _ESCAPE_DISTANCES if probe < reach]
    for distance in [*probes, min(reach, _ESCAPE_DISTANCES[-1])] if reach > 0 else ():
        for bits in ways:
            there = along(now.at, BY_BUTTONS[bits], distance)
            if abs(runs[bits]) > distance and not areas.touches(danger.shape, *there, margin):
                return bits
    return 0


def _walked(now: Situation, frames: int) -> int:
    """How far the bot can walk in that time. A hit stops it, and a move slows it."""
    held = min(frames, now.busy_frames)
    action = None if now.body.hitstun_frames else now.fighter.action
    mobility = now.world.catalog.moves[action.instance.move].mobility if action else 0
    return now.body.speed * (frames - held) + scale(now.body.speed * held, mobility)


def way_to_dodge(ways: list[int], runs: Survey) -> int:
    """The first of `ways` with room for a whole dodge, else one that a wall cuts short, or 0."""
    roomy = (bits for bits in ways if runs[bits] == SURVEY_RADIUS)
    return next(roomy, 0) or next((bits for bits in ways if runs[bits] > 0), 0)


def can_dodge(now: Situation, within_frames: int = 0) -> bool:
    fighter, action = now.fighter, now.fighter.action
    stunned_frames = now.body.hitstun_frames + now.body.pause_frames
    if max(fighter.dodge_cooldown, stunned_frames) > within_frames:
        return False
    if action is None or now.busy_frames <= within_frames:
        return magic.active_mode(fighter) != "B"
    move = now.world.catalog.moves[action.instance.move]
    return move.kind != "spell" and action.frame + within_frames >= move.startup_frames
