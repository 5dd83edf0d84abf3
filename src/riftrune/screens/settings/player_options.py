"""The screen on which the players set their own options, all at once and each with their device."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Final

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import ListCursor, Row, cycle, draw_value, press_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, TEXT, TEXT_SECONDARY
from riftrune.presentation.style import Look
from riftrune.profile import settings
from riftrune.profile.career.goals import has_earned
from riftrune.profile.player_options import OPTION_NAMES, PlayerOptions
from riftrune.profile.profiles import Profile
from riftrune.screens.screen import MARGIN, ProfileServices, Screen
from riftrune.screens.settings.assist_arrows import AssistArrowsScreen
from riftrune.screens.settings.screen import setting_text_row

_PANEL: Final = Rect(MARGIN, 88, 1160, 506)
_HEAD: Final = 66
_PITCH: Final = (_PANEL.height - _HEAD - 14) / len(OPTION_NAMES)
_LABELS_WIDTH: Final = 340
_WIDEST_COLUMN: Final = 340
_MOST_TAGS: Final = 2


class PlayerOptionsScreen(Screen[ProfileServices]):
    """A column for each of `looks`, which are by seat. It closes for the seat that opened it."""

    def __init__(
        self,
        services: ProfileServices,
        looks: Mapping[int, Look],
        opener: int,
        owner: Profile | None = None,
    ) -> None:
        """With an `owner`, the one column is that profile's, wherever it sits."""
        super().__init__(services)
        self._owner = owner
        self.cursors = {seat: ListCursor(services.feedback) for seat in looks}
        self._looks = looks
        self._opener = opener

    def press(self, press: Press) -> None:
        seat, action = self._seat_of(press.device), press.action
        if seat is None:
            return
        if action in ("back", "start"):
            if seat == self._opener or self._opener in self.hub.seating.orphans:
                self.leave()
        elif action in ("up", "down"):
            self.cursors[seat].step(action == "down", len(OPTION_NAMES))
        elif action == "x":
            self.feedback("adjust")
            self.services.home.set_options(self._owner or seat, {})
            self.services.save_soon()
        else:
            press_row(self.feedback, self._row(seat, self.cursors[seat].index), action)

    def draw(self, painter: Painter) -> None:
        tr, (left, top, width, _) = self.tr, _PANEL
        self.draw_title(painter, tr("player_options.title"))
        painter.panel(_PANEL)
        column = min(_WIDEST_COLUMN, (width - _LABELS_WIDTH - 12) / len(self._looks))
        labels = min(1.5 * _LABELS_WIDTH, width - 12 - column * len(self._looks))
        for index, name in enumerate(OPTION_NAMES):
            y = top + _HEAD + index * _PITCH
            is_focused = any(cursor.index == index for cursor in self.cursors.values())
            ink, label = TEXT if is_focused else TEXT_SECONDARY, tr(f"setting.{name}.label")
            painter.canvas.line(left + 14, y, left + width - 14, y, fade(FAINT, 0.6), 1)
            painter.paragraph(Rect(left + 24, y + 2, labels - 32, _PITCH - 4), label, 17, ink)
        for place, seat in enumerate(self._looks):
            self._draw_column(painter, seat, left + labels + place * column, column)
        last = self._seat_of(self.device)
        seat = self._opener if last is None else last
        row = self._row(seat, self.cursors[seat].index)
        self.draw_hint(painter, row.hint)
        verb: tuple[Action, str] = ("right", "change") if row.adjust else ("confirm", "choose")
        back: list[tuple[Action, str]] = [("back", "back")] if seat == self._opener else []
        self.draw_prompts(painter, [verb, ("x", "shared_options"), *back])

    def _seat_of(self, device: Device) -> int | None:
        """A device without a seat acts for the opener, unless it is a bystander's pad."""
        seating = self.hub.seating
        if (seat := seating.seat_of(device)) in self._looks:
            return seat
        is_bystander = device.is_pad and seating.seated and self._opener not in seating.orphans
        return None if is_bystander else self._opener

    def _draw_column(self, painter: Painter, seat: int, left: float, width: float) -> None:
        look, top = self._looks[seat], _PANEL.top
        color, middle = look.identity.primary, left + width / 2
        extent = painter.text(
            middle + 10, top + 34, look.name, 18, color, width - 48, "center", True
        )
        painter.canvas.emblem(middle - extent / 2 - 6, top + 34, 7, look.identity.shape, color)
        for index in range(len(OPTION_NAMES)):
            cell = Rect(left + 3, top + _HEAD + index * _PITCH + 5, width - 6, _PITCH - 10)
            row, is_focused = self._row(seat, index), self.cursors[seat].index == index
            if is_focused:
                painter.canvas.rect(*cell, fade(color, 0.13), color, 1, 3, corner=3)
            click = partial(press_row, self.feedback, row, "confirm")
            painter.hotspots.append(Hotspot(cell, click, partial(self.cursors[seat].focus, index)))
            draw_value(painter, self.feedback, row, cell, 17, color if is_focused else None)

    def _row(self, seat: int, index: int) -> Row:
        tr, name, services = self.tr, OPTION_NAMES[index], self.services
        value = getattr(services.home.options_of(self._owner or seat), name)
        if name == "assist_spells":
            arrows = partial(
                AssistArrowsScreen, services, seat, self._looks[seat].name, self._owner
            )
            text = tr("player_options.own_arrows" if value else "player_options.usual_arrows")
            hint = tr("setting.assist_spells.hint")
            return Row("", lambda: self.router.push(arrows()), text, hint=hint)
        row = setting_text_row(tr, name, value)
        if name == "momentum" and not has_earned(
            services.home.progress, "achievement.momentum_master"
        ):
            return replace(row, value=tr("value.locked"), dimmed=True)

        def adjust(step: int) -> None:
            chosen = {name: cycle(settings.options(name), value, step)}
            services.home.choose_options(self._owner or seat, **chosen)
            services.save_soon()

        return replace(row, adjust=adjust)


def summary(tr: Translator, options: PlayerOptions) -> str:
    """A short line for a seat's card: the options that are not the game's defaults."""
    usual = PlayerOptions()
    tags = [
        tr(
            f"setting.steering.{options.steering}"
            if name == "steering"
            else f"player_options.tag.{name}"
        )
        for name in OPTION_NAMES
        if name != "assist_spells" and getattr(options, name) != getattr(usual, name)
    ]
    more = f" +{len(tags) - _MOST_TAGS}" if len(tags) > _MOST_TAGS else ""
    return " · ".join(tags[:_MOST_TAGS]) + more or tr("player_options.title")
