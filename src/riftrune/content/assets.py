"""Separates an entry's look, icon and sound from its rules, and resolves those that it borrows.

The loader does not read an asset. Whoever shows or plays it does, so a broken one never stops
the rules from loading, and no asset is part of the content's digest.
"""

from collections.abc import Collection, Mapping
from typing import Any, Final

from riftrune.content.sections import is_released
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place, as_id, decode, table
from riftrune.sim.definitions.catalog import Asset

KEYS: Final = ("look", "icon", "sound")  # of any entry, and of a weapon's moves
SECTIONS: Final = (*KEYS, "drawing")  # of assets with a name, which any number of entries can use
LOOKS_LIKE: Final = "looks_like"

_KEY_SET: Final = frozenset(KEYS)
_MEDIA_ENDINGS: Final = frozenset(
    {"png", "jpg", "jpeg", "gif", "bmp", "svg", "webp", "ico", "wav", "ogg", "mp3", "flac", "m4a"}
)

Assets = dict[str, Asset]  # by key; a nested move's are as in "light.look"


def take(values: dict[str, Any], place: Place) -> Assets:
    """Remove the assets from an entry's values, and from the tables directly within them."""
    keys: tuple[str, ...] = (*KEYS, LOOKS_LIKE)
    found = {key: Asset(values.pop(key), place.at(key)) for key in keys if key in values}
    for key, value in list(values.items()):
        if isinstance(value, dict) and not _KEY_SET.isdisjoint(map(as_id, value)):
            values[key] = nested = table(value, place.at(key))
            found |= {
                f"{key}.{k}": Asset(nested.pop(k), place.at(key, k)) for k in KEYS if k in nested
            }
            if not nested:
                del values[key]  # or it would replace the move with an empty one
    return found


def over(own: Assets, below: Assets) -> Assets:
    """An entry that names a model takes nothing from its parents or from earlier files."""
    return own if LOOKS_LIKE in own else below | own


def model_of(own: Assets, section: str, known: Collection[str]) -> str:
    """The id that `looks_like` names. One that a later release removed is no fault of the mod."""
    if LOOKS_LIKE not in own:
        return ""
    typed, place = own[LOOKS_LIKE]
    name = as_id(decode(typed, str, place))
    name = place.aliases.get((section, name), name)
    if name not in known and not is_released(section, name):
        raise place.error(unknown(section, name, known))
    return name if name in known else ""


def refuse_file(name: str, place: Place) -> None:
    """For the name of an unknown asset, which may be that of a picture or a recording."""
    stem, _, ending = name.rpartition(".")
    if stem and ending in _MEDIA_ENDINGS:
        raise place.error("picture and sound files are not supported; describe it in TOML instead")


def inherits_hint(parent: str) -> str:
    """Ends the message about an asset's missing key."""
    return f'; give it, or start from another, as with inherits = "{parent}"'


def resolve(own: Mapping[str, Assets], models: Mapping[str, str]) -> dict[str, Assets]:
    """Each asset by its key and address: an entry's own, or else that of its nearest model."""
    found: dict[str, Assets] = {key: {} for key in KEYS}
    for address in own:
        lineage = [address]
        while (model := models.get(lineage[-1])) in own and model not in lineage:
            lineage.append(str(model))
        for key in KEYS:
            if asset := next((own[each][key] for each in lineage if key in own[each]), None):
                found[key][address] = asset
    return found
