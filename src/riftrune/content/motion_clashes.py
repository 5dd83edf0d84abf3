"""Settles which spell gets a motion or an assist arrow that several of a mode ask for."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final, Literal

from msgspec.structs import replace

from riftrune.content.entries import Entries
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import ModNotice
from riftrune.sim.definitions.moves import Spell

_Key = Literal["motion", "assist"]
_KEYS: Final[tuple[_Key, ...]] = "motion", "assist"


def settle_clashes(
    spells: dict[str, Spell], data: Entries, folders: Sequence[str]
) -> tuple[dict[str, Spell], list[ModNotice]]:
    """The later mod wins. A clash within one mod, or within the built-in files, is an error.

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
        return first.assist_direction == second.assist_direction
    is_reversed = first.mode == "L" and first.directions[::-1] == second.directions
    return first.directions == second.directions or is_reversed
