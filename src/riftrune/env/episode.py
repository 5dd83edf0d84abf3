"""What an episode of any mode does: it plays the agents' buttons, and it can be copied."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Final

from riftrune.engine.inputs import Input
from riftrune.env import pickling
from riftrune.env.actions import BEFORE_PANEL_FRAMES, without_panel
from riftrune.env.observations import Observer
from riftrune.env.options import EnvOptions
from riftrune.match.menu_input import MenuInput
from riftrune.match.session import Player
from riftrune.sim import events
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World, step

Info = dict[str, Any]
Result = tuple[float, bool, bool, Info]  # reward, terminated, truncated and info

_NOTED: Final = {events.Hit, events.Hurt, events.Healed, events.Death}
_NO_DEATH: Final = {"cause_of_death": None, "killer": NOBODY}


class Episode(ABC):
    fields: ClassVar[tuple[str, ...]]
    observer_type: ClassVar[type[Observer]]

    def __init__(self, options: EnvOptions, seed: int) -> None:
        """With opponents, `options` must have a seat."""
        self.options, self.seed = options, seed
        first = options.seat or 0
        self.seats = range(first, first + options.agents)
        self.running = list(self.seats)  # those whose episode goes on
        self.world = self._new_world()
        self.menus = [MenuInput(seat) for seat in range(options.players)]
        self.opponents: dict[int, Player] = {}
        self.history: list[int] = []  # the buttons of each step, if there are opponents
        self.paid_damage = [0] * options.players  # where a mode limits that
        self.on_frame: Callable[[World, Sequence[events.Event]], None] | None = None
        self.attach()

    def attach(self) -> None:
        """Derive all that follows from the world. Call it again when that has been restored."""
        self.observe = self.observer_type(self.world, self.seats).observe
        self._frames = range(self.options.frame_skip)
        self._fighters = range(self.options.players)
        self._last_damage: dict[int, str] = {}  # its move or status, by fighter
        self._deaths: dict[int, Info] = {}  # of this step

    def __reduce__(self) -> tuple[Any, ...]:
        opponents = pickling.dumps(self.opponents, self.options) if self.opponents else b""
        plain = self.running, self.menus, self.history, self.paid_damage
        return type(self), (self.options, self.seed), (self.world.snapshot(), opponents, plain)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        snapshot, opponents, (self.running, self.menus, self.history, self.paid_damage) = state
        self.world.restore(snapshot)
        if opponents:
            self.opponents = pickling.loads(opponents, self.options)
        self.attach()

    def step(self, inputs: list[int]) -> dict[int, Result]:
        """From the buttons of every seat to the results of those that were running."""
        if self.opponents:
            self.history.append(inputs[self.seats.start])
        self._advance(inputs)
        results = {}
        for seat in self.running:
            results[seat] = _, terminated, truncated, info = self._result_for(seat)
            if terminated or truncated:
                self.running = [other for other in self.running if other != seat]
                info |= _NO_DEATH
            if seat in self._deaths:
                info |= self._deaths.pop(seat)
        return results

    @abstractmethod
    def info_for(self, seat: int) -> Info:
        """What `reset` tells, and every step again."""

    @abstractmethod
    def _new_world(self) -> World: ...

    @abstractmethod
    def _advance(self, inputs: list[int]) -> None:
        """Play a step's frames."""

    @abstractmethod
    def _result_for(self, seat: int) -> Result:
        """Called once a step."""

    def _play_buttons(self, inputs: list[int]) -> None:
        world = self.world
        given: list[Input] = [*inputs]
        for fighter in world.state.fighters:
            if fighter.is_crafting or fighter.input_state.special_frames == BEFORE_PANEL_FRAMES:
                seat = fighter.index
                if self.options.crafting:
                    given[seat] = self.menus[seat].read(world, inputs[seat])
                else:
                    given[seat] = without_panel(fighter, inputs[seat])
        if self.opponents:
            for seat, opponent in self.opponents.items():
                given[seat] = opponent(world)
        self._play_frame(given)

    def _play_frame(self, inputs: Sequence[Input]) -> None:
        happened = step(self.world, inputs)
        for event in happened:
            if type(event) in _NOTED:
                self._note(event)
        if self.on_frame:
            self.on_frame(self.world, happened)

    def _note(self, event: events.Event) -> None:
        match event:
            case events.Hit(_, target, _, source) | events.Hurt(_, target, _, source):
                if target in self._fighters and event.damage:
                    self._last_damage[target] = source
            case events.Death(body, killer, fell) if body in self._fighters:
                cause = "fall" if fell else self._last_damage.get(body, "other")
                self._deaths[body] = {"cause_of_death": cause, "killer": killer}
