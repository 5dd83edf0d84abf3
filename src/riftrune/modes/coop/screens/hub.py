"""The menu between runs, from which a run is started or resumed and the loadout is changed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.coop.challenges import owned_cards
from riftrune.modes.coop.rules.definitions import UPGRADES
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS
from riftrune.modes.coop.screens.loadout import (
    draw_loadout,
    draw_shard_count,
    own_loadout,
    own_workshop,
    warn_of_refunds,
)
from riftrune.modes.coop.screens.run import RunScreen
from riftrune.presentation import palette
from riftrune.presentation.sound.moods import MENU, Mood
from riftrune.profile.saved_runs import load_run, saves_of
from riftrune.profile.saves import SavedRun, SaveHeader
from riftrune.screens.couch_lobby import CouchLobby
from riftrune.screens.pause import PauseScreen
from riftrune.screens.roster import Participant
from riftrune.screens.screen import HINT_RECT, MARGIN, LobbyServices, ProfileServices, Screen
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.sim.world import World

_PANEL: Final = Rect(680, 96, 540, 498)


class HubContent(NamedTuple):
    """What a mode puts into its hub."""

    mode: str
    rows: Callable[[], list[Row]]  # between the row that resumes a run and the loadout's rows
    loadout_tabs: Iterable[str]
    open_loadout: Callable[[str], None]  # on a tab
    resumed_screen: Callable[[SaveHeader, World], RunScreen]
    draw_save: Callable[[ProfileServices, Painter, Rect, SaveHeader], None]
    draw_best: Callable[[ProfileServices, Painter, Rect], None]  # the side panel, above the loadout
    mood: Mood | None = None  # in place of the menu's music
    loadout_note: Callable[[], str] | None = None  # on what the loadout does in this mode
    loadout_hint: str = ""  # in place of those of the Workshop and the Cards


def open_hub(services: ProfileServices, content: HubContent) -> None:
    services.router.preload(content.mode)
    services.router.go_home()  # first, since a run that closes may save itself
    services.router.push(HubScreen(services, content))
    if content.mood:
        services.speaker.set_mood(content.mood)


class HubScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, content: HubContent) -> None:
        super().__init__(services)
        self.mode = content.mode
        self.menu = Menu(services.feedback, self._rows)
        services.home.progress.refresh()
        warn_of_refunds(services)
        self._content = content
        self._saves = saves_of(services.home, content.mode)
        # The one on offer comes first: the player's own latest, before any copy of a friend's.
        self.saved = sorted(self._saves.listed(), key=lambda each: each.is_copy)
        self._catalog = services.home.mods.catalog
        self._to_delete: SavedRun | None = None

    def leave(self) -> None:
        super().leave()
        if self._content.mood:
            self.speaker.set_mood(MENU)

    @property
    def _offered(self) -> SavedRun | None:
        """The saved run under the cursor."""
        return self.saved[0] if self.saved and self.menu.index == 0 else None

    def press(self, press: Press) -> None:
        to_delete, self._to_delete = self._to_delete, None
        if press.action == "y" and (offered := self._offered):
            self._delete(offered, is_sure=offered == to_delete)
        self.menu.press("confirm" if press.action == "start" else press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        tr, offered = self.tr, self._offered
        self.draw_title(painter, tr.name("mode", self.mode))
        draw_shard_count(painter, self.services)
        painter.panel(Rect(MARGIN, 96, 608, 498))
        self.menu.draw(painter, Rect(MARGIN + 18, 114, 572, 462), 25)
        prompts: list[tuple[Action, str]] = [("confirm", "choose"), ("back", "back")]
        if offered:
            self._content.draw_save(self.services, painter, _PANEL, offered)
            prompts.insert(1, ("y", "delete_run"))
        else:
            self._draw_next_run(painter)
        if offered and offered == self._to_delete:
            painter.paragraph(HINT_RECT, tr("camp.delete_again"), 16, palette.HP_MEDIUM)
        else:
            self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, prompts)

    def _draw_next_run(self, painter: Painter) -> None:
        left, top, width, _ = _PANEL
        self._content.draw_best(self.services, painter, _PANEL)
        note = self._content.loadout_note
        heading = note() if note else self.tr("camp.taken_along")
        painter.text(left + 22, top + 300, heading, 15, MUTED, width - 44)
        draw_loadout(painter, Rect(left + 10, top + 312, width - 20, 172), self.services)

    def _rows(self) -> list[Row]:
        tr, content, marked = self.tr, self._content, self._marked_tabs()
        loadout = [
            Row(
                tr(f"armoury.tab.{tab}") + " ◆" * (tab in marked),
                partial(content.open_loadout, tab),
                hint=(tab in ("workshop", "cards") and content.loadout_hint)
                or tr(f"camp.hint.{tab}"),
            )
            for tab in content.loadout_tabs
        ]
        return [*([self._continue_row()] if self.saved else []), *content.rows(), *loadout]

    def _marked_tabs(self) -> list[str]:
        """The pages on which something waits to be bought or equipped."""
        progress, catalog = self.services.home.progress, self._catalog
        shop, worn = own_workshop(self.services), own_loadout(self.services).cards
        prices = filter(None, map(shop.price, catalog[UPGRADES].values()))
        owned = len(owned_cards(progress, catalog))
        can_buy = any(price <= shop.shards for price in prices)
        return ["workshop"] * can_buy + ["cards"] * (len(worn) < min(owned, EQUIPPED_CARDS))

    def _continue_row(self) -> Row:
        tr, first, count = self.tr, self.saved[0], len(self.saved)
        host = partial(self.router.host_saved_run, self.mode)

        def adjust(step: int) -> None:
            self.saved = self.saved[step:] + self.saved[:step]

        states = sum(each.run == first.run for each in self.saved)
        hint = tr("camp.hint.several" if count > 1 else "camp.hint.continue", count=count)
        label = "camp.continue_online" if first.is_online else "camp.continue"
        if first.is_copy:
            label, hint = "camp.continue_copy", tr("camp.hint.copy")
        return Row(
            tr(label),
            partial(host if first.is_online else self._resume, first.file),
            tr("camp.wave", wave=first.wave),
            adjust if count > 1 else None,
            hint=tr("camp.hint.states", count=states) if states > 1 else hint,
        )

    def _resume(self, file: str) -> None:
        self.router.when_loaded(partial(self._open_paused, file), self.mode)

    def _open_paused(self, file: str) -> None:
        """If the run cannot be loaded, the hub opens again."""
        if (loaded := load_run(self.services.home, self.mode, file)) is None:
            self.router.open_mode(self.mode)
            return
        (header, world), seating = loaded, self.hub.seating
        # One person plays on any device. Several each claim their seat in the pause menu.
        seats = [member.seat for member in header.members if not member.bot]
        seating.clear()
        for seat in seats if len(seats) > 1 else ():
            seating.reserve(seat)
        seating.adopt(self.hub.last_used)
        self.router.go_home(screen := self._content.resumed_screen(header, world))
        self.router.push(PauseScreen(self.services, screen, None))

    def _delete(self, saved: SavedRun, is_sure: bool) -> None:
        self.speaker.play("menu_back" if is_sure else "menu_denied")
        if is_sure:
            self._saves.delete(saved.file)
            self.saved.remove(saved)
        else:
            self._to_delete = saved


def open_party_lobby(
    services: LobbyServices,
    title: str,
    options: LobbyOptions,
    start: Callable[[Sequence[Participant]], object],
) -> None:
    if not services.hub.seating.seated:
        services.hub.seating.join(services.hub.last_used)
    services.router.push(CouchLobby(services, title, options, services.party, start))
