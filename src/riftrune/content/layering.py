"""Lays a mod's entries over the earlier ones, and settles clashes of ids and of motions.

An entry whose id exists changes the keys that it gives. But its author may not have known of the
earlier entry, which came with a later release or with another mod. Then the mod's entry replaces
it whole, and the earlier one goes on under another id for as long as other entries need it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, count
from typing import Final, Literal

from msgspec.structs import replace

from riftrune.content.assets import LOOKS_LIKE
from riftrune.content.entries import MAX_INHERITANCE, Entries, Entry, Sections
from riftrune.content.sections import is_released
from riftrune.engine.files.schema import as_id
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import ModNotice
from riftrune.sim.definitions.moves import Spell

_PRIVATE_CHARS: Final = 0xF0000  # a Unicode plane that nobody types
_Key = Literal["motion", "assist"]
_KEYS: Final[tuple[_Key, ...]] = "motion", "assist"


def lay_over(data: Entries, folder: str, mod: Sections) -> list[ModNotice]:
    notices, replacing = [], []
    for section, entries in mod.items():
        for name, entry in list(entries.items()):
            earlier = data.sections[section].get(name)
            if earlier is None and is_released(section, name):
                del entries[name]  # it changes an entry that the game no longer has
                notices.append(ModNotice(folder, "left_out", section, name))
                continue
            displaced = [(other, name) for other in _rivals_of(data, section, name)]
            if earlier and _replaces(data, mod, section, name, entry):
                displaced.append((section, name))
            replacing += displaced
            if displaced or (earlier and _overrides_a_mod(data, entry, earlier)):
                notices.append(ModNotice(folder, "id", section, name))
    earlier_entries = (each for entries in data.sections.values() for each in entries.values())
    mentions = _mentions(earlier_entries if replacing else ())
    for section, name in dict.fromkeys(replacing):
        _displace(data, section, name, mentions)
    _free_chars(data, mod)
    for section, entries in mod.items():
        for name, entry in entries.items():
            data.add(section, name, entry)
    return notices


def _overrides_a_mod(data: Entries, entry: Entry, earlier: Entry) -> bool:
    """Whether it takes away a key or an asset that an earlier mod gave, or gives another value."""
    for key, value in entry.values.items():
        is_of_mod = key in earlier.origins and data.layers[earlier.origins[key].file]
        if is_of_mod and value != earlier.values.get(key):  # a label is no longer among them
            return True
    return any(
        entry.assets[key].value != asset.value
        if key in entry.assets
        else LOOKS_LIKE in entry.assets
        for key, asset in earlier.assets.items()
        if data.layers[asset.place.file]
    )


def _was_known(data: Entries, section: str, name: str) -> bool:
    """Whether it is a built-in entry that had been released, so that a mod's author knew it."""
    return not data.sections[section][name].first_layer and is_released(section, name)


def _rivals_of(data: Entries, section: str, name: str) -> list[str]:
    """The other sections that use a new entry's id, where its author could not have known."""
    if name in data.sections[section]:
        return []
    space = _id_space(data, section)
    others = [one.name for one in data.declared.values() if space and one.id_space == space]
    # A template hides an entry of the same id from those who inherit from it.
    if (template := data.sections["template"].get(name)) and not template.first_layer:
        others.append("template")
    return [s for s in others if name in data.sections[s] and not _was_known(data, s, name)]


def _replaces(data: Entries, mod: Sections, section: str, name: str, entry: Entry) -> bool:
    """Whether an entry replaces the earlier one whole. Only a complete entry can."""
    if _was_known(data, section, name):
        return False
    required, keys, values = data.required_keys(section), set(entry.values), entry.values
    for _ in range(MAX_INHERITANCE):
        parent = as_id(typed) if isinstance(typed := values.get("inherits"), str) else ""
        tables = (mod["template"], data.sections["template"], mod[section], data.sections[section])
        found = [table[parent].values for table in tables if parent in table]
        values = {key: value for each in reversed(found) for key, value in each.items()}
        keys |= values.keys()
    # A mod may change another on purpose, and one key is more likely that than a definition.
    is_definition = "inherits" in entry.values or len(required) > 1
    return required <= keys and (is_definition or not data.sections[section][name].first_layer)


