"""The pause menu. It belongs to whoever paused, and waits for a pad that was unplugged."""

from typing import Protocol

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.presentation.style import Style
from riftrune.screens.drivers import Driver
from riftrune.screens.screen import Screen, Ui


class PausedMatch(Protocol):
    """What the pause menu uses of the `PlayScreen` under it."""

    driver: Driver
    style: Style
    people: list[int]

    def mode_rows(self) -> list[Row]: ...
    def options_row(self, opener: int | None) -> Row: ...
    def pause_exit_rows(self) -> list[Row]: ...
    def draw_standings(self, painter: Painter, rect: Rect) -> bool: ...


class PauseScreen(Screen[Ui]):
    def __init__(self, ui: Ui, play: PausedMatch, device: Device | None) -> None:
        super().__init__(ui)
        self.menu = Menu(ui.feedback, self._rows)
        self._play = play
        self._seating = ui.hub.seating
        self._owner = self._seating.seat_of(device) if device else None

    @property
    def device(self) -> Device:
        if self._owner is None or self._seating.orphans:
            return super().device
        return self._seating.seated[self._owner]

    def press(self, press: Press) -> None:
        if press.action == "confirm" and self._seating.adopt(press.device) is not None:
            self.speaker.play("menu_join")
        elif self._may_press(press.device):
            if press.action in ("back", "start"):
                self.leave()
            else:
                self.menu.press(press.action)

    def leave(self) -> None:
        if self._seating.orphans:
            self.speaker.play("menu_denied")
        else:
            super().leave()

    def draw(self, painter: Painter) -> None:
        tr, play, x = self.tr, self._play, WIDTH / 2
        participants = play.driver.participants
        looks = {participants[each].device_seat: play.style.looks[each] for each in play.people}
        owner = None if self._owner is None else looks.get(self._owner)
        title = tr("online.no_pause_title" if play.driver.is_online else "pause.title")
        color = owner.identity.primary if owner else ACCENT
        painter.canvas.text(x, 118, title, 60, align="center", bold=True, spacing=14, glow=6)
        under = Rect(200, 166, 880, 84)
        if orphans := [seat for seat in self._seating.orphans if seat in looks]:
            why = "pause.awaited" if self._seating.is_reserved(orphans[0]) else "pause.unplugged"
            text = tr(why, player=looks[orphans[0]].name)
            painter.paragraph(under, text, 17, palette.HP_MEDIUM, "center")
        elif play.driver.is_online:
            painter.paragraph(under, tr("online.no_pause"), 18, palette.HP_MEDIUM, "center")
        elif owner:
            painter.paragraph(under, owner.name, 20, color, "center")
        width = 300 + 200 * painter.scale
        height = min(350, 24 * (1.2 + painter.scale) * len(self._rows()))
        painter.panel(Rect(x - width / 2 - 20, 262, width + 40, height + 40), color)
        self.menu.draw(painter, Rect(x - width / 2, 282, width, height), 24, color)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "resume")])

    def _may_press(self, device: Device) -> bool:
        """The other fighters cannot work the menu. A keyboard that nobody plays on can."""
        seat = self._seating.seat_of(device)
        is_free = self._owner is None or bool(self._seating.orphans)
        return is_free or seat == self._owner or (seat is None and not device.is_pad)

    def _rows(self) -> list[Row]:
        tr = self.tr
        return [
            Row(tr("pause.resume"), self.leave, dimmed=bool(self._seating.orphans)),
            *self._play.mode_rows(),
            Row(tr("main.moves"), lambda: self.router.open_moves(self._play.draw_standings)),
            *([self._play.options_row(self._owner)] if self._play.people else []),
            Row(tr("main.settings"), self.router.open_settings),
            *self._play.pause_exit_rows(),
        ]
