"""How well a move suits a duelling bot now: its chance to hit, and what a hit is worth."""

from typing import Final

from riftrune.bots import nodes
from riftrune.bots.elements import ElementWorth
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.move_timing import (
    closing_speed,
    drifts_away,
    input_frames,
)
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.bots.stance import LONGEST_STANCE, Stance
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.elements import charges
from riftrune.sim.fighter import charging
from riftrune.sim.geometry import dot
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rows import BLIND, GUARDED
from riftrune.sim.state import MAGIC_POINT
from riftrune.sim.units import ONE, TILE

# A move's score is its weight in the draw: about its damage times its chance to hit in percent.
SURE_PERCENT: Final = 100
QUICK_PERCENT: Final = 60  # for an attack that nobody can react to
SLOW_PERCENT: Final = 12
QUICK_FRAMES: Final = 10
RECKLESS: Final = 50  # from here on, a foe is not expected to avoid slower attacks either
FAVOURITE_FACTOR: Final = 6
PAYOFF_FACTOR: Final = 4
CHARGE_WORTH: Final = 15
TRICK_SCORE: Final = 40
GUARD_SCORE: Final = 250  # against a foe who is casting, or in retreat
RUSHED_SCORE: Final = 800  # of a guard, against a foe who runs straight in
HEAL_SCORE: Final = 400
SAFE_GAP: Final = 4 * TILE  # from here, no foe strikes before a charge or a shot is made
FACING: Final = ONE * 19 // 20
CLOSE_GAP: Final = 3 * TILE
HEAL_UNDER_PERCENT: Final = 60
SLOW_FRAMES: Final = 16  # a longer start-up is too risky against a caster


class MoveScorer:
    def __init__(
        self, catalog: Catalog, profile: BotProfile, reading: FoeReading, stance: Stance
    ) -> None:
        self._profile = profile
        self._reading = reading
        self._stance = stance
        self._analyses = move_analysis_of(catalog)

    def trick_score(self, now: Situation, move: Move, retreating: bool) -> int:
        """The score of a move that is no attack."""
        target, tactic = now.target, move.bot_tactic
        if self._is_too_slow(now, move):
            return 0
        if tactic == "heal":
            return HEAL_SCORE if _needs_healing(now) else 0
        if target is None or (tactic == "guard" and now.body.traits & GUARDED):
            return 0
        if move.kind != "spell":
            # A parry is a guess. Advanced bots keep it for an attack that they see coming.
            is_open = target.seen.open_until > now.tick
            return 0 if self._profile.is_advanced or is_open else TRICK_SCORE
        if tactic == "guard" and self._stance.is_rushed(now):
            return RUSHED_SCORE
        is_threatened = self._reading.expects_spell(now)
        if retreating or (tactic == "guard" and is_threatened):
            return GUARD_SCORE
        # Cover against nothing only makes both sides wait.
        return TRICK_SCORE if is_threatened or tactic == "escape" else 0

    def chance_to_hit(self, now: Situation, target: SeenTarget, move: Move, is_poke: bool) -> int:
        analysis, seen = self._analyses[move.id], target.seen
        warning_frames = analysis.frames_to(target.gap)
        lands = now.tick + input_frames(move) + warning_frames
        if (analysis.needs_line and not target.in_line) or seen.safe_until >= lands:
            return 0
        is_advanced, is_spell = self._profile.is_advanced, move.kind == "spell"
        if self._is_too_slow(now, move) or (is_advanced and _is_wasted(now, target, move)):
            return 0
        is_reckless = is_poke and self._reading.recklessness > RECKLESS
        quick_frames = QUICK_FRAMES * (3 if is_reckless else 1)
        if is_advanced and analysis.is_instant and drifts_away(now, target, move):
            return 0
        if is_advanced and (
            seen.open_until >= lands
            or (seen.is_over_edge and analysis.windup_frames <= SLOW_FRAMES)
        ):
            chance = SURE_PERCENT
        elif warning_frames <= quick_frames and (is_poke or move.kind == "light"):
            chance = QUICK_PERCENT
        elif (
            not is_poke
            or (
                is_spell
                and not (is_advanced or self._stance.favourite or self._reading.recklessness)
            )
            or (is_spell and is_advanced and not self._can_spare(now, move))
        ):
            return 0
        else:
            chance = SLOW_PERCENT * (FAVOURITE_FACTOR if move is self._stance.favourite else 1)
            chance = chance * 2 * QUICK_FRAMES // max(QUICK_FRAMES, warning_frames)
            chance //= 4 if target.gap > LONGEST_STANCE else 1
        return chance

    def worth_of(self, now: Situation, move: Move, floor: ElementWorth) -> int:
        """In hit points, with its reactions and the fall that it may cause."""
        analysis, charge = self._analyses[move.id], charging.charge_for(now.fighter, move)
        trigger = charges.trigger_with(move, charge)
        worth = analysis.damage // ONE + PAYOFF_FACTOR * floor.payoff(trigger, analysis.needs_line)
        if now.fighter.nodes:
            worth += nodes.added_worth(now, move)
        push = analysis.push
        if charge:
            element = now.world.catalog.elements[charge]
            worth, push = worth + CHARGE_WORTH, 0 if element.pulls else push + element.push
        if self._profile.is_advanced:
            worth += PAYOFF_FACTOR * floor.ring_out.worth_of(push)
            # A hole is worth more the further the foe will fly.
            lost = max(0, now.body.max_hp - now.target.seen.hp) if now.target else 0
            worth += lost // ONE * analysis.breaks_tiles
        if charge and self._reading.is_heedless:
            worth += 2 * analysis.reach // TILE  # the length of the surface that it lays
        if isinstance(move, Spell) and move.mode == "B":
            worth = worth * 3 // 4  # it takes every slot
        return max(0, worth)

    def _is_too_slow(self, now: Situation, move: Move) -> bool:
        """Whether the foe would be free to strike the bot in the move's start-up."""
        target = now.target
        if not (target and self._profile.is_advanced and move.startup_frames > SLOW_FRAMES):
            return False
        gap = target.gap - closing_speed(target) * (input_frames(move) + move.startup_frames)
        is_threat = gap < CLOSE_GAP or self._reading.expects_spell(now)
        return is_threat and target.seen.stunned_until < now.tick + move.startup_frames

    def _can_spare(self, now: Situation, move: Move) -> bool:
        """Whether a guess is worth its magic. It may empty the pool only for its favourite."""
        cost = (move.cost + MODE_FRAMES) * MAGIC_POINT if isinstance(move, Spell) else 0
        return move is self._stance.favourite or now.fighter.magic > cost


def _is_wasted(now: Situation, target: SeenTarget, move: Move) -> bool:
    """The blind cannot aim. A guard is broken by a light hit, or by a shot from a safe distance."""
    if now.body.traits & BLIND:
        return dot(target.toward, (now.body.face_x, now.body.face_y)) < FACING
    if not target.seen.guarded or move.kind == "light":
        return False
    is_shot = move_analysis_of(now.world.catalog)[move.id].shot_speed
    return not (is_shot and target.gap > SAFE_GAP)


def _needs_healing(now: Situation) -> bool:
    return now.health_is_under(HEAL_UNDER_PERCENT) and not now.own_field("heal")
