"""The Arena's rules: its phases from the countdown to the score, statistics, and the collapse."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.state import (
    ArenaSetup,
    ArenaStanding,
    ArenaState,
    CollapseBegan,
    CountdownTicked,
    MatchEnded,
    RoundEnded,
    Tally,
)
from riftrune.modes.versus.rules import rounds
from riftrune.modes.versus.rules.state import Phase, Standing
from riftrune.sim import events, terrain
from riftrune.sim.combat import projectiles
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.fighter import crafting
from riftrune.sim.frame import advance_play
from riftrune.sim.rows import ALIVE, FALLING, FOOTING, NOBODY
from riftrune.sim.state import InputState
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World

COUNTDOWN_FRAMES: Final = 3 * FPS
ROUND_END_FRAMES: Final = 2 * FPS
CRAFTING_FRAMES: Final = 10 * FPS
RESPAWN_FRAMES: Final = 3 * FPS
ROUND_MATERIALS: Final = 3
# Most events are none of these, and a `match` is slow to find that out.
_COUNTED: Final = {
    *(events.Hit, events.Hurt, events.Death, events.Cast),
    *(events.Dodge, events.TileDestroyed, events.Crafted),
}
CALM_FRAMES: Final = 30 * FPS
RING_FRAMES: Final = 3 * FPS


def new_match(catalog: Catalog, setup: ArenaSetup) -> World:
    return rounds.new_world(catalog, Arena(setup))


def arena_of(world: World) -> "Arena":
    assert isinstance(world.mode, Arena)
    return world.mode


def is_match_point(world: World) -> bool:
    needed = arena_of(world).setup.rounds_to_win - 1
    return any(standing.rounds_won >= needed for standing in arena_of(world).state.standings)


class Arena(rounds.VersusMode):
    setup: ArenaSetup
    state: ArenaState

    def __init__(self, setup: ArenaSetup) -> None:
        self.setup, self.teams = setup, setup.teams
        self.state = ArenaState([ArenaStanding(tally=Tally()) for _ in setup.entrants])

    def check(self, world: World) -> None:
        super().check(world)
        state, setup = self.state, self.setup
        require({state.winner, state.round_winner} <= {NOBODY, *setup.teams}, "winner")
        require(state.phase != "score" or state.winner != NOBODY, "winner")
        for standing in state.standings:
            require(0 <= standing.rounds_won <= setup.rounds_to_win, "rounds_won")

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        self.state.phase_frames += 1
        match self.state.phase:
            case "combat":
                self._fight(world, inputs)
            case "countdown":
                self._count_down(world, inputs)
            case "round_end":
                self._linger(world, inputs)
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
        advance_play(world, inputs)
        _advance_collapse(world, state)
        for event in world.events:
            if type(event) in _COUNTED:
                _count_event(state, event)
            if isinstance(event, events.Death) and world.fighter_of(event.body):
                self._take_life(world, state.standings[event.body])
        left = []
        for player, standing in enumerate(state.standings):
            if standing.respawn_tick == world.state.tick:
                standing.respawn_tick = 0
                if not rounds.respawn(world, self.setup, player):
                    standing.lives = 0
            if standing.lives and self.teams[player] not in left:
                left.append(self.teams[player])

        if not left:
            self._end_round(world, NOBODY)
        elif len(left) == 1 and max(self.teams) > 0 and self._is_safe(world, left[0]):
            self._end_round(world, left[0])
        elif state.phase_frames == self.setup.timer_frames:
            self._end_round(world, self._leader(world, sorted(left)), timed_out=True)

    def _take_life(self, world: World, standing: Standing) -> None:
        standing.lives -= 1
        if standing.lives:
            standing.respawn_tick = world.state.tick + RESPAWN_FRAMES

    def _is_safe(self, world: World, team: int) -> bool:
        """Whether the last team has a member who is not over an edge on their last life."""
        return any(
            self.teams[one.index] == team
            and standing.lives
            > bool(one.edge_frames or world.bodies.at[one.index].traits & FALLING)
            for one, standing in zip(world.state.fighters, self.state.standings, strict=True)
        )

    def _leader(self, world: World, teams_left: list[int]) -> int:
        """Who wins on time: most lives, then share of health, then damage dealt."""
        scores = {}
        for team in teams_left:
            players = [player for player, own in enumerate(self.teams) if own == team]
            standings = [self.state.standings[player] for player in players]
            bodies = [world.bodies.at[player] for player in players]
            scores[team] = (
                sum(standing.lives for standing in standings),
                scale(sum(body.hp for body in bodies), ONE, sum(body.max_hp for body in bodies)),
                sum(standing.round_damage for standing in standings),
            )
        leaders = [team for team, score in scores.items() if score == max(scores.values())]
        return leaders[0] if len(leaders) == 1 else NOBODY

    def _end_round(self, world: World, winner: int, timed_out: bool = False) -> None:
        state = self.state
        state.round_winner = winner
        for fighter, standing in zip(world.state.fighters, state.standings, strict=True):
            standing.rounds_won += self.teams[fighter.index] == winner
            fighter.materials += ROUND_MATERIALS
            crafting.close_panel(world, fighter)
            fighter.input_state, fighter.request = fighter.input_state.cleared(), None
            body = world.bodies.at[fighter.index]
            if body.traits & ALIVE:
                body.invulnerable_until = world.state.tick + ROUND_END_FRAMES
                body.push_x = body.push_y = 0
        world.emit(RoundEnded(winner, self._is_decided(), timed_out))
        self._enter("round_end")

    def _is_decided(self) -> bool:
        needed = self.setup.rounds_to_win
        return any(standing.rounds_won >= needed for standing in self.state.standings)

    def _linger(self, world: World, inputs: Sequence[int]) -> None:
        """The round's end: play goes on for a moment without input."""
        advance_play(world, [0] * len(inputs))
        if self.state.phase_frames < ROUND_END_FRAMES:
            return
        projectiles.clear(world)
        world.state.telegraphs = []
        if self._is_decided():
            self.state.winner = self.state.round_winner
            world.emit(MatchEnded(self.state.winner))
            self._enter("score")
            return
        for fighter, bits in zip(world.state.fighters, inputs, strict=True):
            fighter.input_state = InputState(bits)
            crafting.open_panel(world, fighter)
        self._enter("crafting")

    def _craft(self, world: World, inputs: Sequence[int]) -> None:
        """Closing the panel means ready."""
        fighters = world.state.fighters
        for fighter, bits in zip(fighters, inputs, strict=True):
            if fighter.is_crafting:
                crafting.work_panel(world, fighter, bits)
        if self.state.phase_frames == CRAFTING_FRAMES or not any(f.is_crafting for f in fighters):
            state = self.state
            state.round_winner, state.calm_frames, state.collapse_frames = NOBODY, 0, 0
            for standing in state.standings:
                standing.round_damage = 0
            rounds.begin_round(world)


