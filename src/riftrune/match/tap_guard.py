"""Keeps a button that is being tapped in a fight from taking a choice that pops up."""

from typing import Final

from msgspec import Struct, field

# A pause is half as long again as the gap between the last two presses, and at least this long.
SHORTEST_PAUSE_FRAMES: Final = 30
# Presses further apart are no rhythm. The slowest weapon swings every 50 frames.
LONGEST_GAP_FRAMES: Final = 60


class Tapping(Struct):
    button: int
    idle_frames: int = 0  # since its last press
    pause_frames: int = SHORTEST_PAUSE_FRAMES

    @property
    def is_paused(self) -> bool:
        return self.idle_frames >= self.pause_frames

    @property
    def is_over(self) -> bool:
        return self.is_paused and self.idle_frames >= LONGEST_GAP_FRAMES

    def press(self) -> None:
        gap = min(self.idle_frames, LONGEST_GAP_FRAMES)
        self.idle_frames, self.pause_frames = 0, max(SHORTEST_PAUSE_FRAMES, gap * 3 // 2)


class TapGuard(Struct):
    """Call `watch` or `allowed` once a frame."""

    bits: int = 0  # of the last frame
    tapped: list[Tapping] = field(default_factory=list)

    def watch(self, bits: int, buttons: int) -> None:
        """While there is no choice: note the presses of `buttons`."""
        pressed, self.bits = bits & ~self.bits & buttons, bits
        if not (pressed or self.tapped):
            return
        for tapping in self.tapped:
            tapping.idle_frames += 1
            if pressed & tapping.button:
                tapping.press()
                pressed &= ~tapping.button
        self.tapped = [tapping for tapping in self.tapped if not tapping.is_over]
        each = (1 << place for place in range(pressed.bit_length()))
        self.tapped += [Tapping(button) for button in each if button & pressed]

    def allowed(self, bits: int) -> int:
        """While there is a choice: this frame's presses, less those that go on with a tapping."""
        pressed, blocked = bits & ~self.bits, self.blocked
        self.watch(bits, blocked)
        return pressed & ~blocked

    @property
    def blocked(self) -> int:
        return sum(tapping.button for tapping in self.tapped if not tapping.is_paused)
