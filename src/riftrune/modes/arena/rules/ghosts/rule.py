"""Whoever is out, or waits to respawn, flies over the floor as a ghost."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.ghosts import powers, returning
from riftrune.modes.arena.rules.ghosts.state import Ghost, GhostRefused, GhostRose, GustBegan
from riftrune.modes.arena.rules.goals.scored import is_on_grid
from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import state_of
from riftrune.sim import buttons, events
from riftrune.sim.geometry import BY_AIM_STEP, BY_BUTTONS, Vector
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS, ONE, PX, TILE, scale
from riftrune.sim.validation.ranges import PART, require
from riftrune.sim.world import World

GUST_BUTTON: Final = buttons.B
CRACK_BUTTON: Final = buttons.A
RISE_FRAMES: Final = 40  # so that the last presses of the fight spend nothing
SPEED: Final = 320 * PX // FPS
# It stays this near to the rectangle around the living, so that the camera can show everyone.
LEASH: Final = 5 * TILE
_EASING: Final = 5  # its velocity closes this part of the gap to the wanted one on each frame


class Ghosts(RoundRule):
    def begin_round(self, world: World) -> None:
        state = state_of(world)
        state.ghosts = [None for _ in state.standings]
        for standing in state.standings:
            standing.has_returned = False

    def respawned(self, world: World, player: int) -> None:
        state_of(world).ghosts[player] = None

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        ghosts, tick = state_of(world).ghosts, world.state.tick
        for player, ghost in enumerate(ghosts):
            if ghost:
                _advance(world, player, ghost, inputs[player])
                returning.advance(world, player, ghost)
        for event in world.events:
            if type(event) is events.Death and event.body < len(ghosts):
                at, ready = world.state.floors[0].clamp(event.at, TILE // 2), tick + RISE_FRAMES
                ghosts[event.body] = Ghost(*at, (0, ONE), tick, ready, ready, inputs[event.body])

    def end_round(self, world: World) -> None:
        self.begin_round(world)

    def check(self, world: World) -> None:
        ghosts = state_of(world).ghosts
        require(len(ghosts) == len(world.state.fighters), "ghosts")
        for ghost in filter(None, ghosts):
            require(world.state.floors[0].holds(*ghost.at), "a ghost's place")
            require(all(PART[0] <= part <= PART[1] for part in ghost.facing), "Ghost.facing")
            require(all(abs(part) <= SPEED for part in ghost.velocity), "Ghost.velocity")
            require(all(0 <= player < len(ghosts) for player in ghost.gusted), "Ghost.gusted")
            require(not ghost.crack_at or is_on_grid(world, ghost.crack_at), "Ghost.crack_at")
            require(0 <= ghost.spirit <= returning.FULL_SPIRIT, "Ghost.spirit")
            is_full = ghost.spirit == returning.FULL_SPIRIT
            require(is_full == bool(ghost.return_tick), "Ghost.return_tick")
            require(not (ghost.spirit and state_of(world).contest), "Ghost.spirit")


def _advance(world: World, player: int, ghost: Ghost, bits: int) -> None:
    pressed, ghost.bits, tick = bits & ~ghost.bits, bits, world.state.tick
    if tick <= ghost.born + RISE_FRAMES:
        if tick == ghost.born + RISE_FRAMES:
            world.emit(GhostRose(player, ghost.at))
        return
    if ghost.gust_tick:  # it hangs still, so that the gust comes where it was shown
        if tick >= ghost.gust_tick:
            ghost.gust_tick = 0
            powers.blow(world, player, ghost)
        return
    _fly(world, ghost, bits)
    if pressed & GUST_BUTTON and tick >= ghost.gust_ready_tick:
        ghost.gust_tick, ghost.velocity = tick + powers.GUST_WINDUP_FRAMES, (0, 0)
        ghost.gust_ready_tick = ghost.gust_tick + powers.GUST_COOLDOWN_FRAMES
        powers.assist_aim(world, player, ghost)
        world.emit(GustBegan(player, ghost.at))
    elif (
        pressed & CRACK_BUTTON
        and tick >= ghost.crack_ready_tick
        and powers.crack(world, player, ghost)
    ):
        ghost.crack_ready_tick = tick + powers.CRACK_COOLDOWN_FRAMES
    elif pressed & (GUST_BUTTON | CRACK_BUTTON):
        world.emit(GhostRefused(player))


def _fly(world: World, ghost: Ghost, bits: int) -> None:
    held = buttons.walk_keys(bits) if bits & buttons.SPLIT_STEERING else bits & buttons.DIRECTIONS
    way = BY_BUTTONS.get(held, (0, 0))
    if bits & buttons.AIMING:
        ghost.facing = BY_AIM_STEP[buttons.aim_step(bits)]
    elif way != (0, 0):
        ghost.facing = way
    dx, dy = (
        _eased(now, scale(part, SPEED)) for now, part in zip(ghost.velocity, way, strict=True)
    )
    ghost.velocity = dx, dy
    at = _leashed(world, (ghost.x + dx, ghost.y + dy))
    ghost.x, ghost.y = world.state.floors[0].clamp(at, TILE // 2)


def _eased(now: int, wanted: int) -> int:
    return wanted - scale(wanted - now, _EASING - 1, _EASING)


def _leashed(world: World, at: Vector) -> Vector:
    """Drawn back toward the living, a little faster than it flies."""
    bodies = [world.bodies.at[fighter.index] for fighter in world.state.fighters]
    if not (living := [(body.x, body.y) for body in bodies if body.traits & ALIVE]):
        return at
    most = SPEED * 3 // 2
    x, y = (
        own
        + min(most, max(0, min(all_) - LEASH - own))
        - min(most, max(0, own - max(all_) - LEASH))
        for own, all_ in zip(at, zip(*living, strict=True), strict=True)
    )
    return x, y
