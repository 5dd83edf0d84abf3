"""The Arena's bot: the fighting bot, which also uses chests, haunts and minds variants."""

from collections.abc import Collection

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.modes.arena.bots.ghost_bot import GhostBot
from riftrune.modes.arena.bots.power_up_use import PowerUpUse
from riftrune.modes.arena.bots.variant_habits import VariantHabits
from riftrune.modes.arena.rules.state import ArenaState
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.state import VersusState
from riftrune.sim.world import World


class ArenaBot(Bot):
    def __init__(
        self, player: int, level: BotLevel, seed: int, never: Collection[Forbidden] = ()
    ) -> None:
        super().__init__(player, level, seed, never)
        self._ghost_bot = GhostBot(player, self._profile, self._rng)
        self._power_up_use = PowerUpUse(player, self._profile, self._rng)
        self._habits = VariantHabits(player, self._profile, seed)

    def _buttons(self, world: World, state: VersusState) -> int:
        bits = Bot._buttons(self, world, state)  # `super` is slow, and this runs on every frame
        if not isinstance(state, ArenaState):  # the practice modes use this bot too
            return bits
        if state.ghosts and (ghost := state.ghosts[self.player]):
            return self._ghost_bot.buttons(world, ghost)
        if state.variants.active and state.phase == "combat" and self._ai:
            self._ai.pad.is_halted = self._habits.must_stand(world)
            bits = self._habits.amend(world, bits)
        if state.chests and (held := state.chests.power_ups[self.player]):
            return self._power_up_use.amend(world, held, bits)
        return bits
