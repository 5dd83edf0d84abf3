"""Opens the online lobby as a host or a guest, by address or through Steam."""

from functools import partial

from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of
from riftrune.online import connection as online_connection
from riftrune.online.host import Host
from riftrune.online.listen_server import ListenServer, UdpServer
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.screens.online.connecting import ConnectingScreen, MessageScreen, look_up
from riftrune.screens.online.lobby import OnlineLobby
from riftrune.screens.services import OnlineServices


def host_with(services: OnlineServices, hosting: ListenServer) -> None:
    def enter() -> None:
        services.router.push(
            OnlineLobby(services, partial(online_connection.host_here, services.home, hosting))
        )

    services.router.when_loaded(enter, mode_of(hosting.host.options.rules))


def host_on_port(services: OnlineServices, host: Host) -> None:
    own = services.home.contacts.now
    try:
        hosting = UdpServer(host, Address(own.bind, own.port), own.name, own.map_port)
    except NetworkError as error:
        services.router.push(MessageScreen(services, error.reason, **error.values))
    else:
        host_with(services, hosting)


def host_on_steam(services: OnlineServices, steam: Steam, host: Host) -> None:
    def open_up(lobby: int) -> None:
        host_with(services, lobbies.SteamServer(services.home, host, steam))

    def ask() -> None:
        services.router.push(
            ConnectingScreen(services, "Steam", steam.create_lobby(lobbies.MAX_MEMBERS), open_up)
        )

    services.router.when_loaded(ask, mode_of(host.options.rules))


def join(
    services: OnlineServices, typed: Address, password: str = "", watches: bool = False
) -> None:
    def dial(found: Address) -> None:
        catalog, again = services.catalog, partial(join, services, typed, watches=watches)
        connect = partial(
            online_connection.join, services.home, catalog, typed, found, password=password
        )
        services.router.push(OnlineLobby(services, connect, watches, with_password=again))

    def ask() -> None:
        services.router.push(ConnectingScreen(services, str(typed), look_up(typed), dial))

    # Which mode the host plays is not known yet, and a match may be under way.
    services.router.when_loaded(ask, *MODE_SPECS)


def join_on_steam(
    services: OnlineServices, lobby: int, password: str = "", watches: bool = False
) -> None:
    if not (steam := services.steam):
        services.router.push(MessageScreen(services, "steam_unreachable"))
        return

    def dial(entered: int) -> None:
        again = partial(join_on_steam, services, entered, watches=watches)
        connect = partial(lobbies.join, services.home, services.catalog, steam, password=password)
        services.router.push(OnlineLobby(services, connect, watches, with_password=again))

    def ask() -> None:
        services.router.push(ConnectingScreen(services, "Steam", steam.enter_lobby(lobby), dial))

    services.router.when_loaded(ask, *MODE_SPECS)
