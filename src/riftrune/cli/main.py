"""The `riftrune` command. Each command imports what it needs, so that none pays for another."""

import os
import sys
from typing import Annotated

import typer

from riftrune.cli import content, diagnostics, measure, online, play, replay, scenarios
from riftrune.engine.errors import UserError
from riftrune.engine.system import memory, product, threads

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    play.viewer,
    online.host,
    online.join,
    scenarios.simulate,
    scenarios.screenshot,
    replay.replay,
    diagnostics.reproduce,
    measure.balance,
    measure.bench,
    diagnostics.doctor,
):
    app.command()(command)
app.command("+connect_lobby", hidden=True)(online.connect_lobby)
app.add_typer(content.app, name="content")


@app.callback(invoke_without_command=True)
def riftrune(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    stop_at_menu: Annotated[bool, typer.Option("--stop-at-menu", hidden=True)] = False,
    stop_at_fight: Annotated[bool, typer.Option("--stop-at-fight", hidden=True)] = False,
) -> None:
    """A neon spell-fighting game for 1-4 players. Without a command, it opens the main menu."""
    if version:
        print(f"riftrune {product.release()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        with memory.rare_collections():
            from riftrune.app import launch

        if stop_at_menu or stop_at_fight:
            launch.time_start(until_fight=stop_at_fight)
        else:
            launch.run()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Arrows and file names must not crash a console with a narrow encoding.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    threads.watch()
    memory.skip_last_collections()
    try:
        app(prog_name="riftrune")
    except UserError as error:
        print(f"riftrune: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        from riftrune.app.crashes.reporting import Crash

        print(f"riftrune: {Crash(error).report()}", file=sys.stderr)
        sys.exit(1)
