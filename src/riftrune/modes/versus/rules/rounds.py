"""Makes the world of a fight between players, starts its rounds, and validates its state."""

from typing import Final

from riftrune.modes.versus.rules import spawning
from riftrune.modes.versus.rules.setup import ArenaSetup
from riftrune.modes.versus.rules.state import RoundBegan, Standing, Tally, VersusState
from riftrune.sim import terrain
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.frame import clear_field
from riftrune.sim.rows import NOBODY
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import Capacity, Mode, World

BODY_CAPACITY: Final = 16
SHOT_CAPACITY: Final = 64


class VersusMode(Mode):
    """The setup and the state that the functions below work on. Each mode adds `advance`."""

    state: VersusState

    def __init__(self, setup: ArenaSetup, state_type: type[VersusState] = VersusState) -> None:
        self.setup = setup
        self.state = state_type([Standing(Tally()) for _ in setup.entrants])

    def check(self, world: World) -> None:
        state, setup = self.state, self.setup
        players = len(setup.entrants)
        require(len(state.standings) == len(world.state.fighters) == players, "standings")
        require({state.winner, state.round_winner} <= {NOBODY, *setup.teams}, "winner")
        require(state.phase != "score" or state.winner != NOBODY, "winner")
        require(0 < state.round < 1 << 20, "round")
        for standing in state.standings:
            require(0 <= standing.lives <= setup.lives, "lives")
            require(0 <= standing.rounds_won <= setup.rounds_to_win, "rounds_won")
        layout = world.catalog.arenas[setup.arena]
        floors = [(floor.layout, floor.width, floor.height) for floor in world.state.floors]
        require(floors == [(layout.id, layout.width, layout.height)], "floors")
        require(all(world.bodies.at[player].max_hp for player in range(players)), "bodies.max_hp")


def setup_of(world: World) -> ArenaSetup:
    assert isinstance(world.mode, VersusMode)
    return world.mode.setup


def state_of(world: World) -> VersusState:
    return world.mode_state(VersusState)


def new_world(catalog: Catalog, mode: VersusMode) -> World:
    setup = mode.setup
    layout = catalog.arenas[setup.arena]
    capacity = Capacity(layout.width + 2, layout.height + 2, BODY_CAPACITY, SHOT_CAPACITY)
    world = World(catalog, mode, capacity, setup.seed)
    world.state.fighters = [spawning.new_fighter(*entry) for entry in enumerate(setup.entrants)]
    begin_round(world)
    return world


def begin_round(world: World) -> None:
    """Lay a new floor, and put every fighter on their spawn with all their lives."""
    state, setup = state_of(world), setup_of(world)
    state.round += 1
    state.round_winner, state.calm_frames, state.collapse_frames = NOBODY, 0, 0
    clear_field(world)
    lay_floor(world)
    for player, standing in enumerate(state.standings):
        standing.lives, standing.respawn_tick, standing.round_damage = setup.lives, 0, 0
        spawning.enter(world, setup, player)
    world.emit(RoundBegan(state.round))
    state.phase, state.phase_frames = "combat" if setup.skip_countdown else "countdown", 0


def lay_floor(world: World) -> None:
    world.state.floors = [terrain.lay_floor(world, world.catalog.arenas[setup_of(world).arena])]
