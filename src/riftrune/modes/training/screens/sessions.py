"""The lab's drivers, which step the world with the player's delayed input and everyone else's."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Final

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import Player, Witness
from riftrune.modes.training.rules.coach import Coach
from riftrune.modes.training.rules.meter import Meter
from riftrune.modes.training.screens.options import Options
from riftrune.replay.takeover import Takeover
from riftrune.screens.roster import Contender
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World, step

RIVALS: Final = ("recorded", *SKILLS)


class LabSession:
    """A `Driver` that never ends, records no replay, and earns no progress."""

    is_online = is_over = False
    is_in_charge = True
    resumed_run = ""
    wait_ticks = 0  # after a reset, for the player to get ready

    def __init__(
        self, mode: str, world: World, contenders: Sequence[Contender], options: Options
    ) -> None:
        self.mode = mode
        self.contenders = contenders
        self.options = options
        self.seat = next(player for player, each in enumerate(contenders) if each.is_here)
        self.held = 0  # the player's buttons for the next frame
        self.resets = 0
        self.enter(world)

    @property
    def steered(self) -> int:
        """The fighter whom the player's buttons move."""
        return self.seat

    @property
    def has_ended(self) -> bool:
        return MODE_SPECS[self.mode].is_over(self.world)

    def enter(self, world: World) -> None:
        self.world = world
        world.keep_history()
        self.coach, self.meter = Coach(self.seat), Meter(self.seat)
        self.save()
        self.reset()

    def save(self) -> None:
        self._saved = self.world.snapshot()

    def reset(self) -> None:
        self.world.restore(self._saved)
        self.resets += 1
        self._delayed_inputs: deque[int] = deque()
        self._bots: dict[tuple[int, str], Player] = {}
        self.coach.forget_motion()
        self.meter.forget_exchange()

    def advance(self) -> list[Event]:
        line, delay = self._delayed_inputs, int(self.options["delay"])
        line.append(self.held)
        while len(line) > delay + 1:
            line.popleft()
        inputs = self.inputs(line[0] if len(line) > delay else 0)
        self.coach.player = self.meter.player = self.steered
        self.coach.before(self.world)
        events = step(self.world, inputs)
        self.coach.after(self.world, inputs[self.steered])
        self.meter.after(self.world)
        return events

    def inputs(self, own: int) -> list[int]:
        """Every player's input for the next frame, given the local player's."""
        raise NotImplementedError

    def bot_input(self, player: int, level: BotLevel) -> int:
        """Each reset brings new bots with another seed, so that they cannot be learned by heart."""
        if (player, level) not in self._bots:
            self._bots[player, level] = MODE_SPECS[self.mode].new_bot(player, level, self.resets)
        return self._bots[player, level](self.world)

    def begin(self, people: Mapping[int, Player], names: Sequence[str], witness: Witness) -> None:
        """The screen sets `held` itself, since it reads shortcuts while time is frozen."""

    def draw(self, painter: Painter) -> None:
        """A local match has no connection status to draw."""

    def exit_rows(self) -> list[Row]:
        return []

    def result_rows(self) -> list[Row]:
        return []

    def close(self) -> None:
        """Nothing is open."""


class TakeoverSession(LabSession):
    """A replay that was taken over. It plays on by the rules of its mode, without aids."""

    wait_ticks = FPS

    def __init__(
        self, mode: str, taken: Takeover, names: Sequence[str], seat: int, options: Options
    ) -> None:
        contenders = [
            Contender(player, local_seat=0, is_remote=player != seat, name=name)
            for player, name in enumerate(names)
        ]
        super().__init__(mode, taken.world, contenders, options)
        # A party waits for everybody's choices, which old buttons would not make.
        self.rivals = "expert" if taken.world.has_crowd else "recorded"
        self._future = taken.future
        self._first_tick = taken.world.state.tick

    def inputs(self, own: int) -> list[int]:
        seats = range(len(self.contenders))
        return [own if player == self.seat else self._rival_input(player) for player in seats]

    def _rival_input(self, player: int) -> int:
        future, frame = self._future, self.world.state.tick - self._first_tick
        if future and future[0][player] & buttons.VACANT:
            return buttons.VACANT
        if self.rivals == "recorded" and frame < len(future):
            return future[frame][player]
        return self.bot_input(player, level_named(self.rivals) or "normal")


def level_named(name: str) -> BotLevel | None:
    return next((level for level in SKILLS if level == name), None)
