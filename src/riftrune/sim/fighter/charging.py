"""Charging an element with Y, and spending the charge on a move."""

from riftrune.sim import buttons, events
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Move, Spell
from riftrune.sim.fighter import magic
from riftrune.sim.motions import parsing
from riftrune.sim.state import Fighter
from riftrune.sim.world import World


def read_press(world: World, fighter: Fighter, bits: int) -> None:
    """Read a press of Y. Under L it charges the last stroke's element, or none without a stroke.

    Alone, it steps through the elements, unless the mode needs Y for skills and items.
    """
    input_state = fighter.input_state
    if bits & buttons.SHORTCUT == buttons.SHORTCUT:
        return
    if bits & buttons.SHOULDERS == buttons.L:
        step = parsing.last_direction(input_state.strokes)
        input_state.strokes, input_state.tap_spent = [], True
        input_state.is_charging = True
        if step is None:
            _charge(world, fighter, "")
        elif step.direction in ELEMENT_BY_DIRECTION:
            _charge(world, fighter, ELEMENT_BY_DIRECTION[step.direction])
        else:
            world.emit(events.Fizzle(fighter.index, "motion"))
    elif not world.has_crowd:
        cycle = [*world.catalog.elements] or [""]
        following = cycle.index(fighter.charge) + 1 if fighter.charge in cycle else 0
        _charge(world, fighter, cycle[following % len(cycle)])


def can_spend(move: Move) -> bool:
    return move.kind == "heavy" or (isinstance(move, Spell) and move.mode == "R")


def charge_for(fighter: Fighter, move: Move) -> str:
    """The charge that a move would spend now. Without magic, a heavy attack stays plain."""
    return fighter.charge if can_spend(move) and not fighter.magic_locked else ""


def spend(world: World, fighter: Fighter) -> None:
    magic.pay_points(world, fighter, world.catalog.elements[fighter.charge].cost)
    fighter.charge = ""


def _charge(world: World, fighter: Fighter, element: str) -> None:
    if element in world.catalog.elements or (fighter.charge and not element):
        fighter.charge = element
        world.emit(events.ElementCharged(fighter.index, element))
