"""The way home from anywhere in a dungeon: hold X and Y, at the price of the floor."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules import events, floors, seats
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.rules.portals.definitions import rules_at
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.sim import buttons
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.units import FPS
from riftrune.sim.world import World

CHORD: Final = buttons.X | buttons.Y
RECALL_FRAMES: Final = 2 * FPS
_BLOCKED: Final = buttons.DIRECTIONS | buttons.SHOULDERS | buttons.A | buttons.B | CHORD


def read_buttons(world: World, state: TavernState, inputs: Sequence[int]) -> list[int]:
    """Returns the inputs that are left. A hero stands still meanwhile, and no hit stops them."""
    left = list(inputs)
    for player, seat in enumerate(state.seats):
        bits = inputs[player]
        if not (seat.is_recall_held or bits & CHORD == CHORD):
            continue
        if bits & CHORD == CHORD and _can_recall(world, state, player, bits):
            left[player] &= ~_BLOCKED
            _hold(world, state, player)
        else:
            seat.recall_frames = 0
            seat.is_recall_held = seat.is_recall_held and bool(bits & CHORD)
            left[player] &= ~(CHORD * seat.is_recall_held)
    return left


def use_gates(world: World, state: TavernState) -> None:
    """Only a first floor waits for a party that leaves by the stairs that it came by."""
    first = len(world.events)
    seats.use_gates(world, state)
    for event in world.events[first:]:
        if isinstance(event, events.Travelled) and event.start != floors.LAND:
            portal = state.portals[event.start - 1]
            if portal.depth > 1:
                _pay(world, state, portal, event.player)


def is_last_on_floor(world: World, player: int) -> bool:
    """Whether the floor is lost if this hero leaves it."""
    return floors.heroes_on(world, floors.of(world, player)) == [player]


def _can_recall(world: World, state: TavernState, player: int, bits: int) -> bool:
    is_up = world.bodies.at[player].traits & OWN_TRAITS == ALIVE
    is_free = not state.party.heroes[player].menu and buttons.shortcut_in(bits) is None
    return is_up and is_free and floors.of(world, player) != floors.LAND


def _hold(world: World, state: TavernState, player: int) -> None:
    seat, fighter = state.seats[player], world.state.fighters[player]
    if not seat.recall_frames:
        # Whichever button came first must not count as tapped.
        fighter.input_state, seat.is_recall_held = fighter.input_state.cleared(), True
        world.emit(events.RecallBegan(player))
    seat.recall_frames += 1
    if seat.recall_frames >= RECALL_FRAMES:
        portal, seat.recall_frames = state.portals[floors.of(world, player) - 1], 0
        world.emit(events.Recalled(player))
        seats.move_to_floor(world, player, floors.LAND, floors.doorstep(world, player))
        if portal.stage == "open":
            _pay(world, state, portal, player)
        gold.bank(world, player)


def _pay(world: World, state: TavernState, portal: Portal, player: int) -> None:
    """For leaving a floor whose boss lives."""
    toll = gold.carried(world, player) * rules_at(world.catalog, state.tier).toll_percent // 100
    if toll and gold.spend_carried(world, player, toll):
        world.emit(events.TollPaid(player, toll))
    if portal.stage == "open" and not floors.heroes_on(world, portal.floor):
        lifecycle.lose_floor(world, state, portal, "left")
