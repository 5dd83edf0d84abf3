"""The ways online, from the menu and from the command line."""

from functools import partial

from riftrune.match.kits import KITS, mode_of
from riftrune.net import online
from riftrune.net.addresses import Address
from riftrune.net.hosting import Hosting
from riftrune.ui import routes
from riftrune.ui.game import Game
from riftrune.ui.online.connecting import ConnectingScreen
from riftrune.ui.online.lobby import OnlineLobby


def host_with(game: Game, hosting: Hosting) -> None:
    def enter() -> None:
        game.push(OnlineLobby(game, partial(online.host_here, game.home, hosting)))

    routes.when_prepared(game, enter, mode_of(hosting.host.plan.rules))


def join(game: Game, typed: Address, password: str = "", watches: bool = False) -> None:
    def dial(found: Address) -> None:
        catalog, again = game.catalog, partial(join, game, typed, watches=watches)
        connect = partial(online.join, game.home, catalog, typed, found, password=password)
        game.push(OnlineLobby(game, connect, watches, with_password=again))

    # Which mode the host plays is not known yet, and a match may be under way.
    routes.when_prepared(game, lambda: game.push(ConnectingScreen(game, typed, dial)), *KITS)
