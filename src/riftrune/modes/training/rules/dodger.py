"""A dummy that does nothing but dodge, at the last moment and whenever its dodge is ready."""

from typing import Final

from riftrune.modes.training.rules.mode import DUMMY, PUPIL, is_sound
from riftrune.sim import buttons
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.geometry import BY_BUTTONS, direction, dot, gap_between, length
from riftrune.sim.units import TILE, scale
from riftrune.sim.world import World

_LEAD_FRAMES: Final = 3
_PATH_TILES: Final = 4


def dodge(world: World) -> int:
    if world.state.fighters[DUMMY].input_state.bits or not _is_threatened(world):
        return 0
    own, foe = world.bodies.at[DUMMY], world.bodies.at[PUPIL]
    toward = direction(foe.x - own.x, foe.y - own.y)

    def is_safe(way: int) -> bool:
        dx, dy = BY_BUTTONS[way]
        reaches = range(TILE, (_PATH_TILES + 1) * TILE, TILE)
        return all(is_sound(world, (own.x + scale(dx, r), own.y + scale(dy, r))) for r in reaches)

    ways = sorted(filter(is_safe, BY_BUTTONS), key=lambda way: abs(dot(BY_BUTTONS[way], toward)))
    return ways[0] | buttons.A if ways else 0


def _is_threatened(world: World) -> bool:
    state, own = world.state, world.bodies.at[DUMMY]
    for shot in (world.shots.at[index] for index in range(state.shot_count)):
        gap = length(shot.x - own.x, shot.y - own.y) - shot.radius - own.radius
        if shot.team != own.team and gap <= _LEAD_FRAMES * shot.speed:
            return True
    if any(
        zone.until - state.tick <= _LEAD_FRAMES and world.catalog.effects[zone.effect].hit_def
        for zone in state.telegraphs
    ):
        return True
    if not (action := state.fighters[PUPIL].action):
        return False
    move, foe = world.catalog.moves[action.use.move], world.bodies.at[PUPIL]
    is_near = gap_between(foe, own) <= 2 * TILE
    return 0 < move.startup_frames - action.frame <= _LEAD_FRAMES and any(
        effect.hit_def and (is_near or not isinstance(effect, Projectile))
        for effect in move.effects
    )
