"""The steps from a hub into a run that both co-op modes share."""

from collections.abc import Callable, Sequence

from riftrune.modes.coop.screens.run import RunScreen
from riftrune.profile.saved_runs import load_run
from riftrune.profile.saves import SaveHeader
from riftrune.screens.lobby.couch import CouchLobby
from riftrune.screens.pause import PauseScreen
from riftrune.screens.roster import Contender
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.screens.services import Services
from riftrune.sim.world import World


def open_party_lobby(
    services: Services,
    title: str,
    options: LobbyOptions,
    start: Callable[[Sequence[Contender]], object],
) -> None:
    if not services.hub.seating.seated:
        services.hub.seating.join(services.hub.last_used)
    services.router.push(CouchLobby(services, title, options, services.party, start))


def resume_run(
    services: Services,
    mode: str,
    new_screen: Callable[[Services, SaveHeader, World], RunScreen],
    file: str,
) -> None:
    """Load the run and open it paused. If it cannot be loaded, open the hub again."""
    router, seating = services.router, services.hub.seating

    def resume() -> None:
        if (loaded := load_run(services.home, mode, file)) is None:
            router.open_mode(mode)
            return
        header, world = loaded
        # One person plays on any device. Several each claim their seat in the pause menu.
        seats = [member.seat for member in header.members if not member.bot]
        seating.clear()
        for seat in seats if len(seats) > 1 else ():
            seating.reserve(seat)
        seating.adopt(services.hub.last_used)
        router.go_home(screen := new_screen(services, header, world))
        router.push(PauseScreen(services, screen, None))

    router.when_loaded(resume, mode)
