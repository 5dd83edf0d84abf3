"""The entry points of the training lab's screens."""

from typing import Final

from riftrune.modes.training.screens.screen import LabScreen
from riftrune.modes.training.screens.sessions import LabOptions, Practice, TakeoverSession
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.takeover import CannotTakeOverError, take_over
from riftrune.screens.screen import ModeServices, PlayServices
from riftrune.screens.screens_spec import ScreensSpec
from riftrune.sim.definitions.catalog import Catalog


def _open(services: ModeServices, arena: str | None = None) -> None:
    def enter() -> None:
        services.home.mods.refresh()
        catalog = services.home.mods.catalog
        options = LabOptions(services.home.progress, catalog)
        if arena:
            options["arena"] = arena
        services.router.go_home(LabScreen(services, Practice(catalog, options)))

    services.router.when_loaded(enter)


def _take_over_replay(
    services: PlayServices, replay: Replay, catalog: Catalog, position: int, seat: int
) -> None:
    """The lab lies on top of the viewer, which waits where it was."""
    try:
        with replay.errors_as_damage():
            try:
                taken = take_over(replay, catalog, position)
            except CannotTakeOverError as error:
                services.warn(f"lab.refused.{error.reason}", detail=error.detail)
                return
            options = LabOptions(services.home.progress, catalog)
            session = TakeoverSession(replay.schema.mode, taken, replay.names, seat, options)
            screen = LabScreen(services, session)
    except BadReplayError as error:
        services.warn(f"replays.fault.{error.reason}")
        return
    if not taken.is_exact:
        services.warn("lab.other_rules")
    services.router.push(screen)


SPEC: Final = ScreensSpec(
    _open,
    lambda services, options: _open(services, options.arena),
    take_over_replay=_take_over_replay,
)
