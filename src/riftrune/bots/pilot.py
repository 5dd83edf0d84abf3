"""A bot: a source of button bits."""

from riftrune.bots.levels import BotLevel
from riftrune.sim import buttons
from riftrune.sim.rng import Rng
from riftrune.sim.world import World


class Bot:
    """Walks at its target and swings."""

    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(seed + player)

    def __call__(self, world: World) -> int:
        fighter, body = world.state.fighters[self.player], world.bodies.at[self.player]
        bits = buttons.AUTO_LOCK | (buttons.B if self._rng.chance(10) else 0)
        if fighter.target >= 0:
            target = world.bodies.at[fighter.target]
            bits |= buttons.RIGHT if target.x > body.x else buttons.LEFT
            bits |= buttons.DOWN if target.y > body.y else buttons.UP
        return bits
