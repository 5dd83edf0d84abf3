"""The screen for entering a line of text: typed, pasted, or picked letter by letter with a pad."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from pygame.event import Event

from riftrune.engine.input.device import KEYBOARD_1
from riftrune.engine.input.keyboard_layout import typed_letter
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import BLACK, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.screens.screen import HINT_RECT, MARGIN, Screen, Ui

_PAGES: Final = (
    ("1234567890.:", "abcdefghijkl", "mnopqrstuvwx", "yzäöüß-_@!?+"),
    ("#$%&*/=,;()~", "ABCDEFGHIJKL", "MNOPQRSTUVWX", "YZÄÖÜ<>[]'\"^"),
    ("àáâçèéêëíîïñ", "óôùúûœ¡¿åøæã", "ÀÁÂÇÈÉÊËÍÎÏÑ", "ÓÔÙÚÛŒõÕÅØÆÃ"),
    ("абвгдеёжзийк", "лмнопрстуфхц", "чшщъыьэюя-_.", "1234567890!?"),
    ("АБВГДЕЁЖЗИЙК", "ЛМНОПРСТУФХЦ", "ЧШЩЪЫЬЭЮЯ-_.", "1234567890!?"),
)
_COLUMNS: Final = len(_PAGES[0][0])
_STEPS: Final = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SHORTCUTS: Final[dict[Action, str]] = {"x": "shift", "y": "erase", "start": "done"}
_KEY: Final = 88, 62


class TextEntryScreen(Screen[Ui]):
    takes_text = True
    pages: tuple[tuple[str, ...], ...] = _PAGES  # of lines of keys; a line may be short
    commands: tuple[str, ...] = ("shift", "space", "erase", "clear", "paste", "done")

    def __init__(
        self,
        ui: Ui,
        title: str,
        text: str,
        max_length: int,
        accept: Callable[[str], object],
        hint: str = "",
        validate: Callable[[str], str] = lambda text: "",
    ) -> None:
        """`accept` gets the text after this screen has gone, once `validate` returns no error."""
        super().__init__(ui)
        self.text = text
        self.cursor = 0, 0
        self._title = title
        self._max_length = max_length
        self._accept = accept
        self._hint = hint
        self._validate = validate
        self.error = ""
        self.page = 0
        self._span = _COLUMNS // len(self.commands)
        self._command_line = len(self.pages[0])
        self._composing = ""  # what an input method has not handed over yet
        self._awaits_release = ui.hub.is_key_held

    def edited(self, text: str) -> None:
        """Takes the text after each change."""
        self.text, self.error = text, ""

    def handle_event(self, event: Event) -> bool:
        # The letter of the key that opened it arrives in its first tick, and repeats while held.
        self._awaits_release &= event.type not in (pygame.KEYDOWN, pygame.KEYUP)
        if event.type == pygame.TEXTINPUT and self.age and not self._awaits_release:
            self._composing = ""
            self._type(event.text)
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text[:32]
        if event.type != pygame.KEYDOWN:
            return False
        if self._composing:  # the input method uses Enter, Escape and Backspace itself
            return True
        self.hub.last_used = KEYBOARD_1
        mod = getattr(event, "mod", 0)
        has_control = mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        if event.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
            self._command("done")
        elif event.scancode == pygame.KSCAN_ESCAPE:
            self.leave()
        elif event.scancode == pygame.KSCAN_BACKSPACE:
            self._command("clear" if has_control else "erase")
        elif (has_control and typed_letter(event) == "v") or event.scancode == pygame.KSCAN_INSERT:
            self._command("paste")
        return True

    def press(self, press: Press) -> None:
        column, line = self.cursor
        if press.action in _STEPS:
            across, down = _STEPS[press.action]
            across *= self._span if line == self._command_line else 1
            line = (line + down) % (self._command_line + 1)
            keys = _COLUMNS if line == self._command_line else len(self.pages[self.page][line])
            self._point_at(min(column, keys - 1) if down else (column + across) % keys, line)
        elif press.action in _SHORTCUTS:
            self._command(_SHORTCUTS[press.action])
        elif press.action == "confirm":
            self._press_key(column, line)
        else:
            super().press(press)

    def draw(self, painter: Painter) -> None:
        self.draw_title(painter, self._title)
        field = Rect(MARGIN + 52, 104, _COLUMNS * _KEY[0], 84)
        painter.panel(field, palette.HP_MEDIUM if self.error else ACCENT, lit=True)
        text = self.text + self._composing
        shown = text if len(text) <= 64 else "…" + text[-63:]
        x = field.left + 24 + painter.text(field.left + 24, 146, shown, 28, room=field.width - 60)
        if painter.seconds % 1 < 0.6:
            painter.canvas.line(x + 4, 126, x + 4, 166, ACCENT, 3, 5)
        for line, keys in enumerate(self.pages[self.page]):
            for column, key in enumerate(keys):
                self._draw_key(painter, column, line, 1, key)
        for number, command in enumerate(self.commands):
            label = self.tr(f"entry.{command}")
            self._draw_key(painter, number * self._span, self._command_line, self._span, label)
        ink = palette.HP_MEDIUM if self.error else palette.TEXT_SECONDARY
        painter.paragraph(HINT_RECT, self.error or self._hint, 16, ink)
        if self.device.is_pad:
            keys_shown: list[tuple[Action, str]] = [("confirm", "type"), ("y", "erase")]
            self.draw_prompts(painter, [*keys_shown, ("start", "done"), ("back", "back")])
        else:
            area = Rect(MARGIN, 672, 1160, 40)
            painter.paragraph(area, self.tr("entry.keyboard"), 15, MUTED, keys=str)

    def _draw_key(self, painter: Painter, column: int, line: int, span: int, label: str) -> None:
        left = (WIDTH - _COLUMNS * _KEY[0]) / 2 + column * _KEY[0]
        rect = Rect(left + 3, 226 + line * (_KEY[1] + 8), span * _KEY[0] - 6, _KEY[1])
        is_here = line == self.cursor[1] and column <= self.cursor[0] < column + span
        fill = fade(ACCENT, 0.2) if is_here else fade(BLACK, 0.7)
        painter.canvas.rect(*rect, fill, ACCENT if is_here else FAINT, 1.5, 5 * is_here, corner=4)
        x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
        painter.text(x, y, label, 24 if span == 1 else 17, room=rect.width - 14, align="center")
        click = partial(self._press_key, column, line)
        painter.hotspots.append(Hotspot(rect, click, partial(self._point_at, column, line)))

    def _point_at(self, column: int, line: int) -> None:
        if self.cursor != (column, line):
            self.cursor = column, line
            self.speaker.play("menu_move")

    def _press_key(self, column: int, line: int) -> None:
        if line == self._command_line:
            self._command(self.commands[column // self._span])
        else:
            self._type(self.pages[self.page][line][column])

    def _command(self, name: str) -> None:
        match name:
            case "shift":
                self.page = (self.page + 1) % len(self.pages)
            case "space":
                self._type(" ")
            case "erase" | "clear":
                self.edited(self.text[:-1] if name == "erase" else "")
                self.speaker.play("menu_back")
            case "paste":
                self._type(_clipboard()[: 4 * self._max_length].strip())
            case "done":
                self.error = self._validate(self.text)
                self.speaker.play("menu_denied" if self.error else "menu_confirm")
                if not self.error:
                    self.router.pop()
                    self._accept(self.text)

    def _type(self, more: str) -> None:
        spaced = more.replace("\u3000", " ").replace("\u00a0", " ")
        before = self.text
        self.edited((before + "".join(filter(str.isprintable, spaced)))[: self._max_length])
        is_refused = self.text == before or self.error
        self.speaker.play("menu_denied" if is_refused else "menu_move", semitones=5)


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
