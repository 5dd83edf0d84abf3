"""Turns a bot's decisions into button bits, one frame at a time."""

from collections import deque
from typing import Final

from riftrune.bots.levels import BotProfile, varied
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.geometry import Vector, degrees
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.motions.matching import perfect_frames
from riftrune.sim.motions.parsing import SLIP_FRAMES
from riftrune.sim.rng import Rng

PRESS_FRAMES: Final = SLIP_FRAMES + 1
# From one direction of a motion to the next, for those who do not time it perfectly.
BEAT_FRAMES: Final = {"simple": 9, "all": 7}

SHOULDERS: Final = {"R": buttons.R, "L": buttons.L, "B": buttons.SHOULDERS}
_ATTACK_BUTTONS: Final = {"light": buttons.B, "heavy": buttons.RT, "special": buttons.X}


class ButtonOutput:
    """A bot's pad: the direction that it holds, and the presses and the motion still to come."""

    def __init__(self, profile: BotProfile, rng: Rng) -> None:
        self.walking = 0
        self.uses_assist = False
        self._can_walk = "move" not in profile.never
        self._profile = profile
        self._rng = rng
        self._aim = 0
        self._presses: deque[int] = deque()
        self._motion: deque[int] = deque()
        self._shoulders = 0
        self._shoulder_frames = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._shoulder_frames or self._presses)

    def next_frame(self) -> int:
        bits = self._motion.popleft() if self._motion else self.walking * self._can_walk
        if self._shoulder_frames:
            self._shoulder_frames -= 1
            bits |= self._shoulders
        if self._presses:
            bits |= self._presses.popleft()
        return bits | self._aim | buttons.AUTO_LOCK | buttons.COMBO_ASSIST * self.uses_assist

    def aim(self, way: Vector | None, off_degrees: int = 0) -> None:
        """Tilt the aim stick, or let go of it."""
        angle = way and degrees(*way) + off_degrees
        self._aim = 0 if angle is None else buttons.aim_bits(angle * buttons.AIM_STEPS // 360)

    def press(self, button: int, frames: int = 1) -> None:
        self._presses = deque([button] * frames)

    def perform(self, move: Move) -> int:
        """Begin the input for a move, and return how many frames it takes."""
        if not isinstance(move, Spell):
            self.press(_ATTACK_BUTTONS[move.kind])
            return 1
        frames = self._motion_of(move)
        frames[-1] |= buttons.B
        # At least one empty frame leads in, so that a walk is never read as part of the motion.
        self._motion = deque([0] * max(1, MODE_FRAMES - len(frames)) + frames)
        self._shoulders, self._shoulder_frames = SHOULDERS[move.mode], len(self._motion)
        return len(self._motion)

    def cancel_presses(self) -> None:
        """Cancel all but the shoulder: released early, that would switch the target."""
        self._motion.clear()
        self._presses.clear()

    def _motion_of(self, spell: Spell) -> list[int]:
        if self.uses_assist:
            return [spell.assist_direction] * PRESS_FRAMES
        *first, last = spell.directions
        if self._profile.combos == "perfect":
            press = min(PRESS_FRAMES, (perfect_frames(spell) + 1) // len(spell.directions))
            return [way for way in spell.directions for _ in range(press)]
        frames = []
        for way in first:
            beat = varied(self._rng, BEAT_FRAMES[self._profile.combos])
            frames += [way] * PRESS_FRAMES + [0] * (beat - PRESS_FRAMES)
        return frames + [last] * PRESS_FRAMES
