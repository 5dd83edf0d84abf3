"""Heroes coming and going: joining a run, dropping out of it, dying and coming back."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.modes.coop.rules import joining
from riftrune.modes.coop.rules.events import Joined, Left
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.rules import floors, land, travel
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.events import Respawned
from riftrune.modes.tavern.rules.heroes import party
from riftrune.modes.tavern.rules.heroes.state import Hero
from riftrune.modes.tavern.rules.setup import FIRST_ROLE, TavernEntrant
from riftrune.modes.tavern.rules.state import PLAYERS, Seat, TavernState
from riftrune.sim import buttons
from riftrune.sim.commands import Command
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import actions
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, FALLING
from riftrune.sim.units import FPS, ONE
from riftrune.sim.world import World

RESPAWN_FRAMES: Final = 8 * FPS
SAFE_FRAMES: Final = 3 * FPS
DOWN: Final = 0, ONE


def arrival(catalog: Catalog, entrant: TavernEntrant) -> list[Input]:
    role = list(catalog[ROLES]).index(entrant.role)
    return joining.arrival(catalog, entrant.weapon, entrant.loadout, role)


def advance(world: World, state: TavernState, inputs: Sequence[int]) -> list[int]:
    """Seat and unseat. Returns the players' own part of the inputs."""
    for player, bits in enumerate(inputs):
        if world.commands and (command := joining.command_of(world, player, bits)):
            _obey(world, state, player, command)
        seat = state.seats[player]
        seat.is_bot = bool(bits & buttons.BY_BOT)
        is_seated = seat.has_arrived and not bits & buttons.VACANT
        if seat.is_present and not is_seated:
            _leave(world, state, player)
        elif is_seated and not seat.is_present:
            _bring_in(world, state, player)
    return [bits & buttons.PLAYER_BITS for bits in inputs]


def raise_the_dead(world: World, state: TavernState) -> None:
    for player, seat in enumerate(state.seats):
        if not seat.is_present or world.bodies.at[player].traits & ALIVE:
            continue
        if not seat.respawn_frames:
            seat.respawn_frames, seat.deaths = RESPAWN_FRAMES, seat.deaths + 1
            continue
        seat.respawn_frames -= 1
        if not seat.respawn_frames:
            travel.move(world, player, floors.LAND, land.doorstep(world, player))
            _stand_up(world, player, land.doorstep(world, player))
            world.emit(Respawned(player))


def _stand_up(world: World, player: int, at: Vector) -> None:
    party.enter(world, player, PLAYERS, at, DOWN)
    world.bodies.at[player].invulnerable_until = world.state.tick + SAFE_FRAMES


def _obey(world: World, state: TavernState, player: int, command: Command) -> None:
    catalog, seat, hero = world.catalog, state.seats[player], state.party.heroes[player]
    if isinstance(command, joining.ClearSeat) and command.weapon < len(catalog.weapons):
        if seat.is_present:
            _leave(world, state, player)
        state.seats[player], state.party.heroes[player] = Seat(), Hero(Loadout(), FIRST_ROLE)
        joining.replace_fighter(world, player, command.weapon)
    elif not seat.has_arrived:
        hero.loadout = joining.applied(catalog, hero.loadout, command)
        if isinstance(command, joining.Join) and command.role < len(catalog[ROLES]):
            seat.has_arrived, hero.role = True, list(catalog[ROLES])[command.role]
            party.outfit(world, player, world.state.fighters[player].weapon)
            travel.move(world, player, floors.LAND, land.doorstep(world, player))


def _leave(world: World, state: TavernState, player: int) -> None:
    body = world.bodies.at[player]
    state.seats[player].is_present = False
    actions.interrupt(world, world.state.fighters[player])
    body.hp *= not body.traits & FALLING
    body.traits = body.statuses = 0
    world.grid_is_stale = True
    world.emit(Left(player))


def _bring_in(world: World, state: TavernState, player: int) -> None:
    """Where they left off, and as hurt as they were: stepping out is no way to heal."""
    body = world.bodies.at[player]
    hp, most = body.hp, body.max_hp
    state.seats[player].is_present = True
    if hp or not most:
        _stand_up(world, player, (body.x, body.y))
    if hp and most:
        body.hp, body.shield = max(1, body.max_hp * hp // most), 0
    world.emit(Joined(player))
