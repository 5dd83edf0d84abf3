"""The player's online name, recent hosts and seat tokens, in `online.json`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from riftrune.engine.files.formats import JSON, FileFormat, Tables, entries
from riftrune.engine.files.safe_file import OnNotice, SafeFile
from riftrune.engine.files.schema import Place

MOST_RECENT: Final = 6
MOST_TOKENS: Final = 8
LONGEST_DELAY_FRAMES: Final = 8


class Recent(Struct, frozen=True):
    address: Annotated[str, Meta(max_length=300)]
    # Newest first. There are several, since two copies of the game may share this file.
    tokens: tuple[Annotated[str, Meta(pattern=r"^([0-9a-f]{2}){1,32}$")], ...] = ()


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=64)] = ""
    delay_frames: Annotated[int, Meta(ge=0, le=LONGEST_DELAY_FRAMES)] = 0  # 0 follows the ping
    overlay: bool = False
    bind: Annotated[str, Meta(max_length=253)] = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 7777
    map_port: bool = False
    recent: tuple[Recent, ...] = ()


class OnlinePreferencesFile:
    """Each change is saved at once: a seat token is needed most after a crash."""

    def __init__(self, folder: Path, report: OnNotice) -> None:
        self._file = SafeFile(folder, FORMAT, Preferences(), report)
        self.now = self._file.load()

    def change(self, **changes: object) -> None:
        self._apply(lambda old: replace(old, **changes))

    def tokens_for(self, address: str) -> list[bytes]:
        return [bytes.fromhex(token) for token in _tokens_in(self.now, address)]

    def remember(self, address: str, token: bytes) -> None:
        def put_first(old: Preferences) -> Preferences:
            tokens = dict.fromkeys((*filter(None, [token.hex()]), *_tokens_in(old, address)))
            others = (each for each in old.recent if each.address != address)
            recent = Recent(address, tuple(tokens)[:MOST_TOKENS]), *others
            return replace(old, recent=recent[:MOST_RECENT])

        self._apply(put_first)

    def _apply(self, change: Callable[[Preferences], Preferences]) -> None:
        self.now = self._file.update(change) or change(self.now)


def _tokens_in(preferences: Preferences, address: str) -> tuple[str, ...]:
    return next((each.tokens for each in preferences.recent if each.address == address), ())


def _from_tables(tables: Tables, place: Place, faults: list[str]) -> Preferences:
    good = {}
    for name, value in entries(tables, place, faults).items():
        try:
            msgspec.convert({name: value}, Preferences, strict=False)
            good[name] = value
        except msgspec.ValidationError as error:
            faults.append(str(place.at(name).error(str(error))))
    return msgspec.convert(good, Preferences, strict=False)


FORMAT: Final = FileFormat("online.json", JSON, _from_tables, msgspec.to_builtins)