def _count_event(state: ArenaState, event: Event) -> None:
    """Update the players' statistics from one event."""
    standings = state.standings
    players = range(len(standings))
    match event:
        case events.Hit(player, target, damage, source) | events.Hurt(
            player, target, damage, source
        ) if target in players:
            state.calm_frames = 0
            if player in players:
                standings[player].round_damage += damage
                tally = standings[player].tally
                tally.damage += damage
                tally.damage_by_move[source] = tally.damage_by_move.get(source, 0) + damage
        case events.Death(body, killer, fell) if body in players:
            standings[body].tally.deaths += 1
            standings[body].tally.falls += fell
            if killer in players:
                standings[killer].tally.kills += 1
        case events.Cast(player, _, perfect):
            standings[player].tally.casts += 1
            standings[player].tally.perfects += perfect
        case events.Dodge(player):
            standings[player].tally.dodges += 1
        case events.TileDestroyed(player) if player in players:
            standings[player].tally.tiles += 1
        case events.Crafted(player, _, node) if node:
            standings[player].tally.nodes += 1


def _advance_collapse(world: World, state: ArenaState) -> None:
    """End a stalled round: the floor falls away ring by ring, and nothing stops it once begun."""
    if not state.collapse_frames:
        state.calm_frames += 1
        if state.calm_frames < CALM_FRAMES:
            return
        world.emit(CollapseBegan())
    ring, frame = divmod(state.collapse_frames, RING_FRAMES)
    state.collapse_frames += 1
    if frame == 0:
        _collapse_ring(world, ring)


def _collapse_ring(world: World, ring: int) -> None:
    floor = world.state.floors[0]
    for row in range(floor.height):
        for column in range(floor.width):
            if min(row, column, floor.height - 1 - row, floor.width - 1 - column) == ring:
                index = (floor.top + row) * world.width + floor.left + column
                solid = world.tiles.at[index].flags & FOOTING
                kind = "collapsing" if solid else "collapsing_hole"
                terrain.set_ground(world, index, kind, NOBODY)
