"""A Survival bot: a source of button bits, like a pad."""

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.engine.inputs import Input
from riftrune.modes.coop.bots.crowd_levels import TEMPERS
from riftrune.modes.coop.bots.sight import CrowdPerception
from riftrune.modes.survival.bots import cards
from riftrune.modes.survival.bots.ai import SurvivalAi
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World


class SurvivalBot:
    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._eyes = CrowdPerception(player, self._rng.draw(), SKILLS[level], TEMPERS[level])
        self._mind: SurvivalAi | None = None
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
            self._mind = None
        self._last_tick = tick
        if survivor.offer:
            return cards.buttons_for(world.catalog, survivor, self._menus, self._eyes)
        if not is_playing:
            return 0
        self._mind = self._mind or SurvivalAi(world.catalog, self._eyes, self._rng)
        return self._mind.next_frame(world)
