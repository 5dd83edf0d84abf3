"""Encodes and decodes the two unreliable packets.

Each repeats all that the other side has not acknowledged.

Numbers are LEB128, and ticks after the first are differences. Inputs are coded as changes: one
byte says which fields differ from the input before and for how many frames the new one is held,
and the changed fields follow. The lowest bit of a run's length says whether commands come after
its bits, each with its place in the run and its length.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.inputs import MAX_COMMAND_BYTES, Input, bits_of, commands_in, with_commands
from riftrune.engine.rollback.input_queue import InputRun

MAX_SEATS: Final = 4
MAX_RUN_FRAMES: Final = 60
MAX_TICK: Final = 1 << 31

_LONGEST_HOLD: Final = 16

# The shift and mask of each of up to four groups of input bits that tend to change together.
Fields = Sequence[tuple[int, int]]


class BadPacketError(ValueError):
    pass


class Checksum(NamedTuple):
    tick: int
    value: int  # the first 32 bits of the simulation's checksum

    @classmethod
    def of(cls, tick: int, checksum: str) -> "Checksum":
        return cls(tick, int(checksum[:8], 16))


class HostPacket(NamedTuple):
    """The final inputs, from the host to a client."""

    match: int
    clock: int  # the frame that everyone should be playing; 0 until all have loaded
    checksum: Checksum
    runs: Sequence[InputRun]  # one for each seat


class ClientPacket(NamedTuple):
    """A client's own inputs, to the host."""

    match: int
    acks: Sequence[int]  # for each seat, the last tick whose final input has arrived
    runs: Sequence[InputRun]  # one for each of the sender's own seats


class PacketCodec:
    """The decoders raise `BadPacketError`."""

    def __init__(self, fields: Fields) -> None:
        self._fields = fields

    def encode_host(self, packet: HostPacket) -> bytes:
        out = _Writer(self._fields)
        out.number(packet.match)
        out.tick(packet.clock)
        out.tick(packet.checksum.tick)
        out.data += packet.checksum.value.to_bytes(4)
        out.runs(packet.runs)
        return bytes(out.data)

    def decode_host(self, data: bytes) -> HostPacket:
        read = _Reader(data, self._fields)
        match, clock = read.number(MAX_TICK), read.tick()
        checksum = Checksum(read.tick(), int.from_bytes(read.read(4)))
        return HostPacket(match, clock, checksum, read.last_runs())

    def encode_client(self, packet: ClientPacket) -> bytes:
        out = _Writer(self._fields)
        out.number(packet.match)
        out.number(len(packet.acks))
        for ack in packet.acks:
            out.tick(ack)
        out.runs(packet.runs)
        return bytes(out.data)

    def decode_client(self, data: bytes) -> ClientPacket:
        read = _Reader(data, self._fields)
        match = read.number(MAX_TICK)
        acks = [read.tick() for _ in range(read.number(MAX_SEATS))]
        return ClientPacket(match, acks, read.last_runs())


class _Writer:
    def __init__(self, fields: Fields) -> None:
        self._fields = fields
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

    def runs(self, runs: Sequence[InputRun]) -> None:
        self.number(len(runs))
        for run in runs:
            self.tick(run.after)
            commands = commands_in(run.values)
            self.number(2 * len(run.values) + bool(commands))
            self._bits(map(bits_of, run.values))
            if commands:
                self.number(len(commands))
                for index, encoded in commands.items():
                    self.data += bytes((index, len(encoded))) + encoded

    def _bits(self, values: Iterable[int]) -> None:
        before, place, held = 0, 0, _LONGEST_HOLD
        for value in values:
            if value == before and held < _LONGEST_HOLD:
                self.data[place] += 1
                held += 1
                continue
            place, held = len(self.data), 1
            self.data.append(0)
            for number, (shift, mask) in enumerate(self._fields):
                if (value ^ before) >> shift & mask:
                    self.data[place] |= _LONGEST_HOLD << number
                    if mask > 0xFF:
                        self.number(value >> shift & mask)
                    else:
                        self.data.append(value >> shift & mask)
            before = value


class _Reader:
    def __init__(self, data: bytes, fields: Fields) -> None:
        self._fields = fields
        self._bytes = iter(data)
        self._tick = 0

    def byte(self) -> int:
        if (byte := next(self._bytes, None)) is None:
            raise BadPacketError("cut short")
        return byte

    def read(self, count: int) -> bytes:
        return bytes([self.byte() for _ in range(count)])

    def number(self, limit: int) -> int:
        value = 0
        for shift in range(0, 42, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80 and value <= limit:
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

    def last_runs(self) -> list[InputRun]:
        runs = [InputRun(self.tick(), self._inputs()) for _ in range(self.number(MAX_SEATS))]
        if next(self._bytes, None) is not None:
            raise BadPacketError("too long")
        return runs

    def _inputs(self) -> Sequence[Input]:
        count, has_commands = divmod(self.number(2 * MAX_RUN_FRAMES + 1), 2)
        bits = self._bits(count)
        if not has_commands:
            return bits
        commands = {
            self.number(count - 1): self.read(self.number(MAX_COMMAND_BYTES))
            for _ in range(self.number(count))
        }
        return with_commands(bits, commands)

    def _bits(self, count: int) -> list[int]:
        values: list[int] = []
        value = 0
        while len(values) < count:
            changed, held = divmod(self.byte(), _LONGEST_HOLD)
            for number, (shift, mask) in enumerate(self._fields):
                if changed >> number & 1:
                    field = self.number(mask) if mask > 0xFF else self.byte() & mask
                    value = value & ~(mask << shift) | field << shift
            values += [value] * (held + 1)
        if len(values) > count:
            raise BadPacketError("a run is longer than it says")
        return values
