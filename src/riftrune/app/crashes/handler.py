"""Handles a crash in the window: saves what it can, writes a report, and shows its path."""

import os
import stat
import sys
import textwrap
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Final

import pygame

from riftrune.app.crashes.reporting import Crash, player_translator
from riftrune.app.game import Game, toggles_fullscreen
from riftrune.engine.errors import UserError
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import WIDTH, Frame, Rect
from riftrune.engine.render.window import Window
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.presentation import palette

if TYPE_CHECKING:
    from riftrune.screens.play import PlayScreen

SHOWN_SECONDS: Final = 60

_INPUT_LOCKOUT_SECONDS: Final = 1.5  # the player may still be pressing buttons
_DISMISSALS: Final = (
    *(pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN),
    *(pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN),
)


def end_after(error: Exception, game: Game, window: Window) -> UserError:
    """Save, report and show the error. Returns the console's message; the caller closes `game`."""
    play = next(reversed(_plays(game)), None)
    crash = Crash(error, play.world, play.people) if play else Crash(error)
    screens = [type(screen).__name__ for screen in game.stack]
    salvage(game)
    text = crash.report(screens=screens, presses=game.menu_log.presses)
    tr = player_translator()
    try:
        _show(game, window, notice(tr("crash.title"), text, tr("crash.close")))
    except Exception:  # the fault may lie in drawing
        _show_box(text)
    return UserError(text)


def end_before_window(error: Exception) -> UserError:
    """Report an error at start-up. Without a console to print to, it shows in a message box."""
    told = error if isinstance(error, UserError) else UserError(Crash(error).report())
    if not _is_console_read():
        _show_box(str(told))
    return told


def salvage(game: Game) -> None:
    """Close the screens and save. Any step may fail again, and must not cost the others."""
    for play in _plays(game):
        for job in (play.rescue, play.driver.close):
            with suppress(Exception):
                job()
    while len(game.stack) > 1:
        with suppress(Exception):
            game.stack.pop().close()
    for save in (game.home.save, game.home.wait_for_saves):
        with suppress(Exception):
            save()


def notice(title: str, text: str, prompt: str) -> Frame:
    painter = Painter(Canvas(), 1, 0)
    painter.panel(Rect(190, 170, 900, 380), palette.HP_MEDIUM, lit=True)
    painter.text(WIDTH / 2, 228, f"⚠ {title}", 30, palette.HP_MEDIUM, 840, "center", bold=True)
    painter.paragraph(Rect(222, 268, 836, 210), text, 19, align="center")
    painter.text(WIDTH / 2, 512, prompt, 16, MUTED, 840, "center")
    return Frame(overlay=painter.canvas)


def _plays(game: Game) -> list["PlayScreen"]:
    from riftrune.screens.play import PlayScreen

    return [screen for screen in game.stack if isinstance(screen, PlayScreen)]


def _is_console_read() -> bool:
    """Whether stderr goes to a terminal or a pipe."""
    with suppress(AttributeError, OSError, ValueError):
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    return False


def _show_box(text: str) -> None:
    with suppress(pygame.error):
        lines = textwrap.fill(text, 80, break_long_words=False, break_on_hyphens=False)
        pygame.display.message_box(player_translator()("crash.title"), lines, "error")


def _show(game: Game, window: Window, frame: Frame) -> None:
    began = time.monotonic()
    window.confine_mouse(False)
    while (seconds := time.monotonic() - began) < SHOWN_SECONDS:
        window.draw(frame)
        window.flip()
        for event in pygame.event.get():
            if toggles_fullscreen(event, game.home.controls):
                game.toggle_fullscreen()
                window.set_fullscreen(game.services.settings.fullscreen)
            elif event.type == pygame.QUIT or (
                seconds > _INPUT_LOCKOUT_SECONDS and _dismisses(event)
            ):
                return
        time.sleep(0.1)


def _dismisses(event: pygame.Event) -> bool:
    """Alt may be the start of Alt+Enter."""
    is_alt = getattr(event, "scancode", None) in (pygame.KSCAN_LALT, pygame.KSCAN_RALT)
    return event.type in _DISMISSALS and not is_alt
