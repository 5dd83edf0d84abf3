"""Heroes coming and going: joining and leaving a run, respawning, and changing floors."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.modes.coop.rules import joining, participation
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.coop.rules.mode import Joined, Left
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.events import Travelled
from riftrune.modes.tavern.rules.heroes import gold, inventory, loot, party
from riftrune.modes.tavern.rules.heroes.state import Hero, party_of
from riftrune.modes.tavern.rules.setup import FIRST_ROLE, TavernEntrant
from riftrune.modes.tavern.rules.state import PLAYERS, Dungeon, Portal, Seat, TavernState
from riftrune.modes.tavern.rules.town import dungeon_gold
from riftrune.sim import buttons
from riftrune.sim.combat import health, zones
from riftrune.sim.commands import Command
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import actions
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rows import ALIVE, FALLING, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

SAFE_FRAMES: Final = 3 * FPS
DOWN: Final = 0, ONE
GATE_FRAMES: Final = 30  # longer than it takes to run across
GATE_RADIUS: Final = 5 * TILE // 4
TRAVEL_SAFE_FRAMES: Final = FPS
_BESIDE: Final = (0, 5), (2, 5), (-2, 5), (0, 7)  # in half tiles, from a gate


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


def stand_up(world: World, player: int, at: Vector) -> None:
    party.enter(world, player, PLAYERS, at, DOWN)
    world.bodies.at[player].invulnerable_until = world.state.tick + SAFE_FRAMES


def _obey(world: World, state: TavernState, player: int, command: Command) -> None:
    catalog, seat, hero = world.catalog, state.seats[player], state.party.heroes[player]
    if isinstance(command, joining.ClearSeat) and command.weapon < len(catalog.weapons):
        if seat.is_present:
            _leave(world, state, player)
        gold.drop_carried(world, player)
        state.seats[player], state.party.heroes[player] = Seat(), Hero(Loadout(), FIRST_ROLE)
        participation.count_absence(state.seats[player].part, state.frames)
        joining.replace_fighter(world, player, command.weapon)
    elif not seat.has_arrived:
        hero.loadout = joining.applied(catalog, hero.loadout, command)
        if isinstance(command, joining.Join) and command.role < len(catalog[ROLES]):
            seat.has_arrived, hero.role = True, list(catalog[ROLES])[command.role]
            party.outfit(world, player, world.state.fighters[player].weapon)
            move_to_floor(world, player, floors.LAND, floors.doorstep(world, player))


def _leave(world: World, state: TavernState, player: int) -> None:
    body = world.bodies.at[player]
    state.seats[player].is_present = False
    actions.interrupt(world, world.state.fighters[player])
    body.hp *= not (body.traits & FALLING or world.state.fighters[player].edge_frames)
    health.remove(world, player)
    world.emit(Left(player))


def _bring_in(world: World, state: TavernState, player: int) -> None:
    """Return a hero where they left, and as hurt as they were, so that leaving never heals."""
    body = world.bodies.at[player]
    hp, most = body.hp, body.max_hp
    state.seats[player].is_present = True
    if hp or not most:
        stand_up(world, player, (body.x, body.y))
    if hp and most:
        body.hp, body.shield = max(1, body.max_hp * hp // most), 0
    world.emit(Joined(player))


def use_gates(world: World, state: TavernState) -> None:
    """Move each hero who has stood for a moment in an open portal, or on the stairs."""
    for player, seat in enumerate(state.seats):
        portal = gate_at(world, state, player)
        seat.step_frames = seat.step_frames + 1 if portal else 0
        if portal and portal.dungeon and seat.step_frames >= GATE_FRAMES:
            seat.step_frames = 0
            if floors.of(world, player) == floors.LAND:
                descend(world, player, portal.floor, portal.dungeon)
            else:
                move_to_floor(world, player, floors.LAND, beside(portal.at, player))


def gate_at(world: World, state: TavernState, player: int) -> Portal | None:
    """The open portal in which a hero stands, or on whose stairs."""
    body, floor = world.bodies.at[player], floors.of(world, player)
    portals = state.portals if floor == floors.LAND else state.portals[floor - 1 : floor]
    for portal in portals if body.traits & OWN_TRAITS == ALIVE else ():
        if portal.stage == "open" and portal.dungeon:
            x, y = portal.at if floor == floors.LAND else portal.dungeon.stairs
            if abs(body.x - x) <= GATE_RADIUS and length(body.x - x, body.y - y) <= GATE_RADIUS:
                return portal
    return None


def descend(world: World, player: int, floor: int, dungeon: Dungeon) -> None:
    move_to_floor(world, player, floor, beside(dungeon.stairs, player))
    if not dungeon.visitors:
        dungeon_gold.stock_floor(world, floor, dungeon)
    if not dungeon.visitors >> player & 1:
        dungeon.visitors |= 1 << player
        loot.stock(world, dungeon.caches, [player])


def beside(gate: Vector, player: int) -> Vector:
    x, y = _BESIDE[player]
    return gate[0] + x * TILE // 2, gate[1] + y * TILE // 2


def move_to_floor(world: World, player: int, floor: int, at: Vector) -> None:
    """Move a hero, even a dead or absent one, and cancel their moves and summons."""
    body = world.bodies.at[player]
    fighter = world.state.fighters[player]
    start = floors.of(world, player)
    health.place(world, body, at)
    if (menu := party_of(world).heroes[player].menu) and menu.station:
        inventory.close(world, player)
    world.ai_rows.at[player].floor, fighter.target, fighter.target_chosen = floor, NOBODY, False
    for zone in world.state.zones:
        if zone.source.body == player and zone.body != NOBODY:
            zone.until = max(zone.born, world.state.tick)
    if body.traits & ALIVE:
        actions.interrupt(world, fighter)
        zones.cancel_telegraphs(world, player, 0)
        body.push_x = body.push_y = 0
        body.invulnerable_until = world.state.tick + TRAVEL_SAFE_FRAMES
        world.emit(Travelled(player, start, floor))
