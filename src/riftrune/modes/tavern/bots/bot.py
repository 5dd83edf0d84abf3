"""A Tavern bot: a source of button bits, like a pad."""

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.engine.inputs import Input
from riftrune.modes.coop.bots.crowd_levels import TEMPERS
from riftrune.modes.coop.bots.sight import CrowdPerception
from riftrune.modes.tavern.bots.ai import TavernAi
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.sim import buttons
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World


class TavernBot:
    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._eyes = CrowdPerception(player, self._rng.draw(), SKILLS[level], TEMPERS[level])
        self._mind: TavernAi | None = None
        self._last = 0, floors.LAND  # its tick and floor
        self._menus = TavernMenuInput(player)

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        tick, floor = world.state.tick, floors.of(world, self.player)
        is_alive = world.bodies.at[self.player].traits & ALIVE
        is_playing = is_alive and tavern_of(world).state.phase in ("wave", "invasion")
        # A break in play, another floor or a jump back in time makes all plans wrong.
        if not is_playing or tick < self._last[0] or floor != self._last[1]:
            self._mind = None
        self._last = tick, floor
        if not is_playing:
            return buttons.BY_BOT
        self._mind = self._mind or TavernAi(world, self._eyes, self._rng)
        return buttons.BY_BOT | self._mind.next_frame(world, self._menus.cursor)
