"""The ways from screen to screen. Each imports its screen late, so that the menu is up sooner."""

import secrets
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from riftrune.bots.levels import BotLevel
from riftrune.screens.loading import LoadingScreen
from riftrune.screens.roster import Contender

if TYPE_CHECKING:
    from riftrune.app.game import Game
    from riftrune.engine.input.device import Device
    from riftrune.env.policy import Policy
    from riftrune.replay.files.reader import Replay


def when_prepared(game: "Game", then: Callable[[], object] = lambda: None, *modes: str) -> None:
    for mode in modes:
        game.preparation.include(mode)
    if game.preparation.is_done:
        then()
    else:
        game.push(LoadingScreen(game, then))


def open_lobby(game: "Game", deaf_ticks: int = 0) -> None:
    from riftrune.screens.lobby.couch import LobbyScreen

    game.go_home(LobbyScreen(game, deaf_ticks))


def start_match(game: "Game", contenders: Sequence[Contender], seed: int | None = None) -> None:
    from riftrune.modes.arena.screens.match import local_match

    chosen = secrets.randbits(63) if seed is None else seed
    when_prepared(game, lambda: game.go_home(local_match(game, contenders, chosen)))


def start_quick_match(
    game: "Game",
    arena: str,
    bots: Sequence[BotLevel],
    seed: int | None = None,
    policies: Sequence["Policy"] = (),
) -> None:
    """One person, on any device, against `bots` and trained agents."""
    game.roster.arena = arena
    game.roster.seat_bots(bots)
    contenders = game.roster.contenders([0])
    # An agent may be of any strength, so for achievements it counts as a Beginner.
    agents = [
        Contender(seat, policy.weapon or "", "beginner", policy=policy)
        for seat, policy in enumerate(policies, start=len(contenders))
    ]
    start_match(game, contenders + agents, seed)


def open_camp(game: "Game") -> None:
    from riftrune.modes.survival.screens import routes

    routes.open_camp(game)


def open_boss_list(game: "Game") -> None:
    from riftrune.modes.survival.screens import routes

    game.speaker.play("achievement")
    routes.open_boss_list(game)


def start_quick_run(game: "Game", bots: Sequence[BotLevel], seed: int | None = None) -> None:
    """One person, on any device, with `bots` at their side."""
    from riftrune.modes.survival.screens import routes

    game.party.seat_bots(bots)
    quest = routes.Quest("" if seed is None else str(seed))
    routes.start_run(game, game.party.contenders([0]), quest)


def open_inn(game: "Game") -> None:
    from riftrune.modes.tavern.screens import routes

    routes.open_inn(game)


def start_quick_tavern(game: "Game", bots: Sequence[BotLevel], seed: int | None = None) -> None:
    """The same for the Tavern."""
    from riftrune.modes.tavern.screens import roles, routes

    game.party.seat_bots(bots)
    routes.start_run(game, roles.party_of(game, [0]), seed)


def start_tutorial(game: "Game") -> None:
    from riftrune.modes.tutorial.screens.tutorial import TutorialScreen

    when_prepared(game, lambda: game.go_home(TutorialScreen(game)))


def open_lab(game: "Game", arena: str | None = None) -> None:
    from riftrune.modes.training.screens import routes

    when_prepared(game, lambda: routes.open_lab(game, arena))


def open_moves(game: "Game") -> None:
    from riftrune.screens.moves import MovesScreen

    game.push(MovesScreen(game))


def open_collection(game: "Game") -> None:
    from riftrune.screens.collection import CollectionScreen

    when_prepared(game, lambda: game.push(CollectionScreen(game)))


def open_gallery(game: "Game", figure: str = "blade", still: bool = False) -> None:
    from riftrune.screens.viewer.gallery import GalleryScreen

    when_prepared(game, lambda: game.push(GalleryScreen(game, figure, still)))


def open_replays(game: "Game") -> None:
    from riftrune.screens.replays.browser import ReplayBrowser

    when_prepared(game, lambda: game.push(ReplayBrowser(game)))


def watch_replay(game: "Game", replay: "Replay") -> None:
    from riftrune.screens.replays.viewer import watch

    when_prepared(game, lambda: watch(game, replay), replay.header.legend.mode)


def open_mods(game: "Game") -> None:
    from riftrune.screens.mods import ModsScreen

    game.push(ModsScreen(game))


def open_pad_setup(game: "Game", pad: "Device") -> None:
    from riftrune.screens.settings.pad_setup import PadSetupScreen

    game.go_home(PadSetupScreen(game, pad))


def open_settings(game: "Game") -> None:
    from riftrune.screens.settings.screen import SettingsScreen

    game.push(SettingsScreen(game))


def open_online(game: "Game") -> None:
    from riftrune.screens.online.menu import OnlineMenu

    when_prepared(game, lambda: game.push(OnlineMenu(game)))


def host_saved_run(game: "Game", mode: str, file: str) -> None:
    """By way of the Online menu, where the password and the port are chosen."""
    from riftrune.screens.online.menu import OnlineMenu

    def offer() -> None:
        game.push(menu := OnlineMenu(game))
        menu.offer(mode, file)

    when_prepared(game, offer, mode)
