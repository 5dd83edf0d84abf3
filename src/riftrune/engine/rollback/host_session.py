"""The host's side: decides each seat's final input for each frame, and runs the true world."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Generic

from riftrune.engine.inputs import CommandInput, Input, bits_of
from riftrune.engine.rollback.input_queue import InputQueue, InputRun
from riftrune.engine.rollback.packets import MAX_RUN_FRAMES, Checksum, HostPacket
from riftrune.engine.rollback.simulation import Event, Simulation, Snapshot, TickListener, World

# How long a frame waits for a late input. Together with a round trip, it must fit into the frames
# that a client may predict.
GRACE_FRAMES: Final = 4
TIMEOUT_TICKS: Final = 20  # without input; then a bot takes the seat
CHECKSUM_INTERVAL_FRAMES: Final = 10
MAX_LEAD_FRAMES: Final = 40  # inputs further ahead of the host's clock are ignored

Bot = Callable[[World], Input]


class _Seat(Generic[World]):
    def __init__(self, queue: InputQueue, bot: Bot[World] | None) -> None:
        self.queue = queue
        self.bot = bot  # plays while no person does
        self.scripted: deque[Input] = deque()  # inputs that come before the bot's or the person's
        self.newest_tick = queue.end  # of the inputs that the person sent, in time or not
        self.received_at = queue.end  # the host's clock when that input arrived
        self.held = 0
        self.late_taps = 0
        self.commands: deque[bytes] = deque(maxlen=TIMEOUT_TICKS)  # each waits for a frame

    def append(self, bits: int) -> None:
        bits, self.late_taps = bits | self.late_taps, 0
        self.queue.append(CommandInput(bits, self.commands.popleft()) if self.commands else bits)

    def add_commands(self, sent: Input) -> None:
        if isinstance(sent, CommandInput):
            self.commands.append(sent.commands)


class HostSession(Generic[World, Snapshot, Event]):
    def __init__(
        self,
        simulation: Simulation[World, Snapshot, Event],
        world: World,
        bots: Sequence[Bot[World] | None],
        new_bot: Callable[[int], Bot[World]],
    ) -> None:
        """A seat without a bot is a person's. `new_bot(seat)` takes over if they time out."""
        self.simulation = simulation
        self.world = world
        self.clock = simulation.tick_of(world)  # the frame that everyone should be playing
        self.listeners: list[TickListener[World, Event]] = []
        self._seats = [_Seat(InputQueue(self.clock), bot) for bot in bots]
        self._new_bot = new_bot
        self._checksum = Checksum.of(self.clock, simulation.checksum(world))

    @property
    def is_over(self) -> bool:
        return self.simulation.is_over(self.world)

    def is_held_by_person(self, seat: int) -> bool:
        return self._seats[seat].bot is None

    def hand_to(self, seat: int, bot: Bot[World], scripted: Iterable[Input] = ()) -> None:
        """Play the `scripted` inputs in a seat, then let `bot` play until a person's arrive."""
        self._seats[seat].bot = bot
        self._seats[seat].commands.clear()
        self._seats[seat].scripted.extend(scripted)

    def add_remote_inputs(self, number: int, run: InputRun) -> None:
        """Take a person's inputs. Late ones still tell what is held, tapped and commanded."""
        seat, input_format = self._seats[number], self.simulation.input_format
        for tick, sent in enumerate(run.values, run.after + 1):
            if tick <= seat.newest_tick or tick > self.clock + MAX_LEAD_FRAMES or seat.scripted:
                continue
            value = bits_of(sent) & input_format.player_bits
            if tick > seat.queue.end:
                while seat.queue.end < tick - 1:
                    seat.append(seat.held)
                seat.add_commands(sent)
                seat.append(value)
                seat.bot = None
            elif tick > self.clock - TIMEOUT_TICKS:
                seat.late_taps |= value & ~seat.held & input_format.tap_bits
                seat.add_commands(sent)
                seat.bot = None
            seat.newest_tick, seat.received_at, seat.held = tick, self.clock, value

    def tick(self) -> None:
        if self.is_over:
            return
        self.clock += 1
        for number, seat in enumerate(self._seats):
            if seat.bot is None and self.clock - seat.received_at > TIMEOUT_TICKS:
                self.hand_to(number, self._new_bot(number))
        while (
            self._can_confirm(due := self.simulation.tick_of(self.world) + 1) and not self.is_over
        ):
            self._confirm(due)

    def packet(self, match: int, acks: Sequence[int], frames: int) -> HostPacket:
        """For a client: up to `frames` of each seat's final inputs that it has not acknowledged."""
        limit = min(frames, MAX_RUN_FRAMES)
        runs = [seat.queue.since(ack, limit) for seat, ack in zip(self._seats, acks, strict=True)]
        return HostPacket(match, self.clock, self._checksum, runs)

    def _can_confirm(self, tick: int) -> bool:
        if tick <= self.clock - GRACE_FRAMES:
            return True
        return tick <= self.clock and all(s.bot or s.queue.end >= tick for s in self._seats)

    def _confirm(self, tick: int) -> None:
        for seat in self._seats:
            if seat.queue.end >= tick:
                continue
            if seat.scripted:
                seat.queue.append(seat.scripted.popleft())
            elif seat.bot:
                seat.queue.append(seat.bot(self.world))
            else:
                seat.append(seat.held)
        inputs = [seat.queue.at(tick) for seat in self._seats]
        events = self.simulation.step(self.world, inputs)
        if tick % CHECKSUM_INTERVAL_FRAMES == 0:
            self._checksum = Checksum.of(tick, self.simulation.checksum(self.world))
        for listener in self.listeners:
            listener(self.world, inputs, events)
