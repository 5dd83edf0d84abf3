"""The camp: where a run is begun or resumed, and all that lasts between runs is reached."""

from functools import partial
from typing import Final

from riftrune.career import seeds
from riftrune.career.loadout import CARDS
from riftrune.career.run_record import BEST, DAILY
from riftrune.career.workshop import Workshop
from riftrune.content.loader import built_in_catalog
from riftrune.devices.menu import Action, Press
from riftrune.modes.coop.loadout import EQUIPPED_CARDS
from riftrune.storage.saves import MAX_SEED_LENGTH, Bookmark
from riftrune.ui.game import Game
from riftrune.ui.screen import HINT_PLACE, MARGIN, Screen
from riftrune.ui.screens.text_entry import TextEntryScreen
from riftrune.ui.survival import camp_panels, options, ways
from riftrune.ui.survival.armoury import TABS, draw_purse, open_armoury
from riftrune.ui.widgets.menu import Menu
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect

_PANEL: Final = Rect(680, 96, 540, 498)


class CampScreen(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.menu = Menu(game.speaker, self._rows)
        game.home.progress.refresh()
        self.saved = game.home.saves.listed()  # the one on offer comes first
        self._catalog = built_in_catalog()
        self._doomed: Bookmark | None = None
        self._typed = ""

    @property
    def _offered(self) -> Bookmark | None:
        """The saved run under the cursor."""
        return self.saved[0] if self.saved and self.menu.index == 0 else None

    def press(self, press: Press) -> None:
        doomed, self._doomed = self._doomed, None
        if press.action == "y" and (offered := self._offered):
            self._delete(offered, is_sure=offered == doomed)
        self.menu.press("confirm" if press.action == "start" else press.action)
        super().press(press)

    def draw(self, pen: Pen) -> None:
        game, words, offered = self.game, self.game.words, self._offered
        self.draw_title(pen, words("mode.survival"))
        draw_purse(pen, game)
        pen.panel(Rect(MARGIN, 96, 608, 498))
        self.menu.draw(pen, Rect(MARGIN + 18, 114, 572, 462), 25)
        prompts: list[tuple[Action, str]] = [("confirm", "choose"), ("back", "back")]
        if offered:
            camp_panels.draw_bookmark(pen, _PANEL, game, offered)
            prompts.insert(1, ("y", "delete_run"))
        else:
            best = game.home.progress.peak(BEST + "wave")
            camp_panels.draw_prospects(pen, _PANEL, game, best)
        if offered and offered == self._doomed:
            pen.paragraph(HINT_PLACE, words("camp.delete_again"), 16, palette.HP_MEDIUM)
        else:
            pen.paragraph(HINT_PLACE, self.menu.row.hint, 16, palette.TEXT_SECONDARY)
        self.draw_prompts(pen, prompts)

    def _rows(self) -> list[Row]:
        game, words, today = self.game, self.game.words, seeds.daily_seed()
        best_today, news = game.home.progress.peak(DAILY + today), self._news()
        return [
            *([self._continue_row()] if self.saved else []),
            Row(words("camp.new"), partial(self._set_out, ""), hint=words("camp.hint.new")),
            Row(
                words("camp.daily"),
                partial(self._set_out, today),
                words("camp.wave", wave=best_today) if best_today else "",
                hint=words("camp.hint.daily"),
            ),
            Row(words("camp.seed"), self._ask_for_seed, hint=words("camp.hint.seed")),
            *(
                Row(
                    words(f"armoury.tab.{tab}") + " ◆" * (tab in news),
                    partial(open_armoury, game, tab),
                    hint=words(f"camp.hint.{tab}"),
                )
                for tab in TABS
            ),
        ]

    def _news(self) -> list[str]:
        """The pages on which something waits to be bought or equipped."""
        progress, catalog = self.game.home.progress, self._catalog
        shop, worn = Workshop(progress, catalog), options.own_loadout(self.game).cards
        prices = filter(None, map(shop.price, catalog.upgrades.values()))
        owned = len(progress.marks(CARDS) & catalog.cards.keys())
        can_buy = any(price <= shop.shards for price in prices)
        return ["workshop"] * can_buy + ["cards"] * (len(worn) < min(owned, EQUIPPED_CARDS))

    def _continue_row(self) -> Row:
        words, first, count = self.game.words, self.saved[0], len(self.saved)

        def turn(step: int) -> None:
            self.saved = self.saved[step:] + self.saved[:step]

        return Row(
            words("camp.continue"),
            partial(ways.resume_run, self.game, first.run),
            words("camp.wave", wave=first.wave),
            turn if count > 1 else None,
            hint=words("camp.hint.several" if count > 1 else "camp.hint.continue", count=count),
        )

    def _delete(self, bookmark: Bookmark, is_sure: bool) -> None:
        self.game.speaker.play("menu_back" if is_sure else "menu_denied")
        if is_sure:
            self.game.home.saves.remove(bookmark.run)
            self.saved.remove(bookmark)
        else:
            self._doomed = bookmark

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
        ways.open_lobby(self.game, ways.Quest(seed))
