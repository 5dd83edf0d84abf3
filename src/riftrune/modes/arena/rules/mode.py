"""The Arena's phases, from the countdown to the score. Optional parts are `RoundRule`s."""

from collections.abc import Sequence
from typing import Final

from riftrune.bots.levels import Forbidden
from riftrune.modes.arena.rules import breaks, materials, statistics
from riftrune.modes.arena.rules.goals.kinds import new_goal
from riftrune.modes.arena.rules.optional_rules import optional_rules
from riftrune.modes.arena.rules.state import (
    ArenaSetup,
    ArenaStanding,
    ArenaState,
    CountdownTicked,
    MatchEnded,
    RoundEnded,
    Tally,
)
from riftrune.modes.versus.rules import rounds
from riftrune.modes.versus.rules.objective import Objective
from riftrune.modes.versus.rules.state import Phase
from riftrune.sim import events
from riftrune.sim.combat import projectiles
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import crafting
from riftrune.sim.frame import advance_play
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import InputState
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World

COUNTDOWN_FRAMES: Final = 3 * FPS
CRAFTING_FRAMES: Final = 10 * FPS


def new_match(catalog: Catalog, setup: ArenaSetup) -> World:
    world = rounds.new_world(catalog, Arena(catalog, setup))
    world.pays_for_tiles = False
    return world


def arena_of(world: World) -> "Arena":
    assert isinstance(world.mode, Arena)
    return world.mode


def is_match_point(world: World) -> bool:
    needed = arena_of(world).setup.rounds_to_win - 1
    return any(standing.rounds_won >= needed for standing in arena_of(world).state.standings)


