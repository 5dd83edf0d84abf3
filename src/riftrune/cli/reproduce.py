"""The command that runs a crash report again."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from riftrune.cli.flags import Json, print_json


def reproduce(
    file: Annotated[Path, typer.Argument(metavar="REPORT", help="A file named crash_*.json.")],
    as_json: Json = False,
) -> None:
    """Run a crash report again, up to its error."""
    from importlib.metadata import version

    from riftrune.storage import crash_reports

    report = crash_reports.read(file)
    if report.release != version("riftrune"):
        _say(f"{file}: is from release {report.release!r}, and this is {version('riftrune')!r}")

    from riftrune.tools.crashes.faults import traceback_of
    from riftrune.tools.crashes.rerun import rerun

    fault = rerun(report, file)
    is_same = bool(fault and fault.is_like(report.error))
    if fault:
        _say(traceback_of(fault))
    if as_json:
        print_json({"reproduced": is_same, "error": fault and str(fault)})
    elif is_same:
        print("reproduced")
    else:
        print(f"not reproduced; the report has {str(report.error)!r}")
    raise typer.Exit(0 if is_same else 1)


def _say(text: str) -> None:
    print(text, file=sys.stderr)
