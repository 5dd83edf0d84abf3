"""The lobby of a run at this machine."""

from collections.abc import Sequence
from dataclasses import replace

from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.survival.screens import options, routes
from riftrune.modes.survival.screens.wording import quest_name
from riftrune.presentation.palette import Identity
from riftrune.screens.lobby.couch import CouchLobby
from riftrune.screens.roster import Contender


class PartyLobby(CouchLobby):
    def __init__(self, game: Game, quest: routes.Quest) -> None:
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
        routes.start_run(self.game, self.contenders, self._quest)

    def draw_preview(self, pen: Painter, rect: Rect, fighters: Sequence[Identity]) -> None:
        options.draw_preview(self.game, pen, rect)
