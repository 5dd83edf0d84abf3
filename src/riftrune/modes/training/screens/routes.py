"""The ways into the lab."""

from riftrune.app.game import Game
from riftrune.modes.training.screens.options import Options
from riftrune.modes.training.screens.practice import Practice
from riftrune.modes.training.screens.screen import LabScreen
from riftrune.modes.training.screens.sessions import Rerun
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.takeover import CannotTakeOverError, take_over
from riftrune.sim.definitions.catalog import Catalog


def open_lab(game: Game, arena: str | None = None) -> None:
    game.home.mods.refresh()
    catalog = game.home.mods.catalog
    options = Options(game.home.progress, catalog)
    if arena:
        options["arena"] = arena
    game.go_home(LabScreen(game, Practice(catalog, options)))


def take_over_replay(
    game: Game, replay: Replay, catalog: Catalog, position: int, seat: int
) -> None:
    """The lab lies on top of the viewer, which waits where it was."""
    try:
        with replay.blamed():
            try:
                taken = take_over(replay, catalog, position)
            except CannotTakeOverError as error:
                game.warn(f"lab.refused.{error.reason}", detail=error.detail)
                return
            options = Options(game.home.progress, catalog)
            screen = LabScreen(game, Rerun(replay.legend.mode, taken, replay.names, seat, options))
    except BadReplayError as error:
        game.warn(f"replays.fault.{error.reason}")
        return
    if not taken.is_exact:
        game.warn("lab.other_rules")
    game.push(screen)
