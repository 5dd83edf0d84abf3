"""The ways between the Tavern's screens. Each imports its screen late, as they lead in circles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from riftrune.app import routes
from riftrune.app.game import Game
from riftrune.modes.coop.screens import resuming
from riftrune.modes.coop.screens.loadouts import own_loadout
from riftrune.modes.tavern.rules.mode import new_run, tavern_of
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.modes.tavern.screens import options
from riftrune.presentation.sound.moods import Mood
from riftrune.profile.career import seeds
from riftrune.profile.saved_runs import load_run
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.roster import Contender
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

if TYPE_CHECKING:
    from riftrune.modes.tavern.screens.run import TavernRun


def open_inn(game: Game) -> None:
    from riftrune.modes.tavern.screens.inn import InnScreen

    game.preparation.include("tavern")
    game.go_home()  # first, since a run that closes may save itself
    game.push(InnScreen(game))
    game.speaker.set_mood(Mood(hearth=1.0))


def open_lobby(game: Game) -> None:
    from riftrune.modes.tavern.screens.lobby import TavernLobby

    if not game.hub.seating.seated:
        game.hub.seating.join(game.hub.last_used)
    game.push(TavernLobby(game))


def start_run(
    game: Game,
    contenders: Sequence[Contender],
    seed: int | None = None,
    rules: TavernSetup | None = None,
) -> None:
    """Without `rules`, those that were last chosen apply."""
    catalog, loadout = game.catalog, own_loadout(game)
    seed = seeds.number_of(seeds.random_seed()) if seed is None else seed
    lots, weapons = Rng(seed), list(catalog.weapons)
    entrants = tuple(
        TavernEntrant(weapon=each.weapon or lots.pick(weapons), role=each.role, loadout=loadout)
        for each in contenders
    )
    setup = replace(rules or options.rules_of(game), entrants=entrants, seed=seed)
    routes.when_prepared(game, lambda: _enter(game, new_run(catalog, setup), contenders), "tavern")


def resume_run(game: Game, file: str) -> None:
    """It opens paused."""
    from riftrune.screens.pause import PauseScreen

    def resume() -> None:
        if (loaded := load_run(game.home, "tavern", file)) is None:
            open_inn(game)
            return
        bookmark, world = loaded
        contenders = [
            Contender(member.seat, entrant.weapon, member.bot, role=entrant.role)
            for member, entrant in zip(bookmark.crew, tavern_of(world).setup.entrants, strict=True)
        ]
        resuming.await_people(game, contenders)
        game.push(PauseScreen(game, _enter(game, world, contenders, bookmark.run), None))

    routes.when_prepared(game, resume, "tavern")


def _enter(game: Game, world: World, contenders: Sequence[Contender], run: str = "") -> "TavernRun":
    from riftrune.modes.tavern.screens.run import TavernRun

    screen = TavernRun(game, LocalDriver(game, tavern_of(world).setup, world, contenders), run)
    game.go_home(screen)
    return screen
