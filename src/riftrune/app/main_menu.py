"""The main menu, which stays at the bottom of the screen stack, and its cheat codes."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial

import pygame

from riftrune.app.router import AppRouter
from riftrune.engine.input.keyboard_layout import typed_letter
from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import WHITE, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.presentation import palette
from riftrune.registry import MODES, PRACTICE_MODES
from riftrune.screens.screen import MARGIN, ProfileServices, Screen
from riftrune.sim.units import FPS

_NAME = "RIFTRUNE"
SECRET_WORD = "idkfa"
SECRET_BUTTONS = ("up", "up", "down", "down", "left", "right", "left", "right", "y")
PAD_SETUP_HOLD_SECONDS = 3


class MainMenu(Screen[ProfileServices]):
    router: AppRouter
    backdrop_brightness = 1.0

    def __init__(
        self, services: ProfileServices, router: AppRouter, quit: Callable[[], None]
    ) -> None:
        super().__init__(services)
        self.entries = _entries(router)
        self._quit = quit
        self.menu = Menu(services.feedback, self._rows)
        self._word = _CheatCode(SECRET_WORD)
        self._buttons = _CheatCode(SECRET_BUTTONS)
        self._ticks_covered = 0

    def handle_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and self._word.is_completed_by(typed_letter(event)):
            self.router.open_secret()
            return True
        return False

    def press(self, press: Press) -> None:
        if not press.repeated and self._buttons.is_completed_by(press.action):
            self.router.open_secret()
        elif press.action == "back":
            self.menu.focus(len(self.entries))
        else:
            self.menu.press("confirm" if press.action == "start" else press.action)

    def tick(self) -> None:
        self.hub.seating.clear()
        self._ticks_covered = 0
        self._watch_for_held_button()

    def tick_covered(self) -> None:
        """The held button may be the one that confirms, and have opened another screen."""
        self._ticks_covered += 1
        if self._ticks_covered <= PAD_SETUP_HOLD_SECONDS * FPS:
            self._watch_for_held_button()

    def draw(self, painter: Painter) -> None:
        _draw_logo(painter)
        painter.text(MARGIN + 4, 190, self.tr("main.tagline"), 16, MUTED)
        self.menu.draw(painter, Rect(MARGIN, 216, 270 + 110 * painter.scale, 384), 19)
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, [("confirm", "choose")])
        if any(device.is_pad for device in self.hub.devices):
            offer = self.tr("pad_setup.offer", seconds=PAD_SETUP_HOLD_SECONDS)
            painter.text(WIDTH - MARGIN, 30, offer, 14, MUTED, 820, "right")

    def _watch_for_held_button(self) -> None:
        """Holding any button opens the pad set-up, for a pad that cannot operate the menus."""
        for pad in self.hub.devices:
            is_asking = self.hub.hold_ticks(pad) == PAD_SETUP_HOLD_SECONDS * FPS
            is_busy = self.hub.captures_raw or any(each.is_play for each in self.router.screens)
            if is_asking and not is_busy:
                self.speaker.play("panel_open")
                self.router.open_pad_setup(pad)

    def _rows(self) -> list[Row]:
        tr = self.tr
        rows = [
            Row(self._label(name), route, hint=tr.get(f"main.hint.{name}"))
            for name, route in self.entries.items()
        ]
        return [*rows, Row(tr("main.quit"), self._quit)]

    def _label(self, name: str) -> str:
        """An entry with a text `main.<name>_new` shows that to a player who has played nothing."""
        progress, for_newcomers = self.services.home.progress, self.tr.get(f"main.{name}_new")
        if for_newcomers and not progress.marks(name) and not progress.count("matches"):
            return for_newcomers
        return self.tr.name("main", name)


def _entries(router: AppRouter) -> dict[str, Callable[[], None]]:
    """Modes are listed by their names in the registry, so that none has to be imported yet."""
    modes = {mode: partial(router.open_mode, mode) for mode in MODES}
    return {
        **{mode: modes[mode] for mode in MODES if mode not in PRACTICE_MODES},
        "online": router.open_online,
        **{mode: modes[mode] for mode in PRACTICE_MODES},
        "replays": router.open_replays,
        "moves": router.open_moves,
        "collection": router.open_collection,
        "gallery": router.open_gallery,
        "mods": router.open_mods,
        "settings": router.open_settings,
    }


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
