"""The commands that open a window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, get_args

import typer

from riftrune.cli.flags import Depth, Seed, check_depth, one_of, say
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
    depth: Depth = None,
    character: Annotated[
        str | None, typer.Option(metavar="ID", help="In Survival. Default: the one chosen last.")
    ] = None,
) -> None:
    """Start straight into play."""
    from riftrune.bots.levels import BotLevel
    from riftrune.profile.home import Home
    from riftrune.screens.roster import SEATS
    from riftrune.screens.screens_spec import QuickStart, screens_spec

    spec = screens_spec(one_of("play", "mode", mode, MODES))
    check_depth(mode, depth)
    if arena is not None:
        arena = one_of("--arena", "arena", arena, Home().mods.catalog.arenas)
    if character is not None:
        roles = spec.online.lobby.roles if spec.online else None
        if not roles or roles.section != "character":
            raise BadInputError(f"--character: {mode} has no characters")
        known = Home().mods.catalog.entries[roles.section]
        character = one_of("--character", "character", character, known)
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

    options = QuickStart(levels, seed, arena, agents, depth or 0, character or "")
    launch.run(lambda game: spec.quick_start(game.services, options))


def _load_agents(paths: list[Path], most: int) -> list["TrainedAgent"]:
    from riftrune.env.agent import Agent, load_policy
    from riftrune.screens.roster import TrainedAgent

    if len(paths) > most:
        raise BadInputError(f"--policy: expected up to {most} files, found {len(paths)}")
    policies = map(load_policy, paths)
    return [TrainedAgent(policy.weapon or "", partial(Agent, policy)) for policy in policies]


def viewer(
    figure: Annotated[
        str, typer.Argument(metavar="[ID]", help="Any id, or as in skill.aura or icon.fire.")
    ] = "",
    mod: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Show this mod, and not those that are on.")
    ] = None,
    still: Annotated[bool, typer.Option("--still", help="No turning and no attacks.")] = False,
    shots: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_SHOTS, metavar="N", help="Save N pictures; needs -o."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="DIR", help="Folder for --shots.")
    ] = None,
) -> None:
    """Show a thing at work, with its sounds, and again whenever its file is saved."""
    from riftrune.profile.home import Home
    from riftrune.screens.viewer import exhibits
    from riftrune.screens.viewer.content_watch import ContentWatch

    library = Home().mods
    for fault in () if mod else library.faults:
        say(f"skipped: {fault}")
    watch = ContentWatch(library, mod)
    catalog = watch.catalog
    own = exhibits.addresses_of_mod(catalog, watch.contents) if watch.contents else []
    first = next(iter(own or exhibits.entry_addresses(catalog)))
    address = exhibits.address_for(catalog, figure, own) if figure else first
    if output is not None:
        from riftrune.devtools.pictures import save_figure

        if fault := watch.asset_fault():
            say(fault)
        for path in save_figure(address, still, shots or 1, output, catalog):
            print(path)
    elif shots:
        raise BadInputError("--shots: also name a folder for the pictures, with -o DIR")
    else:
        from riftrune.app import launch

        launch.run(lambda game: game.router.open_gallery(address, still, watch))
