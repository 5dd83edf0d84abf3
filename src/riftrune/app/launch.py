"""Opens the window, the sound and the player's files, and closes them again."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import pygame

from riftrune.app.game import Game
from riftrune.app.loop import Loop, compiling_frame_seconds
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
from riftrune.registry import DEFAULT_MODE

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


def time_start(until_fight: bool) -> None:
    """Start up, say when the menu is drawn, and end; or go on, and say when a fight is drawn.

    Without a display, it draws into memory.
    """
    try:
        with opened() as loop:
            _announce(loop.game, loop.run_frame, until_fight)
    except MissingSystemError:
        picture, game = Offscreen(quality="low"), Game(Home(), AudioSystem(SOUND_BANK))
        frame_due = 0.0

        def run_frame() -> None:
            nonlocal frame_due
            time.sleep(max(0.0, frame_due - time.perf_counter()))
            frame_due = time.perf_counter() + compiling_frame_seconds(game)
            game.tick()
            picture.draw(game.frame())

        _begin(game, run_frame)
        _announce(game, run_frame, until_fight)
        game.close()


def _begin(game: Game, run_frame: Callable[[], object]) -> None:
    """Background work starts after the first picture, which it would only delay."""
    run_frame()
    # While kernels load, the interpreter must change hands often for the picture to move.
    sys.setswitchinterval(0.001)
    game.speaker.start()
    game.preloader.start()


def _announce(game: Game, run_frame: Callable[[], object], until_fight: bool) -> None:
    def start_fight() -> None:
        from riftrune.screens.screens_spec import QuickStart, screens_spec

        screens_spec(DEFAULT_MODE).quick_start(game.services, QuickStart(bots=["normal"]))

    print("menu", flush=True)
    if until_fight:
        game.router.when_loaded(start_fight)
        while game.is_running and not game.top.is_play:
            run_frame()
        run_frame()
        print("fight", flush=True)
