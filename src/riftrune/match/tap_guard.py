"""Keeps a button that is being tapped in a fight from working a menu or a screen that pops up."""

from typing import Final

from msgspec import Struct

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.sim.buttons import DIRECTIONS

# A pause is half as long again as the gap between the last two presses, and at least this long.
SHORTEST_PAUSE_FRAMES: Final = 30
# Presses further apart are no rhythm. The slowest weapon swings every 50 frames.
LONGEST_GAP_FRAMES: Final = 60
# Whoever has seen the choice is refused only presses that are closer together than this.
MASHING_GAP_FRAMES: Final = 20
SEEN_FRAMES: Final = 120  # after which a choice counts as seen
REACTION_FRAMES: Final = 30  # before which a direction is still a step of the fight


class Tapping(Struct):
    """The rhythm in which one button is being tapped."""

    idle_frames: int = 0  # since its last press
    pause_frames: int = SHORTEST_PAUSE_FRAMES
    choice_frames: int = 0  # for which the choice has been open

    @property
    def is_paused(self) -> bool:
        is_seen = self.choice_frames >= SEEN_FRAMES
        return self.idle_frames >= (MASHING_GAP_FRAMES if is_seen else self.pause_frames)

    @property
    def is_over(self) -> bool:
        return self.idle_frames >= LONGEST_GAP_FRAMES and self.is_paused

    def tick(self, has_choice: bool) -> None:
        self.idle_frames += 1
        self.choice_frames = self.choice_frames + 1 if has_choice else 0

    def move_cursor(self) -> None:
        if self.choice_frames >= REACTION_FRAMES:
            self.choice_frames = SEEN_FRAMES

    def press(self) -> None:
        gap = min(self.idle_frames, LONGEST_GAP_FRAMES)
        self.idle_frames, self.pause_frames = 0, max(SHORTEST_PAUSE_FRAMES, gap * 3 // 2)


class TapGuard:
    """For the in-game menus, by button bit. Call `watch` or `allowed` once a frame."""

    def __init__(self) -> None:
        self._held = 0
        self._tapped: dict[int, Tapping] = {}

    def watch(self, bits: int, buttons: int) -> None:
        """While there is no choice: note the presses of `buttons`."""
        self._follow(bits, buttons, has_choice=False)

    def _follow(self, bits: int, buttons: int, has_choice: bool) -> None:
        pressed, self._held = bits & ~self._held & buttons, bits
        if not (pressed or self._tapped):
            return
        for button, tapping in [*self._tapped.items()]:
            tapping.tick(has_choice)
            if pressed & button:
                tapping.press()
            elif tapping.is_over:
                del self._tapped[button]
        for place in range(pressed.bit_length()):
            if pressed >> place & 1:
                self._tapped.setdefault(1 << place, Tapping())

    def allowed(self, bits: int) -> int:
        """While there is a choice: this frame's presses, less those that go on with a tapping."""
        pressed, blocked = bits & ~self._held, self.blocked
        self._follow(bits, blocked, has_choice=True)
        if pressed & DIRECTIONS:
            for tapping in self._tapped.values():
                tapping.move_cursor()
        return pressed & ~blocked

    @property
    def blocked(self) -> int:
        return sum(button for button, tapping in self._tapped.items() if not tapping.is_paused)


class ScreenTapGuard:
    """For the screens' menus, by device and by the name of a key or a button."""

    def __init__(self) -> None:
        self._tapped: dict[tuple[Device, str], Tapping] = {}

    def note(self, device: Device, source: str) -> None:
        """For each press in play."""
        self._tapped.setdefault((_hardware(device), source), Tapping()).press()

    def swallows(self, device: Device, source: str) -> bool:
        """For each press in a menu: whether it goes on with the tapping."""
        tapping = self._tapped.get((_hardware(device), source))
        if tapping is None or tapping.is_paused:
            return False
        tapping.press()
        return True

    def forget(self, device: Device) -> None:
        """Whoever asks for a menu has stopped fighting."""
        own = _hardware(device)
        self._tapped = {key: one for key, one in self._tapped.items() if key[0] != own}

    def move_cursor(self, device: Device) -> None:
        for (hardware, _), tapping in self._tapped.items():
            if hardware == _hardware(device):
                tapping.move_cursor()

    def tick(self, is_in_menu: bool) -> None:
        self._tapped = {key: one for key, one in self._tapped.items() if not one.is_over}
        for tapping in self._tapped.values():
            tapping.tick(is_in_menu)


def _hardware(device: Device) -> Device:
    """A key may belong to one half of the keyboard in play and to the other in a menu."""
    return device if device.is_pad else KEYBOARD_1
