"""Between runs: one is begun or resumed here, and all that lasts is reached."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from riftrune.app import routes
from riftrune.app.game import Game
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS
from riftrune.modes.coop.screens.armoury import draw_purse
from riftrune.modes.coop.screens.loadouts import own_loadout, own_workshop, tell_refunds
from riftrune.presentation import palette
from riftrune.profile.career.workshop import CARDS
from riftrune.profile.saves import SavedRun, SaveHeader, Saves
from riftrune.screens.screen import HINT_PLACE, MARGIN, Screen

_PANEL: Final = Rect(680, 96, 540, 498)


class HubScreen(Screen):
    def __init__(self, game: Game, mode: str, saves: Saves) -> None:
        super().__init__(game)
        self.menu = Menu(game.speaker, self._rows)
        game.home.progress.refresh()
        tell_refunds(game)
        self.saved = saves.listed()  # the one on offer comes first
        self._mode = mode
        self._saves = saves
        self._catalog = game.home.mods.catalog
        self._doomed: SavedRun | None = None

    def own_rows(self) -> list[Row]:
        """All below the one that resumes a run."""
        raise NotImplementedError

    def resume(self, file: str) -> None:
        """One that was played at this screen alone."""
        raise NotImplementedError

    def draw_bookmark(self, pen: Painter, rect: Rect, bookmark: SaveHeader) -> None:
        raise NotImplementedError

    def draw_prospects(self, pen: Painter, rect: Rect) -> None:
        """What the next run starts from."""
        raise NotImplementedError

    @property
    def _offered(self) -> SavedRun | None:
        """The saved run under the cursor."""
        return self.saved[0] if self.saved and self.menu.index == 0 else None

    def press(self, press: Press) -> None:
        doomed, self._doomed = self._doomed, None
        if press.action == "y" and (offered := self._offered):
            self._delete(offered, is_sure=offered == doomed)
        self.menu.press("confirm" if press.action == "start" else press.action)
        super().press(press)

    def draw(self, pen: Painter) -> None:
        game, words, offered = self.game, self.game.words, self._offered
        self.draw_title(pen, words.name("mode", self._mode))
        draw_purse(pen, game)
        pen.panel(Rect(MARGIN, 96, 608, 498))
        self.menu.draw(pen, Rect(MARGIN + 18, 114, 572, 462), 25)
        prompts: list[tuple[Action, str]] = [("confirm", "choose"), ("back", "back")]
        if offered:
            self.draw_bookmark(pen, _PANEL, offered)
            prompts.insert(1, ("y", "delete_run"))
        else:
            self.draw_prospects(pen, _PANEL)
        if offered and offered == self._doomed:
            pen.paragraph(HINT_PLACE, words("camp.delete_again"), 16, palette.HP_MEDIUM)
        else:
            pen.paragraph(HINT_PLACE, self.menu.row.hint, 16, palette.TEXT_SECONDARY)
        self.draw_prompts(pen, prompts)

    def armoury_rows(
        self, tabs: Iterable[str], open_armoury: Callable[[Game, str], None]
    ) -> list[Row]:
        words, news = self.game.words, self._news()
        return [
            Row(
                words(f"armoury.tab.{tab}") + " ◆" * (tab in news),
                partial(open_armoury, self.game, tab),
                hint=words(f"camp.hint.{tab}"),
            )
            for tab in tabs
        ]

    def _rows(self) -> list[Row]:
        return [*([self._continue_row()] if self.saved else []), *self.own_rows()]

    def _news(self) -> list[str]:
        """The pages on which something waits to be bought or equipped."""
        progress, catalog = self.game.home.progress, self._catalog
        shop, worn = own_workshop(self.game), own_loadout(self.game).cards
        prices = filter(None, map(shop.price, catalog.upgrades.values()))
        owned = len(progress.marks(CARDS) & catalog.cards.keys())
        can_buy = any(price <= shop.shards for price in prices)
        return ["workshop"] * can_buy + ["cards"] * (len(worn) < min(owned, EQUIPPED_CARDS))

    def _continue_row(self) -> Row:
        words, first, count = self.game.words, self.saved[0], len(self.saved)
        host = partial(routes.host_saved_run, self.game, self._mode)

        def turn(step: int) -> None:
            self.saved = self.saved[step:] + self.saved[:step]

        states = sum(each.run == first.run for each in self.saved)
        hint = words("camp.hint.several" if count > 1 else "camp.hint.continue", count=count)
        return Row(
            words("camp.continue_online" if first.is_online else "camp.continue"),
            partial(host if first.is_online else self.resume, first.file),
            words("camp.wave", wave=first.wave),
            turn if count > 1 else None,
            hint=words("camp.hint.states", count=states) if states > 1 else hint,
        )

    def _delete(self, saved: SavedRun, is_sure: bool) -> None:
        self.game.speaker.play("menu_back" if is_sure else "menu_denied")
        if is_sure:
            self._saves.delete(saved.file)
            self.saved.remove(saved)
        else:
            self._doomed = saved
