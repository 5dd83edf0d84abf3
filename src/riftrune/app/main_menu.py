"""The main menu, which stays at the bottom of the screen stack, and its cheat codes."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial

import pygame

from riftrune.app.menu_rows import ROWS, Card, CardCursor, cards_of
from riftrune.app.preloading import draw_progress_note
from riftrune.app.router import AppRouter
from riftrune.engine.input.keyboard_layout import typed_letter
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, fade, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Row, draw_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.screens.screen import MARGIN, ProfileServices, Screen
from riftrune.sim.units import FPS

_NAME = "RIFTRUNE"
SECRET_WORD = "idkfa"
SECRET_BUTTONS = ("up", "up", "down", "down", "left", "right", "left", "right", "y")
PAD_SETUP_HOLD_SECONDS = 3
_ROWS_TOP, _ROW_PITCH = 222, 53
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 196, 196, 12


class MainMenu(Screen[ProfileServices]):
    router: AppRouter
    backdrop_brightness = 0.7

    def __init__(
        self, services: ProfileServices, router: AppRouter, quit: Callable[[], None]
    ) -> None:
        super().__init__(services)
        self.menu = CardCursor(services.feedback, partial(cards_of, router, quit))
        self._word = _CheatCode(SECRET_WORD)
        self._buttons = _CheatCode(SECRET_BUTTONS)
        self._ticks_covered = 0
        self._took_offer = False

    def handle_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and self._word.is_completed_by(typed_letter(event)):
            self.router.when_compiled(self.router.open_secret)
            return True
        return False

    def press(self, press: Press) -> None:
        if not press.repeated and self._buttons.is_completed_by(press.action):
            self.router.when_compiled(self.router.open_secret)
        elif press.action == "back":
            self.menu.focus_row(ROWS[-1])
        elif press.action == "x" and self._offers_tutorial:
            self._took_offer = True
            self._open(next(card for card in self.menu.cards() if card.name == "tutorial"))
        else:
            self.menu.press(press.action)

    def tick(self) -> None:
        self.hub.seating.clear()
        self._ticks_covered, self._took_offer = 0, False
        self._watch_for_held_button()

    def tick_covered(self) -> None:
        """The held button may be the one that confirms, and have opened another screen."""
        self._ticks_covered += 1
        if self._ticks_covered <= PAD_SETUP_HOLD_SECONDS * FPS:
            self._watch_for_held_button()

    def draw(self, painter: Painter) -> None:
        _draw_logo(painter)
        painter.text(MARGIN + 4, 190, self.tr("main.tagline"), 16, MUTED)
        width, card = 170 + 90 * painter.scale, self.menu.card
        for place, name in enumerate(ROWS):
            rect = Rect(MARGIN, _ROWS_TOP + place * _ROW_PITCH, width, _ROW_PITCH)
            row = Row(self.tr(f"main.{name}"), lambda: self.menu.card.open())
            focus = ACCENT if name == self.menu.row else None
            hover = partial(self.menu.focus_row, name)
            draw_row(painter, self.feedback, row, rect, 24, focus, hover)
            if focus:
                self._draw_cards(painter, rect)
        self.draw_hint(painter, self.tr.get(f"main.hint.{card.name}"))
        more: list[tuple[Action, str]] = [("right", "next")] * (len(self.menu.cards_in_row) > 1)
        self.draw_prompts(painter, [("confirm", "choose"), *more])
        if (share := self.router.compiled_share) is not None:
            draw_progress_note(self, painter, share)
        if self._offers_tutorial:
            self._draw_tutorial_offer(painter)
        if any(device.is_pad for device in self.hub.devices):
            offer = self.tr("pad_setup.offer", seconds=PAD_SETUP_HOLD_SECONDS)
            painter.text(WIDTH - MARGIN, 30, offer, 14, MUTED, 820, "right")

    def _watch_for_held_button(self) -> None:
        """Holding any button opens the pad set-up, for a pad that cannot operate the menus."""
        for pad in self.hub.devices:
            is_asking = self.hub.hold_ticks(pad) == PAD_SETUP_HOLD_SECONDS * FPS
            is_playing = any(each.is_play for each in self.router.screens) and not self._took_offer
            is_busy = self.hub.captures_raw or is_playing
            if is_asking and not is_busy:
                self.speaker.play("panel_open")
                self.router.open_pad_setup(pad)

    @property
    def _offers_tutorial(self) -> bool:
        progress = self.services.home.progress
        return not (progress.marks("tutorial") or progress.count("matches"))

    def _open(self, card: Card) -> None:
        self.menu.focus(card)
        self.menu.press("confirm")

    def _draw_cards(self, painter: Painter, row: Rect) -> None:
        """They stand beside their row, so that the mouse reaches them without crossing another."""
        cards, chosen = self.menu.cards_in_row, self.menu.card
        left, last_top = row.left + row.width + 24, _ROWS_TOP + len(ROWS) * _ROW_PITCH
        pitch = min(_CARD_WIDTH + _CARD_GAP, (WIDTH - MARGIN - left + _CARD_GAP) / len(cards))
        top = row.top + (row.height - _CARD_HEIGHT) / 2
        top = min(max(top, _ROWS_TOP), last_top - _CARD_HEIGHT)
        for place, card in enumerate(cards):
            rect = Rect(left + place * pitch, top, pitch - _CARD_GAP, _CARD_HEIGHT)
            self._draw_card(painter, rect, card, card.name == chosen.name)

    def _draw_card(self, painter: Painter, rect: Rect, card: Card, is_chosen: bool) -> None:
        if not card.picture:
            return
        x, picture = rect.left + rect.width / 2, Canvas()
        painter.panel(rect, ACCENT if is_chosen else FAINT, is_chosen)
        card.picture(picture, painter.seconds if is_chosen else 1.3)
        painter.canvas.extend(picture, x, rect.top + 80, opacity=1 if is_chosen else 0.45)
        if is_chosen:
            painter.canvas.rect(rect.left, rect.top + 154, rect.width, 42, fade(ACCENT, 0.16))
        label = self.tr.get(f"main.card.{card.name}") or self.tr.name("main", card.name)
        ink = palette.TEXT if is_chosen else palette.TEXT_SECONDARY
        painter.text(x, rect.top + 175, label, 17, ink, rect.width - 16, "center", is_chosen)
        hover = partial(self.menu.focus, card)
        painter.hotspots.append(Hotspot(rect, partial(self._open, card), hover))

    def _draw_tutorial_offer(self, painter: Painter) -> None:
        rect = Rect(WIDTH - MARGIN - 500, 78, 500, 56)
        painter.panel(rect, palette.HP_FULL, lit=True)
        inner = Rect(rect.left + 14, rect.top + 4, rect.width - 28, rect.height - 8)
        text = self.tr("main.offer_tutorial")
        painter.paragraph(inner, text, 17, align="center", keys=lambda _: self.key("x"))
        painter.hotspots.append(Hotspot(rect, partial(self.press, Press(self.device, "x"))))


def _draw_logo(painter: Painter) -> None:
    """The name, from violet to orange, with a rift running under it."""
    x = float(MARGIN)
    for place, letter in enumerate(_NAME):
        tint = mix(palette.GLYPH_TRANSFORM, palette.RIFT_ORANGE, place / (len(_NAME) - 1))
        ink = mix(WHITE, tint, 0.12)
        x += 8 + painter.canvas.text(
            x, 104, letter, 92, ink, bold=True, glow=11, rim=tint, width=2.5
        )
    violet, orange, y = palette.GLYPH_TRANSFORM, palette.RIFT_ORANGE, 160
    middle = (MARGIN + x) / 2
    between = mix(violet, orange, 0.5)
    painter.canvas.line(MARGIN + 4, y, middle - 4, y, violet, 1, 6, 3, between)
    painter.canvas.line(middle - 4, y, middle + 6, y - 7, between, 3, 6)
    painter.canvas.line(middle + 6, y - 7, middle + 10, y + 3, between, 3, 6)
    painter.canvas.line(middle + 10, y + 3, x - 10, y + 3, between, 3, 6, 1, orange)


class _CheatCode:
    """Notices when the last few inputs spell a code."""

    def __init__(self, code: Sequence[Hashable]) -> None:
        self._code = list(code)
        self._recent: deque[Hashable] = deque(maxlen=len(code))

    def is_completed_by(self, step: Hashable) -> bool:
        self._recent.append(step)
        return list(self._recent) == self._code
