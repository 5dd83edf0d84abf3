"""The format of a crash report, and the folder that keeps crash and desync reports.

It imports none of the rules, which may be what has failed.
"""

import platform
import re
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, ClassVar, Final, Literal

import msgspec
from msgspec import Meta, Struct

from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic, rotation
from riftrune.engine.files.formats import NewerVersionError, decode_json
from riftrune.engine.files.guards import read_within
from riftrune.engine.files.toml_reading import decode_text
from riftrune.engine.inputs import Input, with_commands
from riftrune.sim.history import MOST_FRAMES

VERSION: Final = 1
MAX_BYTES: Final = 16 << 20
MOST_PRESSES: Final = 500
MOST_CALLS: Final = 60
LONGEST_TEXT: Final = 500
REPLAY_NAME: Final = re.compile(r"\A([\w-]{1,80}\.replay)?\Z")

_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
_Seats = Annotated[list[Annotated[int, Meta(ge=0, le=3)]], Meta(max_length=4)]
_Inputs = Annotated[tuple[Annotated[int, Meta(ge=0, lt=1 << 62)], ...], Meta(max_length=4)]
MOST_KEPT: Final = 50  # of each kind
_MOST_BYTES: Final = 1_000_000_000


class StackFrame(Struct, frozen=True):
    file: _Text  # of the game's own, from `riftrune/` on; of any other, only the name
    line: int
    function: _Text


class Fault(Struct, frozen=True):
    """An exception with its traceback."""

    type: _Text
    message: _Text
    calls: Annotated[list[StackFrame], Meta(max_length=MOST_CALLS)]  # the innermost last

    def __str__(self) -> str:
        return f"{self.type}: {self.message}" if self.message else self.type

    def passes(self, *folders: str) -> bool:
        """Whether it came through code in one of these, such as `riftrune/bots/`."""
        return any(part in call.file for call in self.calls for part in folders)

    def is_like(self, other: "Fault") -> bool:
        """Compares the type and the innermost function. Lines and messages vary between runs."""
        own, others = ([(c.file, c.function) for c in each.calls[-1:]] for each in (self, other))
        return (self.type, own) == (other.type, others)


class MatchHistory(Struct, frozen=True, kw_only=True):
    """The last seconds of a match."""

    stage: Annotated[str, Meta(max_length=40)]  # "match", or that of a `PracticeSpec`
    setup: dict[str, Any]
    mods: list[Any]
    aids: Annotated[list[_Seats], Meta(max_length=4)] = []  # see `PracticeSpec`
    people: _Seats = []  # who played at this screen
    state: bytes  # a packed snapshot
    inputs: Annotated[list[_Inputs], Meta(max_length=MOST_FRAMES)]  # of each frame after it
    is_mid_step: bool  # the last of those frames is the one that failed
    commands: dict[int, dict[int, bytes]] = {}  # of those inputs, by frame and seat

    def frames(self) -> list[list[Input]]:
        """The inputs with their commands. Raises ValueError."""
        numbered = enumerate(self.inputs)
        return [with_commands(bits, self.commands.get(frame, {})) for frame, bits in numbered]


class MenuPress(Struct, frozen=True, array_like=True):
    LONGEST_AGE: ClassVar[int] = 120

    screen: _Text
    age: Annotated[int, Meta(ge=0, le=LONGEST_AGE)]  # ticks since that screen came to the top
    row: Annotated[int, Meta(ge=0, le=1000)] | None  # under the cursor, which the mouse moves too
    action: _Text


class Report(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    release: _Text
    rules: int = 0
    system: _Text
    error: Fault
    replay: Annotated[str, Meta(pattern=REPLAY_NAME.pattern)] = ""
    screens: Annotated[list[_Text], Meta(max_length=100)] = []
    presses: Annotated[list[MenuPress], Meta(max_length=MOST_PRESSES)] = []
    files: dict[Literal["settings.toml", "progress.json"], str] = {}
    match: MatchHistory | None = None


def write(home_folder: Path, report: Report) -> Path:
    """Raises OSError."""
    if len(data := _as_text(report)) > MAX_BYTES:
        data = _as_text(msgspec.structs.replace(report, match=None))
    return add(home_folder, "crash", data)


def read(path: Path) -> Report:
    """Raises BadInputError."""
    text = decode_text(read_within(path, MAX_BYTES), str(path))
    try:
        return decode_json(text, Report, VERSION)
    except NewerVersionError as error:
        raise BadInputError(f"{path}: is of {error}") from None
    except ValueError as error:
        raise BadInputError(f"{path}: is not a crash report: {str(error)[:200]!r}") from None


def _as_text(report: Report) -> bytes:
    """A line for each field, so that a person can read the head and pass over the bulk."""
    fields = zip(report.__struct_encode_fields__, msgspec.structs.astuple(report), strict=True)
    lines = [b'"%s": %s' % (name.encode(), msgspec.json.encode(value)) for name, value in fields]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def add(home_folder: Path, kind: str, data: bytes) -> Path:
    """Raises OSError."""
    folder = home_folder / "reports"
    path = folder / f"{kind}_{datetime.now():%Y-%m-%d_%H-%M-%S_%f}.json"
    folder.mkdir(parents=True, exist_ok=True)
    atomic.write(path, data)
    rotation.add(home_folder, f"{kind}_reports", path, rotation.Quota(MOST_KEPT, _MOST_BYTES))
    return path


def system() -> str:
    return f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
