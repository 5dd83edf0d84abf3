"""The hunter: an elite that leaves when it is slain or a site is completed, and comes back."""

from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.depths.definitions import Hunter
from riftrune.modes.survival.rules.depths.state import HUNTER, HunterLeft, HunterNeared
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.enemies.director_state import Elite
from riftrune.modes.survival.rules.sites.state import SiteCompleted
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS
from riftrune.sim.world import World

WARNING_FRAMES: Final = 3 * FPS
_HUNTING_PHASES: Final = "wave", "boss"


def present(state: SurvivalState) -> Elite | None:
    return next((elite for elite in state.director.elites if elite.tag == HUNTER), None)


def frames_to_return(state: SurvivalState, hunter: Hunter) -> int:
    waits = hunter.away_frames if state.depth.hunts else hunter.first_frames
    return max(0, waits - state.depth.away_frames)


def act(world: World, state: SurvivalState, rule: str, hunter: Hunter) -> None:
    if state.phase not in _HUNTING_PHASES or present(state):
        return
    state.depth.away_frames += 1
    if (left := frames_to_return(state, hunter)) == WARNING_FRAMES:
        for body in [world.bodies.at[player] for player in party.standing(world)[:1]]:
            world.emit(HunterNeared(rule, (body.x, body.y)))
    if not left and elites.spawn(world, state, None, hunter.traits, hunter.enemy, HUNTER):
        state.depth.hunts, state.depth.away_frames = state.depth.hunts + 1, 0


def settle(world: World, state: SurvivalState, rule: str) -> None:
    """Call before the elites are settled, so that it never counts as slain."""
    if not (elite := present(state)):
        return
    is_clearing = state.phase == "clearing" and world.state.crowd_count
    is_over = state.phase not in _HUNTING_PHASES and not is_clearing
    if is_over or not world.bodies.at[elite.body].traits & ALIVE:
        _send_away(world, state, rule, elite)


def react_to_sites(world: World, state: SurvivalState, rule: str) -> None:
    """A site that is completed sends it away, or makes it wait anew."""
    if any(isinstance(event, SiteCompleted) and event.kind != "chest" for event in world.events):
        state.depth.away_frames = 0
        if elite := present(state):
            _send_away(world, state, rule, elite)


def _send_away(world: World, state: SurvivalState, rule: str, elite: Elite) -> None:
    body = world.bodies.at[elite.body]
    world.emit(HunterLeft(rule, (body.x, body.y)))
    elites.dismiss(world, state, elite)
