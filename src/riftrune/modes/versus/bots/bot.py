"""A bot for fights between players: a source of button bits, like a pad."""

from typing import Final

from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import SKILLS, BotLevel, Skill
from riftrune.bots.node_buying import NodeBuyer
from riftrune.bots.perception import Perception
from riftrune.bots.situation import size_up
from riftrune.engine.inputs import Input
from riftrune.modes.versus.bots.duelist import Duelist
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.world import World

# Bots take turns to decide, so that no frame carries the thinking of them all.
DECISION_FRAMES: Final = 3


class Bot:
    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._mind: _Mind | None = None
        self._scene = 0, ""
        self._last_tick = 0
        self._menus = VersusMenuInput(player)

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        state, tick = state_of(world), world.state.tick
        # A new round, a lost life or a jump back in time makes all memories wrong.
        scene = state.round, state.phase
        if scene != self._scene or tick < self._last_tick:
            self._mind = None
        self._scene, self._last_tick = scene, tick
        is_standing = world.bodies.at[self.player].traits & OWN_TRAITS == ALIVE
        if not (state.phase == "crafting" or (state.phase == "combat" and is_standing)):
            self._mind = None
            return 0
        if self._mind is None:
            self._mind = _Mind(world, SKILLS[self.level], self._rng)
        if (tick + self.player) % DECISION_FRAMES == 0:
            self._mind.decide(world, self.player, is_fighting=state.phase == "combat")
        return self._mind.pad.next_frame()


class _Mind:
    def __init__(self, world: World, skill: Skill, rng: Rng) -> None:
        self.pad = ButtonOutput(skill, rng)
        self._eyes = Perception(skill.reaction_frames, rng)
        self._duelist = Duelist(world.catalog, skill, rng, self.pad)
        self._smith = NodeBuyer(skill, rng, self.pad)

    def decide(self, world: World, player: int, is_fighting: bool) -> None:
        fighter = world.state.fighters[player]
        if fighter.is_crafting:
            self.pad.walking = 0
            self.pad.drop_everything()
            self._smith.work_panel(world, fighter)
        elif is_fighting and (glance := self._eyes.look(world, world.bodies.at[player])):
            now = size_up(world, player, glance)
            self._smith.use_quiet_moment(now)
            self._duelist.decide(now)
