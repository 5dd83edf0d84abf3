"""Saved runs, one file each: a line of JSON to list it by, then the packed world.

Files are written and removed in order on a thread, so that no frame waits for the disk.
Beside each lies a second copy, `NAME.good`, which takes the place of a damaged one.

A file is replaced or removed only while it holds what this copy of the game last read or wrote.
Otherwise another copy has played the run too, and this one goes on in a file of its own.
"""

import errno
import hashlib
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Annotated, Final, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from riftrune.bots.levels import BotLevel
from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic
from riftrune.engine.files.formats import NewerVersionError, Versioned, check_version
from riftrune.engine.files.guards import open_file, read_head
from riftrune.engine.files.locks import file_lock
from riftrune.engine.files.safe_file import (
    MAX_DETAIL_LENGTH,
    FileNotice,
    NoticeKind,
    OnNotice,
)
from riftrune.engine.system import product
from riftrune.engine.transport.identity import Fingerprint

T = TypeVar("T")

VERSION: Final = 1
SUFFIX: Final = ".run"
COPY_PREFIX: Final = "copy_"  # begins the id of a run that came from another host
MAX_SEED_LENGTH: Final = 32
MAX_HEADER_BYTES: Final = 1 << 13
MAX_PACKED_BYTES: Final = 8 << 20
MAX_UNPACKED_BYTES: Final = 32 << 20

_MAX_FILE_BYTES: Final = MAX_HEADER_BYTES + MAX_PACKED_BYTES

RunNoticeKind = Literal[
    "run_damaged",  # a saved run is refused; the detail is the reason
    "run_newer",
    "run_unavailable",  # a saved run is whole, but needs content that this game lacks
    "run_migrated",  # the detail lists what was replaced or refunded, as in "skill.shield"
    "run_forked",  # another copy of the game saved the run too; the file is this copy's new one
]

_Id = Annotated[str, Meta(pattern=r"\A\w{1,40}\Z")]
_Release = Annotated[str, Meta(max_length=64)]
_PARTY_SIZE: Final = Meta(min_length=1, max_length=4)
_Count = Annotated[int, Meta(ge=0, lt=1 << 31)]


class SavedPlayer(Struct, frozen=True):
    """One player of a saved run."""

    seat: Annotated[int, Meta(ge=0, le=3)]
    bot: BotLevel | None = None
    name: Annotated[str, Meta(max_length=16)] = ""
    role: _Id | None = None
    weapon: _Id | None = None
    owner: Fingerprint = ""  # online, the key that gets the seat back


class SaveHeader(Struct, frozen=True, kw_only=True):
    """What the list of saved runs shows, and who played."""

    version: int = VERSION
    release: _Release = field(default_factory=product.release)
    run: _Id  # what it earns is credited under this, so a copy of the file earns nothing new
    seed: Annotated[str, Meta(max_length=MAX_SEED_LENGTH)]
    members: Annotated[tuple[SavedPlayer, ...], _PARTY_SIZE] = field(name="crew")
    is_seed_chosen: bool = False  # then playing again keeps it
    is_online: bool = False
    is_headless: bool = False  # saved by a host without a window, which resumes it by itself
    is_copy: bool = False  # kept by a guest, who has not hosted it yet
    wave: _Count = 1
    level: _Count = 1
    seconds: _Count = 0
    skills: Annotated[dict[_Id, _Count], Meta(max_length=100)] = {}  # of the first person
    mode_stats: Annotated[dict[_Id, _Count], Meta(max_length=20)] = field(
        default_factory=dict, name="figures"
    )


class SavedRun(SaveHeader, frozen=True, kw_only=True):
    """An entry of the list. Several files can hold states of the same run."""

    file: str  # its name, without the suffix


class _OwnFile(NamedTuple):
    path: Path
    digest: bytes  # of what this copy of the game last read or wrote


class _Origin(Versioned):
    release: _Release = ""


