"""The host's side: it decides each seat's input for each frame, and runs the true world."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Final

from riftrune.engine.rollback.input_streams import Run, Stream
from riftrune.engine.rollback.packets import MAX_RUN_FRAMES, Check, Confirmation
from riftrune.engine.rollback.timeline import Witness
from riftrune.match.session import Player
from riftrune.sim import buttons
from riftrune.sim.world import World, step

# How long a frame waits for a late input. With the way there and back, it must fit into the frames
# that the others can predict.
GRACE_FRAMES: Final = 4
SILENCE_TICKS: Final = 20  # then a bot holds the seat
CHECK_INTERVAL_FRAMES: Final = 10
MOST_LEAD_FRAMES: Final = 40

_TAPS: Final = buttons.A | buttons.B | buttons.X | buttons.Y


class _Seat:
    def __init__(self, tick: int, stand_in: Player | None) -> None:
        self.stream = Stream(tick)
        self.stand_in = stand_in  # plays while no person does
        self.orders: deque[int] = deque()
        self.offered = tick  # the newest frame that the person sent, in time or not
        self.heard = tick  # the clock at that moment
        self.held = 0
        self.late_taps = 0

    def append(self, value: int) -> None:
        self.stream.append(value | self.late_taps)
        self.late_taps = 0


class Authority:
    def __init__(
        self,
        world: World,
        stand_ins: Sequence[Player | None],
        new_bot: Callable[[int], Player],
        is_over: Callable[[World], bool],
    ) -> None:
        """A seat without a stand-in is a person's. `new_bot` takes over if they fall silent."""
        self.world = world
        world.keep_history()
        self.clock = world.state.tick
        self.witnesses: list[Witness] = []
        self._seats = [_Seat(self.clock, stand_in) for stand_in in stand_ins]
        self._new_bot = new_bot
        self._is_over = is_over
        self._check = Check.of(self.clock, world.checksum())

    @property
    def is_over(self) -> bool:
        return self._is_over(self.world)

    def is_held_by_person(self, seat: int) -> bool:
        return self._seats[seat].stand_in is None

    def hand_to(self, seat: int, stand_in: Player, orders: Iterable[int] = ()) -> None:
        """Play `orders` in a seat, then let `stand_in` hold it until a person's inputs come."""
        self._seats[seat].stand_in = stand_in
        self._seats[seat].orders.extend(orders)

    def offer(self, number: int, run: Run) -> None:
        """A person's inputs. Those that come too late still tell what is held and was tapped."""
        seat = self._seats[number]
        for tick, sent in enumerate(run.values, run.after + 1):
            if tick <= seat.offered or tick > self.clock + MOST_LEAD_FRAMES or seat.orders:
                continue
            value = sent & buttons.PLAYER_BITS
            if tick > seat.stream.end:
                while seat.stream.end < tick - 1:
                    seat.append(seat.held)
                seat.append(value)
                seat.stand_in = None
            elif tick > self.clock - SILENCE_TICKS:
                seat.late_taps |= value & ~seat.held & _TAPS
                seat.stand_in = None
            seat.offered, seat.heard, seat.held = tick, self.clock, value

    def tick(self) -> None:
        if self.is_over:
            return
        self.clock += 1
        for number, seat in enumerate(self._seats):
            if seat.stand_in is None and self.clock - seat.heard > SILENCE_TICKS:
                seat.stand_in = self._new_bot(number)
        while self._can_confirm(self.world.state.tick + 1) and not self.is_over:
            self._confirm(self.world.state.tick + 1)

    def confirmation(self, match: int, acks: Sequence[int], frames: int) -> Confirmation:
        most = min(frames, MAX_RUN_FRAMES)
        runs = [seat.stream.since(ack, most) for seat, ack in zip(self._seats, acks, strict=True)]
        return Confirmation(match, self.clock, self._check, runs)

    def _can_confirm(self, tick: int) -> bool:
        if tick <= self.clock - GRACE_FRAMES:
            return True
        return tick <= self.clock and all(s.stand_in or s.stream.end >= tick for s in self._seats)

    def _confirm(self, tick: int) -> None:
        for seat in self._seats:
            if seat.stream.end >= tick:
                continue
            if seat.orders:
                seat.stream.append(seat.orders.popleft())
            elif seat.stand_in:
                seat.stream.append(seat.stand_in(self.world))
            else:
                seat.append(seat.held)
        inputs = [seat.stream.at(tick) for seat in self._seats]
        events = step(self.world, inputs)
        if tick % CHECK_INTERVAL_FRAMES == 0:
            self._check = Check.of(tick, self.world.checksum())
        for witness in self.witnesses:
            witness(self.world, inputs, events)
