"""Loads Valve's library, calls it, and fetches its callbacks."""

import ctypes
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

from riftrune.online.steam import abi
from riftrune.online.steam.library import FILE_NAME, VARIABLE

_MAX_CALLBACKS: Final = 256  # in one go
_MAX_CAUSE_LENGTH: Final = 200


class SteamError(Exception):
    """`reason` is the key of a translated message."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(detail)
        self.reason = reason


class Answer(NamedTuple):
    """The result of an asynchronous call. Without a result, Steam's servers were not reached."""

    call: int
    result: Any


class Functions:
    """Some of Steam's functions, under their own names.

    Unbound, each does nothing and returns 0, which is Steam's word for "failed" or "none". So
    no caller has to ask whether Steam is still there.
    """

    def __init__(self) -> None:
        self.bound: dict[str, Callable[..., Any]] = {}

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return self.bound[name] if self.bound else lambda *arguments: 0


class Api:
    def __init__(self) -> None:
        self.core = Functions()
        self._interfaces = {name: Functions() for name in abi.INTERFACES}
        self.user = self._interfaces["User"]
        self.utils = self._interfaces["Utils"]
        self.stats = self._interfaces["UserStats"]
        self.friends = self._interfaces["Friends"]
        self.lobbies = self._interfaces["Matchmaking"]
        self.relays = self._interfaces["NetworkingUtils"]
        self.sockets = self._interfaces["NetworkingSockets"]

    @property
    def is_open(self) -> bool:
        return bool(self.core.bound)

    def open(self, path: Path) -> None:
        """Raises `SteamError`, and then stays closed."""
        library = _load(path)
        core = _bind(library, "SteamAPI_", abi.FUNCTIONS)
        error_text = ctypes.create_string_buffer(abi.ERROR_TEXT_BYTES)
        if core["InitFlat"](error_text):
            cause = " ".join(error_text.value.decode(errors="replace").split())[:_MAX_CAUSE_LENGTH]
            raise SteamError("no_client", f"no Steam client answers: {cause}")
        self.core.bound = core
        try:
            for name, interface in self._interfaces.items():
                interface.bound = _bind_interface(library, name)
        except SteamError:
            self.close()
            raise
        self.core.ManualDispatch_Init()

    def close(self) -> None:
        self.core.Shutdown()
        for functions in (self.core, *self._interfaces.values()):
            functions.bound = {}

    def poll_callbacks(self) -> list[object]:
        """Copies of the `abi.CALLBACKS` that wait, with an `Answer` for each completed call."""
        pipe, callback = self.core.GetHSteamPipe(), abi.Callback()
        self.core.ManualDispatch_RunFrame(pipe)
        found: list[object] = []
        for _ in range(_MAX_CALLBACKS):
            if not self.core.ManualDispatch_GetNextCallback(pipe, callback):
                break
            kind = abi.CALLBACKS.get(callback.id)
            if kind and callback.size >= ctypes.sizeof(kind):
                item = kind.from_buffer_copy(ctypes.string_at(callback.data, ctypes.sizeof(kind)))
                found.append(self._answer(pipe, item) if kind is abi.CallCompleted else item)
            self.core.ManualDispatch_FreeLastCallback(pipe)
        return found

    def _answer(self, pipe: int, done: ctypes.Structure) -> Answer:
        if done.id not in abi.CALL_RESULTS:
            return Answer(done.call, None)
        result, has_failed = abi.CALL_RESULTS[done.id](), ctypes.c_bool()
        is_there = self.core.ManualDispatch_GetAPICallResult(
            pipe, done.call, ctypes.byref(result), ctypes.sizeof(result), done.id, has_failed
        )
        return Answer(done.call, result if is_there and not has_failed.value else None)


def _load(path: Path) -> ctypes.CDLL:
    if not path.is_absolute():
        raise SteamError("bad_library", f"{VARIABLE} must be the absolute path of {FILE_NAME}")
    try:
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise SteamError("bad_library", f"Steam's library cannot be loaded: {error}") from None


def _bind(library: ctypes.CDLL, prefix: str, signatures: abi.Signatures) -> dict[str, Any]:
    functions = {}
    for name, (result, *arguments) in signatures.items():
        try:
            functions[name] = ctypes.CFUNCTYPE(result, *arguments)((prefix + name, library))
        except AttributeError:
            raise SteamError("bad_library", f"Steam's library lacks {prefix}{name}") from None
    return functions


def _bind_interface(library: ctypes.CDLL, name: str) -> dict[str, Any]:
    versions, signatures = abi.INTERFACES[name]
    prefix = f"SteamAPI_Steam{name}_"
    version = next((one for one in versions if hasattr(library, prefix + one)), versions[0])
    this = _bind(library, prefix, {version: (ctypes.c_void_p,)})[version]()
    if not this:
        raise SteamError("no_client", f"the Steam client is too old for ISteam{name} {version}")
    with_this = {
        key: (result, ctypes.c_void_p, *rest) for key, (result, *rest) in signatures.items()
    }
    methods = _bind(library, f"SteamAPI_ISteam{name}_", with_this)
    return {key: partial(method, this) for key, method in methods.items()}
