"""Keeps a button that is being tapped in a fight from working a screen that pops up."""

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.match.tap_guard import Tapping


class TappingFilter:
    """The screens' counterpart of the in-game menus' `TapGuard`. A source is a key or a button."""

    def __init__(self) -> None:
        self._tapped: dict[tuple[Device, str], Tapping] = {}

    def note(self, device: Device, source: str) -> None:
        """For each press in play."""
        self._tapped.setdefault((_hardware(device), source), Tapping(0)).press()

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
