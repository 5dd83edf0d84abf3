"""Keeps a short log of each of the last waves, from which the summary tells the run's story."""

from typing import Final

from riftrune.modes.tavern.rules.state import Portal, TavernState, WaveLog
from riftrune.sim.world import World

MOST_LOGS: Final = 5


def log_of(state: TavernState) -> WaveLog:
    """That of the present wave, which is begun when it is first needed."""
    if not state.logs or state.logs[-1].wave != state.wave:
        state.logs = [*state.logs[1 - MOST_LOGS :], WaveLog(state.wave, state.frames, state.level)]
    return state.logs[-1]


def note_party(world: World, state: TavernState) -> None:
    log, tavern = log_of(state), world.bodies.at[state.tavern]
    percent = -(-100 * max(0, tavern.hp) // tavern.max_hp)
    log.level, log.lowest_percent = state.level, min(log.lowest_percent, percent)


def note_clear(state: TavernState, portal: Portal) -> None:
    log = log_of(state)
    log.floors, state.deepest = log.floors + 1, max(state.deepest, portal.depth)
    if portal.is_red:
        log.is_red_cleared = True
    elif portal.depth >= log.depth:
        log.depth, log.theme = portal.depth, portal.theme
