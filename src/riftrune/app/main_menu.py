"""The first screen."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from riftrune.app import routes
from riftrune.engine.input.keyboard_layout import typed_letter
from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import WHITE, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Menu
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.engine.widgets.theme import MUTED
from riftrune.presentation import palette
from riftrune.screens.screen import HINT_PLACE, MARGIN, Screen
from riftrune.screens.secret_code import SecretCode
from riftrune.sim.units import FPS

if TYPE_CHECKING:
    from riftrune.app.game import Game

_NAME = "RIFTRUNE"
ENTRIES = {
    "arena": routes.open_lobby,
    "survival": routes.open_camp,
    "tavern": routes.open_inn,
    "online": routes.open_online,
    "tutorial": routes.start_tutorial,
    "lab": routes.open_lab,
    "replays": routes.open_replays,
    "moves": routes.open_moves,
    "collection": routes.open_collection,
    "gallery": routes.open_gallery,
    "mods": routes.open_mods,
    "settings": routes.open_settings,
}
BOSS_WORD = "idkfa"
BOSS_BUTTONS = ("up", "up", "down", "down", "left", "right", "left", "right", "y")
PAD_SETUP_HOLD_SECONDS = 3


class MainMenu(Screen):
    backdrop_brightness = 1.0

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self.menu = Menu(game.speaker, self._rows)
        self._word = SecretCode(BOSS_WORD)
        self._buttons = SecretCode(BOSS_BUTTONS)
        self._ticks_behind = 0

    def take(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and self._word.is_completed_by(typed_letter(event)):
            routes.open_boss_list(self.game)
            return True
        return False

    def press(self, press: Press) -> None:
        if not press.repeated and self._buttons.is_completed_by(press.action):
            routes.open_boss_list(self.game)
        elif press.action == "back":
            self.menu.focus(len(ENTRIES))
        else:
            self.menu.press("confirm" if press.action == "start" else press.action)

    def tick(self) -> None:
        self.game.hub.seating.clear()
        self._ticks_behind = 0
        self._watch_for_held_button()

    def tick_behind(self) -> None:
        """The held button may be the one that confirms, and have opened another screen."""
        self._ticks_behind += 1
        if self._ticks_behind <= PAD_SETUP_HOLD_SECONDS * FPS:
            self._watch_for_held_button()

    def draw(self, pen: Painter) -> None:
        _draw_logo(pen)
        pen.text(MARGIN + 4, 190, self.game.words("main.tagline"), 16, MUTED)
        self.menu.draw(pen, Rect(MARGIN, 216, 270 + 110 * pen.scale, 384), 19)
        pen.paragraph(HINT_PLACE, self.menu.row.hint, 16, palette.TEXT_SECONDARY)
        self.draw_prompts(pen, [("confirm", "choose")])
        if any(device.is_pad for device in self.game.hub.devices):
            offer = self.game.words("pad_setup.offer", seconds=PAD_SETUP_HOLD_SECONDS)
            pen.text(WIDTH - MARGIN, 30, offer, 14, MUTED, 820, "right")

    def _watch_for_held_button(self) -> None:
        """The way to the set-up for a pad that can work no menu."""
        game = self.game
        for pad in game.hub.devices:
            is_asking = game.hub.hold_ticks(pad) == PAD_SETUP_HOLD_SECONDS * FPS
            if is_asking and not (game.hub.captures_raw or any(s.is_play for s in game.stack)):
                game.speaker.play("panel_open")
                routes.open_pad_setup(game, pad)

    def _rows(self) -> list[Row]:
        game, words = self.game, self.game.words
        is_new = not game.home.progress.marks("tutorial") and not game.home.progress.count(
            "matches"
        )
        rows = [
            Row(
                words("main.tutorial_new" if name == "tutorial" and is_new else f"main.{name}"),
                partial(route, game),
                hint=words(f"main.hint.{name}"),
            )
            for name, route in ENTRIES.items()
        ]
        return [*rows, Row(words("main.quit"), game.quit)]


def _draw_logo(pen: Painter) -> None:
    """The name, from violet to orange, with a rift running under it."""
    x = float(MARGIN)
    for place, letter in enumerate(_NAME):
        tint = mix(palette.GLYPH_TRANSFORM, palette.RIFT_ORANGE, place / (len(_NAME) - 1))
        ink = mix(WHITE, tint, 0.12)
        x += 8 + pen.canvas.text(x, 104, letter, 92, ink, bold=True, glow=11, rim=tint, width=2.5)
    violet, orange, y = palette.GLYPH_TRANSFORM, palette.RIFT_ORANGE, 160
    middle = (MARGIN + x) / 2
    between = mix(violet, orange, 0.5)
    pen.canvas.line(MARGIN + 4, y, middle - 4, y, violet, 1, 6, 3, between)
    pen.canvas.line(middle - 4, y, middle + 6, y - 7, between, 3, 6)
    pen.canvas.line(middle + 6, y - 7, middle + 10, y + 3, between, 3, 6)
    pen.canvas.line(middle + 10, y + 3, x - 10, y + 3, between, 3, 6, 1, orange)
