"""The chat screen, and the two ways to open it: holding Select, and the T key."""

from collections.abc import Sequence
from functools import partial
from typing import Final, Literal, get_args

import pygame
from pygame.event import Event

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, MUTED
from riftrune.online.messages import MAX_CHAT_LENGTH, Phrase
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputHub
from riftrune.presentation.palette import PlayerColors
from riftrune.screens.online.chat_log import ChatLog
from riftrune.screens.screen import MARGIN, ProfileServices
from riftrune.screens.text_entry import TextEntryScreen
from riftrune.sim import buttons

HOLD_TICKS: Final = 18

_ARROWS: Final[dict[int, Action]] = {pygame.KSCAN_UP: "up", pygame.KSCAN_DOWN: "down"}
# The log, the menu and the field. In a match they take the place of the HUD.
_IN_LOBBY: Final = Rect(MARGIN, 96, 700, 434), Rect(776, 96, 444, 498), Rect(MARGIN, 544, 700, 50)
_IN_MATCH: Final = Rect(6, 6, 226, 660), Rect(1048, 6, 226, 660), Rect(6, 672, 1268, 42)
_BACKING: Final = fade(palette.BACKGROUND, 0.94)


def is_chat_key(services: ProfileServices, event: Event) -> bool:
    """T, unless the player has bound it to a button."""
    is_t = event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_T
    return is_t and not services.home.controls.users(KEYBOARD_1.id, "t")


class SelectHold:
    """Tells a tap of Select, which shows the moves as it does offline, from a hold."""

    def __init__(self, hub: InputHub, device: Device) -> None:
        self.device = device
        self.is_long = False
        self._hub = hub
        self._ticks = 0

    def tick(self) -> Literal["down", "tapped", "released"]:
        if not self._hub.held_buttons(self.device) & buttons.SELECT:
            return "released" if self.is_long else "tapped"
        self._ticks += 1
        self.is_long |= self._ticks >= HOLD_TICKS
        return "down"


class ChatScreen(TextEntryScreen):
    """The log, the quick phrases, muting, and a line to type. A match stays in view."""

    def __init__(
        self,
        services: ProfileServices,
        log: ChatLog,
        seat: int | None = None,
        colors: Sequence[PlayerColors] = (),
    ) -> None:
        """In a match, `colors` are those of its players."""
        super().__init__(services, "", "", MAX_CHAT_LENGTH, self._say)
        self.menu = Menu(services.feedback, self._rows)
        self.keeps_play_in_view = bool(colors)
        self._contacts = services.home.contacts
        self._log, self._seat, self._colors = log, seat, colors
        self._awaits_release = True

    def handle_event(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.scancode in _ARROWS and not self._composing:
            self.menu.press(_ARROWS[event.scancode])
        return super().handle_event(event)

    def press(self, press: Press) -> None:
        if press.action in ("back", "start"):
            self.leave()
        else:
            self.menu.press(press.action)

    def draw(self, painter: Painter) -> None:
        is_in_match = self.keeps_play_in_view
        log, menu, field = _IN_MATCH if is_in_match else _IN_LOBBY
        for rect in (log, menu, field):
            painter.canvas.rect(*rect, _BACKING)
            painter.panel(rect, ACCENT, lit=rect is field)
        small = 13 / max(1, painter.scale / 1.15)
        size = small if is_in_match else 17
        self._log.draw(painter, log.grown(-10), self._log.lines, size, self._colors)
        self.menu.draw(painter, menu.grown(-6 if is_in_match else -16), size)
        self._draw_field(painter, field)
        if not is_in_match:
            self.draw_title(painter, self.tr("chat.title"))
            self.draw_hint(painter, self.menu.row.hint or self.tr("chat.hint"))
            self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _draw_field(self, painter: Painter, rect: Rect) -> None:
        left, y, room = rect.left + 14, rect.top + rect.height / 2, rect.width - 36
        text, keys = self.text + self._composing, {"send": self.key("confirm")}
        if not text:
            hint = "chat.pad_hint" if self.device.is_pad else "chat.keyboard_hint"
            painter.text(left, y, self.tr(hint, close=self.key("back"), **keys), 15, MUTED, room)
            return
        most = int(room / 9)
        shown = text if len(text) <= most else "…" + text[1 - most :]
        x = left + painter.text(left, y, shown, 16, room=room) + 3
        painter.canvas.line(x, y - 11, x, y + 11, ACCENT, 2, 5)

    def _rows(self) -> list[Row]:
        tr, contacts, log = self.tr, self._contacts, self._log
        is_on, phrases = contacts.now.chat, get_args(Phrase)
        mutes = [
            Row(
                tr("chat.unmute" if log.is_muted(key) else "chat.mute", name=label),
                partial(contacts.toggle_muted, key),
                hint=tr("chat.mute.hint"),
            )
            for key, label in log.others.items()
        ]
        # Picking letters with a pad takes the whole screen, so a match has only the phrases.
        return [
            *([] if self.keeps_play_in_view else [Row(tr("chat.write"), self._write)]),
            *(Row(tr(f"chat.phrase.{one}"), partial(self._say, "", one)) for one in phrases),
            *mutes,
            Row(
                tr("chat.mute_all" if is_on else "chat.unmute_all"),
                partial(contacts.change, chat=not is_on),
                hint=tr("chat.mute_all.hint"),
            ),
        ]

    def _command(self, name: str) -> None:
        if name != "done":
            super()._command(name)
        elif self.text.strip():
            self._say(self.text)
        else:
            self.menu.press("confirm")

    def _write(self) -> None:
        title = self.tr("chat.title")
        self.router.push(
            TextEntryScreen(self.services, title, self.text, MAX_CHAT_LENGTH, self._say)
        )

    def _say(self, text: str, phrase: Phrase | None = None) -> None:
        self._log.guest.chat.say(text, phrase, self._seat)
        self.text = ""
        if self.keeps_play_in_view:
            self.router.pop()
