"""Finds the second device that a remapper, such as DS4Windows or Steam Input, makes of one pad."""

from dataclasses import dataclass
from typing import Final

from riftrune.engine.input.device import Device

ECHO_TICKS: Final = 2


@dataclass
class _Press:
    device: Device
    raw: str
    is_known: bool
    tick: int
    has_match: bool = False


class MirrorDetector:
    """A pad counts as a mirror if it has only ever pressed together with another.

    Two people may begin with the same press by chance, so one press of its own clears a pad.
    """

    def __init__(self) -> None:
        self._originals: dict[Device, Device] = {}  # by their mirrors
        self._trusted: set[Device] = set()
        self._recent: list[_Press] = []
        self._tick = 0

    def is_mirror(self, device: Device) -> bool:
        return device in self._originals

    def original_of(self, mirror: Device) -> Device:
        return self._originals[mirror]

    def trust(self, device: Device) -> None:
        """Never take this pad for a mirror."""
        self._trusted.add(device)
        self._originals.pop(device, None)

    def press(self, device: Device, raw: str, is_known: bool, may_suspect: bool) -> list[Device]:
        """Note a raw press. Returns the pads that it shows to be mirrors.

        Of two pads the earlier is kept, unless only the later has a known layout.
        """
        press, found = _Press(device, raw, is_known, self._tick), []
        for other in self._recent:
            # Another model numbers its inputs in another way.
            if other.device == device or (other.device.model == device.model and other.raw != raw):
                continue
            other.has_match = press.has_match = True
            if not may_suspect or self.is_mirror(other.device) or self.is_mirror(device):
                continue
            original, mirror = sorted((other, press), key=self._rank)
            if mirror.device not in self._trusted:
                self._originals[mirror.device] = original.device
                found.append(mirror.device)
        self._recent.append(press)
        return found

    def tick(self) -> list[Device]:
        """Returns the suspected mirrors that have turned out to be pads of their own."""
        self._tick += 1
        cleared = []
        while self._recent and self._tick - self._recent[0].tick > ECHO_TICKS:
            press = self._recent.pop(0)
            # An axis crosses its threshold at different times on a pad and on its mirror.
            if not press.has_match and not press.raw.startswith("axis"):
                if original := self._originals.get(press.device):
                    cleared.append(press.device)
                    self.trust(original)
                self.trust(press.device)
        return cleared

    def forget(self, device: Device) -> None:
        self._trusted.discard(device)
        self._recent = [press for press in self._recent if press.device != device]
        self._originals = {
            mirror: original
            for mirror, original in self._originals.items()
            if device not in (mirror, original)
        }

    def _rank(self, press: _Press) -> tuple[bool, bool]:
        return press.device not in self._trusted, not press.is_known
