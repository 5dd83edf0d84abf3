"""A bot as a ghost: it follows the healthiest foe, cracks their floor and gusts them at drops."""

from typing import Final

from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.navigation import nearest_way
from riftrune.modes.arena.rules.ghosts import powers
from riftrune.modes.arena.rules.ghosts.rule import CRACK_BUTTON, GUST_BUTTON
from riftrune.modes.arena.rules.ghosts.state import Ghost
from riftrune.sim import buttons, spatial
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, degrees, direction, distance_between
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FOOTING, OWN_TRAITS, WALL, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

STAND_OFF: Final = 2 * TILE  # from which it gusts
IDLE_GAP: Final = 4 * TILE  # at which it waits, out of the fighters' way
RETURN_GAP: Final = 8 * TILE  # at which it comes back to life
ARRIVED: Final = TILE * 3 // 4
LEAD_FRAMES: Final = 15
APPROACH_FRAMES: Final = FPS // 2


class GhostBot:
    def __init__(self, player: int, profile: BotProfile, rng: Rng) -> None:
        self._player, self._profile, self._rng = player, profile, rng
        self._look_tick = 0
        self._foe_at: Vector | None = None  # as last seen, and led a little
        self._way: Vector = BY_BUTTONS[buttons.UP]  # in which it would push them
        self._is_willing = False

    def buttons(self, world: World, ghost: Ghost) -> int:
        tick = world.state.tick
        if not tick < self._look_tick <= tick + FPS:
            self._look_tick = tick + varied(self._rng, max(6, self._profile.reaction_frames))
            self._look(world, ghost)
        if not self._foe_at or ghost.gust_tick:
            return 0
        is_free = self._is_willing and not ghost.bits & (GUST_BUTTON | CRACK_BUTTON)
        away = direction(ghost.x - self._foe_at[0], ghost.y - self._foe_at[1])
        if ghost.return_tick:
            goal = along(self._foe_at, away, RETURN_GAP)
        elif tick + APPROACH_FRAMES >= ghost.gust_ready_tick:
            goal = along(self._foe_at, self._way, -STAND_OFF)
            is_near = distance_between(ghost.at, goal) < 2 * ARRIVED
            if is_near and is_free and tick >= ghost.gust_ready_tick:
                angle = degrees(self._foe_at[0] - ghost.x, self._foe_at[1] - ghost.y)
                return GUST_BUTTON | buttons.aim_bits(angle * buttons.AIM_STEPS // 360)
        elif tick + APPROACH_FRAMES >= ghost.crack_ready_tick:
            goal = along(self._foe_at, self._way, TILE)
            is_due = is_free and tick >= ghost.crack_ready_tick
            is_near = distance_between(ghost.at, goal) < 2 * ARRIVED
            if is_due and is_near and powers.breakable_tiles(world, powers.corner_under(ghost)):
                return CRACK_BUTTON
        else:
            goal = along(self._foe_at, away, IDLE_GAP)
        if "move" in self._profile.never or distance_between(ghost.at, goal) < ARRIVED:
            return 0
        return nearest_way((goal[0] - ghost.x, goal[1] - ghost.y))

    def _look(self, world: World, ghost: Ghost) -> None:
        own = world.bodies.at[self._player]
        foes = [
            body
            for body in (world.bodies.at[fighter.index] for fighter in world.state.fighters)
            if body.traits & OWN_TRAITS == ALIVE and body.team != own.team
            if not spatial.is_concealed(world, body, body)
        ]
        self._foe_at = None
        self._is_willing = self._rng.chance(self._profile.notice_percent)
        if foe := max(foes, key=lambda body: body.hp, default=None):
            lead = LEAD_FRAMES * self._profile.is_advanced
            self._foe_at = foe.x + foe.moved_x * lead, foe.y + foe.moved_y * lead
            toward_drop = _toward_drop(world, foe) if self._profile.skill_percent else None
            self._way = toward_drop or direction(foe.x - ghost.x, foe.y - ghost.y)


def _toward_drop(world: World, body: Body) -> Vector | None:
    for distance in range(TILE, 4 * TILE, TILE):
        for way in BY_BUTTONS.values():
            at = along((body.x, body.y), way, distance)
            if not spatial.flags_at(world, *at) & (FOOTING | WALL):
                return way
    return None
