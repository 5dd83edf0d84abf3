"""The lobby for the people at this machine."""

from collections.abc import Callable, Sequence

from riftrune.engine.input.menu import Action
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.match.session import START_DELAY_TICKS
from riftrune.match.setup import Setup
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange
from riftrune.screens.lobby import BaseLobby, line_up
from riftrune.screens.roster import Participant, Roster, has_opponents
from riftrune.screens.screen import MARGIN, LobbyServices
from riftrune.screens.screens_spec import LobbyOptions


class CouchLobby(BaseLobby[LobbyServices]):
    """Calls `start` with the fighters, a moment after everybody is ready."""

    def __init__(
        self,
        services: LobbyServices,
        title: str,
        options: LobbyOptions,
        roster: Roster,
        start: Callable[[Sequence[Participant]], object],
        needs_opponents: bool = False,
    ) -> None:
        super().__init__(services)
        self._title = title
        self._options = options
        self._roster = roster
        self._start = start
        self._needs_opponents = needs_opponents
        self._ready_ticks = 0

    @property
    def mode_options(self) -> LobbyOptions:
        return self._options

    @property
    def title(self) -> str:
        return self._title

    @property
    def participants(self) -> list[Participant]:
        return line_up(self.services, self._roster, self.seating.seated, self._options.roles)

    def options(self) -> list[Row]:
        return self._options.host_rows(self.services, self._roster, self.participants)

    def hint(self) -> str:
        if self.ready and not self._can_start():
            return self.tr("lobby.no_opponent")
        return super().hint()

    def prompts(self) -> list[tuple[Action, str]]:
        roles, seat = self._options.roles, self.seating.seat_of(self.device)
        if roles and roles.picker and seat is not None and seat not in self.pickers:
            return [*super().prompts(), ("tab_right", roles.section)]
        return super().prompts()

    def handle_change(self, change: InputChange) -> None:
        self._ready_ticks = 0

    def tick(self) -> None:
        super().tick()
        is_go = self.ready and self.ready == set(self.seating.seated) and self._can_start()
        self._ready_ticks = self._ready_ticks + 1 if is_go else 0
        if self._ready_ticks == START_DELAY_TICKS:
            self._start(self.participants)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self._ready_ticks:
            share = min(1, self._ready_ticks / START_DELAY_TICKS)
            painter.bar(MARGIN, 668, 1160, share, palette.HP_FULL)

    def previewed_rules(self) -> Setup:
        return self._options.rules(self.services, self._roster, self.participants)

    def _can_start(self) -> bool:
        return not self._needs_opponents or has_opponents(self.participants)
