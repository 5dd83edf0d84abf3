"""Assigns devices to player seats. An unplugged pad leaves its seat orphaned, but not free."""

from typing import Final

from riftrune.engine.input.device import PAD_PROFILES, Device

MAX_SEATS: Final = 4
_UNKNOWN_PAD: Final = Device("unknown", "", "snes")


class Seating:
    def __init__(self) -> None:
        self._devices: dict[int, Device] = {}
        self._orphans: set[int] = set()

    @property
    def seated(self) -> dict[int, Device]:
        """The taken seats in order. An orphaned seat still names the pad that it lost."""
        return dict(sorted(self._devices.items()))

    @property
    def orphans(self) -> list[int]:
        """The seats whose pad is unplugged. A local match waits while there are any."""
        return sorted(self._orphans)

    @property
    def first_free(self) -> int | None:
        return next((seat for seat in range(MAX_SEATS) if seat not in self._devices), None)

    def seat_of(self, device: Device) -> int | None:
        return next((seat for seat, seated in self._devices.items() if seated == device), None)

    def profile_of(self, device: Device) -> str:
        """A pad follows its seat's profile, and until it has a seat, that of the next free one."""
        if not device.is_pad:
            return device.id
        seat = self.seat_of(device)
        return PAD_PROFILES[(self.first_free or 0) if seat is None else seat]

    def join(self, device: Device, seat: int | None = None) -> int | None:
        """Take `seat`, or else the first free one. Returns the device's seat, if it has one now."""
        seat = self.first_free if seat is None else seat
        if seat is not None and 0 <= seat < MAX_SEATS and self.seat_of(device) is None:
            self._devices.setdefault(seat, device)
        return self.seat_of(device)

    def reserve(self, seat: int) -> None:
        """Keep an empty seat for whichever device adopts it."""
        if seat not in self._devices:
            self._devices[seat] = _UNKNOWN_PAD
            self._orphans.add(seat)

    def is_reserved(self, seat: int) -> bool:
        return self._devices.get(seat) == _UNKNOWN_PAD

    def leave(self, seat: int) -> None:
        self._devices.pop(seat, None)
        self._orphans.discard(seat)

    def clear(self) -> None:
        self._devices.clear()
        self._orphans.clear()

    def unplug(self, device: Device) -> int | None:
        """Keep the device's seat for its return. Returns that seat."""
        seat = self.seat_of(device)
        if seat is not None:
            self._orphans.add(seat)
        return seat

    def adopt(self, device: Device) -> int | None:
        """Give an unseated device an orphaned seat, if possible one that lost the same model."""
        if not self._orphans or self.seat_of(device) is not None:
            return None
        seat = min(self.orphans, key=lambda seat: self._devices[seat].model != device.model)
        self._orphans.remove(seat)
        self._devices[seat] = device
        return seat
