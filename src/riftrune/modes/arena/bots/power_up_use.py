"""When a bot taps X or dodges to use a chest's content, by its ability's tactic and range."""

from typing import Final

from riftrune.bots import edges
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.navigation import SURVEY_RADIUS
from riftrune.modes.arena.rules.chests.definition import CHESTS
from riftrune.modes.arena.rules.chests.state import PowerUp
from riftrune.sim import buttons, spatial
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.geometry import BY_BUTTONS, gap_between
from riftrune.sim.kernels import routes
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World

REST_FRAMES: Final = FPS  # between two uses
HURT_FRAMES: Final = FPS // 2  # an escape answers a hit that is this recent


class PowerUpUse:
    def __init__(self, player: int, profile: BotProfile, rng: Rng) -> None:
        self._player, self._profile, self._rng = player, profile, rng
        self._press_tick = 0  # set once it has seen a reason

    def amend(self, world: World, held: PowerUp, bits: int) -> int:
        content, tick = world.catalog[CHESTS][held.content], world.state.tick
        if not (content.ability and content.trigger in ("button", "dodge")):
            return bits
        if content.takes_button:
            bits &= ~buttons.X  # which was meant for the weapon's special, or for crafting
        if not self._has_reason(world, world.catalog.abilities[content.ability], held):
            self._press_tick = 0
        elif not 0 < self._press_tick < tick + REST_FRAMES:
            self._press_tick = tick + varied(self._rng, self._profile.reaction_frames)
        elif tick >= self._press_tick and (content.takes_button or self._may_dodge(world, bits)):
            self._press_tick = 0
            return bits | (buttons.X if content.takes_button else buttons.A)
        return bits

    def _may_dodge(self, world: World, bits: int) -> bool:
        """Not in a motion, and only where no drop lies ahead."""
        fighter, body = world.state.fighters[self._player], world.bodies.at[self._player]
        if "dodge" in self._profile.never or bits & buttons.SHOULDERS or fighter.dodge_cooldown:
            return False
        way = BY_BUTTONS.get(bits & buttons.DIRECTIONS, (body.face_x, body.face_y))
        lane = body.x, body.y, *way, SURVEY_RADIUS
        return not routes.safe_run(world.tiles.array, world.width, lane, world.state.tick)[1]

    def _has_reason(self, world: World, ability: Ability, held: PowerUp) -> bool:
        fighter, body = world.state.fighters[self._player], world.bodies.at[self._player]
        tick = world.state.tick
        if ability.bot_tactic == "escape" and fighter.edge_frames:
            return edges.has_noticed_fall(fighter, 0)
        if held.ready_tick and tick < held.ready_tick + REST_FRAMES:
            return False
        if ability.bot_tactic == "heal":
            return 2 * body.hp < body.max_hp or held.last_tick - tick < 2 * FPS
        if ability.bot_tactic != "attack":
            return tick - body.hurt_tick < HURT_FRAMES + self._profile.reaction_frames
        if fighter.target == NOBODY:
            return False
        foe, (near, far) = world.bodies.at[fighter.target], ability.bot_range
        return near <= gap_between(body, foe) <= far and spatial.can_see(world, body, foe)
