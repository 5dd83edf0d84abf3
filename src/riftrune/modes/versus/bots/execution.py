"""Carries out a duelling bot's move: the input, the aim with its errors, and the pause after it."""

from typing import Final

from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.movement import Positioning
from riftrune.bots.navigation import STILL
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.modes.versus.bots.footwork import Footwork
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.elements.surfaces import MAKER_GRACE_FRAMES
from riftrune.sim.fighter import charging
from riftrune.sim.geometry import Vector, direction
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS, TILE

MISJUDGED_GAP: Final = TILE * 5 // 4
MISS_DEGREES: Final = (20, 45)
HEALING_FRAMES: Final = 4 * FPS


class Execution:
    def __init__(
        self,
        catalog: Catalog,
        profile: BotProfile,
        rng: Rng,
        pad: ButtonOutput,
        footwork: Footwork,
        positioning: Positioning,
        reading: FoeReading,
    ) -> None:
        self._profile = profile
        self._rng = rng
        self._pad = pad
        self._footwork = footwork
        self._positioning = positioning
        self._reading = reading
        self._analyses = move_analysis_of(catalog)
        self._move: Move | None = None
        self._miss_degrees = 0
        self._escape: Vector = STILL
        self.misjudged = self._misjudge()
        self.aimed_until = 0  # when the move under way has taken effect
        self.answer_until = 0  # until when it stands and meets an attack
        self.rested_tick = 0  # when it may attack again

    def is_free(self, now: Situation) -> bool:
        return not (self._pad.is_busy or now.fighter.action)

    def drop_finished_move(self, now: Situation) -> None:
        if now.tick >= self.aimed_until:
            self._move, self._miss_degrees = None, 0

    def perform(self, now: Situation, move: Move, escape: Vector) -> None:
        rng, profile = self._rng, self._profile
        self._move, self._escape, self._miss_degrees = move, escape, 0
        stands = self._footwork.leads_into_harm(
            self._pad.walking
        )  # a motion would carry the walk on
        lead_frames = self._pad.perform(move, stands) + move.startup_frames
        self.aimed_until = now.tick + lead_frames + 1
        if move.bot_tactic != "attack" and charging.charge_for(now.fighter, move):
            # It will stand amid its own surface, which spares it for long enough to walk out.
            self._footwork.unharmed_until = self.aimed_until + MAKER_GRACE_FRAMES * 2 // 3
        if profile.pause_percent:
            frames = lead_frames + move.recovery_frames
            pause_frames = varied(rng, frames * profile.pause_percent // 100)
            if profile.skill_percent:  # it does not let up on a foe who never sidesteps
                pause_frames -= pause_frames * self._reading.recklessness // 100
            self.rested_tick = now.tick + frames + pause_frames
        if move.bot_tactic == "heal":
            self._positioning.rest(now, HEALING_FRAMES)
        elif move.bot_tactic == "attack":
            if self.misjudged:
                self._miss_degrees = rng.between(*MISS_DEGREES) * rng.pick((-1, 1))
            self.misjudged = self._misjudge()

    def aim_true(self) -> None:
        """Make the move under way without an error of aim."""
        self._miss_degrees = 0

    def aim(self, now: Situation) -> None:
        """The target lock aims. The stick only acquires a lock, leads a shot or adds an error."""
        move, target, way = self._move, now.target, None
        speed = self._analyses[move.id].shot_speed if move else 0
        is_own_way = move and (move.bot_tactic == "escape" or now.tick < self.answer_until)
        if is_own_way and self._escape != STILL:
            way = self._escape
        elif target and self._profile.is_advanced and speed:
            way = _lead(now, target, speed)
        elif target and (self._miss_degrees or now.fighter.target != target.seen.body):
            way = target.toward
        self._pad.aim(way, self._miss_degrees)

    def _misjudge(self) -> int:
        """How much too far away the next attack will be made. A poor one is also poorly aimed."""
        percent = self._profile.accuracy_percent
        if self._profile.answers_mashing:
            percent += (100 - percent) * self._reading.recklessness // 100
        return 0 if self._rng.chance(percent) else MISJUDGED_GAP


def _lead(now: Situation, target: SeenTarget, shot_speed: int) -> Vector:
    """The direction in which a shot meets the target, if that keeps walking."""
    frames, (step_x, step_y) = target.gap // shot_speed, target.seen.step
    x, y = target.at[0] + step_x * frames, target.at[1] + step_y * frames
    return direction(x - now.at[0], y - now.at[1])
