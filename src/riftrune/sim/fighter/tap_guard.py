"""Keeps a button that is being tapped in a fight from taking a choice that pops up."""

from typing import Final

from msgspec import field

from riftrune.sim.state import Record

# Presses of one button no further apart than this are one run of tapping.
TAPPING_FRAMES: Final = 30


class TapGuard(Record):
    """Call `watch` or `allowed` once a frame."""

    bits: int = 0  # of the last frame
    # Each button that is being tapped, with the frames until that counts as over.
    tapped: list[tuple[int, int]] = field(default_factory=list)

    def watch(self, bits: int, buttons: int) -> None:
        """While there is no choice: note the presses of `buttons`."""
        self._count_down(bits & ~self.bits & buttons)
        self.bits = bits

    def allowed(self, bits: int) -> int:
        """While there is a choice: this frame's presses, less those that go on with a tapping."""
        pressed, blocked = bits & ~self.bits, self.blocked
        self.watch(bits, blocked)
        return pressed & ~blocked

    @property
    def blocked(self) -> int:
        return sum(button for button, _ in self.tapped)

    def _count_down(self, pressed: int) -> None:
        if not (pressed or self.tapped):
            return
        self.tapped = [
            (button, frames - 1)
            for button, frames in self.tapped
            if frames > 1 and not button & pressed
        ]
        each = (1 << place for place in range(pressed.bit_length()))
        self.tapped += [(button, TAPPING_FRAMES) for button in each if button & pressed]
