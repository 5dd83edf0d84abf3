"""The ways between Survival's screens. Each imports its screen late, as they lead in circles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from riftrune.app import routes
from riftrune.app.game import Game
from riftrune.modes.coop.screens import resuming
from riftrune.modes.coop.screens.loadouts import own_loadout
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.profile.career import seeds
from riftrune.profile.saved_runs import load_run
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.roster import Contender
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

if TYPE_CHECKING:
    from riftrune.modes.survival.screens.run import RunScreen


class Quest(NamedTuple):
    """What a party sets out for."""

    seed: str = ""  # without one, each run draws its own
    boss_wave: int = 0  # in boss mode, the only one that is fought


def open_camp(game: Game) -> None:
    from riftrune.modes.survival.screens.camp import CampScreen

    game.preparation.include("survival")
    game.go_home()  # first, since a run that closes may save itself
    game.push(CampScreen(game))


def open_boss_list(game: Game, wave: int = 0) -> None:
    from riftrune.modes.survival.screens.boss_list import BossList

    game.preparation.include("survival")
    game.go_home(BossList(game, wave))


def open_lobby(game: Game, quest: Quest) -> None:
    from riftrune.modes.survival.screens.lobby import PartyLobby

    if not game.hub.seating.seated:
        game.hub.seating.join(game.hub.last_used)
    game.push(PartyLobby(game, quest))


def start_run(game: Game, contenders: Sequence[Contender], quest: Quest) -> None:
    catalog, seed = game.catalog, quest.seed or seeds.random_seed()
    loadout, lots = own_loadout(game), Rng(seeds.number_of(seed))
    setup = SurvivalSetup(
        entrants=tuple(
            SurvivalEntrant(weapon=each.weapon or lots.pick(list(catalog.weapons)), loadout=loadout)
            for each in contenders
        ),
        seed=seeds.number_of(seed),
        wave=quest.boss_wave or 1,
        boss_mode=bool(quest.boss_wave),
    )

    def begin() -> None:
        _enter(game, new_run(catalog, setup), contenders, quest, "", seed)

    routes.when_prepared(game, begin, "survival")


def resume_run(game: Game, file: str) -> None:
    """It opens paused."""
    from riftrune.screens.pause import PauseScreen

    def resume() -> None:
        loaded = load_run(game.home, "survival", file)
        if loaded is None:
            open_camp(game)
            return
        bookmark, world = loaded
        contenders = [
            Contender(member.seat, entrant.weapon, member.bot)
            for member, entrant in zip(
                bookmark.crew, survival_of(world).setup.entrants, strict=True
            )
        ]
        resuming.await_people(game, contenders)
        quest = Quest(bookmark.seed if bookmark.is_seed_chosen else "")
        screen = _enter(game, world, contenders, quest, bookmark.run, bookmark.seed)
        game.push(PauseScreen(game, screen, None))

    routes.when_prepared(game, resume, "survival")


def _enter(
    game: Game, world: World, contenders: Sequence[Contender], quest: Quest, run: str, seed: str
) -> "RunScreen":
    from riftrune.modes.survival.screens.run import RunScreen

    driver = LocalDriver(game, survival_of(world).setup, world, contenders)
    screen = RunScreen(game, driver, quest, run, seed)
    game.go_home(screen)
    return screen
