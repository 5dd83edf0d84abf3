"""`riftrune doctor`."""

import typer

from riftrune.cli.flags import Json, print_json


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
