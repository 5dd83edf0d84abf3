"""Keeps a button that is being tapped in a fight from working a menu or a screen that pops up."""

from typing import Final

from msgspec import Struct

from riftrune.engine.input.device import KEYBOARD_1, Device

# A pause is half as long again as the gap between the last two presses, and at least this long.
SHORTEST_PAUSE_FRAMES: Final = 30
# Presses further apart are no rhythm. The slowest weapon swings every 50 frames.
LONGEST_GAP_FRAMES: Final = 60


class Tapping(Struct):
    """The rhythm in which one button is being tapped."""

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


class TapGuard:
    """For the in-game menus, by button bit. Call `watch` or `allowed` once a frame."""

    def __init__(self) -> None:
        self._held = 0
        self._tapped: dict[int, Tapping] = {}

    def watch(self, bits: int, buttons: int) -> None:
        """While there is no choice: note the presses of `buttons`."""
        pressed, self._held = bits & ~self._held & buttons, bits
        if not (pressed or self._tapped):
            return
        for button, tapping in self._tapped.items():
            tapping.idle_frames += 1
            if pressed & button:
                tapping.press()
        self._tapped = {button: one for button, one in self._tapped.items() if not one.is_over}
        for button in (1 << place for place in range(pressed.bit_length()) if pressed >> place & 1):
            self._tapped.setdefault(button, Tapping())

    def allowed(self, bits: int) -> int:
        """While there is a choice: this frame's presses, less those that go on with a tapping."""
        pressed, blocked = bits & ~self._held, self.blocked
        self.watch(bits, blocked)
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

    def tick(self) -> None:
        self._tapped = {key: one for key, one in self._tapped.items() if not one.is_over}
        for tapping in self._tapped.values():
            tapping.idle_frames += 1


def _hardware(device: Device) -> Device:
    """A key may belong to one half of the keyboard in play and to the other in a menu."""
    return device if device.is_pad else KEYBOARD_1
