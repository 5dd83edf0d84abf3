"""The lobby of a run at this machine."""

from collections.abc import Sequence
from dataclasses import replace

from riftrune.ui.game import Game
from riftrune.ui.roster import Contender
from riftrune.ui.screens.lobby import CouchLobby
from riftrune.ui.survival import options, ways
from riftrune.ui.survival.wording import quest_name
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view.gl.frame import Rect
from riftrune.view.palette import Identity


class PartyLobby(CouchLobby):
    def __init__(self, game: Game, quest: ways.Quest) -> None:
        super().__init__(game)
        self._quest = quest

    @property
    def title(self) -> str:
        return quest_name(self.game.words, self.game.catalog, *self._quest)

    @property
    def contenders(self) -> list[Contender]:
        party = replace(self.game.party, weapons=self.game.roster.weapons)
        return party.contenders(self.seating.seated)

    def options(self) -> list[Row]:
        return options.party_rows(self.game, self.game.party, len(self.seating.seated))

    def start(self) -> None:
        ways.start_run(self.game, self.contenders, self._quest)

    def draw_preview(self, pen: Pen, rect: Rect, fighters: Sequence[Identity]) -> None:
        options.draw_preview(self.game, pen, rect)
