"""Makes the world of a fight between players, starts its rounds, and spawns its fighters."""

from collections.abc import Sequence
from typing import Final

from riftrune.bots.levels import Forbidden
from riftrune.modes.versus.rules.objective import Objective
from riftrune.modes.versus.rules.state import (
    RoundBegan,
    Standing,
    VersusSetup,
    VersusState,
)
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import builds, health
from riftrune.sim.combat.stat_sources import refresh
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.devices import update as devices
from riftrune.sim.frame import clear_field
from riftrune.sim.geometry import Vector, direction, distance_between
from riftrune.sim.kernels import routes
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import Capacity, Mode, World

BODY_CAPACITY: Final = 16
SHOT_CAPACITY: Final = 64
PROTECTION_FRAMES: Final = 3 * FPS // 2


class VersusMode(Mode):
    """The setup and the state that the functions below work on. Each mode adds `advance`."""

    state: VersusState
    body_capacity = BODY_CAPACITY

    def __init__(self, setup: VersusSetup, state_type: type[VersusState] = VersusState) -> None:
        self.setup = setup
        self.state = state_type([Standing() for _ in setup.entrants])

    def check(self, world: World) -> None:
        state, setup = self.state, self.setup
        players = len(setup.entrants)
        require(len(state.standings) == len(world.state.fighters) == players, "standings")
        require(0 < state.round < 1 << 20, "round")
        for standing in state.standings:
            require(0 <= standing.lives <= setup.lives, "lives")
        layout = world.catalog.arenas[setup.arena_in(state.round)]
        floors = [(floor.layout, floor.width, floor.height) for floor in world.state.floors]
        require(floors == [(layout.id, layout.width, layout.height)], "floors")
        require(all(world.bodies.at[player].max_hp for player in range(players)), "bodies.max_hp")

    def begin_round(self, world: World) -> None:
        begin_round(world)

    def forbidden_to_bots(self, world: World) -> Sequence[Forbidden]:
        return ()

    def objective_of(self, world: World, player: int) -> Objective | None:
        return None


def mode_of(world: World) -> VersusMode:
    return world.mode  # type: ignore[return-value]  # `isinstance` is slow for a protocol


def setup_of(world: World) -> VersusSetup:
    assert isinstance(world.mode, VersusMode)
    return world.mode.setup


def state_of(world: World) -> VersusState:
    state = world.mode.state
    assert isinstance(state, VersusState)
    return state


def new_world(catalog: Catalog, mode: VersusMode) -> World:
    setup = mode.setup
    layouts = [catalog.arenas[arena] for arena in setup.arenas]
    width, height = max(one.width for one in layouts), max(one.height for one in layouts)
    capacity = Capacity(width + 2, height + 2, mode.body_capacity, SHOT_CAPACITY)
    world = World(catalog, mode, capacity, setup.seed)
    for player, entrant in enumerate(setup.entrants):
        weapon, chosen = entrant.weapon, entrant.choices
        fighter = Fighter(player, weapon, materials=entrant.materials)
        if nodes := max(entrant.nodes, builds.nodes_up_to(catalog, weapon, chosen)):
            fighter.nodes, fighter.node_choices = {weapon: nodes}, {weapon: chosen}
        world.state.fighters.append(fighter)
    mode.begin_round(world)
    return world


def begin_round(world: World) -> None:
    """Lay a new floor, and put every fighter on their spawn with all their lives."""
    state, setup = state_of(world), setup_of(world)
    state.round += 1
    clear_field(world)
    lay_floor(world)
    for player, standing in enumerate(state.standings):
        standing.lives, standing.respawn_tick = setup.lives, 0
        spawn_at_start(world, setup, player)
    world.emit(RoundBegan(state.round))
    state.phase, state.phase_frames = "combat" if setup.skip_countdown else "countdown", 0


def lay_floor(world: World) -> None:
    layout = world.catalog.arenas[setup_of(world).arena_in(state_of(world).round)]
    if (layout.width + 2, layout.height + 2) != (world.width, world.capacity.height):
        terrain.fill_with(world, layout.edge)  # the grid has room for the largest of a rotation
    world.state.floors = [terrain.lay_floor(world, layout)]
    devices.begin(world)


def layout_of(world: World) -> Layout:
    """The arena of this round."""
    return world.catalog.arenas[world.state.floors[0].layout]


def spawn_at_start(world: World, setup: VersusSetup, player: int) -> None:
    entrant, layout = setup.entrants[player], layout_of(world)
    offset = entrant.at if entrant.at and layout.id == setup.arena else layout.spawns[player]
    _spawn(world, setup, player, world.state.floors[0].from_centre(offset), entrant.facing)
    if entrant.hp is not None:
        body, fighter = world.bodies.at[player], world.state.fighters[player]
        if entrant.hp > body.max_hp:
            fighter.modifiers += (Modifier(("max_hp",), flat=entrant.hp - body.max_hp),)
            refresh(world, player)
        body.hp = entrant.hp


def respawn(world: World, setup: VersusSetup, player: int) -> bool:
    """Respawn on safe ground, as far from opponents as a spawn allows. False if none is left."""
    bodies = [world.bodies.at[other] for other in range(len(setup.entrants))]
    team = setup.teams[player]
    others = [(body.x, body.y) for body in bodies if body.traits & ALIVE and body.team != team]
    spawns = list(map(world.state.floors[0].from_centre, layout_of(world).spawns))
    at = max(
        spawns[player:] + spawns[:player],
        key=lambda spawn: min((distance_between(spawn, other) for other in others), default=0),
    )
    tiles, tick = world.tiles.array, world.state.tick
    if not routes.is_safe_at(tiles, world.width, *at, tick):
        nearest = routes.nearest_safe(tiles, world.width, *at, spatial.ABOVE_ALL, tick)
        if nearest < 0:
            return False
        at = spatial.centre_of(world, nearest)
    respawn_at(world, setup, player, at)
    return True


def respawn_at(world: World, setup: VersusSetup, player: int, at: Vector) -> None:
    _spawn(world, setup, player, at, None)
    world.bodies.at[player].invulnerable_until = world.state.tick + PROTECTION_FRAMES


def _spawn(
    world: World, setup: VersusSetup, player: int, at: Vector, facing: Vector | None
) -> None:
    x, y = world.state.floors[0].centre
    facing = facing or direction(x - at[0], y - at[1])
    health.spawn_fighter(world, player, setup.teams[player], at, facing)
