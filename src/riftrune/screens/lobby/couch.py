"""Lobbies for the people at this machine, and the Arena's among them."""

from collections.abc import Sequence

from riftrune.app import routes
from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.match.session import START_DELAY_TICKS
from riftrune.modes.arena.screens.options import arena_rows, arena_rules, draw_arena
from riftrune.presentation import palette
from riftrune.presentation.input.hub import Change
from riftrune.presentation.palette import Identity
from riftrune.screens.lobby.base import BaseLobby
from riftrune.screens.roster import Contender, has_opponents
from riftrune.screens.screen import MARGIN


class CouchLobby(BaseLobby):
    """It starts a moment after everybody is ready."""

    def __init__(self, game: Game, deaf_ticks: int = 0) -> None:
        super().__init__(game, deaf_ticks)
        self._ready_ticks = 0

    def can_start(self) -> bool:
        return True

    def start(self) -> None:
        raise NotImplementedError

    def notice(self, change: Change) -> None:
        self._ready_ticks = 0

    def tick(self) -> None:
        super().tick()
        is_go = self.ready and self.ready == set(self.seating.seated) and self.can_start()
        self._ready_ticks = self._ready_ticks + 1 if is_go else 0
        if self._ready_ticks == START_DELAY_TICKS:
            self.start()

    def draw(self, pen: Painter) -> None:
        super().draw(pen)
        if self._ready_ticks:
            share = min(1, self._ready_ticks / START_DELAY_TICKS)
            pen.bar(MARGIN, 668, 1160, share, palette.HP_FULL)


class LobbyScreen(CouchLobby):
    def __init__(self, game: Game, deaf_ticks: int = 0) -> None:
        super().__init__(game, deaf_ticks)
        game.roster.first_bot = "normal" if game.home.progress.count("wins") else "beginner"

    @property
    def title(self) -> str:
        return self.game.words("lobby.title")

    @property
    def contenders(self) -> list[Contender]:
        return self.game.roster.contenders(self.seating.seated)

    def options(self) -> list[Row]:
        return arena_rows(self.game, self.game.roster, len(self.seating.seated))

    def can_start(self) -> bool:
        return has_opponents(self.contenders)

    def start(self) -> None:
        routes.start_match(self.game, self.contenders)

    def hint(self) -> str:
        if self.ready and not self.can_start():
            return self.game.words("lobby.no_opponent")
        return super().hint()

    def draw_preview(self, pen: Painter, rect: Rect, fighters: Sequence[Identity]) -> None:
        draw_arena(self.game, pen, rect, arena_rules(self.game, self.game.roster), fighters)
