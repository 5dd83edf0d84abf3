"""Drivers advance a match's world: `LocalDriver` here, and `OnlineDriver` in `online/`."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from riftrune.bots.levels import BotLevel
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import Player, Witness
from riftrune.match.setup import Setup, mode_of
from riftrune.replay.files.library import new_replay_path
from riftrune.replay.files.recorder import Recorder
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices
from riftrune.sim.events import Event
from riftrune.sim.world import World, step


class Driver(Protocol):
    mode: str
    world: World  # the one that is shown
    is_online: bool  # then it never pauses or slows down
    is_in_charge: bool  # the match runs on this machine, which may therefore save it
    resumed_run: str  # the id of the saved run that a host goes on with

    @property
    def participants(self) -> Sequence[Participant]: ...
    @property
    def is_over(self) -> bool: ...
    def begin(self, people: Mapping[int, Player], names: Sequence[str], witness: Witness) -> None:
        """`witness` is called for each tick that can no longer be taken back."""

    def advance(self) -> list[Event]: ...
    def draw(self, painter: Painter) -> None: ...
    def exit_rows(self) -> list[Row]:
        """The pause menu's rows for leaving. If there are any, they replace the mode's."""

    def result_rows(self) -> list[Row]:
        """The buttons after the match. If there are any, they replace the mode's."""

    def close(self) -> None: ...


class OfflineDriver:
    """The part of a `Driver` that only matters online, for those that are not."""

    is_online = False
    is_in_charge = True
    resumed_run = ""

    def draw(self, painter: Painter) -> None:
        """A local match has no connection status to draw."""

    def exit_rows(self) -> list[Row]:
        return []

    def result_rows(self) -> list[Row]:
        return []


class LocalDriver(OfflineDriver):
    """Steps the world with the inputs of people and bots, and records the replay."""

    def __init__(
        self,
        services: ProfileServices,
        setup: Setup,
        world: World,
        participants: Sequence[Participant],
        is_recorded: bool = True,
    ) -> None:
        self.mode = mode_of(setup)
        self.world = world
        self.participants = participants
        self._services = services
        self._setup = setup
        self._is_recorded = is_recorded
        self._players: list[Player] = []
        self._witnesses: list[Witness] = []
        self._recorder: Recorder | None = None

    @property
    def is_over(self) -> bool:
        return MODE_SPECS[self.mode].is_over(self.world)

    def begin(self, people: Mapping[int, Player], names: Sequence[str], witness: Witness) -> None:
        setup = self._setup
        self._players = [
            self._new_bot(player, each.bot) if each.bot else people[player]
            for player, each in enumerate(self.participants)
        ]
        self._witnesses = [witness]
        if self._is_recorded:
            path = new_replay_path(self._services.home.folder, setup, self._services.home.report)
            self._recorder = Recorder(path, setup, self.world, names, people=list(people))
            self._witnesses.insert(0, self._recorder.record)

    def _new_bot(self, player: int, level: BotLevel) -> Player:
        if agent := self.participants[player].agent:
            return agent.new_player(self.world, player, self._setup.seed)
        return MODE_SPECS[self.mode].new_bot(player, level, self._setup.seed)

    def advance(self) -> list[Event]:
        inputs = [player(self.world) for player in self._players]
        events = step(self.world, inputs)
        for witness in self._witnesses:
            witness(self.world, inputs, events)
        if self.is_over:
            self.close()
        return events

    def close(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()
            if recorder.failure:
                self._services.warn("notice.no_replay", detail=recorder.failure)
