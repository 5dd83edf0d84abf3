"""The commands that run a scenario without a window."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from riftrune.cli.flags import Json, print_json, say
from riftrune.engine.errors import BadInputError, UserError
from riftrune.engine.system import memory

if TYPE_CHECKING:
    from riftrune.match.session import Session

SIDES: Final = range(16, 8193)

ScenarioFile = Annotated[Path, typer.Argument(metavar="SCENARIO", help="A TOML file.")]


def simulate(
    file: ScenarioFile,
    as_json: Json = False,
    sync_test: Annotated[
        bool, typer.Option("--sync-test", help="Roll back 8 frames on every frame, and compare.")
    ] = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay.")] = None,
) -> None:
    """Run a scenario without a window."""
    with memory.rare_collections():
        from riftrune.devtools.scenario_files import open_scenario
        from riftrune.match import report
        from riftrune.match.session import DesyncError

        session, last_tick, bots = open_scenario(file, sync_test)
    try:
        with _recording(record, file, bots, session):
            result = report.run(session, last_tick)
    except DesyncError as error:
        raise UserError(f"{file}: the sync test failed: {error}") from None
    if as_json:
        print_json(result)
    else:
        print(_summary(result) + ("\nsync test passed" if sync_test else ""))


def screenshot(
    file: ScenarioFile,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.png")],
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
) -> None:
    """Draw a scenario's last frame, with its effects and HUD."""
    from riftrune.devtools.scenario_files import open_scenario

    found = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", size)
    if not found or any(int(side) not in SIDES for side in found.groups()):
        limits = f"each side from {SIDES.start} to {SIDES.stop - 1}"
        raise BadInputError(f"--size: expected a size like 1280x720, {limits}; found {size[:40]!r}")
    session, last_tick, _ = open_scenario(file)

    from riftrune.devtools.pictures import save_scenario

    save_scenario(session, last_tick, (int(found[1]), int(found[2])), output)


@contextmanager
def _recording(
    path: Path | None, source: Path, bots: Sequence[str | None], session: "Session"
) -> Iterator[None]:
    """Records `session` to `path`, if there is one."""
    if path is None:
        yield
        return
    from riftrune.engine.files.guards import FileKind, check_replaceable
    from riftrune.match.setup import setup_of
    from riftrune.replay.files.chunks import MAGIC
    from riftrune.replay.files.recorder import Recorder

    if path.exists() and path.samefile(source):
        raise BadInputError(f"--record: {path} is the scenario itself")
    check_replaceable(path, FileKind("a replay", re.escape(MAGIC)))
    if path.is_file() and path.stat().st_size:
        say(f"{path}: the earlier replay is replaced")
    names = [
        "Agent" if bot == "agent" else f"Bot {bot.title()}" if bot else f"P{seat + 1}"
        for seat, bot in enumerate(bots)
    ]
    people = [seat for seat, bot in enumerate(bots) if not bot]
    setup = setup_of(session.world)
    with closing(Recorder(path, setup, session.world, names, people=people)) as recorder:
        if recorder.failure:
            raise BadInputError(f"--record: {recorder.failure}")
        session.on_tick = recorder.record
        yield
    if recorder.failure:
        raise UserError(f"the replay is cut short: {recorder.failure}")


def _summary(result: dict[str, Any]) -> str:
    winner = "" if result["winner"] is None else f", player {result['winner']} won"
    lines = [f"{result['ticks']} ticks, {result['state']}{winner}, checksum {result['checksum']}"]
    if "wave" in result:
        lines.append(f"wave {result['wave']}, level {result['level']}, {result['enemies']} enemies")
    for index, player in enumerate(result["players"]):
        health = f"{player['hp']:g}/{player['max_hp']:g} HP" if player["alive"] else "dead"
        place = f"at ({player['x']:.2f}, {player['y']:.2f})"
        lines.append(" ".join([f"player {index}: {health}", place, *player["statuses"]]))
    counts = Counter(event["type"] for event in result["events"])
    lines.append("events: " + (", ".join(f"{n} {kind}" for kind, n in counts.items()) or "none"))
    return "\n".join(lines)
