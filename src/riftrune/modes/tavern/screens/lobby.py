"""The lobby of a Tavern run at this machine."""

from collections.abc import Sequence

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.tavern.screens import options, roles, routes
from riftrune.presentation.palette import Identity
from riftrune.screens.lobby.couch import CouchLobby
from riftrune.screens.roster import Contender


class TavernLobby(CouchLobby):
    @property
    def title(self) -> str:
        return self.game.words("mode.tavern")

    @property
    def contenders(self) -> list[Contender]:
        return roles.party_of(self.game, self.seating.seated)

    def options(self) -> list[Row]:
        return options.party_rows(self.game, self.game.party, len(self.seating.seated))

    def role_row(self, seat: int) -> Row:
        return roles.row(self.game, seat)

    def start(self) -> None:
        routes.start_run(self.game, self.contenders)

    def draw_preview(self, pen: Painter, rect: Rect, fighters: Sequence[Identity]) -> None:
        options.draw_preview(self.game, pen, rect)
