"""The commands `doctor`, which checks the computer, and `reproduce`, which reruns a crash."""

from pathlib import Path
from typing import Annotated

import typer

from riftrune.cli.flags import Json, print_json, say
from riftrune.engine.system import product


def doctor(as_json: Json = False) -> None:
    """Report on graphics, sound, pads, folders and progress, with a fix for each problem."""
    from riftrune.devtools.doctor import examine, profile_finding

    findings = examine()
    findings["profile"], profile = profile_finding()
    if as_json:
        checks = {name: finding._asdict() for name, finding in findings.items()}
        print_json(checks | {"profile": {**checks["profile"], **profile}})
    else:
        for name, (status, detail, fix) in findings.items():
            print(f"{status:<8}{name:<9}{detail}" + (f"\n{'':<17}Fix: {fix}" if fix else ""))
    if any(finding.status == "problem" for finding in findings.values()):
        raise typer.Exit(1)


def reproduce(
    file: Annotated[Path, typer.Argument(metavar="REPORT", help="A file named crash_*.json.")],
    as_json: Json = False,
) -> None:
    """Run a crash report again, up to its error."""
    from riftrune.profile import crash_reports

    report = crash_reports.read(file)
    if report.release != product.release():
        say(f"{file}: is from release {report.release!r}, and this is {product.release()!r}")

    from riftrune.app.crashes.reporting import traceback_of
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
