"""Opens the online lobby as a host or a guest, by address, by code or through Steam."""

from contextlib import ExitStack
from functools import partial

from riftrune.engine.transport import relays
from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of
from riftrune.online import connection
from riftrune.online.host import Host
from riftrune.online.invites import OpenInvite
from riftrune.online.listen_server import ListenServer, UdpServer
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.screens.online.connecting import MessageScreen, look_up, wait_for
from riftrune.screens.online.invite_code import InviteCodeScreen
from riftrune.screens.online.lobby import OnlineLobby
from riftrune.screens.screen import OnlineServices


def host_with(services: OnlineServices, hosting: ListenServer) -> None:
    router, connect = services.router, partial(connection.host_here, services.home, hosting)
    mode = mode_of(hosting.host.options.rules)

    def open_lobby() -> None:
        router.push(OnlineLobby(services, connect))
        if hosting.invites.current:
            router.push(InviteCodeScreen(services, hosting.invites))

    router.when_loaded(open_lobby, mode)


def host_on_port(services: OnlineServices, host: Host) -> None:
    own = services.home.contacts.now
    try:
        hosting = UdpServer(host, Address(own.bind, own.port), own.name, own.map_port)
    except NetworkError as error:
        services.router.push(MessageScreen(services, error.reason, **error.values))
    else:
        host_with(services, hosting)


def host_with_invite(services: OnlineServices, host: Host) -> None:
    """It listens for the LAN too. A code needs no particular port, so a busy one is no obstacle."""
    own = services.home.contacts.now

    def listen() -> UdpServer:
        try:
            return UdpServer(host, Address(own.bind, own.port), own.name, own.map_port)
        except NetworkError:
            return UdpServer(host, Address(own.bind, 0), own.name, own.map_port)

    def open_invite() -> None:
        try:
            with ExitStack() as on_failure:
                on_failure.callback((hosting := listen()).close)
                hosting.invites.add(OpenInvite(own.relay))
                on_failure.pop_all()
        except NetworkError as error:
            services.router.push(MessageScreen(services, error.reason, **error.values))
        else:
            host_with(services, hosting)

    services.router.when_loaded(open_invite, mode_of(host.options.rules))


def host_on_steam(services: OnlineServices, steam: Steam, host: Host) -> None:
    def open_lobby(lobby: int) -> None:
        host_with(services, lobbies.SteamServer(services.home, host, steam))

    create = partial(steam.create_lobby, lobbies.MAX_MEMBERS)
    wait_for(services, "Steam", create, open_lobby, [mode_of(host.options.rules)])


def join(
    services: OnlineServices, typed: Address, password: str = "", watches: bool = False
) -> None:
    def open_lobby(found: Address) -> None:
        home, catalog = services.home, services.catalog
        retry = partial(join, services, typed, watches=watches)
        connect = partial(connection.join, home, catalog, typed, found, password=password)
        services.router.push(OnlineLobby(services, connect, watches, with_password=retry))

    # Which mode the host plays is not known yet, and a match may be under way.
    wait_for(services, str(typed), partial(look_up, typed), open_lobby, MODE_SPECS)


def join_by_code(
    services: OnlineServices, code: InviteCode, watches: bool = False, relay: str | None = None
) -> None:
    """`relay` overrides the player's setting."""

    def open_lobby() -> None:
        home = services.home
        try:
            port = relays.open_port(code, used := relay or home.contacts.now.relay, listens=False)
        except NetworkError as error:
            services.router.push(MessageScreen(services, error.reason, **error.values))
        else:
            connect = partial(
                connection.join_by_code, home, services.catalog, code, port, relay=used
            )
            services.router.push(OnlineLobby(services, connect, watches))

    services.router.when_loaded(open_lobby, *MODE_SPECS)


def join_on_steam(
    services: OnlineServices, lobby: int, password: str = "", watches: bool = False
) -> None:
    if not (steam := services.steam):
        services.router.push(MessageScreen(services, "steam_unreachable"))
        return

    def open_lobby(entered: int) -> None:
        retry = partial(join_on_steam, services, entered, watches=watches)
        connect = partial(lobbies.join, services.home, services.catalog, steam, password=password)
        services.router.push(OnlineLobby(services, connect, watches, with_password=retry))

    wait_for(services, "Steam", partial(steam.enter_lobby, lobby), open_lobby, MODE_SPECS)
