"""A rival's bot: the Arena's bot with one element, which drops everything for its habit."""

from typing import Final

from riftrune.bots import navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import blended_profile, level_at
from riftrune.bots.perception import Observation, assess
from riftrune.modes.arena.bots.bot import ArenaBot
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.rules.rivals.habits import nearest_foe
from riftrune.modes.arena.rules.rivals.phases import is_in_volley
from riftrune.modes.arena.rules.state import ArenaState
from riftrune.modes.versus.rules.state import VersusState
from riftrune.sim import buttons
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction, gap_between
from riftrune.sim.units import TILE
from riftrune.sim.world import World

SPIN_FRAMES: Final = 24  # for a whole turn
CHASE_GAP: Final = 2 * TILE  # a chase stops so near the foe
FLEE_FRAMES: Final = 45  # and then it cowers
DODGE_GAP: Final = 4 * TILE


class RivalBot(ArenaBot):
    def __init__(self, player: int, rival: RivalDef, skill: int, seed: int) -> None:
        super().__init__(player, level_at(skill), seed)
        self._rival = rival
        self._profile = blended_profile(skill)._replace(crafting="no", element=rival.element)
        self._habit_pad = ButtonOutput(self._profile._replace(combos="all"), self._rng)

    def _buttons(self, world: World, state: VersusState) -> int:
        assert isinstance(state, ArenaState)
        rival, memory = self._rival, state.rivals[self.player]
        if rival.phases and (element := rival.phases[memory.phase].element or rival.element):
            self._profile = self._profile._replace(element=element)
        bits = super()._buttons(world, state)  # it keeps watching, whatever it does
        is_held = memory.habit_tick or is_in_volley(world, rival, memory)
        if not (is_held and self._ai) or world.state.fighters[self.player].edge_frames:
            return bits
        self._ai.pad.cancel_presses()
        if not memory.habit_tick:
            return buttons.AUTO_LOCK
        return self._act(world, world.state.tick - memory.habit_tick)

    def _act(self, world: World, age: int) -> int:
        habit, pad = self._rival.habit, self._habit_pad
        if age == 0:
            pad.cancel_presses()
        pad.walking = self._way(world, age)
        if age == 1:  # after a frame without buttons, so that the press is a new one
            if habit.does == "dodge":
                pad.press(buttons.A)
            elif habit.does == "special":
                pad.press(buttons.X)
            elif habit.spell:
                pad.perform(world.catalog.spells[habit.spell], stands=True)
        if habit.does == "spin":
            return buttons.aim_bits(age * buttons.AIM_STEPS // SPIN_FRAMES % buttons.AIM_STEPS)
        return pad.next_frame()

    def _way(self, world: World, age: int) -> int:
        """The direction buttons. It keeps to the floor, unless it flees."""
        habit, body = self._rival.habit, world.bodies.at[self.player]
        if habit.does not in ("dodge", "chase", "flee", "fetch"):
            return 0
        now = assess(world, self.player, Observation(world.state.tick))
        foe, chests = nearest_foe(world, self.player), world.mode_state(ArenaState).chests
        goal: Vector | None = None
        if habit.does == "dodge" and age == 1:
            bits = buttons.BY_NAME[habit.way]
            is_safe = navigation.is_safe(now, along(now.at, BY_BUTTONS[bits], DODGE_GAP))
            return bits if is_safe else navigation.nearest_open_way(now, BY_BUTTONS[bits])
        if habit.does == "flee" and foe and age < FLEE_FRAMES:
            return navigation.nearest_way(direction(body.x - foe.x, body.y - foe.y))
        if habit.does == "chase" and foe and gap_between(foe, body) > CHASE_GAP:
            goal = foe.x, foe.y
        if habit.does == "fetch" and chests and chests.chest:
            goal = chests.chest.at if now.gap_to(chests.chest.at) > TILE // 2 else None
        way = navigation.way_to(now, goal) if goal else navigation.STILL
        return 0 if way == navigation.STILL else navigation.nearest_open_way(now, way)
