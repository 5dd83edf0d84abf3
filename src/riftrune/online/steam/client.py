"""The player's session with the Steam client: who they are, their lobby and their achievements."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from ctypes import c_bool
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.transport.addresses import NetworkError
from riftrune.online.steam import abi
from riftrune.online.steam.api import Answer, Api, SteamError

_LINGER_SECONDS: Final = 0.3
_REFUSALS: Final = {abi.ROOM_MISSING: "steam_no_lobby", abi.ROOM_FULL: "full"}


class Achievements:
    """Copies earned achievements to Steam, where the API name of each is its id."""

    def __init__(self, api: Api) -> None:
        self._stats = api.stats
        self._mirrored: set[str] = set()
        self._is_stored = True

    def is_unlocked(self, name: str) -> bool | None:
        """None if Steam knows no such achievement, or does not know it yet."""
        is_set = c_bool()
        return is_set.value if self._stats.GetAchievement(name.encode(), is_set) else None

    def mirror(self, earned: Iterable[str]) -> None:
        """Call it with all of them, again and again: what Steam does not take is tried anew."""
        for name in set(earned) - self._mirrored:
            if self.is_unlocked(name):
                self._mirrored.add(name)
            elif self._stats.SetAchievement(name.encode()):
                self._mirrored.add(name)
                self._is_stored = False
        self._is_stored = self._is_stored or bool(self._stats.StoreStats())


class _Request(NamedTuple):
    call: int
    lobby: int  # 0 for a new one
    outcome: Future[int]


class Steam:
    """Tick it at 60 Hz. It never raises: without a client it is idle, and `trouble` says why."""

    def __init__(self, library: Path) -> None:
        self.api = Api()
        self.trouble: SteamError | None = None  # for the owner to tell and take away
        self.invitation = 0  # likewise: a lobby that the player has chosen in Steam's own windows
        self.lobby = 0
        self.listener = 0  # stays open once opened: closing it would cut off the last goodbyes
        self.on_connection: Callable[[int, int], None] | None = None  # takes a handle and a user
        self.achievements = Achievements(self.api)
        self._request: _Request | None = None
        self._linger_until = 0.0
        try:
            self.api.open(library)
        except SteamError as error:
            self.trouble = error
        self.user: int = self.api.user.GetSteamID()
        self.app: int = self.api.utils.GetAppID()

    @property
    def is_running(self) -> bool:
        return self.api.is_open

    def tick(self) -> None:
        for item in self.api.poll_callbacks():
            match item:
                case Answer():
                    self._on_answer(item)
                case abi.JoinRequested() if item.lobby != self.lobby:
                    self.invitation = item.lobby
                case abi.ConnectionChanged() if item.now.listener and not item.old_state:
                    self._on_connection(item.handle, item.now.peer)
                case abi.ClientQuits():
                    self._lose_client()
                case abi.ClientFailed() if item.kind == abi.PIPE_FAILED:
                    self._lose_client()

    def create_lobby(self, slots: int) -> Future[int]:
        """For friends and whom they invite. It may fail with a `NetworkError`, or be cancelled."""
        return self._start_request(self.api.lobbies.CreateLobby(abi.FRIENDS_ONLY, slots), 0)

    def enter_lobby(self, lobby: int) -> Future[int]:
        return self._start_request(self.api.lobbies.JoinLobby(lobby), lobby)

    def leave_lobby(self) -> None:
        if self.lobby:
            self.api.lobbies.LeaveLobby(self.lobby)
            self.lobby = 0

    def lobby_members(self) -> set[int]:
        count = self.api.lobbies.GetNumLobbyMembers(self.lobby)
        return {self.api.lobbies.GetLobbyMemberByIndex(self.lobby, each) for each in range(count)}

    def close_connection(self, connection: int, lingers: bool = False) -> None:
        """If it lingers, what was sent reliably still arrives."""
        self.api.sockets.CloseConnection(connection, 0, None, lingers)
        if lingers:
            self._linger_until = time.monotonic() + _LINGER_SECONDS

    def close(self) -> None:
        if self.is_running:
            time.sleep(max(0, self._linger_until - time.monotonic()))
        self.api.close()

    def _start_request(self, call: int, lobby: int) -> Future[int]:
        self.leave_lobby()
        self.api.relays.InitRelayNetworkAccess()
        self._request = request = _Request(call, lobby, Future())
        if not call:
            self._fail("steam_unreachable")
        return request.outcome

    def _on_answer(self, answer: Answer) -> None:
        request, result = self._request, answer.result
        is_wanted = request is not None and not request.outcome.done()
        is_in = result is not None and result.result == abi.OK
        if request and is_wanted and request.call == answer.call:
            if is_in:
                self.lobby = result.lobby
                request.outcome.set_result(result.lobby)
            elif isinstance(result, abi.LobbyEntered):
                self._fail(_REFUSALS.get(result.result, "steam_refused"))
            else:
                self._fail("steam_unreachable")
        elif is_in and result.lobby not in (self.lobby, request and is_wanted and request.lobby):
            self.api.lobbies.LeaveLobby(result.lobby)  # the player has backed out meanwhile

    def _fail(self, reason: str) -> None:
        if self._request and not self._request.outcome.done():
            self._request.outcome.set_exception(NetworkError(reason, reason))

    def _on_connection(self, connection: int, peer: abi.NetIdentity) -> None:
        if self.on_connection and peer.kind == abi.STEAM_USER:
            self.on_connection(connection, peer.user)
        else:
            self.close_connection(connection)

    def _lose_client(self) -> None:
        self.api.close()
        self.lobby, self.trouble = 0, SteamError("gone")
        self._fail("steam_unreachable")
