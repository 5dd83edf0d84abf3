"""When and what a bot crafts."""

from typing import Final

from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import Skill, varied
from riftrune.bots.situation import Situation
from riftrune.sim import buttons
from riftrune.sim.fighter import controls, crafting
from riftrune.sim.rng import Rng
from riftrune.sim.state import Fighter
from riftrune.sim.units import TILE
from riftrune.sim.world import World

BUYING_PERCENT: Final = {"no": 0, "sometimes": 50, "active": 100, "optimal": 100}
# In mid-fight, it crafts when no foe is seen this near.
QUIET_GAP: Final = {"active": 64 * TILE, "optimal": 10 * TILE}


class NodeBuyer:
    def __init__(self, skill: Skill, rng: Rng, pad: ButtonOutput) -> None:
        self._skill = skill
        self._rng = rng
        self._pad = pad
        self._press_tick = 0

    def work_panel(self, world: World, fighter: Fighter) -> None:
        """Buy nodes for the weapon in hand, a reaction apart, and then close the panel."""
        tick = world.state.tick
        if tick < self._press_tick:
            return
        buys = self._rng.chance(BUYING_PERCENT[self._skill.crafting])
        if self._press_tick:
            self._pad.press(buttons.B if buys and _can_afford(world, fighter) else buttons.A)
        self._press_tick = tick + varied(self._rng, self._skill.reaction_frames)

    def use_quiet_moment(self, now: Situation) -> None:
        """Hold X for the panel, if there is something to buy and time to buy it."""
        self._press_tick = 0
        quiet_gap = QUIET_GAP.get(self._skill.crafting)
        if quiet_gap is None or self._pad.is_busy or not _can_afford(now.world, now.fighter):
            return
        if not now.glance.threats and (now.target is None or now.target.gap > quiet_gap):
            self._pad.press(buttons.X, controls.PANEL_FRAMES)


def _can_afford(world: World, fighter: Fighter) -> bool:
    node = crafting.next_node(world, fighter, fighter.weapon)
    return node is not None and node.cost <= fighter.materials
