"""A Survival bot: a source of button bits, like a pad."""

from riftrune.bots.coop.sight import Eyes
from riftrune.bots.coop.tempers import TEMPERS
from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.bots.survival import cards
from riftrune.bots.survival.mind import SurvivalMind
from riftrune.modes.survival.rules import survival_of
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World


class SurvivalBot:
    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._eyes = Eyes(player, self._rng.draw(), SKILLS[level], TEMPERS[level])
        self._mind: SurvivalMind | None = None
        self._last_tick = 0

    def __call__(self, world: World) -> int:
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
            return cards.buttons_for(world.catalog, survivor, self._eyes)
        if not is_playing:
            return 0
        self._mind = self._mind or SurvivalMind(world.catalog, self._eyes, self._rng)
        return self._mind.next_frame(world)
