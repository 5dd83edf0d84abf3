"""The Survival bot: fights between offers, and chooses its cards toward a plan."""

from collections.abc import Collection

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.engine.inputs import Input
from riftrune.modes.coop.bots.perception import CrowdPerception
from riftrune.modes.survival.bots.cards import card_buttons
from riftrune.modes.survival.bots.fighting import SurvivalAi
from riftrune.modes.survival.bots.plans import Plan, draw_plan
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World


class SurvivalBot:
    """Makes the inputs of one seat."""

    def __init__(
        self, player: int, level: BotLevel, seed: int, never: Collection[Forbidden] = ()
    ) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._perception = CrowdPerception.of(player, level, self._rng, never)
        self._ai: SurvivalAi | None = None
        self._plan: Plan | None = None
        self._last_tick = 0
        self._menus = SurvivalMenuInput(player)

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        mode, tick = survival_of(world), world.state.tick
        survivor = mode.state.survivors[self.player]
        is_playing = world.bodies.at[self.player].traits & ALIVE and not (
            survivor.offer or mode.is_paused or mode.state.phase in ("countdown", "game_over")
        )
        # A break in play or a jump back in time makes all plans wrong.
        if not is_playing or tick < self._last_tick:
            self._ai = None
        self._last_tick = tick
        if not (is_playing or survivor.offer):
            return 0
        _, seed, profile, _ = perception = self._perception
        self._plan = self._plan or draw_plan(world, self.player, survivor, profile, seed)
        if survivor.offer:
            return card_buttons(world, self._plan, self._menus, perception)
        self._ai = self._ai or SurvivalAi(world, perception, self._rng, self._plan)
        return self._ai.next_frame(world)
