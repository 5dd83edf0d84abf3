"""The command that runs a crash report again."""

from pathlib import Path
from typing import Annotated

import typer

from riftrune.cli.flags import Json, print_json, say
from riftrune.engine.system import releases


def reproduce(
    file: Annotated[Path, typer.Argument(metavar="REPORT", help="A file named crash_*.json.")],
    as_json: Json = False,
) -> None:
    """Run a crash report again, up to its error."""
    from riftrune.profile import crash_reports

    report = crash_reports.read(file)
    if report.release != releases.own():
        say(f"{file}: is from release {report.release!r}, and this is {releases.own()!r}")

    from riftrune.app.crashes.errors import traceback_of
    from riftrune.app.crashes.rerun import rerun

    fault = rerun(report, file)
    is_same = bool(fault and fault.is_like(report.error))
    if fault:
        say(traceback_of(fault))
    if as_json:
        print_json({"reproduced": is_same, "error": fault and str(fault)})
    elif is_same:
        print("reproduced")
    else:
        print(f"not reproduced; the report has {str(report.error)!r}")
    raise typer.Exit(0 if is_same else 1)
