"""The commands that open a window."""

from pathlib import Path
from typing import Annotated, Final, get_args

import typer

from riftrune.cli.flags import MAX_SEED, one_of
from riftrune.errors import BadInputError

MODES: Final = ("arena", "survival", "tavern", "tutorial")
MAX_SHOTS: Final = 1000


def play(
    mode: Annotated[str, typer.Argument(metavar="MODE", help=" or ".join(MODES))] = "arena",
    arena: Annotated[str, typer.Option(metavar="ID", help="Where to fight.")] = "crucible",
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="LEVELS",
            help="Up to 3 of beginner,normal,expert,master. Default: normal; in co-op none.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=MAX_SEED, metavar="N", help="Default: a new one.")
    ] = None,
) -> None:
    """Start straight into play."""
    from riftrune.bots.levels import BotLevel
    from riftrune.content.loader import built_in_catalog
    from riftrune.modes.arena.setup import MAX_PLAYERS

    mode = one_of("play", "mode", mode, MODES)
    arena = one_of("--arena", "arena", arena, built_in_catalog().arenas)
    fewest = 0 if mode in ("survival", "tavern") else 1
    names = ["normal"] * fewest if bots is None else bots.replace(",", " ").split()
    levels = [one_of("--bots", "bot level", name, get_args(BotLevel)) for name in names]
    if not fewest <= len(levels) < MAX_PLAYERS:
        expected = f"{fewest} to {MAX_PLAYERS - 1} levels"
        raise BadInputError(f"--bots: expected {expected}, found {len(levels)}")

    from riftrune.ui import launch, routes

    if mode == "tutorial":
        launch.run(routes.start_tutorial)
    elif mode == "survival":
        launch.run(lambda game: routes.start_quick_run(game, levels, seed))
    elif mode == "tavern":
        launch.run(lambda game: routes.start_quick_tavern(game, levels, seed))
    else:
        launch.run(lambda game: routes.start_quick_match(game, arena, levels, seed))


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
    from riftrune.content.loader import built_in_catalog
    from riftrune.view.turntable import figure_ids

    figure = one_of("viewer", "figure", figure, figure_ids(built_in_catalog()))
    if output is not None:
        from riftrune.tools.pictures import save_figure

        for path in save_figure(figure, still, shots or 1, output):
            print(path)
    elif shots:
        raise BadInputError("--shots: also name a folder for the pictures, with -o DIR")
    else:
        from riftrune.ui import launch, routes

        launch.run(lambda game: routes.open_gallery(game, figure, still))
