"""Everyone who is connected, with their ping. The host can throw them out here."""

from functools import partial

from riftrune.devices.menu import Press
from riftrune.net.messages import plain_name
from riftrune.net.online import Online
from riftrune.ui.game import Game
from riftrune.ui.screen import HINT_PLACE, MARGIN, Screen
from riftrune.ui.widgets.menu import Menu
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect


class PeopleScreen(Screen):
    def __init__(self, game: Game, online: Online) -> None:
        super().__init__(game)
        self.menu = Menu(game.speaker, self._rows)
        self._online = online
        self._accused: int | None = None

    def press(self, press: Press) -> None:
        if press.action != "confirm":
            self._accused = None
        self.menu.press(press.action)
        super().press(press)

    def draw(self, pen: Pen) -> None:
        self.draw_title(pen, self.game.words("prompt.people"))
        pen.panel(Rect(MARGIN, 96, 1160, 498))
        self.menu.draw(pen, Rect(MARGIN + 24, 114, 1112, 462))
        row = self.menu.row
        pen.paragraph(HINT_PLACE, row.hint, 16, palette.TEXT_SECONDARY)
        if row.activate:
            self.draw_prompts(pen, [("confirm", "kick"), ("back", "back")])
        else:
            self.draw_prompts(pen, [("back", "back")])

    def _rows(self) -> list[Row]:
        words, guest = self.game.words, self._online.guest
        assert guest
        rows = []
        for seat, place in enumerate(guest.lobby.places if guest.lobby else ()):
            if place.member is not None:
                name = plain_name(place.name) or words("lobby.player_name", number=seat + 1)
                role = "away" if place.is_away else "player"
                rows.append(self._row(place.member, name, words(f"online.role.{role}")))
        for member, name in (
            ((w.member, w.name) for w in guest.lobby.watchers) if guest.lobby else ()
        ):
            watcher = words("online.role.watcher")
            rows.append(self._row(member, plain_name(name) or watcher, watcher))
        return rows or [Row("–")]

    def _row(self, member: int, name: str, role: str) -> Row:
        words, guest = self.game.words, self._online.guest
        assert guest
        value = f"{role} · {guest.pings.get(member, 0)} ms"
        if not self._online.hosting or member == guest.member:
            return Row(name, value=value)
        hint = words("online.kick_again" if member == self._accused else "online.kick", name=name)
        return Row(name, partial(self._kick, member), value, hint=hint)

    def _kick(self, member: int) -> None:
        assert self._online.hosting
        if self._accused == member:
            self._online.hosting.host.kick(member)
        self._accused = member
