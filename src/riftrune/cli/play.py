"""The commands that open a window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, get_args

import typer

from riftrune.cli.flags import MAX_SEED, one_of
from riftrune.engine.errors import BadInputError

if TYPE_CHECKING:
    from riftrune.env.policy import Policy

MODES: Final = ("arena", "survival", "tavern", "tutorial", "training")
MAX_SHOTS: Final = 1000


def play(
    mode: Annotated[str, typer.Argument(metavar="MODE", help=" or ".join(MODES))] = "arena",
    arena: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Default: crucible; in training the last one."),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="LEVELS",
            help="Up to 3 of beginner,normal,expert,master. Default: normal; in co-op none.",
        ),
    ] = None,
    policy: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Seat a trained agent in the Arena. Repeat for more."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=MAX_SEED, metavar="N", help="Default: a new one.")
    ] = None,
) -> None:
    """Start straight into play."""
    from riftrune.bots.levels import BotLevel
    from riftrune.match.setup import MAX_PLAYERS
    from riftrune.profile.home import Home

    mode = one_of("play", "mode", mode, MODES)
    if arena is not None:
        arena = one_of("--arena", "arena", arena, Home().mods.catalog.arenas)
    policies = _load_policies(policy, mode, MAX_PLAYERS - 1) if policy else []
    fewest = 0 if policies or mode in ("survival", "tavern") else 1
    names = ["normal"] * fewest if bots is None else bots.replace(",", " ").split()
    levels = [one_of("--bots", "bot level", name, get_args(BotLevel)) for name in names]
    if not fewest <= len(levels) < MAX_PLAYERS - len(policies):
        expected = f"{fewest} to {MAX_PLAYERS - 1 - len(policies)} levels"
        raise BadInputError(f"--bots: expected {expected}, found {len(levels)}")

    from riftrune.app import launch, routes

    if mode == "tutorial":
        launch.run(routes.start_tutorial)
    elif mode == "training":
        launch.run(lambda game: routes.open_lab(game, arena))
    elif mode == "survival":
        launch.run(lambda game: routes.start_quick_run(game, levels, seed))
    elif mode == "tavern":
        launch.run(lambda game: routes.start_quick_tavern(game, levels, seed))
    else:
        place = arena or "crucible"
        launch.run(lambda game: routes.start_quick_match(game, place, levels, seed, policies))


def _load_policies(paths: list[Path], mode: str, most: int) -> list["Policy"]:
    from riftrune.env.agent import load_policy

    if mode != "arena":
        raise BadInputError(f"--policy: agents play only in the Arena, not in {mode}")
    if len(paths) > most:
        raise BadInputError(f"--policy: expected up to {most} files, found {len(paths)}")
    return [load_policy(path) for path in paths]


def viewer(
    figure: Annotated[
        str, typer.Argument(metavar="[ID]", help="A weapon, spell or foe.")
    ] = "blade",
    still: Annotated[bool, typer.Option("--still", help="No turning and no attacks.")] = False,
    shots: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_SHOTS, metavar="N", help="Save N pictures; needs -o."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="DIR", help="Folder for --shots.")
    ] = None,
) -> None:
    """Show a figure on a turntable, attacking a dummy; or save pictures of it."""
    from riftrune.profile.home import Home
    from riftrune.screens.viewer.turntable import figure_ids

    catalog = Home().mods.catalog
    figure = one_of("viewer", "figure", figure, figure_ids(catalog))
    if output is not None:
        from riftrune.devtools.pictures import save_figure

        for path in save_figure(figure, still, shots or 1, output, catalog):
            print(path)
    elif shots:
        raise BadInputError("--shots: also name a folder for the pictures, with -o DIR")
    else:
        from riftrune.app import launch, routes

        launch.run(lambda game: routes.open_gallery(game, figure, still))
