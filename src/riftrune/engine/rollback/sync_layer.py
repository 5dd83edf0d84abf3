"""Prediction and rollback, on two worlds of one match.

The confirmed world runs only final inputs, and the predicted world runs ahead of it. After a wrong
prediction, the confirmed world is copied into the predicted one, which runs its frames again. So
no snapshot is taken while predictions hold, and listeners see only confirmed frames.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Final, Generic

from riftrune.engine.inputs import Input
from riftrune.engine.rollback.input_queue import InputQueue
from riftrune.engine.rollback.packets import MAX_TICK
from riftrune.engine.rollback.simulation import Event, Simulation, Snapshot, TickListener, World

# After a rollback, the same event may fall on a tick this much earlier or later.
SHIFT_FRAMES: Final = 12


class EventLog(Generic[Event]):
    """Remembers which events were shown, so that a rollback neither repeats one nor loses one."""

    def __init__(self, key_of: Callable[[Event], Hashable]) -> None:
        self._key_of = key_of
        self._shown: list[tuple[int, Hashable]] = []
        self._undone: list[tuple[int, Hashable]] = []  # shown, then rolled back

    def record(self, tick: int, events: Iterable[Event]) -> list[Event]:
        """Note a tick's events, and return those that were not shown before a rollback."""
        unseen = []
        for event in events:
            key = self._key_of(event)
            self._shown.append((tick, key))
            same = (e for e in self._undone if e[1] == key and abs(e[0] - tick) <= SHIFT_FRAMES)
            if earlier := next(same, None):
                self._undone.remove(earlier)
            else:
                unseen.append(event)
        return unseen

    def rewind(self, tick: int) -> None:
        """Call it before the frames after `tick` are run again."""
        self._undone += [entry for entry in self._shown if entry[0] > tick]
        self._shown = [entry for entry in self._shown if entry[0] <= tick]

    def discard_until(self, confirmed: int) -> None:
        """Drop the entries that no rollback can reach any more."""
        self._shown = [entry for entry in self._shown if entry[0] > confirmed]
        self._undone = [entry for entry in self._undone if entry[0] + SHIFT_FRAMES > confirmed]


class SyncLayer(Generic[World, Snapshot, Event]):
    def __init__(
        self, simulation: Simulation[World, Snapshot, Event], confirmed: World, predicted: World
    ) -> None:
        """`predicted` is any world of the same match, and is overwritten."""
        self.simulation = simulation
        self.confirmed = confirmed
        self.predicted = predicted
        seats = range(simulation.seat_count(confirmed))
        self.queues = [InputQueue(self.confirmed_tick) for _ in seats]  # the final inputs
        self.local_queues: dict[int, InputQueue] = {}  # pressed here; the host may overrule them
        self.listeners: list[TickListener[World, Event]] = []
        self.last_tick = MAX_TICK
        self.rollbacks = 0
        self.last_rollback_frames = 0
        self._predictions: dict[int, list[Input]] = {}
        self._event_log = EventLog(simulation.event_key)
        simulation.restore(predicted, simulation.snapshot(confirmed))

    @property
    def tick(self) -> int:
        return self.simulation.tick_of(self.predicted)

    @property
    def confirmed_tick(self) -> int:
        return self.simulation.tick_of(self.confirmed)

    @property
    def is_over(self) -> bool:
        return self.confirmed_tick >= self.last_tick or self.simulation.is_over(self.confirmed)

    @property
    def last_final_tick(self) -> int:
        """The last tick for which every seat's input is final, but not past the match's end."""
        if self.is_over:
            return self.confirmed_tick
        return min(self.last_tick, *(queue.end for queue in self.queues))

    def inputs_at(self, tick: int) -> list[Input]:
        inputs = [queue.at(tick) for queue in self.queues]
        for seat, local in self.local_queues.items():
            if tick > max(self.queues[seat].end, local.after):
                inputs[seat] = local.at(tick)
        return inputs

    def advance(self) -> list[Event]:
        """Run one predicted frame. Returns the events to show."""
        tick = self.tick + 1
        inputs = self._predictions[tick] = self.inputs_at(tick)
        return self._unseen(tick, self.simulation.step(self.predicted, inputs))

    def confirm(self) -> list[Event]:
        """Run the frames that are now final, and roll back if need be. Returns events to show."""
        now, start = self.tick, self.confirmed_tick
        is_wrong = any(used != self.inputs_at(tick) for tick, used in self._predictions.items())
        if is_wrong:
            self.rollbacks, self.last_rollback_frames = self.rollbacks + 1, now - start
            self._event_log.rewind(start)
        to_show = []
        for tick in range(start + 1, min(now, self.last_final_tick) + 1):
            inputs = self.inputs_at(tick)
            events = self.simulation.step(self.confirmed, inputs)
            del self._predictions[tick]
            if is_wrong:
                to_show += self._unseen(tick, events)
            to_show += filter(self.simulation.is_final, events)
            for listener in self.listeners:
                listener(self.confirmed, inputs, events)
            if self.is_over:
                break
        if is_wrong:
            to_show += self._resimulate(now)
        self._event_log.discard_until(self.confirmed_tick)
        return to_show

    def run_to(self, world: World, tick: int) -> None:
        """Advance `world` on final inputs. Its events are dropped."""
        simulation = self.simulation
        while (now := simulation.tick_of(world)) < tick and not simulation.is_over(world):
            simulation.step(world, self.inputs_at(now + 1))

    def resume(self, was_confirmed: int, was_predicted: int) -> None:
        """Catch up with these ticks again, after a snapshot was loaded into `confirmed`."""
        tick = self.confirmed_tick
        if any(not queue.after <= tick <= queue.end for queue in self.queues):
            self.queues = [InputQueue(tick) for _ in self.queues]
        self.run_to(self.confirmed, min(was_confirmed, self.last_final_tick))
        self._event_log.rewind(0)
        self._resimulate(was_predicted if was_confirmed <= self.last_final_tick else 0)

    def _unseen(self, tick: int, events: Iterable[Event]) -> list[Event]:
        is_final = self.simulation.is_final
        return self._event_log.record(tick, (event for event in events if not is_final(event)))

    def _resimulate(self, until: int) -> list[Event]:
        self.simulation.restore(self.predicted, self.simulation.snapshot(self.confirmed))
        self._predictions.clear()
        return [event for _ in range(until - self.tick) for event in self.advance()]
