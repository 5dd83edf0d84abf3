"""The commands that open a window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, get_args

import typer

from riftrune.cli.flags import Seed, one_of
from riftrune.engine.errors import BadInputError
from riftrune.registry import DEFAULT_MODE, MODES

if TYPE_CHECKING:
    from riftrune.screens.roster import TrainedAgent

MAX_SHOTS: Final = 1000


def play(
    mode: Annotated[str, typer.Argument(metavar="MODE", help=" or ".join(MODES))] = DEFAULT_MODE,
    arena: Annotated[
        str | None, typer.Option(metavar="ID", help="Default: crucible; in training the last one.")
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
    seed: Seed = None,
) -> None:
    """Start straight into play."""
    from riftrune.bots.levels import BotLevel
    from riftrune.profile.home import Home
    from riftrune.screens.roster import SEATS
    from riftrune.screens.screens_spec import QuickStart, screens_spec

    spec = screens_spec(one_of("play", "mode", mode, MODES))
    if arena is not None:
        arena = one_of("--arena", "arena", arena, Home().mods.catalog.arenas)
    if policy and not spec.takes_agents:
        raise BadInputError(f"--policy: agents play only in the Arena, not in {mode}")
    agents = _load_agents(policy, SEATS - 1) if policy else []
    fewest = 0 if agents else spec.fewest_bots
    names = ["normal"] * fewest if bots is None else bots.replace(",", " ").split()
    levels = [one_of("--bots", "bot level", name, get_args(BotLevel)) for name in names]
    if not fewest <= len(levels) < SEATS - len(agents):
        expected = f"{fewest} to {SEATS - 1 - len(agents)} levels"
        raise BadInputError(f"--bots: expected {expected}, found {len(levels)}")

    from riftrune.app import launch

    launch.run(
        lambda game: spec.quick_start(game.services, QuickStart(levels, seed, arena, agents))
    )


def _load_agents(paths: list[Path], most: int) -> list["TrainedAgent"]:
    from riftrune.env.agent import Agent, load_policy
    from riftrune.screens.roster import TrainedAgent

    if len(paths) > most:
        raise BadInputError(f"--policy: expected up to {most} files, found {len(paths)}")
    policies = map(load_policy, paths)
    return [TrainedAgent(policy.weapon or "", partial(Agent, policy)) for policy in policies]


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
        from riftrune.app import launch

        launch.run(lambda game: game.router.open_gallery(figure, still))
