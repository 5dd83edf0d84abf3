"""The lobby for the people at this machine."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.match.session import START_DELAY_TICKS
from riftrune.match.setup import Setup
from riftrune.presentation import palette
from riftrune.presentation.input.hub import Change
from riftrune.screens.lobby.base import BaseLobby
from riftrune.screens.roster import Contender, Roster, has_opponents
from riftrune.screens.screen import MARGIN, LobbyServices
from riftrune.screens.screens_spec import LobbyOptions, Roles


def line_up(
    services: LobbyServices, roster: Roster, seats: Collection[int], roles: Roles | None = None
) -> list[Contender]:
    """The people in `seats` with their chosen weapons and roles, and the bots of `roster`."""
    everyone = replace(roster, weapons=services.roster.weapons).contenders(seats)
    if not roles:
        return everyone
    for_bots = roles.for_bots([roles.chosen(services, seat) for seat in seats], len(everyone))
    return [
        each._replace(role=for_bots.pop(0) if each.bot else roles.chosen(services, each.seat))
        for each in everyone
    ]


class CouchLobby(BaseLobby[LobbyServices]):
    """Calls `start` with the fighters, a moment after everybody is ready."""

    def __init__(
        self,
        services: LobbyServices,
        title: str,
        options: LobbyOptions,
        roster: Roster,
        start: Callable[[Sequence[Contender]], object],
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
    def contenders(self) -> list[Contender]:
        return line_up(self.services, self._roster, self.seating.seated, self._options.roles)

    def options(self) -> list[Row]:
        return self._options.host_rows(self.services, self._roster, len(self.seating.seated))

    def hint(self) -> str:
        if self.ready and not self._can_start():
            return self.tr("lobby.no_opponent")
        return super().hint()

    def handle_change(self, change: Change) -> None:
        self._ready_ticks = 0

    def tick(self) -> None:
        super().tick()
        is_go = self.ready and self.ready == set(self.seating.seated) and self._can_start()
        self._ready_ticks = self._ready_ticks + 1 if is_go else 0
        if self._ready_ticks == START_DELAY_TICKS:
            self._start(self.contenders)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self._ready_ticks:
            share = min(1, self._ready_ticks / START_DELAY_TICKS)
            painter.bar(MARGIN, 668, 1160, share, palette.HP_FULL)

    def previewed_rules(self) -> Setup:
        return self._options.rules(self.services, self._roster)

    def _can_start(self) -> bool:
        return not self._needs_opponents or has_opponents(self.contenders)
