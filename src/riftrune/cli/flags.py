"""What several commands share: flags, their checks, and printing results and progress."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

import typer

from riftrune.engine.errors import BadInputError, unknown

Name = TypeVar("Name", bound=str)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
MAX_SEED = (1 << 63) - 1
Seed = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, metavar="N", help="Default: a new one.")
]
Depth = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Survival's difficulty, 0 to 5. Default: 0.")
]


def check_depth(mode: str, depth: int | None) -> None:
    from riftrune.match.mode_specs import MODE_SPECS

    deepest = MODE_SPECS[mode].deepest if mode in MODE_SPECS else 0
    if depth is not None and not deepest:
        raise BadInputError(f"--depth: {mode} has no depths")
    if depth is not None and depth > deepest:
        raise BadInputError(f"--depth: expected 0 to {deepest}, found {depth}")


def one_of(flag: str, what: str, typed: str, known: Iterable[Name]) -> Name:
    """The id that `typed` stands for, in any letter case."""
    from riftrune.engine.files.schema import as_id

    choices = list(known)
    for choice in choices:
        if choice == as_id(typed):
            return choice
    raise BadInputError(f"{flag}: {unknown(what, typed, choices)}")


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def say(message: str) -> None:
    """On stderr, which leaves stdout to the result."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, if that is a terminal. Report to it with (done, total)."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
