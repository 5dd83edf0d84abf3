"""Two worlds: one that has run only final inputs, and one that runs ahead of it on guesses.

A wrong guess is mended by copying the first into the second and running the guessed frames again.
So no snapshot is taken while the guesses hold, and replays and progress see only what is true.
"""

from collections.abc import Callable, Sequence

from riftrune.engine.rollback.event_log import EventLog
from riftrune.engine.rollback.input_streams import Stream
from riftrune.engine.rollback.packets import MAX_TICK
from riftrune.sim.events import Event
from riftrune.sim.world import World, step

Witness = Callable[[World, Sequence[int], Sequence[Event]], object]


class Timeline:
    def __init__(self, confirmed: World, shown: World, is_over: Callable[[World], bool]) -> None:
        """`shown` is any world of the same match."""
        self.confirmed = confirmed
        self.shown = shown
        self.streams = [Stream(confirmed.state.tick) for _ in confirmed.state.fighters]
        self.own: dict[int, Stream] = {}  # what was pressed here; the host has the last word
        self.witnesses: list[Witness] = []  # called after each confirmed tick
        self.last_tick = MAX_TICK
        self.rollbacks = 0
        self.depth = 0  # of the last rollback
        self._is_over = is_over
        self._guesses: dict[int, list[int]] = {}
        self._ledger = EventLog()
        confirmed.keep_history()
        shown.keep_history()
        shown.restore(confirmed.snapshot())

    @property
    def tick(self) -> int:
        return self.shown.state.tick

    @property
    def is_over(self) -> bool:
        return self.confirmed.state.tick >= self.last_tick or self._is_over(self.confirmed)

    @property
    def complete(self) -> int:
        """The last tick for which every seat's input is final. Inputs outlast the match's end."""
        if self.is_over:
            return self.confirmed.state.tick
        return min(self.last_tick, *(stream.end for stream in self.streams))

    def inputs_at(self, tick: int) -> list[int]:
        inputs = [stream.at(tick) for stream in self.streams]
        for seat, own in self.own.items():
            if tick > max(self.streams[seat].end, own.after):
                inputs[seat] = own.at(tick)
        return inputs

    def advance(self) -> list[Event]:
        tick = self.tick + 1
        inputs = self._guesses[tick] = self.inputs_at(tick)
        return self._ledger.admit(tick, step(self.shown, inputs))

    def settle(self) -> list[Event]:
        """Confirm what has become final, and mend what was guessed wrong. Returns the news."""
        now, state = self.tick, self.confirmed.state
        is_wrong = any(guess != self.inputs_at(tick) for tick, guess in self._guesses.items())
        if is_wrong:
            self.rollbacks, self.depth = self.rollbacks + 1, now - state.tick
            self._ledger.rewind(state.tick)
        news = []
        for tick in range(state.tick + 1, min(now, self.complete) + 1):
            inputs = self.inputs_at(tick)
            events = step(self.confirmed, inputs)
            del self._guesses[tick]
            if is_wrong:
                news += self._ledger.admit(tick, events)
            news += [event for event in events if event.is_final]
            for witness in self.witnesses:
                witness(self.confirmed, inputs, events)
            if self.is_over:
                break
        if is_wrong:
            news += self._run_again(now)
        self._ledger.forget(state.tick)
        return news

    def run_to(self, world: World, tick: int) -> None:
        """Advance `world` on final inputs, unseen."""
        while world.state.tick < tick and not self._is_over(world):
            step(world, self.inputs_at(world.state.tick + 1))

    def resume(self, was_confirmed: int, was_shown: int) -> None:
        """Go on from a state that was put into `confirmed` from outside."""
        tick = self.confirmed.state.tick
        if any(not stream.after <= tick <= stream.end for stream in self.streams):
            self.streams = [Stream(tick) for _ in self.streams]
        self.run_to(self.confirmed, min(was_confirmed, self.complete))
        self._ledger.rewind(0)
        self._run_again(was_shown if was_confirmed <= self.complete else 0)

    def _run_again(self, until: int) -> list[Event]:
        self.shown.restore(self.confirmed.snapshot())
        self._guesses.clear()
        return [event for _ in range(until - self.tick) for event in self.advance()]
