"""The lobby of a Tavern run at this machine."""

from collections.abc import Sequence

from riftrune.ui.roster import Contender
from riftrune.ui.screens.lobby import CouchLobby
from riftrune.ui.tavern import options, roles, ways
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view.gl.frame import Rect
from riftrune.view.palette import Identity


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
        ways.start_run(self.game, self.contenders)

    def draw_preview(self, pen: Pen, rect: Rect, fighters: Sequence[Identity]) -> None:
        options.draw_preview(self.game, pen, rect)
