"""Keeps a button that is being tapped in a fight from working a screen that pops up."""

from riftrune.engine.input.device import KEYBOARD_1, Device


class TappingFilter:
    """A source is a key or a button. Presses at most `gap_ticks` apart count as tapping."""

    def __init__(self, gap_ticks: int) -> None:
        self._gap_ticks = gap_ticks
        self._ticks_left: dict[tuple[Device, str], int] = {}

    def note(self, device: Device, source: str) -> None:
        """For each press in play."""
        self._ticks_left[_hardware(device), source] = self._gap_ticks

    def swallows(self, device: Device, source: str) -> bool:
        """For each press in a menu: whether it goes on with the tapping."""
        is_tapping = (_hardware(device), source) in self._ticks_left
        if is_tapping:
            self.note(device, source)
        return is_tapping

    def forget(self, device: Device) -> None:
        """Whoever asks for a menu has stopped fighting."""
        own = _hardware(device)
        self._ticks_left = {key: ticks for key, ticks in self._ticks_left.items() if key[0] != own}

    def tick(self) -> None:
        self._ticks_left = {key: ticks - 1 for key, ticks in self._ticks_left.items() if ticks}


def _hardware(device: Device) -> Device:
    """A key may belong to one half of the keyboard in play and to the other in a menu."""
    return device if device.is_pad else KEYBOARD_1
