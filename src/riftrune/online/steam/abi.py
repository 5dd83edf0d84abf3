"""The part of Steam's flat C API that the game uses, as in Steamworks SDK 1.62 to 1.65."""

import sys
from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_int,
    c_int64,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any, Final

SDK_VERSIONS: Final = "1.62 to 1.65"
ERROR_TEXT_BYTES: Final = 1024

OK: Final = 1  # EResult, and EChatRoomEnterResponse
BUFFER_FULL: Final = 25  # EResult
ROOM_MISSING, ROOM_FULL = 2, 4  # EChatRoomEnterResponse
FRIENDS_ONLY: Final = 1  # ELobbyType
REGULAR_FRIENDS: Final = 4  # EFriendFlags
OFFLINE: Final = 0  # EPersonaState
PIPE_FAILED: Final = 1  # IPCFailure_t::EFailureType
STEAM_USER: Final = 16  # ESteamNetworkingIdentityType
CONNECTING, FINDING_ROUTE, CONNECTED = 1, 2, 3  # ESteamNetworkingConnectionState
NO_NAGLE, NO_DELAY, RELIABLE = 1, 4, 8  # k_nSteamNetworkingSend_*
SEND_BUFFER_BYTES, LONGEST_MESSAGE_BYTES = 9, 49  # ESteamNetworkingConfigValue
INT32: Final = 1  # ESteamNetworkingConfigDataType


class _Packed(Structure):
    """Valve aligns 64-bit fields to 8 bytes on Windows, and to 4 elsewhere."""

    _pack_ = 8 if sys.platform == "win32" else 4


class Callback(_Packed):
    """CallbackMsg_t"""

    _fields_ = (("user", c_int), ("id", c_int), ("data", c_void_p), ("size", c_int))


class CallCompleted(_Packed):
    """SteamAPICallCompleted_t"""

    _fields_ = (("call", c_uint64), ("id", c_int), ("size", c_uint32))


class ClientQuits(_Packed):
    """SteamShutdown_t"""


class ClientFailed(_Packed):
    """IPCFailure_t"""

    _fields_ = (("kind", c_uint8),)


class LobbyCreated(_Packed):
    """LobbyCreated_t"""

    _fields_ = (("result", c_int), ("lobby", c_uint64))


class LobbyEntered(_Packed):
    """LobbyEnter_t"""

    _fields_ = (
        ("lobby", c_uint64),
        ("permissions", c_uint32),
        ("is_locked", c_bool),
        ("result", c_uint32),
    )


class JoinRequested(_Packed):
    """GameLobbyJoinRequested_t"""

    _fields_ = (("lobby", c_uint64), ("friend", c_uint64))


class FriendGame(_Packed):
    """FriendGameInfo_t"""

    _fields_ = (("game", c_uint64), ("server", c_uint8 * 8), ("lobby", c_uint64))


class NetIdentity(Structure):
    """SteamNetworkingIdentity"""

    _pack_ = 1
    _fields_ = (("kind", c_int), ("size", c_int), ("user", c_uint64), ("rest", c_uint8 * 120))


class Connection(_Packed):
    """SteamNetConnectionInfo_t"""

    _fields_ = (
        ("peer", NetIdentity),
        ("user_data", c_int64),
        ("listener", c_uint32),
        ("route", c_uint8 * 28),
        ("state", c_int),
        ("rest", c_uint8 * 516),
    )


class ConnectionChanged(_Packed):
    """SteamNetConnectionStatusChangedCallback_t"""

    _fields_ = (("handle", c_uint32), ("now", Connection), ("old_state", c_int))


class LineStatus(_Packed):
    """SteamNetConnectionRealTimeStatus_t"""

    _fields_ = (("state", c_int), ("ping_ms", c_int), ("rest", c_int64 * 14))


class NetMessage(Structure):
    """The beginning of SteamNetworkingMessage_t, which only Steam allocates."""

    _fields_ = (
        ("data", c_void_p),
        ("size", c_int),
        ("handle", c_uint32),
        ("peer", NetIdentity),
        ("user_data", c_int64),
        ("received_microseconds", c_int64),
        ("number", c_int64),
        ("destructors", c_void_p * 2),
        ("channel", c_int),
        ("flags", c_int),
    )


