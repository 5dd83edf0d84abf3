"""The two unreliable packets. Each repeats all that the other side has not acknowledged.

Numbers are LEB128, and ticks after the first are differences. Inputs are coded as changes: one
byte says which fields differ from the input before and for how many frames the new one is held,
and the changed fields follow.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.rollback.input_streams import Run
from riftrune.sim import buttons

MAX_SEATS: Final = 4
MAX_RUN_FRAMES: Final = 60
MAX_TICK: Final = 1 << 31

# Shift and mask of: pad and face buttons, the other buttons, the aim, and all that is rare.
_FIELDS: Final = ((0, 0xFF), (8, 0x7F), (buttons.AIM_SHIFT, 0xFF), (23, buttons.INPUT_BITS >> 23))
_LONGEST_HOLD: Final = 16


class BadPacketError(ValueError):
    pass


class Check(NamedTuple):
    tick: int
    checksum: int  # 32 bits of it

    @classmethod
    def of(cls, tick: int, checksum: str) -> "Check":
        return cls(tick, int(checksum[:8], 16))


class Confirmation(NamedTuple):
    """From the host."""

    match: int
    clock: int  # the frame that everyone should be playing; 0 until all have loaded
    check: Check
    runs: Sequence[Run]  # one for each seat


class Offer(NamedTuple):
    """To the host."""

    match: int
    acks: Sequence[int]  # the end of each seat's stream
    runs: Sequence[Run]  # one for each of the sender's own seats


def encode_confirmation(packet: Confirmation) -> bytes:
    out = _Writer()
    out.number(packet.match)
    out.tick(packet.clock)
    out.tick(packet.check.tick)
    out.data += packet.check.checksum.to_bytes(4)
    out.runs(packet.runs)
    return bytes(out.data)


def decode_confirmation(data: bytes) -> Confirmation:
    read = _Reader(data)
    match, clock = read.number(MAX_TICK), read.tick()
    check = Check(read.tick(), int.from_bytes([read.byte() for _ in range(4)]))
    return Confirmation(match, clock, check, read.last_runs())


def encode_offer(packet: Offer) -> bytes:
    out = _Writer()
    out.number(packet.match)
    out.number(len(packet.acks))
    for ack in packet.acks:
        out.tick(ack)
    out.runs(packet.runs)
    return bytes(out.data)


def decode_offer(data: bytes) -> Offer:
    read = _Reader(data)
    match = read.number(MAX_TICK)
    acks = [read.tick() for _ in range(read.number(MAX_SEATS))]
    return Offer(match, acks, read.last_runs())


class _Writer:
    def __init__(self) -> None:
        self.data = bytearray()
        self._tick = 0

    def number(self, value: int) -> None:
        while value > 0x7F:
            self.data.append(value & 0x7F | 0x80)
            value >>= 7
        self.data.append(value)

    def tick(self, tick: int) -> None:
        step, self._tick = tick - self._tick, tick
        self.number(2 * step if step >= 0 else -2 * step - 1)

    def runs(self, runs: Sequence[Run]) -> None:
        self.number(len(runs))
        for run in runs:
            self.tick(run.after)
            self.number(len(run.values))
            self._values(run.values)

    def _values(self, values: Sequence[int]) -> None:
        before, place, held = 0, 0, _LONGEST_HOLD
        for value in values:
            if value == before and held < _LONGEST_HOLD:
                self.data[place] += 1
                held += 1
                continue
            place, held = len(self.data), 1
            self.data.append(0)
            for number, (shift, mask) in enumerate(_FIELDS):
                if (value ^ before) >> shift & mask:
                    self.data[place] |= _LONGEST_HOLD << number
                    if mask > 0xFF:
                        self.number(value >> shift & mask)
                    else:
                        self.data.append(value >> shift & mask)
            before = value


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)
        self._tick = 0

    def byte(self) -> int:
        if (byte := next(self._bytes, None)) is None:
            raise BadPacketError("cut short")
        return byte

    def number(self, most: int) -> int:
        value = 0
        for shift in range(0, 42, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80 and value <= most:
                return value
            if byte < 0x80:
                break
        raise BadPacketError("a number is too large")

    def tick(self) -> int:
        step, is_back = divmod(self.number(2 * MAX_TICK), 2)
        self._tick += -step - 1 if is_back else step
        if not 0 <= self._tick <= MAX_TICK:
            raise BadPacketError("a tick is out of range")
        return self._tick

    def last_runs(self) -> list[Run]:
        count = self.number(MAX_SEATS)
        runs = [Run(self.tick(), self._values(self.number(MAX_RUN_FRAMES))) for _ in range(count)]
        if next(self._bytes, None) is not None:
            raise BadPacketError("too long")
        return runs

    def _values(self, count: int) -> list[int]:
        values: list[int] = []
        value = 0
        while len(values) < count:
            changed, held = divmod(self.byte(), _LONGEST_HOLD)
            for number, (shift, mask) in enumerate(_FIELDS):
                if changed >> number & 1:
                    field = self.number(mask) if mask > 0xFF else self.byte() & mask
                    value = value & ~(mask << shift) | field << shift
            values += [value] * (held + 1)
        if len(values) > count:
            raise BadPacketError("a run is longer than it says")
        return values
