"""Saved runs, one file each: a line of JSON to list it by, then the packed world.

Files are written and removed in order on a thread, so that no frame waits for the disk.
Beside each lies a second copy, `NAME.good`, which takes the place of a damaged one.
"""

import errno
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Annotated, Final, TypeVar

import msgspec
from filelock import FileLock
from msgspec import Meta, Struct, field

from riftrune import releases
from riftrune.bots.levels import BotLevel
from riftrune.errors import BadInputError
from riftrune.files import head_of, open_file
from riftrune.storage import atomic
from riftrune.storage.formats import NewerVersionError, Versioned
from riftrune.storage.notice import Notice, NoticeKind
from riftrune.storage.safe_file import LOCK_WAIT_SECONDS, MAX_DETAIL_LENGTH

T = TypeVar("T")

VERSION: Final = 1
SUFFIX: Final = ".run"
MAX_SEED_LENGTH: Final = 32
MAX_BOOKMARK_BYTES: Final = 1 << 13
MAX_PACKED_BYTES: Final = 8 << 20
MAX_UNPACKED_BYTES: Final = 32 << 20
MOST_LISTED: Final = 50

_Id = Annotated[str, Meta(pattern=r"\A\w{1,40}\Z")]
_Release = Annotated[str, Meta(max_length=64)]
_Count = Annotated[int, Meta(ge=0, lt=1 << 31)]


class Member(Struct, frozen=True):
    seat: Annotated[int, Meta(ge=0, le=3)]
    bot: BotLevel | None = None
    name: Annotated[str, Meta(max_length=16)] = ""  # online, by which they get their seat back
    role: _Id | None = None
    weapon: _Id | None = None


class Bookmark(Struct, frozen=True, kw_only=True):
    """What the list of saved runs shows, and who played."""

    version: int = VERSION
    release: _Release = field(default_factory=releases.own)
    run: _Id  # what it earns is booked under this, so a copy of the file earns nothing new
    seed: Annotated[str, Meta(max_length=MAX_SEED_LENGTH)]
    crew: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=4)]
    is_seed_chosen: bool = False  # then playing again keeps it
    is_online: bool = False
    wave: _Count = 1
    level: _Count = 1
    seconds: _Count = 0
    skills: Annotated[dict[_Id, _Count], Meta(max_length=100)] = {}  # of the first person
    figures: Annotated[dict[_Id, _Count], Meta(max_length=20)] = {}  # the mode's own


class _Origin(Versioned):
    release: _Release = ""


