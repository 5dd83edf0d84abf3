"""Lobbies for the people at this machine, and the Arena's among them."""

from collections.abc import Sequence

from riftrune.devices.hub import Change
from riftrune.match.session import START_DELAY_TICKS
from riftrune.ui import routes
from riftrune.ui.game import Game
from riftrune.ui.roster import Contender, has_opponents
from riftrune.ui.screen import MARGIN
from riftrune.ui.screens.arena_options import arena_rows, arena_rules, draw_arena
from riftrune.ui.screens.gathering import GatheringScreen
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect
from riftrune.view.palette import Identity


class CouchLobby(GatheringScreen):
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

    def draw(self, pen: Pen) -> None:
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

    def draw_preview(self, pen: Pen, rect: Rect, fighters: Sequence[Identity]) -> None:
        draw_arena(self.game, pen, rect, arena_rules(self.game, self.game.roster), fighters)
