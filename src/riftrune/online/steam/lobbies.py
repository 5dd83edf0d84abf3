"""Hosting and joining through a Steam lobby, and the friends to do it with.

A lobby only says who the host is, and holds its `ServerInfo`. The usual handshake does the rest.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Final, NamedTuple

from riftrune.engine.rollback.packets import MAX_SEATS
from riftrune.engine.transport.addresses import NetworkError
from riftrune.online import messages
from riftrune.online.connection import OnlineSession, PrefsSource
from riftrune.online.guest import Guest
from riftrune.online.host import Host
from riftrune.online.listen_server import ListenServer
from riftrune.online.steam import abi
from riftrune.online.steam.client import Steam
from riftrune.online.steam.port import SteamPort, address_of
from riftrune.profile.home import Home
from riftrune.sim.definitions.catalog import Catalog

MAX_MEMBERS: Final = MAX_SEATS + messages.MAX_SPECTATORS
MOST_FRIENDS: Final = 100  # of those who are online
MOST_LOBBIES: Final = 16

_INFO_KEY: Final = b"poster"
_MAX_NAME_BYTES: Final = 128


class Friend(NamedTuple):
    user: int
    name: str
    is_in_game: bool  # this one
    lobby: int


class FriendsGame(NamedTuple):
    lobby: int
    friend: str
    info: messages.ServerInfo


class SteamServer(ListenServer):
    """In the lobby that the player has just created."""

    def __init__(self, home: Home, host: Host, steam: Steam) -> None:
        """Raises `NetworkError`."""
        with _leaving_on_failure(steam):
            port = SteamPort(steam, listens=True)
        super().__init__(host, port, _own_name(home, steam), "Steam")
        host.authenticator.lets_strangers_knock = False  # only friends can enter the lobby
        host.authenticator.are_addresses_accounts = True
        self._steam = steam
        self._announced: messages.ServerInfo | None = None

    def announce(self) -> None:
        info, steam = self.info(), self._steam
        if info != self._announced:
            text = messages.encode_server_info(info).hex().encode()
            is_taken = steam.api.lobbies.SetLobbyData(steam.lobby, _INFO_KEY, text)
            self._announced = info if is_taken else None


def join(
    home: Home, catalog: Catalog, steam: Steam, prefs: PrefsSource, password: str
) -> OnlineSession:
    """Calls the host of the lobby that the player has just entered. Raises `NetworkError`."""
    host, port = steam.api.lobbies.GetLobbyOwner(steam.lobby), SteamPort(steam, listens=False)
    contact, info = address_of(host), _info_of(steam, steam.lobby)
    with _leaving_on_failure(steam):
        if host in (0, steam.user):  # an abandoned lobby falls to whoever is left in it
            raise NetworkError("The host has left", "steam_no_lobby")
        name, known = _own_name(home, steam), home.contacts.host_key_of(contact)
        connect = partial(port.connect, host)
        guest = Guest(catalog, connect, prefs, name, password, home.identity, known)
    return OnlineSession(home, port, guest, None, (info and info.name) or "Steam", contact)


def online_friends(steam: Steam) -> list[Friend]:
    """Those in this game come first."""
    api, found = steam.api.friends, []
    for index in range(api.GetFriendCount(abi.REGULAR_FRIENDS)):
        user, played = api.GetFriendByIndex(index, abi.REGULAR_FRIENDS), abi.FriendGame()
        if api.GetFriendPersonaState(user) != abi.OFFLINE:
            is_in_game = api.GetFriendGamePlayed(user, played) and played.game == steam.app
            name = _decode_name(api.GetFriendPersonaName(user)) or "?"
            found.append(Friend(user, name, is_in_game, played.lobby if is_in_game else 0))
    found.sort(key=lambda friend: (not friend.is_in_game, friend.name.casefold()))
    return found[:MOST_FRIENDS]


def friends_games(steam: Steam) -> list[FriendsGame]:
    """As far as they are known. Each call asks Steam for what the next one shows."""
    lobbies = {friend.lobby: friend.name for friend in online_friends(steam) if friend.lobby}
    games = []
    for lobby, friend in list(lobbies.items())[:MOST_LOBBIES]:
        steam.api.lobbies.RequestLobbyData(lobby)
        if info := _info_of(steam, lobby):
            games.append(FriendsGame(lobby, friend, info))
    return games


def invite(steam: Steam, friend: Friend) -> bool:
    return bool(steam.api.lobbies.InviteUserToLobby(steam.lobby, friend.user))


@contextmanager
def _leaving_on_failure(steam: Steam) -> Iterator[None]:
    try:
        yield
    except NetworkError:
        steam.leave_lobby()
        raise


def _info_of(steam: Steam, lobby: int) -> messages.ServerInfo | None:
    text = steam.api.lobbies.GetLobbyData(lobby, _INFO_KEY) or b""
    with suppress(ValueError):
        return messages.decode_server_info(
            bytes.fromhex(text[: 2 * messages.MAX_INFO_BYTES + 1].decode())
        )
    return None


def _own_name(home: Home, steam: Steam) -> str:
    return messages.sanitize_name(home.contacts.now.name) or _decode_name(
        steam.api.friends.GetPersonaName()
    )


def _decode_name(name: bytes | None) -> str:
    return messages.sanitize_name((name or b"")[:_MAX_NAME_BYTES].decode(errors="ignore"))
