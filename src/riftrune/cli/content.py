"""`riftrune content`: list and check the game's data, and try the stat pipeline."""

from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Annotated, Final

import typer

from riftrune.cli.flags import Json, print_json, say
from riftrune.engine.errors import BadInputError
from riftrune.presentation.text.languages import translator_for

app = typer.Typer(help="List and check the game's content.", rich_markup_mode=None)

MAX_MODIFIERS: Final = 256
_LARGEST: Final = Decimal(10) ** 15
_ONE: Final = 10**18  # so fine that the result is as good as unrounded
_KINDS: Final = (
    *("spells", "weapons", "arenas", "skills", "enemies"),
    *("bosses", "cards", "roles", "items", "achievements"),
)

Numbers = Annotated[list[str] | None, typer.Option(metavar="X", help="May be repeated.")]


@app.command("list")
def list_ids(as_json: Json = False) -> None:
    """List the ids of all content."""
    from riftrune.content.loader import built_in_catalog
    from riftrune.profile.career.goals import ACHIEVEMENTS

    catalog = built_in_catalog()
    sections = {section.list_name: catalog[section] for section in catalog.sections}
    ids = {kind: list(sections.get(kind, ())) for kind in _KINDS}
    ids["achievements"] = list(ACHIEVEMENTS)
    if as_json:
        print_json(ids)
    else:
        print("\n".join(f"{kind}: {' '.join(names)}" for kind, names in ids.items() if names))


@app.command()
def check(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A TOML file, or a folder of them.")
    ] = None,
) -> None:
    """Validate the built-in content, or a mod on top of it."""
    from riftrune.content.mods import catalog_with, read_mod
    from riftrune.presentation.text.notices import describe_mod_notice

    catalog = catalog_with((read_mod(path),) if path else ())
    for notice in catalog.mod_notices:
        say(describe_mod_notice(translator_for(content=lambda: [catalog]), notice))
    counts = (f"{len(getattr(catalog, kind))} {kind}" for kind in ("spells", "weapons", "arenas"))
    print(f"ok: {', '.join(counts)}")


@app.command()
def stat(
    base: Annotated[str, typer.Option(metavar="X")],
    interval: Annotated[
        bool, typer.Option("--interval", help="A time that bonuses shorten.")
    ] = False,
    flat: Numbers = None,
    points: Numbers = None,
    mult: Numbers = None,
    cap: Annotated[
        str | None, typer.Option(metavar="PP", help="The most percentage points that count.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the stat pipeline: (base + flat) x (1 + points) x mult."""
    from riftrune.sim.combat.stats import Modifier, Stat, resolve

    factors = _all_fixed("--mult", mult, signed=False)
    if interval and 0 in factors:
        raise BadInputError("--mult: an interval is divided by it, so it cannot be 0")
    modifiers = [
        *(Modifier(flat=value, mult=_ONE) for value in _all_fixed("--flat", flat)),
        *(Modifier(points=value, mult=_ONE) for value in _all_fixed("--points", points)),
        *(Modifier(mult=value) for value in factors),
    ]
    limit = None if cap is None else _fixed("--cap", cap, signed=False)
    definition = Stat(id="stat", interval=interval, cap=limit)
    resolved = resolve(definition, _fixed("--base", base), modifiers, _ONE)
    try:
        result = {name: value / _ONE for name, value in resolved._asdict().items()}
    except OverflowError:
        raise BadInputError("--mult: the result is too large to print") from None
    if as_json:
        print_json(result)
    else:
        print("\n".join(f"{name}: {value:.15g}" for name, value in result.items()))


def _all_fixed(flag: str, typed: list[str] | None, signed: bool = True) -> list[int]:
    if len(typed or ()) > MAX_MODIFIERS:
        raise BadInputError(f"{flag}: given more than {MAX_MODIFIERS} times")
    return [_fixed(flag, text, signed) for text in typed or ()]


def _fixed(flag: str, text: str, signed: bool = True) -> int:
    lowest = -_LARGEST if signed else Decimal(0)
    try:
        number = Decimal(text)
        if lowest <= number <= _LARGEST:
            return round(number * _ONE)
    except InvalidOperation:
        pass
    limits = f"from {lowest:.0e} to {_LARGEST:.0e}" if signed else f"from 0 to {_LARGEST:.0e}"
    raise BadInputError(f"{flag}: expected a number {limits}, found {text[:40]!r}")
