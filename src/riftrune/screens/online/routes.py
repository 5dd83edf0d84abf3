"""The ways online: from the menu, from the command line, and by an invitation."""

from functools import partial

from riftrune.app import routes
from riftrune.app.game import Game
from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of
from riftrune.online import connection as online_connection
from riftrune.online.host import Host
from riftrune.online.hosting import Hosting
from riftrune.online.listen_server import ListenServer
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.screens.online.connecting import ConnectingScreen, look_up
from riftrune.screens.online.lobby import OnlineLobby
from riftrune.screens.online.message import MessageScreen


def host_with(game: Game, hosting: ListenServer) -> None:
    def enter() -> None:
        game.push(OnlineLobby(game, partial(online_connection.host_here, game.home, hosting)))

    routes.when_prepared(game, enter, mode_of(hosting.host.plan.rules))


def host_on_port(game: Game, host: Host) -> None:
    own = game.home.contacts.now
    try:
        hosting = Hosting(host, Address(own.bind, own.port), own.name, own.map_port)
    except NetworkError as error:
        game.push(MessageScreen(game, error.reason, **error.values))
    else:
        host_with(game, hosting)


def host_on_steam(game: Game, steam: Steam, host: Host) -> None:
    def open_up(lobby: int) -> None:
        host_with(game, lobbies.SteamHosting(game.home, host, steam))

    def ask() -> None:
        game.push(ConnectingScreen(game, "Steam", steam.create_lobby(lobbies.PLACES), open_up))

    routes.when_prepared(game, ask, mode_of(host.plan.rules))


def join(game: Game, typed: Address, password: str = "", watches: bool = False) -> None:
    def dial(found: Address) -> None:
        catalog, again = game.catalog, partial(join, game, typed, watches=watches)
        connect = partial(
            online_connection.join, game.home, catalog, typed, found, password=password
        )
        game.push(OnlineLobby(game, connect, watches, with_password=again))

    def ask() -> None:
        game.push(ConnectingScreen(game, str(typed), look_up(typed), dial))

    # Which mode the host plays is not known yet, and a match may be under way.
    routes.when_prepared(game, ask, *MODE_SPECS)


def join_on_steam(game: Game, lobby: int, password: str = "", watches: bool = False) -> None:
    if not (steam := game.steam):
        game.push(MessageScreen(game, "steam_unreachable"))
        return

    def dial(entered: int) -> None:
        again = partial(join_on_steam, game, entered, watches=watches)
        connect = partial(lobbies.join, game.home, game.catalog, steam, password=password)
        game.push(OnlineLobby(game, connect, watches, with_password=again))

    def ask() -> None:
        game.push(ConnectingScreen(game, "Steam", steam.enter_lobby(lobby), dial))

    routes.when_prepared(game, ask, *MODE_SPECS)
