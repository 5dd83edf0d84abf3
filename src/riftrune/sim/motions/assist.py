"""Which spell each arrow casts under combo assist: the one that a player chose, or its default.

A slot is a mode and an arrow, such as "r_up_left". A player's choices are spell ids by slot. They
reach the rules as commands, and stay in the fighter's input state.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Final

from msgspec import Meta

from riftrune.sim import buttons
from riftrune.sim.commands import Command, Index

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Catalog
    from riftrune.sim.definitions.moves import Spell

MODES: Final = "R", "L", "B"
_WORDS: Final = {
    buttons.UP: "up",
    buttons.DOWN: "down",
    buttons.LEFT: "left",
    buttons.RIGHT: "right",
}
SLOT_OF: Final = {
    (mode, direction): "_".join(
        (mode.lower(), *(w for bit, w in _WORDS.items() if bit & direction))
    )
    for mode in MODES
    for direction in buttons.ARROWS
}
SLOTS: Final = tuple(SLOT_OF.values())
_MODE_OF: Final = {slot: mode for (mode, _), slot in SLOT_OF.items()}

Choices = Mapping[str, str]


class ChooseAssist(Command, tag=4, frozen=True):
    slot: Annotated[int, Meta(ge=0, lt=len(SLOTS))]
    spell: Index | None  # its number among the moves; None gives the slot back to its default


def usable(catalog: "Catalog", choices: Choices) -> dict[str, str]:
    """Without those whose spell this content lacks, or has in another mode."""
    return {
        slot: name
        for slot, name in choices.items()
        if name in catalog.spells and catalog.spells[name].mode == _MODE_OF.get(slot)
    }


def spells_by_direction(catalog: "Catalog", mode: str, choices: Choices) -> dict[int, "Spell"]:
    spells = {one.assist_direction: one for one in catalog.spells_of_mode[mode] if one.assist}
    chosen = usable(catalog, choices)
    for direction in buttons.ARROWS if chosen else ():
        if name := chosen.get(SLOT_OF[mode, direction]):
            spells[direction] = catalog.spells[name]
    return spells


def direction_of(spell: "Spell", choices: Choices) -> int:
    """The arrow that casts it under these usable choices, or 0."""
    if not choices:
        return spell.assist_direction
    chosen = {way: choices.get(SLOT_OF[spell.mode, way]) for way in buttons.ARROWS}
    default = 0 if chosen.get(spell.assist_direction) else spell.assist_direction
    return next((way for way, name in chosen.items() if name == spell.id), default)


def commands_toward(catalog: "Catalog", held: Choices, wanted: Choices) -> list[ChooseAssist]:
    """Those that turn a fighter's choices into the usable ones that its player wants."""
    return [
        ChooseAssist(number, catalog.move_number[wanted[slot]] if slot in wanted else None)
        for number, slot in enumerate(SLOTS)
        if held.get(slot) != wanted.get(slot)
    ]


def after(catalog: "Catalog", held: Choices, command: ChooseAssist) -> dict[str, str]:
    known = command.spell is not None and command.spell < len(catalog.moves)
    name = catalog.moves[command.spell or 0].id if known else ""
    return usable(catalog, {**held, SLOTS[command.slot]: name})