class Arena(rounds.VersusMode):
    setup: ArenaSetup
    state: ArenaState

    def __init__(self, catalog: Catalog, setup: ArenaSetup) -> None:
        self.setup, self.teams = setup, setup.teams
        self.state = ArenaState([ArenaStanding(tally=Tally()) for _ in setup.entrants])
        self.goal = new_goal(catalog, setup)
        if setup.variants or setup.drawn_variants:  # which may let creatures in
            self.body_capacity = FIRST_OF_CROWD
        self.optional_rules = optional_rules(catalog, setup)
        self.rules = [*self.optional_rules, self.goal]

    def check(self, world: World) -> None:
        super().check(world)
        state, setup = self.state, self.setup
        require({state.winner, state.round_winner} <= {NOBODY, *setup.teams}, "winner")
        require(state.phase != "score" or state.winner != NOBODY, "winner")
        for standing in state.standings:
            require(0 <= standing.rounds_won <= setup.rounds_to_win, "rounds_won")
        require(setup.chests or not state.chests, "chests")
        require(setup.ghosts or not state.ghosts, "ghosts")
        require(bool(setup.rivals) or not state.rivals, "rivals")
        for rule in self.rules:
            rule.check(world)

    def begin_round(self, world: World) -> None:
        for rule in self.rules:
            rule.before_round(world)
        state = self.state
        state.round_winner, state.calm_frames, state.collapse_frames = NOBODY, 0, 0
        for standing in state.standings:
            standing.round_damage = standing.round_materials = standing.cast_materials = 0
        super().begin_round(world)
        for rule in self.rules:
            rule.begin_round(world)

    def objective_of(self, world: World, player: int) -> Objective | None:
        best = None
        for rule in self.rules:
            objective = rule.objective_of(world, player)
            if objective and (not best or objective.priority > best.priority):
                best = objective
        return best

    def forbidden_to_bots(self, world: World) -> Sequence[Forbidden]:
        return [kind for rule in self.rules for kind in rule.forbidden_to_bots(world)]

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        self.state.phase_frames += 1
        match self.state.phase:
            case "combat":
                self._fight(world, inputs)
            case "countdown":
                self._count_down(world, inputs)
            case "round_end":
                self._linger(world, inputs)
            case "replay" if breaks.is_replay_over(world):
                self._leave_round(world, inputs)
            case "crafting":
                self._craft(world, inputs)

    def _enter(self, phase: Phase) -> None:
        self.state.phase, self.state.phase_frames = phase, 0

    def _count_down(self, world: World, inputs: Sequence[int]) -> None:
        for fighter, bits in zip(world.state.fighters, inputs, strict=True):
            fighter.input_state = InputState(bits)
        frames = self.state.phase_frames
        if frames % FPS == 1:
            world.emit(CountdownTicked((COUNTDOWN_FRAMES - frames + 1) // FPS))
        if frames == COUNTDOWN_FRAMES:
            world.emit(CountdownTicked(0))
            self._enter("combat")

    def _fight(self, world: World, inputs: Sequence[int]) -> None:
        state = self.state
        for rule in self.optional_rules:
            rule.before_play(world, inputs)
        advance_play(world, inputs)
        for rule in self.optional_rules:
            rule.after_play(world, inputs)
        self.goal.advance(world, state)
        for event in world.events:
            if type(event) in statistics.COUNTED:
                statistics.count(state, event)
                if type(event) is events.Death and world.fighter_of(event.body):
                    self.goal.died(world, state, event)
                elif type(event) is events.TileDestroyed:
                    materials.pay_for_tile(world, state, event.player)
        for player, standing in enumerate(state.standings):
            if standing.respawn_tick == world.state.tick:
                self._respawn(world, player)
        if outcome := self.goal.judge(world, state):
            self._end_round(world, *outcome)

    def _respawn(self, world: World, player: int) -> None:
        standing = self.state.standings[player]
        standing.respawn_tick = 0
        if not self.goal.respawn(world, self.state, player):
            standing.lives = 0
            return
        for rule in self.rules:
            rule.respawned(world, player)

    def _end_round(self, world: World, winner: int, timed_out: bool = False) -> None:
        state = self.state
        state.round_winner = winner
        materials.pay_for_round(world, self.setup, self.teams, winner)
        for fighter, standing in zip(world.state.fighters, state.standings, strict=True):
            standing.rounds_won += self.teams[fighter.index] == winner
            crafting.close_panel(world, fighter)
            fighter.input_state, fighter.request = fighter.input_state.cleared(), None
            body = world.bodies.at[fighter.index]
            if body.traits & ALIVE:
                body.invulnerable_until = world.state.tick + breaks.ROUND_END_FRAMES
                body.push_x = body.push_y = 0
        is_notable = state.phase_frames >= breaks.SHORTEST_REPLAYED_FRAMES or self._is_decided()
        state.is_replay_due = self.setup.instant_replay and is_notable and not timed_out
        for rule in self.rules:
            rule.end_round(world)
        world.emit(RoundEnded(winner, self._is_decided(), timed_out))
        self._enter("round_end")

    def _is_decided(self) -> bool:
        needed = self.setup.rounds_to_win
        return any(standing.rounds_won >= needed for standing in self.state.standings)

    def _linger(self, world: World, inputs: Sequence[int]) -> None:
        """The round's end: play goes on for a moment without input."""
        advance_play(world, [0] * len(inputs))
        state = self.state
        if state.phase_frames < breaks.round_end_frames(self.setup, state, self._is_decided()):
            return
        projectiles.clear(world)
        world.state.telegraphs = []
        if state.is_replay_due:
            self._enter("replay")
        else:
            self._leave_round(world, inputs)

    def _leave_round(self, world: World, inputs: Sequence[int]) -> None:
        if self._is_decided():
            self.state.winner = self.state.round_winner
            world.emit(MatchEnded(self.state.winner))
            self._enter("score")
            return
        for fighter, bits in zip(world.state.fighters, inputs, strict=True):
            fighter.input_state = InputState(bits)
            crafting.open_panel(world, fighter)
            self.state.standings[fighter.index].awaited_frames = breaks.IDLE_FRAMES
        self._enter("crafting")

    def _craft(self, world: World, inputs: Sequence[int]) -> None:
        """Closing the panel means ready."""
        fighters = world.state.fighters
        for fighter, bits in zip(fighters, inputs, strict=True):
            if fighter.is_crafting:
                crafting.work_panel(world, fighter, bits)
                breaks.note_activity(world, fighter.index)
        is_waiting = any(breaks.is_awaited(world, self.setup, fighter) for fighter in fighters)
        if self.state.phase_frames == CRAFTING_FRAMES or not is_waiting:
            for fighter in fighters if self.setup.quick_breaks else ():
                crafting.close_panel(world, fighter)
            self.begin_round(world)
