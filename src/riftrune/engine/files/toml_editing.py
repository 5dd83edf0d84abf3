"""Sets values in a TOML text that a player may have edited, and keeps their comments and layout."""

from collections import Counter
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from riftrune.engine.files.schema import as_id
from riftrune.engine.files.toml_reading import comments_in, repaired


def edited(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """`text` so that it stands for `after`. What `before` has too stays as typed, or left out."""
    try:
        document = tomlkit.parse(repaired(text))
        _remove_unknown(document, after)
        # Read anew, since tomlkit loses track of a table in several parts once a part is gone.
        document = tomlkit.parse(document.as_string())
        _set_changes(document, before, after)
        result = document.as_string()
    except (TOMLKitError, LookupError):  # it cannot edit every layout that is valid
        result = tomlkit.dumps(after)
    # A comment goes with its entry when that is removed, so it is put back at the end.
    orphans = Counter(comments_in(text)) - Counter(comments_in(result))
    return "\n".join([result.rstrip("\n"), *orphans.elements()])


def _remove_unknown(table: MutableMapping[str, Any], after: Mapping[str, Any]) -> None:
    """Unknown keys, keys that are given twice, and tables in the place of values or the reverse."""
    unseen = {as_id(name): value for name, value in after.items()}
    for key in list(table):
        value = unseen.pop(as_id(key), None)
        if value is None or isinstance(value, Mapping) != isinstance(table[key], Mapping):
            del table[key]
        elif isinstance(value, Mapping):
            _remove_unknown(table[key], value)


def _set_changes(
    table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> None:
    typed_keys = {as_id(key): key for key in table}
    for name, value in after.items():
        key, old = typed_keys.get(as_id(name), name), before.get(name)
        if value == old:
            continue
        if isinstance(value, Mapping) and key in table:
            _set_changes(table[key], old or {}, value)
        else:
            table[key] = value
