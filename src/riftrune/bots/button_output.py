"""Turns a bot's decisions into button bits, one frame at a time."""

from collections import deque
from typing import Final

from riftrune.bots.levels import BotProfile, varied
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Move, Spell
from riftrune.sim.fighter import steering
from riftrune.sim.geometry import Vector, degrees
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.motions.matching import perfect_frames
from riftrune.sim.motions.parsing import SLIP_FRAMES
from riftrune.sim.rng import Rng

PRESS_FRAMES: Final = SLIP_FRAMES + 1
# From one direction of a motion to the next, for those who do not time it perfectly.
BEAT_FRAMES: Final = {"simple": 9, "all": 7}
CHARGE_FRAMES: Final = 9
STANDING_FRAMES: Final = steering.LEAD_IN_FRAMES + 1
LEAD_IN_FRAMES: Final = 4  # at most, or the walk would not be carried on through the motion

_DIRECTION_OF: Final[dict[str, int]] = {name: bits for bits, name in ELEMENT_BY_DIRECTION.items()}
SHOULDERS: Final = {"R": buttons.R, "L": buttons.L, "B": buttons.SHOULDERS}
_ASSISTED: Final = buttons.AUTO_LOCK | buttons.COMBO_ASSIST
_ATTACK_BUTTONS: Final = {"light": buttons.B, "heavy": buttons.RT, "special": buttons.X}


class ButtonOutput:
    """A bot's pad: the direction that it holds, and the presses and the motion still to come."""

    def __init__(self, profile: BotProfile, rng: Rng) -> None:
        self.walking = 0
        self.uses_assist = False
        self.hurries = False  # it draws each motion as fast as a perfect cast needs
        self.is_halted = False  # it stands still, whatever `walking` says
        self._can_walk = "move" not in profile.never
        self._profile = profile
        self._rng = rng
        self._aim = self._held = 0
        self._presses: deque[int] = deque()
        self._motion: deque[int] = deque()
        self._shoulders = 0
        self._shoulder_frames = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._shoulder_frames or self._presses)

    @property
    def is_drawing(self) -> bool:
        """Whether it is in a motion."""
        return self._shoulder_frames > 0

    def next_frame(self) -> int:
        if self._motion:
            bits = self._motion.popleft()
        else:
            bits = self.walking if self._can_walk and not self.is_halted else 0
        self._held = bits & buttons.DIRECTIONS
        if self._shoulder_frames:
            self._shoulder_frames -= 1
            bits |= self._shoulders
        if self._presses:
            bits |= self._presses.popleft()
        return bits | self._aim | (_ASSISTED if self.uses_assist else buttons.AUTO_LOCK)

    def aim(self, way: Vector | None, off_degrees: int = 0) -> None:
        """Tilt the aim stick, or let go of it."""
        angle = way and degrees(*way) + off_degrees
        self._aim = 0 if angle is None else buttons.aim_bits(angle * buttons.AIM_STEPS // 360)

    def press(self, button: int, frames: int = 1) -> None:
        self._presses = deque([button] * frames)

    def perform(self, move: Move, stands: bool = False) -> int:
        """Begin the input for a move, and return how many frames it takes."""
        if not isinstance(move, Spell):
            self.press(_ATTACK_BUTTONS[move.kind])
            return 1
        frames = self._motion_of(move)
        frames[-1] |= buttons.B
        # At least one empty frame leads in, so that a walk is never read as part of the motion.
        lead_frames = max(STANDING_FRAMES if stands else 1, MODE_FRAMES - len(frames))
        walk = [] if stands else [self._held] * max(0, lead_frames - LEAD_IN_FRAMES)
        self._motion = deque(walk + [0] * (lead_frames - len(walk)) + frames)
        self._shoulders, self._shoulder_frames = SHOULDERS[move.mode], len(self._motion)
        return len(self._motion)

    def charge(self, element: str) -> int:
        """Begin the input that charges an element, and return how many frames it takes."""
        frames = [0] * (CHARGE_FRAMES - PRESS_FRAMES) + [_DIRECTION_OF[element]] * PRESS_FRAMES
        frames[-1] |= buttons.Y
        self._motion = deque(frames)
        self._shoulders, self._shoulder_frames = buttons.L, len(frames)
        return len(frames)

    def cancel_presses(self) -> None:
        """The shoulder is released too, since no direction steers under it."""
        self._shoulder_frames = 0
        self._motion.clear()
        self._presses.clear()

    def _motion_of(self, spell: Spell) -> list[int]:
        if self.uses_assist:
            return [spell.assist_direction] * PRESS_FRAMES
        *first, last = spell.directions
        if self.hurries or self._profile.combos == "perfect":
            press = min(PRESS_FRAMES, (perfect_frames(spell) + 1) // len(spell.directions))
            return [way for way in spell.directions for _ in range(press)]
        frames = []
        for way in first:
            beat = varied(self._rng, BEAT_FRAMES[self._profile.combos])
            frames += [way] * PRESS_FRAMES + [0] * (beat - PRESS_FRAMES)
        return frames + [last] * PRESS_FRAMES
