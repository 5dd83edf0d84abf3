"""The commands that measure: balance and speed."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Final

import typer

from riftrune.cli.flags import MAX_SEED, Json, one_of, print_json, progress
from riftrune.engine.errors import BadInputError

MAX_COUNT: Final = 1_000_000
USUAL_MATCHES: Final = {"arena": 200, "survival": 10, "tavern": 10}


def balance(
    mode: Annotated[
        str, typer.Option("--mode", metavar="MODE", help="arena, survival or tavern.")
    ] = "arena",
    matches: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, metavar="N", help="Duels, or runs for each profile."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, metavar="N")] = 1,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help="Only duels at this bot level.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report with charts.")
    ] = None,
    mod: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Play with this mod. May be repeated.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure a mode's balance with bots."""
    mode = one_of("--mode", "mode", mode, USUAL_MATCHES)
    if mode != "arena" and (level is not None or html or mod):
        raise BadInputError(f"--mod, --level and --html are for the Arena, not for --mode {mode}")

    from rich.console import Console

    from riftrune.bots.levels import SKILLS
    from riftrune.devtools.balance import arena as arena_balance
    from riftrune.devtools.balance import html_report
    from riftrune.devtools.balance import survival as survival_balance
    from riftrune.devtools.balance import tavern as tavern_balance

    tool = {"arena": arena_balance, "survival": survival_balance, "tavern": tavern_balance}[mode]
    only = None if level is None else one_of("--level", "bot level", level, SKILLS)
    matches = matches or USUAL_MATCHES[mode]
    if html:
        html_report.check_target(html)
    with progress("Matches") as report:
        if mode == "arena":
            result = arena_balance.run_balance(
                matches, seed, report, level=only, content=tuple(mod or ())
            )
        else:
            result = tool.run_balance(matches, seed, report)
    if as_json:
        print_json(result)
    else:
        Console().print(*tool.tables(result))
    if html:
        html_report.save(result, html)


def bench(
    case: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]", help="arena, rollback, horde, tavern, env, render or start."
        ),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, metavar="N", help="Samples; for horde, enemies."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure speed, each case beside its baseline. Without a case, all are run."""
    from riftrune.devtools.bench.cases import CASES

    names = [one_of("bench", "case", case, CASES)] if case is not None else list(CASES)
    if case is None and find_spec("pettingzoo") is None:
        names.remove("env")
        typer.echo("Leaving out env, which needs the extra riftrune[rl].", err=True)
    results = {}
    with progress("Cases") as report:
        for done, name in enumerate(names):
            report(done, len(names))
            results[name] = CASES[name](count)
    if as_json:
        print_json(results)
        return
    for name, figures in results.items():
        print(name)
        for figure, value in figures.items():
            print(f"  {figure:<20}{value}")
