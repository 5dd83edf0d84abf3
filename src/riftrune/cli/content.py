"""`riftrune content`: list and check the game's data, and try the stat pipeline."""

import json
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from riftrune.cli.flags import Json, print_json, say
from riftrune.engine.errors import BadInputError
from riftrune.engine.text.language_codes import language_code

if TYPE_CHECKING:
    from riftrune.content.mods import Mods

app = typer.Typer(help="List and check the game's content.", rich_markup_mode=None)

MAX_MODIFIERS: Final = 256
_LARGEST: Final = Decimal(10) ** 15
_ONE: Final = 10**18  # so fine that the result is as good as unrounded
_FIRST_KINDS: Final = (
    *("spells", "weapons", "arenas", "skills", "enemies"),
    *("bosses", "cards", "roles", "items", "achievements", "languages"),
)
_MOST_FAULTS: Final = 50

Numbers = Annotated[list[str] | None, typer.Option(metavar="X", help="May be repeated.")]


@app.command("list")
def list_ids(as_json: Json = False) -> None:
    """List the ids of all content, with that of the mods that are on."""
    from riftrune.presentation.text.languages import languages_of
    from riftrune.profile.career.goals import ACHIEVEMENTS
    from riftrune.profile.home import Home

    library = Home().mods
    for fault in library.faults:
        say(f"skipped: {fault}")
    catalog = library.catalog
    ids = {each.list_name: list(catalog[each]) for each in catalog.sections if each.list_name}
    ids |= {"achievements": list(ACHIEVEMENTS), "languages": languages_of([catalog])}
    ids = {kind: ids[kind] for kind in _FIRST_KINDS} | ids
    if as_json:
        print_json(ids)
    else:
        print("\n".join(f"{kind}: {' '.join(names)}" for kind, names in ids.items() if names))


@app.command()
def check(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A mod's folder, zip or TOML file.")
    ] = None,
) -> None:
    """Validate the built-in content, or a mod on top of it, and say what the mod has."""
    from riftrune.content.loader import BUILT_IN
    from riftrune.content.mod_contents import contents_of
    from riftrune.content.mod_files import misnamed_files, rename_hint
    from riftrune.content.mods import catalog_with
    from riftrune.presentation.asset_checks import asset_faults
    from riftrune.presentation.text.languages import translator_for
    from riftrune.presentation.text.notices import describe_mod_notice

    mods = _mods_at(path) if path and path.resolve() != BUILT_IN.resolve() else ()
    catalog = catalog_with(mods)
    for file in misnamed_files(path) if path else ():
        say(rename_hint(file))
    for notice in catalog.mod_notices:
        say(describe_mod_notice(translator_for(content=lambda: [catalog]), notice))
    if faults := asset_faults(catalog, built_in=not mods):
        more = [f"and {len(faults) - _MOST_FAULTS} more"] * (len(faults) > _MOST_FAULTS)
        raise BadInputError("\n".join([*map(str, faults[:_MOST_FAULTS]), *more]))
    counts = (f"{len(getattr(catalog, kind))} {kind}" for kind in ("spells", "weapons", "arenas"))
    print(f"ok: {', '.join(counts)}")
    for verb, ids in zip(
        ("adds", "changes"), contents_of(mods[-1], mods[:-1]) if mods else (), strict=False
    ):
        for section, names in ids.items():
            print(f"{verb} {section}: {' '.join(names)}")


def _mods_at(path: Path) -> "Mods":
    """The player's own mods are read only if this one requires others."""
    from riftrune.content.mod_files import read_mod
    from riftrune.content.mods import check_bounds, required_by
    from riftrune.profile.home import Home

    check_bounds(alone := (read_mod(path),))
    return Home().mods.with_required(path) if required_by(alone[0]) else alone


@app.command()
def template(
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help="A code, such as it.")],
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A mod whose own things are wanted too.")
    ] = None,
) -> None:
    """Print a .po file with every text, and the translations that there are of it."""
    from riftrune.content.mods import catalog_with
    from riftrune.presentation.text.templates import template_for

    if not (code := language_code(language)):
        raise BadInputError(
            f"LANGUAGE: expected a code, as in it or pt_BR, found {language[:40]!r}"
        )
    text = template_for(code, catalog_with(_mods_at(path) if path else ()))
    typer.echo(text.encode(), nl=False)  # as UTF-8, whatever the terminal's encoding


@app.command()
def schema(
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="PATH", help="A file, or a mod's folder."),
    ] = None,
) -> None:
    """Print or write the JSON Schema of content files, for an editor's completion."""
    from riftrune.content.loader import built_in_catalog
    from riftrune.devtools.content_schema import FILE_NAME, content_schema
    from riftrune.engine.files.guards import FileKind, check_replaceable

    written = json.dumps(content_schema(built_in_catalog()), indent=1)
    if output is None:
        print(written)
        return
    path = output / FILE_NAME if output.is_dir() else output
    check_replaceable(path, FileKind("a JSON Schema", rb'\{\s*"\$schema"'))
    try:
        path.write_text(f"{written}\n", "utf-8")
    except OSError as error:
        raise BadInputError(f"{path}: cannot be written: {error.strerror}") from None
    print(path)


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