class Saves:
    """Nothing here raises: each problem goes to `report`."""

    def __init__(self, home: Path, name: str, report: Callable[[Notice], None]) -> None:
        self._folder = home / name
        self._name = name
        self._report = report
        self._told: set[Notice] = set()
        self._paths: dict[str, Path] = {}  # a player may have renamed a file
        self._worker = ThreadPoolExecutor(1, "save writer")
        self._jobs: list[Future[object]] = []
        self._is_saved = True

    def listed(self) -> list[Bookmark]:
        """The latest first."""
        self.wait()
        found: dict[str, Bookmark] = {}
        for path in sorted(self._folder.glob(f"*{SUFFIX}"), key=_age)[:MOST_LISTED]:
            bookmark = self._read(path, _read_bookmark)
            if bookmark and bookmark.run not in found:
                found[bookmark.run], self._paths[bookmark.run] = bookmark, path
        return list(found.values())

    def load(self, run: str, build: Callable[[Bookmark, object], T]) -> T | None:
        """`build` gets the world as plain data.

        It raises ValueError if the data is damaged, and `BadInputError` if the data is whole but
        its content cannot be had. Then the file is left as it is.
        """
        from riftrune.match.snapshots import inflate  # late: it brings in the whole simulation

        def read(file: IO[bytes]) -> T:
            bookmark, packed = _read_bookmark(file), file.read(MAX_PACKED_BYTES + 1)
            if len(packed) > MAX_PACKED_BYTES:
                raise ValueError(f"larger than the limit of {MAX_PACKED_BYTES >> 20} MiB")
            return build(bookmark, msgspec.json.decode(inflate(packed, MAX_UNPACKED_BYTES)))

        self.wait()
        self._told.clear()  # whoever asks for a run again is told again why it does not open
        return self._read(self._path_of(run), read)

    def store(self, bookmark: Bookmark, plain_world: Callable[[], object]) -> None:
        """`plain_world` is called on the thread."""
        path = self._path_of(bookmark.run)

        def write() -> None:
            text = msgspec.json.encode(plain_world())
            packed = zlib.compress(text)
            with self._changing(path):
                if len(text) > MAX_UNPACKED_BYTES or len(packed) > MAX_PACKED_BYTES:
                    raise OSError(errno.EFBIG, "it is over the size limit")
                self._folder.mkdir(parents=True, exist_ok=True)
                data = msgspec.json.encode(bookmark) + b"\n" + packed
                with self._lock():
                    atomic.write(path, data)
                    with suppress(OSError):  # the run is saved, even if there is no room for two
                        atomic.write(_good_copy_of(path), data)

        self.later(write)

    def remove(self, run: str) -> None:
        path = self._path_of(run)

        def unlink() -> None:
            with self._changing(path), suppress(NotADirectoryError):
                _good_copy_of(path).unlink(missing_ok=True)
                path.unlink(missing_ok=True)

        self.later(unlink)

    def later(self, job: Callable[[], object]) -> None:
        """Do `job` on the thread, after all that was asked for before."""
        self._jobs = [old for old in self._jobs if not old.done() or old.exception()]
        self._jobs.append(self._worker.submit(job))

    def wait(self) -> bool:
        """Until all is done. Says whether the last change to a file succeeded."""
        while self._jobs:
            self._jobs.pop(0).result()
        return self._is_saved

    def _path_of(self, run: str) -> Path:
        return self._paths.get(run, self._folder / f"{run}{SUFFIX}")

    def _lock(self) -> FileLock:
        return FileLock(self._folder / "saves.lock", timeout=LOCK_WAIT_SECONDS)

    def _read(self, path: Path, read: Callable[[IO[bytes]], T]) -> T | None:
        try:
            with open_file(path) as file:
                return read(file)
        except NewerVersionError as error:
            self._tell("run_newer", path, str(error))
        except BadInputError as error:
            self._tell("run_unavailable", path, str(error))
        except OSError as error:
            self._tell("unreadable", path, error.strerror or str(error))
        except (ValueError, RecursionError, msgspec.DecodeError) as damage:
            good = _good_copy_of(path)
            has_other_copy = _differ(good, path)
            self._tell("restored" if has_other_copy else "run_damaged", path, str(damage))
            with suppress(OSError):
                self._tell("kept_aside", path, atomic.move_aside(path).name)
                if has_other_copy:
                    good.rename(path)
                    return self._read(path, read)
        return None

    @contextmanager
    def _changing(self, path: Path) -> Iterator[None]:
        try:
            yield
            self._is_saved = True
            self._told.clear()
        except OSError as error:
            self._is_saved = False
            self._tell("not_saved", path, error.strerror or "another copy of the game is using it")

    def _tell(self, kind: NoticeKind, path: Path, detail: str) -> None:
        notice = Notice(kind, f"{self._name}/{path.name}", detail[:MAX_DETAIL_LENGTH])
        if notice not in self._told:
            self._told.add(notice)
            self._report(notice)


def _good_copy_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.good")


def _differ(one: Path, other: Path) -> bool:
    """False too if either cannot be read."""
    with suppress(OSError):
        most = MAX_BOOKMARK_BYTES + MAX_PACKED_BYTES
        return head_of(one, most) != head_of(other, most)
    return False


def _age(path: Path) -> int:
    with suppress(OSError):
        return -path.stat().st_mtime_ns
    return 0


def _read_bookmark(file: IO[bytes]) -> Bookmark:
    line = file.readline(MAX_BOOKMARK_BYTES)
    if not line:
        raise ValueError("it is empty")
    origin = msgspec.json.decode(line, type=_Origin)
    if origin.version > VERSION:
        raise NewerVersionError(f"version {origin.version}; this game reads up to {VERSION}")
    # In the same format it may hold content and fields that this release would refuse or drop.
    if releases.is_later(origin.release):
        raise NewerVersionError(f"release {origin.release!r}; this is {releases.own()!r}")
    return msgspec.json.decode(line, type=Bookmark)
