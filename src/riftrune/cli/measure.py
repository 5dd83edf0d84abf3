"""The commands that measure: balance and speed."""

from typing import Annotated, Final

import typer

from riftrune.cli.flags import MAX_SEED, Json, one_of, print_json, progress

MAX_COUNT: Final = 1_000_000
USUAL_MATCHES: Final = {"arena": 200, "survival": 10}


def balance(
    mode: Annotated[
        str, typer.Option("--mode", metavar="MODE", help="arena or survival.")
    ] = "arena",
    matches: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, metavar="N", help="Duels, or runs for each profile."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, metavar="N")] = 1,
    as_json: Json = False,
) -> None:
    """Measure a mode's balance with bots."""
    mode = one_of("--mode", "mode", mode, USUAL_MATCHES)

    from rich.console import Console

    from riftrune.tools import balance as arena_balance
    from riftrune.tools import survival_balance

    tool = arena_balance if mode == "arena" else survival_balance
    with progress("Matches") as report:
        result = tool.run_balance(matches or USUAL_MATCHES[mode], seed, report)
    if as_json:
        print_json(result)
    else:
        Console().print(*tool.tables(result))


def bench(
    case: Annotated[
        str | None,
        typer.Argument(metavar="[CASE]", help="arena, rollback, horde, tavern, render or start."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, metavar="N", help="Samples; for horde, enemies."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure speed, each case beside its baseline. Without a case, all are run."""
    from riftrune.tools.bench.cases import CASES

    names = [one_of("bench", "case", case, CASES)] if case is not None else list(CASES)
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
