"""The Online menu: join a game, host one, or set the player's name and input delay."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.transport import relays
from riftrune.engine.transport.addresses import MAX_ADDRESS_LENGTH, Address, parse_address
from riftrune.engine.transport.identity import readable
from riftrune.engine.transport.invite_codes import InviteCode, as_code
from riftrune.engine.widgets.menu import Menu, Row, Tabs, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online.authenticator import MAX_PASSWORD_LENGTH
from riftrune.online.host import Host
from riftrune.online.lan import LAN_PORT, Browser
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import MAX_NAME_LENGTH, ServerInfo, Versions, sanitize_name
from riftrune.online.saved_runs import load_resumed_run
from riftrune.online.steam.client import Steam
from riftrune.online.steam.lobbies import FriendsGame, friends_games
from riftrune.presentation.text.numbers import format_duration
from riftrune.profile.online_preferences import LONGEST_DELAY_FRAMES
from riftrune.profile.saved_runs import saves_of
from riftrune.profile.saves import SavedRun
from riftrune.screens.online import routes
from riftrune.screens.online.invite_code import CodeEntryScreen, privacy_notice
from riftrune.screens.screen import MARGIN, TABS_RECT, OnlineServices, Screen
from riftrune.screens.screens_spec import online_screens
from riftrune.screens.text_entry import TextEntryScreen
from riftrune.sim.units import FPS

_STEAM_REFRESH_TICKS: Final = 2 * FPS


class OnlineMenu(Screen[OnlineServices]):
    def __init__(self, services: OnlineServices) -> None:
        super().__init__(services)
        pages = {"join": self._join_rows, "host": self._host_rows, "you": self._own_rows}
        self.tabs = Tabs(services.feedback, list(pages), lambda: self.menu.focus(0))
        self.menu: Menu = Menu(services.feedback, lambda: pages[self.tabs.name]())
        self._contacts = services.home.contacts
        bind = self._contacts.now.bind
        self._browser = Browser(Address(bind if bind.startswith("127.") else "", LAN_PORT))
        self._friends_games: list[FriendsGame] = []
        self._has_iroh = relays.has_iroh()
        self._last_code = ""  # so that it need not be entered again after a failed call
        self._watches = False
        self._modes = list(online_screens())
        self._mode = self._modes[0]
        self._password = ""
        self._runs: list[SavedRun] = []  # of that mode, to go on with
        self._run: SavedRun | None = None

    def offer(self, mode: str, file: str = "") -> None:
        """Switch to hosting `mode`, and select the saved run in `file` if it exists."""
        saves = saves_of(self.services.home, mode) if MODE_SPECS[mode].saves else None
        self.tabs.name, self._mode = "host", mode
        self._runs = [each for each in saves.listed() if each.is_online] if saves else []
        self._run = next((each for each in self._runs if each.file == file), None)

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        self.menu.press(press.action)
        super().press(press)

    def tick(self) -> None:
        self.hub.seating.clear()
        self._browser.tick()
        # The first query only requests the lobbies' data, so a second follows soon after.
        if self._steam and (self.age in (1, FPS // 2) or self.age % _STEAM_REFRESH_TICKS == 0):
            self._friends_games = friends_games(self._steam)

    def close(self) -> None:
        self._browser.close()

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.online"))
        self.tabs.draw(painter, TABS_RECT, lambda tab: tr(f"online.tab.{tab}"), self.key)
        painter.panel(Rect(MARGIN, 152, 1160, 442))
        self.menu.draw(painter, Rect(MARGIN + 24, 170, 1112, 406))
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    @property
    def _steam(self) -> Steam | None:
        steam = self.services.steam
        return steam if steam and steam.is_running else None

    def _row(
        self,
        name: str,
        value: str = "",
        activate: Callable[[], object] | None = None,
        adjust: Callable[[int], object] | None = None,
    ) -> Row:
        label, hint = (self.tr(f"online.{name}.{part}") for part in ("label", "hint"))
        return Row(label, activate, value, adjust, hint=hint)

    def _switch(self, name: str) -> Row:
        is_on = getattr(self._contacts.now, name)
        value = self.tr("value.on" if is_on else "value.off")
        return self._row(name, value, adjust=lambda _: self._contacts.change(**{name: not is_on}))

    def _ask(
        self,
        name: str,
        text: str,
        most: int,
        accept: Callable[[str], object],
        is_valid: Callable[[str], object] = lambda text: True,
    ) -> Callable[[], None]:
        """An action that opens a text entry for the row `name`."""
        row = self._row(name)

        def validate(typed: str) -> str:
            return "" if is_valid(typed) else self.tr(f"online.{name}.complaint")

        entry = row.label, text, most, accept, row.hint, validate
        return lambda: self.router.push(TextEntryScreen(self.services, *entry))

    def _join_rows(self) -> list[Row]:
        tr = self.tr

        def cycle_role(step: int) -> None:
            self._watches = not self._watches

        ask = self._ask("address", "", MAX_ADDRESS_LENGTH, self._join, _as_address)
        role = tr("online.role.watcher" if self._watches else "online.role.player")
        searching = Row(tr("online.lan.label"), hint=tr("online.lan.hint"), dimmed=True)
        nearby = [
            self._game_row(info, address.host, str(address), partial(self._join, str(address)))
            for address, info, _ in self._browser.games
        ]
        return [
            *(self._friends_rows() if self._steam else []),
            self._invite_row("join", self._ask_for_code),
            self._row("address", activate=ask),
            self._row("role", role, adjust=cycle_role),
            *(nearby or [searching]),
            *(
                self._recent_row(each.address)
                for each in self._contacts.now.recent
                if _as_address(each.address)
            ),
        ]

    def _recent_row(self, typed: str) -> Row:
        value = self.tr("online.recent")
        if code := as_code(typed):
            hint = privacy_notice(self.tr, self._contacts.now.relay)
            return Row(str(code), partial(self._join_by_code, code), value, hint=hint)
        return Row(typed[:48], partial(self._join, typed), value)

    def _invite_row(self, name: str, activate: Callable[[], object]) -> Row:
        tr, label = self.tr, self.tr(f"invite.{name}.label")
        if not self._has_iroh:
            return Row(label, hint=tr("online.error.no_iroh"), dimmed=True)
        notice = privacy_notice(tr, self._contacts.now.relay)
        return Row(label, activate, hint=f"{tr(f'invite.{name}.hint')} {notice}")

    def _friends_rows(self) -> list[Row]:
        tr, join = self.tr, self._join_friend
        rows = [
            self._game_row(info, name, tr("steam.game.hint", name=name), partial(join, lobby))
            for lobby, name, info in self._friends_games
        ]
        return rows or [Row(tr("steam.games.label"), hint=tr("steam.games.hint"), dimmed=True)]

    def _game_row(
        self, info: ServerInfo, other_name: str, hint: str, join: Callable[[], None]
    ) -> Row:
        tr = self.tr
        is_compatible = info.versions == Versions.of(built_in_catalog())
        facts = [tr.name("mode", info.mode), f"{info.taken}/{info.seats}"]
        facts += [tr("online.password.label")] * info.has_password
        facts += [tr("online.running")] * info.is_playing
        value = " · ".join(facts) if is_compatible else tr("online.other_version")
        return Row(f"● {info.name or other_name}", join, value, hint=hint, dimmed=not is_compatible)

    def _host_rows(self) -> list[Row]:
        tr, contacts = self.tr, self._contacts

        def cycle_mode(step: int) -> None:
            self.offer(cycle(self._modes, self._mode, step))

        def set_password(text: str) -> None:
            self._password = text

        def set_port(text: str) -> None:
            contacts.change(port=int(text))

        port = str(contacts.now.port)
        ask_port = self._ask("port", port, 5, set_port, lambda text: _as_address(f"host:{text}"))
        ask_password = self._ask("password", self._password, MAX_PASSWORD_LENGTH, set_password)
        return [
            *self._start_rows(),
            self._invite_row("host", self._host_with_invite),
            self._row("mode", tr.name("mode", self._mode), adjust=cycle_mode),
            *([self._run_row()] if self._runs else []),
            self._row("password", "●" * 6 if self._password else tr("value.off"), ask_password),
            self._row("port", port, ask_port),
            self._switch("map_port"),
        ]

    def _start_rows(self) -> list[Row]:
        tr, on_port = self.tr, self._row("start", activate=self._host)
        if not self._steam:
            return [on_port]
        return [
            Row(tr("steam.host.label"), self._host_on_steam, hint=tr("steam.host.hint")),
            Row(tr("steam.host.otherwise"), self._host, hint=on_port.hint),
        ]

    def _run_row(self) -> Row:
        tr, run = self.tr, self._run

        def adjust(step: int) -> None:
            self._run = cycle([None, *self._runs], run, step)

        if run is None:
            return self._row("run", tr("camp.new"), adjust=adjust)
        time = format_duration(run.seconds)
        saved = tr("online.run.saved", wave=run.wave, level=run.level, time=time)
        return self._row("copy" if run.is_copy else "run", saved, adjust=adjust)

    def _own_rows(self) -> list[Row]:
        tr, contacts = self.tr, self._contacts
        name, delay = sanitize_name(contacts.now.name), contacts.now.delay_frames

        def cycle_delay(step: int) -> None:
            contacts.change(delay_frames=cycle(range(LONGEST_DELAY_FRAMES + 1), delay, step))

        rename = self._ask("name", name, MAX_NAME_LENGTH, lambda text: contacts.change(name=text))
        relay = contacts.now.relay

        def set_relay(text: str) -> None:
            contacts.change(relay=relays.parse_relay(text))

        ask_relay = self._ask("relay", relay, relays.MAX_RELAY_LENGTH, set_relay, _is_relay)
        shown = tr("online.delay.frames", frames=delay) if delay else tr("online.delay.auto")
        return [
            self._row("name", name or "–", rename),
            self._row("delay", shown, adjust=cycle_delay),
            self._switch("overlay"),
            self._switch("takes_over"),
            self._row("relay", relay[:40] or tr("online.relay.public"), ask_relay),
            self._row("key", readable(self.services.home.identity.fingerprint)),
        ]

    def _ask_for_code(self) -> None:
        hint = self._invite_row("join", self._ask_for_code).hint
        self.router.push(CodeEntryScreen(self.services, self._last_code, hint, self._join_by_code))

    def _join_by_code(self, code: InviteCode) -> None:
        self._last_code = str(code)
        if not self._watches:
            self.hub.seating.join(self.device)
        routes.join_by_code(self.services, code, self._watches)

    def _join(self, typed: str) -> None:
        if not self._watches:
            self.hub.seating.join(self.device)
        routes.join(self.services, parse_address(typed), watches=self._watches)

    def _join_friend(self, lobby: int) -> None:
        if not self._watches:
            self.hub.seating.join(self.device)
        routes.join_on_steam(self.services, lobby, watches=self._watches)

    def _host(self) -> None:
        if host := self._new_host():
            routes.host_on_port(self.services, host)

    def _host_with_invite(self) -> None:
        if host := self._new_host():
            routes.host_with_invite(self.services, host)

    def _host_on_steam(self) -> None:
        if self._steam and (host := self._new_host()):
            routes.host_on_steam(self.services, self._steam, host)

    def _new_host(self) -> Host | None:
        """None if the chosen run cannot be loaded."""
        options = HostOptions(MODE_SPECS[self._mode].online_rules)
        if self._run:
            if not (resumed := load_resumed_run(self.services.home, self._mode, self._run.file)):
                self.offer(self._mode)
                return None
            options = HostOptions.resuming(resumed)
        self.hub.seating.join(self.device)
        catalog = options.resumed.world.catalog if options.resumed else self.services.catalog
        host = Host(catalog, options, self._password, self.services.home.identity)
        host.authenticator.lets_strangers_knock = True
        return host


def _is_relay(typed: str) -> bool:
    with suppress(BadInputError):
        relays.parse_relay(typed)
        return True
    return False


def _as_address(typed: str) -> Address | None:
    with suppress(BadInputError):
        return parse_address(typed)
    return None