class Saves:
    """The saved runs in one folder. Nothing here raises: each problem goes to `report`."""

    def __init__(self, home: Path, name: str, report: OnNotice) -> None:
        self._folder = home / name
        self._name = name
        self._report = report
        self._reported: set[FileNotice] = set()
        self._own_files: dict[str, _OwnFile] = {}  # by run
        self._worker = ThreadPoolExecutor(1, "save writer")
        self._jobs: list[Future[object]] = []
        self._is_saved = True

    @property
    def has_failed(self) -> bool:
        """Whether the last change to a file that was tried so far failed."""
        return not self._is_saved

    def has_file(self, run: str) -> bool:
        """Whether this copy of the game has loaded or written the run."""
        return run in self._own_files

    def listed(self) -> list[SavedRun]:
        """The saved runs, the latest first."""
        self.wait()
        return [
            SavedRun(**asdict(header), file=path.name.removesuffix(SUFFIX))
            for path in sorted(self._folder.glob(f"*{SUFFIX}"), key=_age)
            if (header := self._read(path, _read_header))
        ]

    def load(self, file: str, build: Callable[[SaveHeader, object], T]) -> T | None:
        """`build` gets the serialized world.

        It raises ValueError if the data is damaged, and `BadInputError` if the data is whole but
        its content cannot be had. Then the file is left as it is.
        """
        path = self._path_of(file)

        def read(opened: IO[bytes]) -> T:
            header, serialized, digest = _unpack(opened)
            built = build(header, serialized)
            self._own_files[header.run] = _OwnFile(path, digest)
            return built

        self.wait()
        self._reported.clear()  # whoever asks for a run again is told again why it does not open
        return self._read(path, read)

    def store(self, header: SaveHeader, serialize_world: Callable[[], object]) -> None:
        """`serialize_world` is called on the thread."""
        run = header.run

        def write() -> None:
            text = msgspec.json.encode(serialize_world())
            packed = zlib.compress(text)
            own = self._own_file(run)
            with self._reporting_failure(own.path):
                if len(text) > MAX_UNPACKED_BYTES or len(packed) > MAX_PACKED_BYTES:
                    raise OSError(errno.EFBIG, "it is over the size limit")
                self._folder.mkdir(parents=True, exist_ok=True)
                data = msgspec.json.encode(header) + b"\n" + packed
                with self._lock():
                    path = self._free_path(run) if _is_changed(own) else own.path
                    atomic.write(path, data)
                    self._own_files[run] = _OwnFile(path, _digest(data))
                    with suppress(OSError):  # the run is saved, even if there is no room for two
                        atomic.write(_good_copy_of(path), data)
                if path != own.path:
                    self._notify("run_forked", path, "")

        self.submit(write)

    def retire(self, run: str, save_earnings: Callable[[], object] = lambda: True) -> None:
        """Remove the file of a run that has ended, unless `save_earnings` fails by returning None.

        Then the file is the only record of them, and resuming it credits them again.
        """

        def unlink() -> None:
            if save_earnings() is None or (own := self._own_files.pop(run, None)) is None:
                return
            with self._reporting_failure(own.path), self._lock():
                if not _is_changed(own):
                    _unlink(own.path)

        self.submit(unlink)

    def delete(self, file: str) -> None:
        path = self._path_of(file)

        def unlink() -> None:
            with self._reporting_failure(path):
                _unlink(path)

        self.submit(unlink)

    def prune_copies(self, newest: str, same_run_prefix: str, most: int) -> None:
        """Once `newest` is saved, removes earlier copies of its run, and the oldest of the rest."""

        def prune() -> None:
            paths = sorted(self._folder.glob(f"{COPY_PREFIX}*{SUFFIX}"), key=_age)
            copies = [path for path in paths if path != self._path_of(newest) and _is_copy(path)]
            others = [path for path in copies if not path.name.startswith(same_run_prefix)]
            for path in set(copies) - set(others[: most - 1]) if self.has_file(newest) else ():
                with suppress(OSError):
                    _unlink(path)

        self.submit(prune)

    def submit(self, job: Callable[[], object]) -> None:
        """Do `job` on the thread, after all that was asked for before."""
        self._jobs = [old for old in self._jobs if not old.done() or old.exception()]
        self._jobs.append(self._worker.submit(job))

    def wait(self) -> bool:
        """Waits for all queued work, and says whether the last change to a file succeeded."""
        while self._jobs:
            self._jobs.pop(0).result()
        return self._is_saved

    def _path_of(self, file: str) -> Path:
        return self._folder / f"{file}{SUFFIX}"

    def _own_file(self, run: str) -> _OwnFile:
        return self._own_files.get(run, _OwnFile(self._path_of(run), b""))

    def _free_path(self, run: str) -> Path:
        paths = (self._path_of(f"{run}-{number}") for number in count(2))
        return next(path for path in paths if not path.exists())

    def _lock(self) -> AbstractContextManager[object]:
        return file_lock(self._folder / "saves.lock")

    def _read(self, path: Path, read: Callable[[IO[bytes]], T]) -> T | None:
        try:
            with open_file(path) as file:
                return read(file)
        except NewerVersionError as error:
            self._notify("run_newer", path, str(error))
        except BadInputError as error:
            self._notify("run_unavailable", path, str(error))
        except OSError as error:
            self._notify("unreadable", path, error.strerror or str(error))
        except (ValueError, RecursionError, msgspec.DecodeError) as damage:
            good = _good_copy_of(path)
            has_other_copy = _differ(good, path)
            self._notify("restored" if has_other_copy else "run_damaged", path, str(damage))
            with suppress(OSError):
                self._notify("kept_aside", path, atomic.move_aside(path).name)
                if has_other_copy:
                    good.rename(path)
                    return self._read(path, read)
        return None

    @contextmanager
    def _reporting_failure(self, path: Path) -> Iterator[None]:
        try:
            yield
            self._is_saved = True
            self._reported.clear()
        except OSError as error:
            self._is_saved = False
            cause = error.strerror or "another copy of the game is using it"
            self._notify("not_saved", path, cause)

    def _notify(self, kind: NoticeKind | RunNoticeKind, path: Path, detail: str) -> None:
        notice = FileNotice(kind, f"{self._name}/{path.name}", detail[:MAX_DETAIL_LENGTH])
        if notice not in self._reported:
            self._reported.add(notice)
            self._report(notice)


