"""Reproduces a crash from its report's inputs and presses, without a window or a network."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, get_args

import msgspec
import pygame

from riftrune.app.crashes import menu_log
from riftrune.app.crashes.match_history import first_world
from riftrune.app.crashes.reporting import fault_of
from riftrune.app.game import Game
from riftrune.bots.levels import BotLevel
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.errors import BadInputError, UserError
from riftrune.engine.input.device import KEYBOARD_1
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.inputs import Input
from riftrune.engine.render.frame import Frame
from riftrune.engine.render.offscreen import Offscreen
from riftrune.engine.system import product
from riftrune.match import mode_specs, snapshots
from riftrune.match.session import Player
from riftrune.match.setup import Setup, setup_of
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.view import View, view_spec
from riftrune.profile.crash_reports import Fault, MatchHistory, MenuPress, Report
from riftrune.profile.home import Home
from riftrune.replay.files import library
from riftrune.replay.files.reader import Replay
from riftrune.replay.track.blocks import TrackReader
from riftrune.replay.track.schema import world_for
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant
from riftrune.sim.history import MOST_FRAMES
from riftrune.sim.world import World, step

Inputs = Sequence[Sequence[Input]]

_VIEW_FOLDERS: Final = (
    "/view/",
    "riftrune/presentation/",
    "riftrune/engine/render/",
    "riftrune/engine/audio/",
)


def rerun(report: Report, path: Path) -> Fault | None:
    """Returns the report's error if it recurs, or else any other that does. Raises UserError."""
    other = None
    with TemporaryDirectory() as folder, closing(_game_for(report, Path(folder))) as game:
        for attempt in _attempts(report, path, game):
            try:
                attempt()
            except UserError:
                raise
            except Exception as error:
                if (fault := fault_of(error)).is_like(report.error):
                    return fault
                other = other or fault
    return other


def _game_for(report: Report, folder: Path) -> Game:
    """With the player's settings and progress, in a home of its own."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    for name, text in report.files.items():
        (folder / name).write_text(text, "utf-8")
    home = Home(folder)
    home.contacts.change(bind="127.0.0.1")
    return Game(home, AudioSystem(SOUND_BANK))


def _attempts(report: Report, path: Path, game: Game) -> Iterator[Callable[[], None]]:
    if history := report.match:
        try:
            world = first_world(history)
        except (ValueError, BadInputError, msgspec.ValidationError) as error:
            if report.release != product.release():  # unlike a replay, it holds a bare snapshot
                raise UserError(f"{path}: its match needs release {report.release!r}") from None
            raise BadInputError(f"{path}: match: {str(error)[:200]!r}") from None
        first_tick = world.state.tick
        yield partial(_play, game, report, world, history.frames())
        # Bots and the picture remember more than the last seconds. The replay has it all.
        if not history.is_mid_step and (replay := _replay_near(path, report.replay)):
            with replay.errors_as_damage():
                world, earlier = _inputs_up_to(first_tick, replay, world)
            yield partial(_play, game, report, world, [*earlier, *history.frames()])
    yield partial(_press, game, report)


def _play(game: Game, report: Report, world: World, inputs: Inputs) -> None:
    """Bots, picture and sound take part only if the error came from there."""
    assert report.match
    bots = _bots_for(setup_of(world)) if report.error.passes("/bots/") else []
    is_shown = report.error.passes(*_VIEW_FOLDERS)
    view, director = _present(game, report.match, world) if is_shown else (None, None)
    for frames_left, frame in zip(range(len(inputs), 0, -1), inputs, strict=True):
        for bot in bots:
            bot(world)
        events = step(world, frame)
        if view and director:
            view.observe(world, events)
            director.hear(world, events, Listener(*view.hearing()))
            view.pass_time(world)
            if frames_left <= MOST_FRAMES:
                view.frame(world)
    for bot in bots:
        bot(world)
    if view:
        _draw(report, view.frame(world))
        _draw(report, view.frame(world, hud=False))


def _present(game: Game, match: MatchHistory, world: World) -> tuple[View, Director]:
    practice = (mode for mode, one in mode_specs.PRACTICE_SPECS.items() if one.stage == match.stage)
    spec, seats = view_spec(next(practice, match.setup["mode"])), range(len(world.state.fighters))
    participants = [
        Participant(seat, bot=None if seat in match.people else "normal") for seat in seats
    ]
    label = partial(game.hub.prompts.button, KEYBOARD_1)
    view = spec.new_view(world, style_of(game.services, participants, lambda seat: label), False)
    return view, Director(game.speaker, spec.soundtrack, match.people)


def _bots_for(setup: Setup) -> list[Player]:
    """Bots of every level for every seat. They are run to find errors; their input is unused."""
    new_bot, seats = mode_specs.mode_spec_of(setup).new_bot, range(len(setup.entrants))
    return [new_bot(seat, level, setup.seed) for seat in seats for level in get_args(BotLevel)]


def _replay_near(report: Path, name: str) -> Replay | None:
    """Beside the report, or where the game has put it."""
    places = (folder / name for folder in (report.parent, library.folder_of(report.parent / "..")))
    return next((Replay(path) for path in places if name and path.exists()), None)


def _inputs_up_to(tick: int, replay: Replay, like: World) -> tuple[World, Inputs]:
    """The replay's last given state up to `tick`, and the inputs from there to that tick."""
    world = world_for(replay.schema, like.catalog)
    track = TrackReader(replay.schema, world_for(replay.schema, like.catalog))
    inputs: list[Sequence[Input]] = []
    for index, span in enumerate(replay.spans):
        block = replay.block(index)
        if block.last_tick - (span.end - span.first) > tick:
            break
        if span.is_given:
            snapshots.unpack(world, replay.keyframe(index) or b"")
            inputs.clear()
        track.load(block)
        inputs += track.inputs
    return world, inputs[: max(0, tick - world.state.tick)]


def _press(game: Game, report: Report) -> None:
    """Repeat the report's menu presses, for as long as the same screens come up."""
    for press in report.presses:
        _wait(game, press.age)
        is_same_screen = type(game.top).__name__ == press.screen
        if not is_same_screen or menu_log.is_private(game.stack):
            break
        if press.row is not None and (menu := getattr(game.top, "menu", None)):
            menu.index = press.row
        action: Any = press.action
        if action in get_args(Action):
            game.top.press(Press(KEYBOARD_1, action))
    _wait(game, MenuPress.LONGEST_AGE)
    _draw(report, game.frame())


def _wait(game: Game, age: int) -> None:
    """Tick at least once, and until the top screen is `age` ticks old."""
    for _ in range(2 * MenuPress.LONGEST_AGE):
        game.frame()
        game.tick()
        if game.top.age >= age:
            return


def _draw(report: Report, frame: Frame) -> None:
    if report.error.passes("riftrune/engine/render/renderer"):
        with closing(Offscreen()) as picture:
            picture.draw(frame)
