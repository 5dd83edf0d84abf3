"""Gives the rivals of a fight their stats, habits and phases."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.rivals import habits, phases
from riftrune.modes.arena.rules.rivals.definition import RIVALS, RivalDef
from riftrune.modes.arena.rules.rivals.state import RivalState
from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World

FIRST_HABIT_FRAMES: Final = 5 * FPS  # with the countdown, so that no banner hides it
_LATEST_TICK: Final = 1 << 40


def rivals_in(catalog: Catalog, setup: ArenaSetup) -> dict[int, RivalDef]:
    """By player."""
    return {player: catalog[RIVALS][name] for player, name in enumerate(setup.rivals) if name}


class Rivals(RoundRule):
    def __init__(self, catalog: Catalog, setup: ArenaSetup) -> None:
        self._rivals = rivals_in(catalog, setup)
        self._players = len(setup.entrants)

    def before_round(self, world: World) -> None:
        state = state_of(world)
        state.rivals = [RivalState() for _ in range(self._players)]
        for player, rival in () if state.round else self._rivals.items():
            world.state.fighters[player].modifiers += rival.modifiers

    def begin_round(self, world: World) -> None:
        state = state_of(world)
        for memory in state.rivals if state.phase == "countdown" else ():
            memory.ready_tick = world.state.tick + FIRST_HABIT_FRAMES

    def respawned(self, world: World, player: int) -> None:
        if (rival := self._rivals.get(player)) and rival.phases:
            phases.begin_next(world, player, rival, state_of(world).rivals[player])

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        state = state_of(world)
        for player, rival in self._rivals.items():
            memory, is_standing = state.rivals[player], _is_standing(world, player)
            if is_standing and rival.phases:
                phases.advance(world, player, rival, memory)
            if is_standing or memory.habit_tick:  # the hit that catches them may knock them out
                is_busy = phases.is_in_volley(world, rival, memory)
                habits.advance(world, player, rival.habit, memory, is_busy)
            if not is_standing:
                habits.end(world, rival.habit, memory)
                memory.volley_tick = 0

    def end_round(self, world: World) -> None:
        for player, rival in self._rivals.items():
            memory = state_of(world).rivals[player]
            habits.end(world, rival.habit, memory)
            memory.volley_tick = 0

    def check(self, world: World) -> None:
        memories = state_of(world).rivals
        require(len(memories) == self._players, "rivals")
        for player, rival in self._rivals.items():
            memory = memories[player]
            require(0 <= memory.phase < max(1, len(rival.phases)), "rivals.phase")
            require(0 <= memory.triggers <= rival.habit.times, "rivals.triggers")
            counts = memory.ready_tick, memory.habit_tick, memory.volley_tick, memory.volleys
            require(all(0 <= count < _LATEST_TICK for count in counts), "rivals")


def _is_standing(world: World, player: int) -> bool:
    return world.bodies.at[player].traits & OWN_TRAITS == ALIVE
