"""The command that watches, checks or exports a replay."""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from riftrune.cli.flags import Json, print_json, progress, say
from riftrune.engine.errors import BadInputError, UserError

if TYPE_CHECKING:
    from riftrune.replay.files.reader import Replay

_SECONDS: Final = r"\s*([0-9]{1,7}(?:\.[0-9]{1,9})?)\s*"
_SECONDS_BETWEEN_LINES: Final = 0.5


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recorded match.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Run its inputs again, and compare the checksums.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="OUT.mp4|.gif", help="Make a video. Needs ffmpeg.")
    ] = None,
    clip: Annotated[
        str | None, typer.Option(metavar="FROM-TO", help="Export only these seconds.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Watch, check or export a replay."""
    from riftrune.replay.files.reader import Replay

    if clip and not export:
        raise BadInputError("--clip: needs --export")
    opened = Replay(file)
    last = opened.block(len(opened.spans) - 1)
    result = {"ticks": last.last_tick, "checksum": last.checksum, "complete": opened.is_complete}
    if not opened.is_complete:
        say(f"{file}: is cut short, and plays up to tick {last.last_tick}")
    if verify:
        result["given_ticks"] = _verify(opened)
    if export:
        _export(opened, _frames_in(clip, opened.frames), export)
    if as_json:
        print_json(result | _players_and_events(opened))
    elif verify:
        print(f"{last.last_tick} ticks verified, checksum {last.checksum}")
    elif not export:
        from riftrune.app import launch

        launch.run(lambda game: game.router.watch_replay(opened))


def _players_and_events(opened: "Replay") -> dict[str, Any]:
    from riftrune.replay.inspection import players_and_events
    from riftrune.replay.track.schema import catalog_for

    with progress("reading") as report, opened.errors_as_damage():
        return players_and_events(opened, catalog_for(opened.schema), report)


def _verify(opened: "Replay") -> list[int]:
    from riftrune.replay.inspection import MismatchError, verify
    from riftrune.replay.track.schema import catalog_for

    with progress("verifying") as report, opened.errors_as_damage():
        try:
            given = verify(opened, catalog_for(opened.schema), report)
        except MismatchError as error:
            raise UserError(f"{opened.path}: does not verify: {error}") from None
    for tick in given:
        say(f"{opened.path}: the state at tick {tick} came from a snapshot; it is taken as given")
    return given


def _frames_in(clip: str | None, frames: int) -> range:
    from riftrune.sim.units import FPS

    if clip is None:
        return range(frames)
    if found := re.fullmatch(f"{_SECONDS}-{_SECONDS}", clip):
        start, stop = (min(frames, round(float(part) * FPS)) for part in found.groups())
        if start < stop:
            return range(start, stop)
    wanted = f"expected seconds like 2-12.5, within the replay's {frames / FPS:.1f}"
    raise BadInputError(f"--clip: {wanted}; found {clip[:40]!r}")


def _export(opened: "Replay", clip: range, output: Path) -> None:
    from riftrune.profile.home import Home
    from riftrune.screens.replays.export import export_video

    with progress("exporting") as bar:
        export_video(
            opened, clip, output, Home().settings, bar if sys.stderr.isatty() else _lines()
        )
    say(f"wrote {output}")


def _lines() -> Callable[[int, int], None]:
    """Progress for a pipe. The export ends when its reader closes the pipe."""
    due = 0.0

    def report(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            say(f"exporting: {done}/{total}")

    return report
