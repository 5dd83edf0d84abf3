"""`riftrune doctor`."""

import typer

from riftrune.cli.flags import Json, print_json


def doctor(as_json: Json = False) -> None:
    """Report on graphics, sound, pads, folders and caches, with a fix for each problem."""
    from riftrune.tools.doctor import examine

    findings = examine()
    if as_json:
        print_json({name: finding._asdict() for name, finding in findings.items()})
    else:
        for name, (status, detail, fix) in findings.items():
            print(f"{status:<8}{name:<9}{detail}" + (f"\n{'':<17}Fix: {fix}" if fix else ""))
    if any(finding.status == "problem" for finding in findings.values()):
        raise typer.Exit(1)
