"""Changes one arena in the text of a content file, and leaves all else as it was typed."""

from collections import Counter
from collections.abc import Callable, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import as_id
from riftrune.engine.files.toml_reading import comments_in, parse_toml, repaired
from riftrune.modes.arena.screens.editor.draft import Table

_Typed = MutableMapping[str, Any]
_Convert = Callable[[str, Any], Any]


def new_text(arena: str, values: Table) -> str:
    own = {key: value for key, value in values.items() if value != []}
    return with_values(f"[arena.{arena}]\n", "", arena, own, "")


def with_values(text: str, file: str, arena: str, values: Table, language: str) -> str:
    """A name that is typed in several languages changes only in `language`."""

    def change(arenas: _Typed, convert: _Convert) -> None:
        entry = arenas[_key(arenas, arena)]
        for name, value in values.items():
            typed = entry.get(key := _key(entry, name))
            if name in ("name", "look") and isinstance(typed, MutableMapping):
                for inner, part in (value if name == "look" else {language: value}).items():
                    typed[_key(typed, inner)] = convert(inner, part)
            else:
                entry[key] = convert(name, value)

    result = _changed(text, file, change)
    # A comment inside a replaced value goes with it, so it is put back at the end.
    orphans = Counter(comments_in(text)) - Counter(comments_in(result))
    return "\n".join([result.rstrip("\n"), *orphans.elements(), ""])


def without_arena(text: str, file: str, arena: str) -> str:
    """Empty if the file has no other entry."""
    result = _changed(text, file, lambda arenas, _: arenas.pop(_key(arenas, arena)))
    return result if any(parse_toml(result, file).values()) else ""


def _changed(text: str, file: str, change: Callable[[_Typed, _Convert], object]) -> str:
    """tomlkit cannot edit every layout, so its result is compared with a change of plain data."""
    expected = _plain(text, file)
    change(expected[_key(expected, "arena")], _as_data)
    try:
        document = tomlkit.parse(repaired(text))
        change(document[_key(document, "arena")], _item)
        if _plain(result := document.as_string(), file) == {k: v for k, v in expected.items() if v}:
            return result
    except (TOMLKitError, LookupError, ValueError, BadInputError):
        pass
    raise BadInputError(f"{file}: is laid out in a way that the editor cannot change safely")


def _as_data(key: str, value: Any) -> Any:
    return parse_toml(f"value = {_item(key, value).as_string()}", "")["value"]


def _plain(text: str, file: str) -> Table:
    return {key: table for key, table in parse_toml(text, file).items() if table}


def _key(table: _Typed, name: str) -> str:
    return next((key for key in table if as_id(key) == name), name)


def _item(key: str, value: Any) -> Any:
    if key == "grid":
        lines = tomlkit.string(value, multiline=True).as_string()
        return tomlkit.value(f'"""\n{lines[3:]}')
    if key == "legend":
        cells = "".join(f"    {_inline(cell)},\n" for cell in value)
        return tomlkit.value(f"[\n{cells}]")
    return tomlkit.value(_inline(value))


def _inline(value: Any) -> str:
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    pairs = (f"{tomlkit.key(key).as_string()} = {_inline(part)}" for key, part in value.items())
    return f"{{ {', '.join(pairs)} }}" if value else "{}"
