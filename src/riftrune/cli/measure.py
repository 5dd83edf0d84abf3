"""The commands that measure: balance and speed."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Final

import typer

from riftrune.cli.flags import MAX_SEED, Json, one_of, print_json, progress
from riftrune.engine.errors import BadInputError
from riftrune.registry import DEFAULT_MODE

MAX_COUNT: Final = 1_000_000


def balance(
    mode: Annotated[
        str,
        typer.Option(
            "--mode", metavar="MODE", help="arena, survival, tavern, goals, ladder or combinations."
        ),
    ] = DEFAULT_MODE,
    matches: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, metavar="N", help="Duels, or runs for each profile."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, metavar="N")] = 1,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help="Only duels at this bot level.")
    ] = None,
    part: Annotated[
        str | None,
        typer.Option(
            "--part",
            metavar="PART",
            help="Only tournament, surfaces, arenas, nodes, "
            "chests, ghosts, lazy or one lazy player. In Survival: fresh, master, "
            "never_casting, deepest, still, still_workshop or career. In the Tavern: fresh, "
            "lone, always_descending, never_descending, never_building, never_attacking, "
            "dungeons or endless.",
        ),
    ] = None,
    strings: Annotated[
        bool, typer.Option("--strings", help="Search for strings that no dodge escapes instead.")
    ] = False,
    policy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Duel this trained agent with the bots.")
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
    from rich.console import Console

    from riftrune.bots.levels import BOT_PROFILES
    from riftrune.devtools.balance import arena_survey, html_report
    from riftrune.devtools.balance.tools import TOOLS

    mode = one_of("--mode", "mode", mode, TOOLS)
    tool = TOOLS[mode]
    if policy is not None:
        if not tool.plays_duels or strings or part is not None or html:
            raise BadInputError("--policy takes only --matches, --seed, --level, --mod and --json")
        _rate_policy(policy, matches, seed, level, mod or [], as_json)
        return
    if strings:
        if not tool.plays_duels or matches or level is not None or part is not None or html:
            raise BadInputError("--strings takes only --mod and --json")
        _search_strings(mod or [], as_json)
        return
    if not tool.plays_duels and (level is not None or html or mod):
        raise BadInputError(f"--mod, --level and --html are for the Arena, not for --mode {mode}")
    if part is not None and not tool.parts:
        raise BadInputError(f"--part is for arena, survival and tavern, not for --mode {mode}")
    only = None if level is None else one_of("--level", "bot level", level, BOT_PROFILES)
    part = None if part is None else one_of("--part", "part", part, tool.parts)
    options: dict[str, object] = {"part": part} if tool.parts else {}
    if tool.plays_duels:
        options |= {"level": only, "content": tuple(mod or ())}
    if part == arena_survey.PART:
        matches = matches or arena_survey.DEFAULT_MATCHES
        if html:
            raise BadInputError(f"--html has no charts for --part {part}; use --json")
    if html:
        html_report.check_target(html)
    with progress("Matches") as report:
        result = tool.run(matches or tool.default_matches, seed, report, **options)
    if as_json:
        print_json(result)
    else:
        Console().print(*tool.tables(result))
    if html:
        html_report.save(result, html)


def _rate_policy(
    path: Path, matches: int | None, seed: int, level: str | None, mods: list[Path], as_json: bool
) -> None:
    from rich.console import Console

    from riftrune.bots.levels import BOT_PROFILES
    from riftrune.devtools.balance import policies

    only = None if level is None else one_of("--level", "bot level", level, BOT_PROFILES)
    with progress("Matches") as report:
        result = policies.run_balance(path, matches, seed, report, only, tuple(mods))
    if as_json:
        print_json(result)
    else:
        Console().print(*policies.tables(result))


def _search_strings(mods: list[Path], as_json: bool) -> None:
    from rich.console import Console

    from riftrune.devtools.balance import strings

    with progress("Positions") as report:
        result = strings.run_search(report, mods)
    if as_json:
        print_json(result)
    else:
        Console().print(*strings.tables(result))


def bench(
    case: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]", help="arena, rollback, horde, tavern, env, render, frame or start."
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
            print(f"  {figure:<22}{value}")
