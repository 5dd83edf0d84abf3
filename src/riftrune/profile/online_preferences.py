"""The player's online name, recent hosts and hosts' keys, in `online.json`."""

from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from riftrune.engine.files.formats import JSON, FileFormat, Tables, entries
from riftrune.engine.files.safe_file import OnNotice
from riftrune.engine.files.schema import Place
from riftrune.engine.files.stored_value import StoredValue
from riftrune.engine.transport.identity import Fingerprint
from riftrune.engine.transport.invite_codes import as_code

MOST_RECENT: Final = 6
MOST_KNOWN_HOSTS: Final = 100
MOST_MUTED: Final = 100
LONGEST_DELAY_FRAMES: Final = 8


class Recent(Struct, frozen=True):
    address: Annotated[str, Meta(max_length=300)]
    # Release 0.1.0 gave seats back by these. They are read, and no longer used.
    tokens: tuple[Annotated[str, Meta(pattern=r"^([0-9a-f]{2}){1,32}$")], ...] = ()


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=64)] = ""
    delay_frames: Annotated[int, Meta(ge=0, le=LONGEST_DELAY_FRAMES)] = 0  # 0 follows the ping
    overlay: bool = False
    takes_over: bool = True  # may be named to host a run whose host is lost
    chat: bool = True  # whether the others' lines and pings show
    muted: Annotated[tuple[Fingerprint, ...], Meta(max_length=MOST_MUTED)] = ()
    bind: Annotated[str, Meta(max_length=253)] = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 7777
    map_port: bool = False
    relay: str = ""  # the URL of the relay for invite codes; empty for the public ones
    recent: tuple[Recent, ...] = ()
    host_keys: dict[Annotated[str, Meta(max_length=300)], Fingerprint] = {}  # by address


class OnlinePreferencesFile(StoredValue[Preferences]):
    def __init__(self, folder: Path, report: OnNotice) -> None:
        super().__init__(folder, FORMAT, Preferences(), report)

    def change(self, **changes: object) -> None:
        self.apply(lambda old: replace(old, **changes))

    def toggle_muted(self, key: str) -> None:
        def toggle(old: Preferences) -> Preferences:
            others = tuple(each for each in old.muted if each != key)
            return replace(old, muted=others if key in old.muted else (*others, key)[-MOST_MUTED:])

        self.apply(toggle)

    def host_key_of(self, address: str) -> str:
        """As of the last visit. Empty before the first."""
        host_key: str = self.now.host_keys.get(address, "")
        return host_key

    def remember(self, address: str, host_key: str) -> None:
        def stays(other: str) -> bool:
            """An invite code is soon worthless, so only the last one is kept."""
            return other != address and not (as_code(address) and as_code(other))

        def put_first(old: Preferences) -> Preferences:
            recent = Recent(address), *(each for each in old.recent if stays(each.address))
            keys = [each for each in old.host_keys.items() if stays(each[0])]
            newest = [*keys, (address, host_key)][-MOST_KNOWN_HOSTS:]
            return replace(old, recent=recent[:MOST_RECENT], host_keys=dict(newest))

        self.apply(put_first)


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
