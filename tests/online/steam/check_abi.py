"""Compares `online/steam/abi.py` with Valve's headers, which are not part of this repository.

    uv run tests/online/steam/check_abi.py SDK/public

It needs g++. Every name, argument, offset and constant becomes an assertion for the compiler, once
with the packing of Linux and macOS and once with that of Windows.
"""

import ctypes
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

from riftrune.online.steam import abi

# Valve's names of each struct and of its fields. "-" stands for what the game does not read.
STRUCTS = {
    "Callback": "CallbackMsg_t m_hSteamUser m_iCallback m_pubParam m_cubParam",
    "CallCompleted": "SteamAPICallCompleted_t m_hAsyncCall m_iCallback m_cubParam",
    "ClientQuits": "SteamShutdown_t",
    "ClientFailed": "IPCFailure_t m_eFailureType",
    "LobbyCreated": "LobbyCreated_t m_eResult m_ulSteamIDLobby",
    "LobbyEntered": "LobbyEnter_t m_ulSteamIDLobby - - m_EChatRoomEnterResponse",
    "JoinRequested": "GameLobbyJoinRequested_t m_steamIDLobby m_steamIDFriend",
    "FriendGame": "FriendGameInfo_t m_gameID - m_steamIDLobby",
    "Identity": "SteamNetworkingIdentity m_eType m_cbSize m_steamID64 -",
    "Connection": "SteamNetConnectionInfo_t m_identityRemote - m_hListenSocket - m_eState -",
    "ConnectionChanged": "SteamNetConnectionStatusChangedCallback_t m_hConn m_info m_eOldState",
    "LineStatus": "SteamNetConnectionRealTimeStatus_t m_eState m_nPing -",
    "Message": "SteamNetworkingMessage_t m_pData m_cbSize - - - m_usecTimeReceived - - - m_nFlags",
    "Option": "SteamNetworkingConfigValue_t m_eValue m_eDataType m_val",
}
OTHER_SIZE = {"ClientQuits", "Message"}  # an empty struct, and the beginning of one
CONSTANTS = {
    "ERROR_TEXT_BYTES": "k_cchMaxSteamErrMsg",
    "OK": "k_EResultOK k_EChatRoomEnterResponseSuccess",
    "BUFFER_FULL": "k_EResultLimitExceeded",
    "ROOM_MISSING": "k_EChatRoomEnterResponseDoesntExist",
    "ROOM_FULL": "k_EChatRoomEnterResponseFull",
    "FRIENDS_ONLY": "k_ELobbyTypeFriendsOnly",
    "REGULAR_FRIENDS": "k_EFriendFlagImmediate",
    "OFFLINE": "k_EPersonaStateOffline",
    "PIPE_FAILED": "IPCFailure_t::k_EFailurePipeFail",
    "STEAM_USER": "k_ESteamNetworkingIdentityType_SteamID",
    "CONNECTING": "k_ESteamNetworkingConnectionState_Connecting",
    "FINDING_ROUTE": "k_ESteamNetworkingConnectionState_FindingRoute",
    "CONNECTED": "k_ESteamNetworkingConnectionState_Connected",
    "NO_NAGLE": "k_nSteamNetworkingSend_NoNagle",
    "NO_DELAY": "k_nSteamNetworkingSend_NoDelay",
    "RELIABLE": "k_nSteamNetworkingSend_Reliable",
    "SEND_BUFFER_BYTES": "k_ESteamNetworkingConfig_SendBufferSize",
    "LONGEST_MESSAGE_BYTES": "k_ESteamNetworkingConfig_RecvMaxMessageSize",
    "INT32": "k_ESteamNetworkingConfig_Int32",
}
PLAIN = {
    None: "void",
    ctypes.c_bool: "bool",
    ctypes.c_int: "int",
    ctypes.c_uint32: "uint32",
    ctypes.c_uint64: "uint64",
    ctypes.c_char_p: "Opaque",
    ctypes.c_void_p: "Opaque",
}
# `Fits` compares a type here with Valve's. An enum is an int, and a reference is a pointer.
PRELUDE = """
#include <cstddef>
#include <type_traits>
#include "steam/steam_api_flat.h"
using namespace std;
struct Opaque;
template <class Own, class T> constexpr bool Fits = is_same_v<Own, T>
    || (is_same_v<Own, int> && is_enum_v<T> && sizeof(conditional_t<is_enum_v<T>, T, char>) == 4)
    || (is_same_v<Own, Opaque> && is_pointer_v<T>);
template <class T> constexpr bool Fits<T *, const T *> = true;
template <class T> constexpr bool Fits<T *, const T &> = true;
template <class R, class... A, class S, class... B>
constexpr bool Fits<R(A...), S(B...)> = Fits<R, S> && (Fits<A, B> && ...);
"""


def c_name(kind):
    if kind in PLAIN:
        return PLAIN[kind]
    if issubclass(kind, ctypes.Structure):
        return STRUCTS[kind.__name__].split()[0]
    return f"{c_name(kind._type_)} *"


def claims_of(own, declared):
    functions = dict(own["FUNCTIONS"])
    for interface, (versions, methods) in own["INTERFACES"].items():
        getters = [f"Steam{interface}_{version}" for version in versions]
        functions[next((one for one in getters if one in declared), getters[0])] = (
            ctypes.c_void_p,
        )
        for name, (result, *rest) in methods.items():
            functions[f"ISteam{interface}_{name}"] = (result, ctypes.c_void_p, *rest)
    for name, (result, *rest) in functions.items():
        yield f"Fits<{c_name(result)}({', '.join(map(c_name, rest))}), decltype(SteamAPI_{name})>"
    for number, kind in (own["CALLBACKS"] | own["CALL_RESULTS"]).items():
        yield f"{c_name(kind)}::k_iCallback == {number}"
    for name, value in own.items():
        if isinstance(value, int):
            yield from (f"{theirs} == {value}" for theirs in CONSTANTS[name].split())
    for name, names in STRUCTS.items():
        kind, (struct, *fields) = own[name], names.split()
        if name not in OTHER_SIZE:
            yield f"sizeof({struct}) == {ctypes.sizeof(kind)}"
        for (field, _), theirs in zip(getattr(kind, "_fields_", ()), fields, strict=True):
            if theirs != "-":
                yield f"offsetof({struct}, {theirs}) == {getattr(kind, field).offset}"
                yield f"sizeof({struct}::{theirs}) == {getattr(kind, field).size}"


def check(headers, platform, *flags):
    declared = Path(headers, "steam", "steam_api_flat.h").read_text("latin-1")
    with patch.object(sys, "platform", platform):
        claims = list(claims_of(runpy.run_path(abi.__file__), declared))
    source = PRELUDE + "".join(f'static_assert({claim}, "{claim}");\n' for claim in claims)
    command = ["g++", "-std=c++17", "-fsyntax-only", "-w", "-I", headers, *flags, "-xc++", "-"]
    is_fine = subprocess.run(command, input=source, text=True).returncode == 0
    print(f"{platform}: {'all' if is_fine else 'not all'} of {len(claims)} assertions hold")
    return is_fine


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    # The headers take every system but Linux, macOS and FreeBSD to pack as Windows does.
    sys.exit(not check(sys.argv[1], "linux") & check(sys.argv[1], "win32", "-U__linux__"))
