"""Sets off duo boons: by a cast of each of their elements, or by one of their reactions."""

from collections.abc import Iterator
from typing import Final

from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, Boon
from riftrune.modes.survival.rules.builds.boon_state import BoonActed
from riftrune.modes.survival.rules.state import SurvivalState, Survivor
from riftrune.sim import events
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Spell
from riftrune.sim.fighter import abilities
from riftrune.sim.state import AbilitySlot
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import check_ids, check_range
from riftrune.sim.world import World

PAIRING_FRAMES: Final = 6 * FPS  # for which a cast waits for the other element
# A reaction counts only so soon after a cast, or skills and duos would set duos off without end.
REACTING_FRAMES: Final = FPS * 3 // 2


def elements_of(spell: Spell, charge: str = "") -> list[str]:
    """Its own, the charge that it spent, and the two that Mode L mixes."""
    mixed = [ELEMENT_BY_DIRECTION[one] for one in spell.directions] if spell.mode == "L" else []
    return [element for element in (spell.element, charge, *mixed) if element]


def advance(world: World, state: SurvivalState, player: int) -> None:
    """Read this frame's casts and reactions. What they set off is used on the next."""
    survivor, catalog = state.survivors[player], world.catalog
    recent = {name: left - 1 for name, left in survivor.recent_elements.items() if left > 1}
    cast: list[str] = []
    reactions: list[str] = []
    for event in world.events:
        match event:
            case events.Released(who, move, charge) if who == player and move in catalog.spells:
                cast += elements_of(catalog.spells[move], charge)
            case events.Reacted(who, reaction) if who == player:
                reactions.append(reaction)
    survivor.recent_elements = recent = recent | dict.fromkeys(cast, PAIRING_FRAMES)
    for boon, slot in _ready(world, survivor, player) if cast or reactions else ():
        lefts = [recent.get(element, 0) for element in boon.elements]
        is_pair = all(lefts) and any(element in cast for element in boon.elements)
        is_fresh = max(lefts) > PAIRING_FRAMES - REACTING_FRAMES
        if is_pair or (is_fresh and any(name in reactions for name in boon.reactions)):
            body = world.bodies.at[player]
            slot.frames_left = abilities.cooldown_of(world, world.state.fighters[player], slot)
            state.released.append((player, slot.ability))
            world.emit(BoonActed(player, boon.id, slot.ability, (body.x, body.y)))


def awaited(world: World, survivor: Survivor, player: int) -> dict[str, int]:
    """The elements whose cast would set a duo off now, each with the frames for which it would."""
    found: dict[str, int] = {}
    for boon, _ in _ready(world, survivor, player):
        for element, other in (boon.elements, boon.elements[::-1]):
            if left := survivor.recent_elements.get(other):
                found[element] = max(left, found.get(element, 0))
    return found


def check(world: World, survivor: Survivor) -> None:
    check_ids("element", survivor.recent_elements, world.catalog.elements)
    for left in survivor.recent_elements.values():
        check_range("an element's time", left, 1, PAIRING_FRAMES)


def _ready(world: World, survivor: Survivor, player: int) -> Iterator[tuple[Boon, AbilitySlot]]:
    slots = {slot.ability: slot for slot in world.state.fighters[player].ability_slots}
    for name in survivor.boons:
        boon = world.catalog[BOONS][name]
        for ability in boon.abilities if boon.elements else ():
            is_duos = world.catalog.abilities[ability].trigger == "boon"
            if is_duos and (slot := slots.get(ability)) and not slot.frames_left:
                yield boon, slot
