"""Opens the window, the sound and the player's files, and closes them again."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import pygame

from riftrune.app.game import Game
from riftrune.app.loop import Loop
from riftrune.app.main_menu import MainMenu
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.errors import MissingSystemError, UserError
from riftrune.engine.render import display_loss
from riftrune.engine.render.offscreen import Offscreen
from riftrune.engine.render.window import Window
from riftrune.engine.system import stop_signals
from riftrune.online.steam.sign_in import sign_in
from riftrune.presentation.app_icon import icon
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.profile.home import Home
from riftrune.sim.kernels.warm_up import is_cached
from riftrune.sim.units import FPS

TITLE = "Riftrune"


def run(first: Callable[[Game], object] | None = None) -> None:
    """Play until the player quits. `first` leads on from the main menu."""
    with opened(first) as loop, guarded(loop.game, loop.window):
        loop.run()


@contextmanager
def opened(first: Callable[[Game], object] | None = None) -> Iterator[Loop]:
    with _guarded_start():
        home = Home()
        settings, steam = home.settings, sign_in()
        window = Window(TITLE, settings.resolution, settings.fullscreen, settings.vsync, icon=icon)
        # Or holding a letter key would open the system's list of accents.
        pygame.key.stop_text_input()
        game = Game(home, AudioSystem(SOUND_BANK), steam=steam)
        loop = Loop(game, window)
    with (
        stop_signals.handled_by(_post_quit),
        closing(window),
        display_loss.handled_by(lambda: _lose_display(loop)),
    ):
        try:
            with guarded(game, window):
                _begin(game, loop.run_frame)
                if first:
                    first(game)
            yield loop
        finally:
            with guarded(game, window):
                _close(game)


def _post_quit() -> None:
    """Nobody may be there to answer a question."""
    pygame.event.post(pygame.Event(pygame.QUIT, is_forced=True))


def _close(game: Game) -> None:
    if not game.close():
        _print_error(f"not everything could be saved in {game.home.folder}")


def _lose_display(loop: Loop) -> None:
    from riftrune.app.crashes import handler

    loop.ticker.halt()
    _print_error("the display has gone away")
    if loop.ticker.has_failed:
        handler.salvage(loop.game)
    try:
        _close(loop.game)
    except Exception as error:  # the process ends here, so nothing further up can save the rest
        handler.salvage(loop.game)
        _print_error(f"not everything could be saved: {error!r}")


def _print_error(message: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        print(f"riftrune: {message}", file=sys.stderr, flush=True)


@contextmanager
def _guarded_start() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from riftrune.app.crashes import handler

        raise handler.end_before_window(error) from None


@contextmanager
def guarded(game: Game, window: Window) -> Iterator[None]:
    """After an unexpected error: saves, reports, tells the player, and raises a UserError."""
    try:
        yield
    except BaseException as error:
        from riftrune.app.crashes import handler

        if isinstance(error, Exception) and not isinstance(error, UserError):
            raise handler.end_after(error, game, window) from None
        handler.salvage(game)  # a repeated Ctrl-C, too, can come in the middle of a step
        raise


def reach_menu() -> None:
    """Start up, say so when the menu is drawn, and end. Without a display, draw into memory."""
    try:
        with opened() as loop:
            _until_menu(loop.game, loop.run_frame)
    except MissingSystemError:
        picture, game = Offscreen(quality="low"), Game(Home(), AudioSystem(SOUND_BANK))

        def run_frame() -> None:
            game.tick()
            picture.draw(game.frame())

        _begin(game, run_frame)
        _until_menu(game, run_frame)
        game.close()


def _begin(game: Game, run_frame: Callable[[], object]) -> None:
    """Background work starts after the first picture, which it would only delay."""
    is_quick = is_cached()
    if is_quick:
        run_frame()
    # While kernels compile, the interpreter must change hands often for the picture to move.
    sys.setswitchinterval(0.001)
    game.speaker.start()
    game.preloader.start()
    if not is_quick:
        game.router.when_loaded()


def _until_menu(game: Game, run_frame: Callable[[], object]) -> None:
    while not isinstance(game.top, MainMenu):
        if not game.is_running:
            return
        run_frame()
        time.sleep(1 / FPS)
    print("menu", flush=True)