def read_saved_run(path: Path, build: Callable[[SaveHeader, object], T]) -> T:
    """A file that the user has named, which is never changed. Raises BadInputError."""
    try:
        with open_file(path) as opened:
            header, serialized, _ = _unpack(opened)
        return build(header, serialized)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except NewerVersionError as error:
        cause = f"was saved by a newer game: {error}"
    except BadInputError as error:
        cause = str(error)
    except (ValueError, RecursionError, msgspec.DecodeError) as damage:
        cause = f"is damaged, or no saved run: {damage}"
    raise BadInputError(f"{path}: {cause[:MAX_DETAIL_LENGTH]}")


def _unpack(opened: IO[bytes]) -> tuple[SaveHeader, object, bytes]:
    """The header, the serialized world, and the digest of the file."""
    from riftrune.match.snapshots import inflate  # late: it brings in the whole simulation

    line = opened.readline(MAX_HEADER_BYTES)
    header, packed = _parse_header(line), opened.read(MAX_PACKED_BYTES + 1)
    if len(packed) > MAX_PACKED_BYTES:
        raise ValueError(f"larger than the limit of {MAX_PACKED_BYTES >> 20} MiB")
    serialized = msgspec.json.decode(inflate(packed, MAX_UNPACKED_BYTES))
    return header, serialized, _digest(line + packed)


def _good_copy_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.good")


def _unlink(path: Path) -> None:
    _good_copy_of(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _is_changed(own: _OwnFile) -> bool:
    """A file that cannot be read counts as changed, and one that is gone does not."""
    try:
        return _digest(read_head(own.path, _MAX_FILE_BYTES)) != own.digest
    except OSError as error:
        return not isinstance(error, FileNotFoundError)


def _is_copy(path: Path) -> bool:
    """False too if that cannot be told."""
    faults = OSError, ValueError, NewerVersionError, msgspec.DecodeError, RecursionError
    with suppress(*faults), open_file(path) as file:
        return _read_header(file).is_copy
    return False


def _differ(one: Path, other: Path) -> bool:
    """False too if either cannot be read."""
    with suppress(OSError):
        return read_head(one, _MAX_FILE_BYTES) != read_head(other, _MAX_FILE_BYTES)
    return False


def _age(path: Path) -> int:
    with suppress(OSError):
        return -path.stat().st_mtime_ns
    return 0


def _read_header(file: IO[bytes]) -> SaveHeader:
    return _parse_header(file.readline(MAX_HEADER_BYTES))


def _parse_header(line: bytes) -> SaveHeader:
    if not line:
        raise ValueError("it is empty")
    origin = msgspec.json.decode(line, type=_Origin)
    check_version(origin.version, VERSION)
    # In the same format it may hold content and fields that this release would refuse or drop.
    if product.is_later(origin.release):
        raise NewerVersionError(f"release {origin.release!r}; this is {product.release()!r}")
    return msgspec.json.decode(line, type=SaveHeader)