def _displace(data: Entries, section: str, name: str, mentions: Counter[str]) -> None:
    """Move an entry to a free id, and make the earlier layers refer to it there."""
    data.unshare()
    if (entry := data.sections[section].pop(name, None)) is None:
        return
    names = (f"{name[:36]}_{number}" for number in count(2))
    alias = next(new for new in names if all(new not in ids for ids in data.sections.values()))
    # An entry that describes another shares its id, and a mention of the id means that other.
    is_named = not (section in data.declared and data.declared[section].describes)
    is_needed = section == "symbol" or (is_named and mentions[name] > _mentions([entry])[name])
    # As a template, it is still there to inherit from.
    data.sections[section if is_needed else "template"][alias] = entry
    for aliases in data.aliases[:-1]:
        aliases.setdefault((section, name), alias)
    data.hide_texts(section, name)
    for other in data.declared.values():
        describes_it = other.describes and other.describes == _id_space(data, section)
        if describes_it and (extra := data.sections[other.name].pop(name, None)):
            data.sections[other.name if is_needed else "template"][alias] = extra


def _id_space(data: Entries, section: str) -> str:
    return data.declared[section].id_space if section in data.declared else ""


def _mentions(entries: Iterable[Entry]) -> Counter[str]:
    """How often each text that may be an id occurs in them, other than as a parent."""
    found: Counter[str] = Counter()
    waiting = [value for one in entries for key, value in one.values.items() if key != "inherits"]
    while waiting:
        if isinstance(value := waiting.pop(), dict | list):
            waiting += value.values() if isinstance(value, dict) else value
        elif isinstance(value, str):
            found[as_id(value)] += 1
    return found


def _free_chars(data: Entries, mod: Sections) -> None:
    """A mod's symbol takes its character, and the earlier grids keep their meaning."""
    wanted = [entry.values.get("char") for entry in mod["symbol"].values()]
    for number, (name, symbol) in enumerate(data.sections["symbol"].items()):
        char = symbol.values.get("char")
        if char not in wanted or name in mod["symbol"] or _was_known(data, "symbol", name):
            continue
        data.unshare()
        data.sections["symbol"][name].values["char"] = new = chr(_PRIVATE_CHARS + number)
        for entry in (*data.sections["arena"].values(), *data.sections["template"].values()):
            if isinstance(grid := entry.values.get("grid"), str) and isinstance(char, str):
                entry.values["grid"] = grid.replace(char, new)


def settle_clashes(
    spells: dict[str, Spell], data: Entries, folders: Sequence[str]
) -> tuple[dict[str, Spell], list[ModNotice]]:
    """Settle which spell gets a motion or an assist arrow that several of a mode ask for.

    The later mod wins. A clash within one mod, or within the built-in files, is an error.
    A spell that loses its motion is left out. One that loses its arrow gets a free one, if any.
    `folders` names each layer.
    """
    layers = {
        (name, key): data.layer_of("spell", name, ("mode", key)) for name in spells for key in _KEYS
    }
    for first, second in combinations(spells.values(), 2):
        for key in _KEYS:
            if layers[first.id, key] == layers[second.id, key] and _clash(first, second, key):
                cause = f"already casts {first.id} ({data.place('spell', first.id).at(key).file})"
                raise data.place("spell", second.id).at(key).error(cause)

    notices: list[ModNotice] = []

    def losers(key: _Key) -> list[Spell]:
        winners: list[Spell] = []
        lost = []
        for spell in sorted(spells.values(), key=lambda spell: -layers[spell.id, key]):
            if winner := next((each for each in winners if _clash(each, spell, key)), None):
                folder = folders[layers[winner.id, key]]
                notices.append(ModNotice(folder, key, "spell", winner.id, spell.id))
                lost.append(spell)
            else:
                winners.append(spell)
        return lost

    spells = dict(spells)
    for spell in losers("motion"):
        del spells[spell.id]
    for spell in losers("assist"):
        taken = {each.assist_direction for each in spells.values() if each.mode == spell.mode}
        free = (arrow for direction, arrow in buttons.ARROWS.items() if direction not in taken)
        spells[spell.id] = replace(spell, assist=next(free, None))
    return spells, notices


def _clash(first: Spell, second: Spell, key: _Key) -> bool:
    if first.mode != second.mode:
        return False
    if key == "assist":
        return 0 != first.assist_direction == second.assist_direction
    is_reversed = first.mode == "L" and first.directions[::-1] == second.directions
    return first.directions == second.directions or is_reversed
