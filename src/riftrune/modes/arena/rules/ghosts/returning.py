"""A ghost who is out of lives earns one more by haunting well, once in a round."""

from typing import Final

from riftrune.modes.arena.rules.ghosts import powers
from riftrune.modes.arena.rules.ghosts.state import (
    Ghost,
    GhostReturned,
    GustBlew,
    ReturnBegan,
    SpiritGained,
)
from riftrune.modes.arena.rules.goals import sites
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.versus.rules import rounds
from riftrune.sim import events
from riftrune.sim.geometry import distance_between
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

FULL_SPIRIT: Final = 2
RETURN_FRAMES: Final = FPS  # in which it flies to a place, and the living are warned
RETURN_HP: Final = 25 * ONE
PROTECTION_FRAMES: Final = 2 * FPS

_GUST_CREDIT_FRAMES: Final = FPS
_CRACK_REACH: Final = TILE * 3 // 2
_DISTANCE_COST: Final = 4  # for each tile from the ghost, against a cramped place


def may_return(world: World, player: int) -> bool:
    """Whether haunting earns the player anything. In a goal with a score, it never does."""
    state = state_of(world)
    standing, teams = state.standings[player], rounds.setup_of(world).teams
    sides = {team for team, one in zip(teams, state.standings, strict=True) if one.lives}
    return not (state.contest or standing.lives or standing.has_returned) and len(sides) > 1


def advance(world: World, player: int, ghost: Ghost) -> None:
    tick, standing = world.state.tick, state_of(world).standings[player]
    if ghost.return_tick:
        if tick >= ghost.return_tick and _is_undecided(world):
            standing.lives, standing.respawn_tick, standing.has_returned = 1, tick, True
        return
    earned = sum(_earns_spirit(world, player, ghost, event) for event in world.events)
    if earned and may_return(world, player):
        ghost.spirit = min(FULL_SPIRIT, ghost.spirit + earned)
        world.emit(SpiritGained(player, ghost.at, ghost.spirit))
        if ghost.spirit == FULL_SPIRIT:
            ghost.return_tick = tick + RETURN_FRAMES
            world.emit(ReturnBegan(player, ghost.at))


def come_back(world: World, player: int, ghost: Ghost) -> bool:
    """On the safe floor nearest to the ghost. False if none is left."""
    site = sites.cheapest(world, _DISTANCE_COST * sites.distances(world, ghost.at))
    if not site:
        ghost.spirit = ghost.return_tick = 0
        return False
    rounds.respawn_at(world, rounds.setup_of(world), player, site)
    body = world.bodies.at[player]
    body.hp = min(body.hp, RETURN_HP)
    body.invulnerable_until = world.state.tick + PROTECTION_FRAMES
    world.emit(GhostReturned(player, site))
    return True


def _earns_spirit(world: World, player: int, ghost: Ghost, event: events.Event) -> bool:
    """Its gust moves a foe, or a foe goes over an edge by its gust or at its latest crack."""
    if type(event) is GustBlew:
        return event.player == player and bool(ghost.gusted)
    if type(event) is not events.WentOverEdge:
        return False
    if world.bodies.at[event.player].team == world.bodies.at[player].team:
        return False
    since_gust = world.state.tick - ghost.gust_ready_tick + powers.GUST_COOLDOWN_FRAMES
    if event.player in ghost.gusted and 0 <= since_gust <= _GUST_CREDIT_FRAMES:
        return True
    return ghost.crack_at is not None and distance_between(event.at, ghost.crack_at) <= _CRACK_REACH


def _is_undecided(world: World) -> bool:
    """Two sides are on their feet. It waits for one who is over an edge, as that may decide it."""
    sides = {
        body.team
        for fighter in world.state.fighters
        if (body := world.bodies.at[fighter.index]).traits & OWN_TRAITS == ALIVE
        and not fighter.edge_frames
    }
    return len(sides) > 1
