"""Which moves a duelling bot could begin now, how long they take, and whether they would reach."""

from operator import attrgetter
from typing import Final

from riftrune.bots import nodes
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import is_allowed
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import dot
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.units import scale

EARLY_FRAMES: Final = 2  # a press this early waits in the input buffer
_FRAMES_LEFT: Final = attrgetter("frames_left")


def weapon_moves(now: Situation, profile: BotProfile) -> list[Move]:
    """The weapon's moves that a press would begin now."""
    fighter = now.fighter
    if now.busy_frames > EARLY_FRAMES:
        return []
    weapon = now.world.catalog.weapons[fighter.weapon]
    waits = (
        (weapon.light, fighter.weapon_cooldown),
        (weapon.heavy, 0 if fighter.last_attack == "light" else fighter.weapon_cooldown),
        (weapon.special, fighter.special_cooldown),
    )
    return [m for m, frames in waits if frames <= EARLY_FRAMES and is_allowed(m, profile)]


def closing_speed(target: SeenTarget) -> int:
    away = dot(target.seen.step, target.toward)
    return -away if away < 0 else 0


def input_frames(move: Move) -> int:
    return MODE_FRAMES if move.kind == "spell" else 0


def castable(now: Situation, spells: list[Spell]) -> list[Move]:
    """The next motion can be made while the last move is still ending."""
    if now.fighter.magic_locked or now.busy_frames >= MODE_FRAMES:
        return []
    if not any(map(_FRAMES_LEFT, now.fighter.slots)):
        return [*spells]
    return [spell for spell in spells if not magic.refusal(now.fighter, spell)]


def reaches(now: Situation, attack: Move, gap: int, misjudged: int) -> bool:
    return attack.bot_range[0] <= gap <= weapon_range(now, attack)[1] + misjudged


def weapon_range(now: Situation, attack: Move) -> tuple[int, int]:
    near, far = attack.bot_range
    far = stat_sources.sheet_of(now.world, now.fighter.index).value("weapon_reach", far)
    return near, max(far, nodes.reach_with(now, attack)) if now.fighter.nodes else far


def drifts_away(now: Situation, target: SeenTarget, move: Move) -> bool:
    """Whether the two will have walked out of a move's reach by the time that it strikes."""
    body, lead_frames = now.body, input_frames(move)
    own = dot((body.step_x, body.step_y), target.toward)
    gap = target.gap - own * lead_frames - scale(own * move.startup_frames, move.mobility)
    if target.seen.stunned_until < now.tick:
        gap += dot(target.seen.step, target.toward) * (lead_frames + move.startup_frames)
    reach = weapon_range(now, move)[1] if move.is_swing else move.bot_range[1]
    return gap > max(reach + body.radius, target.gap)