class Option(Structure):
    """SteamNetworkingConfigValue_t. Its value is a union, of which an int32 is the low half."""

    _fields_ = (("name", c_int), ("kind", c_int), ("value", c_int64))


CALLBACKS: Final[dict[int, type[Structure]]] = {
    117: ClientFailed,
    333: JoinRequested,
    703: CallCompleted,
    704: ClientQuits,
    1221: ConnectionChanged,
}
CALL_RESULTS: Final[dict[int, type[Structure]]] = {504: LobbyEntered, 513: LobbyCreated}

Signatures = dict[str, tuple[Any, ...]]  # by name: the result, then the arguments

# Each is exported as SteamAPI_<name>.
FUNCTIONS: Final[Signatures] = {
    "InitFlat": (c_int, c_char_p),
    "Shutdown": (None,),
    "GetHSteamPipe": (c_int,),
    "ManualDispatch_Init": (None,),
    "ManualDispatch_RunFrame": (None, c_int),
    "ManualDispatch_GetNextCallback": (c_bool, c_int, POINTER(Callback)),
    "ManualDispatch_FreeLastCallback": (None, c_int),
    "ManualDispatch_GetAPICallResult": (
        c_bool,
        c_int,
        c_uint64,
        c_void_p,
        c_int,
        c_int,
        POINTER(c_bool),
    ),
    "SteamNetworkingMessage_t_Release": (None, POINTER(NetMessage)),
}

# SteamAPI_Steam<interface>_<version> gives the object, which is the first argument of each
# SteamAPI_ISteam<interface>_<name>. A library exports one of the versions; the newest is first.
INTERFACES: Final[dict[str, tuple[tuple[str, ...], Signatures]]] = {
    "User": (("v023",), {"GetSteamID": (c_uint64,)}),
    "Utils": (("v011", "v010"), {"GetAppID": (c_uint32,)}),
    "UserStats": (
        ("v013",),
        {
            "GetAchievement": (c_bool, c_char_p, POINTER(c_bool)),
            "SetAchievement": (c_bool, c_char_p),
            "StoreStats": (c_bool,),
        },
    ),
    "Friends": (
        ("v018",),
        {
            "GetPersonaName": (c_char_p,),
            "GetFriendCount": (c_int, c_int),
            "GetFriendByIndex": (c_uint64, c_int, c_int),
            "GetFriendPersonaName": (c_char_p, c_uint64),
            "GetFriendPersonaState": (c_int, c_uint64),
            "GetFriendGamePlayed": (c_bool, c_uint64, POINTER(FriendGame)),
        },
    ),
    "Matchmaking": (
        ("v009",),
        {
            "CreateLobby": (c_uint64, c_int, c_int),
            "JoinLobby": (c_uint64, c_uint64),
            "LeaveLobby": (None, c_uint64),
            "InviteUserToLobby": (c_bool, c_uint64, c_uint64),
            "GetLobbyOwner": (c_uint64, c_uint64),
            "GetNumLobbyMembers": (c_int, c_uint64),
            "GetLobbyMemberByIndex": (c_uint64, c_uint64, c_int),
            "GetLobbyData": (c_char_p, c_uint64, c_char_p),
            "SetLobbyData": (c_bool, c_uint64, c_char_p, c_char_p),
            "RequestLobbyData": (c_bool, c_uint64),
        },
    ),
    "NetworkingUtils": (("SteamAPI_v004",), {"InitRelayNetworkAccess": (None,)}),
    "NetworkingSockets": (
        ("SteamAPI_v013", "SteamAPI_v012"),
        {
            "CreateListenSocketP2P": (c_uint32, c_int, c_int, POINTER(Option)),
            "ConnectP2P": (c_uint32, POINTER(NetIdentity), c_int, c_int, POINTER(Option)),
            "AcceptConnection": (c_int, c_uint32),
            "CloseConnection": (c_bool, c_uint32, c_int, c_char_p, c_bool),
            "SendMessageToConnection": (c_int, c_uint32, c_char_p, c_uint32, c_int, c_void_p),
            "ReceiveMessagesOnConnection": (c_int, c_uint32, POINTER(POINTER(NetMessage)), c_int),
            "GetConnectionRealTimeStatus": (c_int, c_uint32, POINTER(LineStatus), c_int, c_void_p),
        },
    ),
}
