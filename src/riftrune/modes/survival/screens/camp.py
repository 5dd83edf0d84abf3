"""The camp: where a run is begun or resumed, and all that lasts between runs is reached."""

from functools import partial

from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.coop.screens.hub import HubScreen
from riftrune.modes.survival.record import BEST, DAILY
from riftrune.modes.survival.screens import camp_panels, routes
from riftrune.modes.survival.screens.armoury import TABS, open_armoury
from riftrune.profile.career import seeds
from riftrune.profile.saved_runs import saves_of
from riftrune.profile.saves import MAX_SEED_LENGTH, SaveHeader
from riftrune.screens.text_entry import TextEntryScreen


class CampScreen(HubScreen):
    def __init__(self, game: Game) -> None:
        super().__init__(game, "survival", saves_of(game.home, "survival"))
        self._typed = ""

    def resume(self, file: str) -> None:
        routes.resume_run(self.game, file)

    def draw_bookmark(self, pen: Painter, rect: Rect, bookmark: SaveHeader) -> None:
        camp_panels.draw_bookmark(pen, rect, self.game, bookmark)

    def draw_prospects(self, pen: Painter, rect: Rect) -> None:
        best = self.game.home.progress.peak(BEST + "wave")
        camp_panels.draw_prospects(pen, rect, self.game, best)

    def own_rows(self) -> list[Row]:
        words, today = self.game.words, seeds.daily_seed()
        best_today = self.game.home.progress.peak(DAILY + today)
        return [
            Row(words("camp.new"), partial(self._set_out, ""), hint=words("camp.hint.new")),
            Row(
                words("camp.daily"),
                partial(self._set_out, today),
                words("camp.wave", wave=best_today) if best_today else "",
                hint=words("camp.hint.daily"),
            ),
            Row(words("camp.seed"), self._ask_for_seed, hint=words("camp.hint.seed")),
            *self.armoury_rows(TABS, open_armoury),
        ]

    def _ask_for_seed(self) -> None:
        game, words = self.game, self.game.words

        def complaint(text: str) -> str:
            return "" if text.strip() else words("camp.seed_missing")

        def accept(text: str) -> None:
            self._typed = text.strip()
            self._set_out(self._typed)

        title, hint = words("camp.seed"), words("camp.hint.seed")
        game.push(
            TextEntryScreen(game, title, self._typed, MAX_SEED_LENGTH, accept, hint, complaint)
        )

    def _set_out(self, seed: str) -> None:
        routes.open_lobby(self.game, routes.Quest(seed))
