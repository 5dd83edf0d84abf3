"""The bot for fights between players: it makes the inputs of one seat, and buys weapon nodes."""

from collections.abc import Collection
from typing import Final

from riftrune.bots import nodes
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BotLevel, BotProfile, Forbidden, profile_of, varied
from riftrune.bots.perception import Perception, Situation, assess
from riftrune.engine.inputs import Input
from riftrune.modes.versus.bots.duelist import Duelist
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.modes.versus.rules.rounds import mode_of, state_of
from riftrune.modes.versus.rules.state import VersusState
from riftrune.sim import buttons
from riftrune.sim.fighter import controls
from riftrune.sim.fighter.crafting import can_afford_node
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

# Bots take turns to decide, so that no frame carries the thinking of them all.
DECISION_FRAMES: Final = 3
BUYING_PERCENT: Final = {"no": 0, "sometimes": 50, "active": 100, "optimal": 100}
# In mid-fight, it crafts when no opponent is seen this near.
QUIET_GAP: Final = {"active": 64 * TILE, "optimal": 10 * TILE}
QUIET_FRAMES: Final = 2 * FPS  # since one was


class Bot:
    def __init__(
        self, player: int, level: BotLevel, seed: int, never: Collection[Forbidden] = ()
    ) -> None:
        self.player = player
        self.level = level
        self._profile = profile_of(level, never)
        self._rng = Rng(Rng(seed).draw() + player)
        self._ai: _RoundAi | None = None
        self._round, self._phase = 0, ""
        self._last_tick = 0
        self._menus = VersusMenuInput(player)

    def __call__(self, world: World) -> Input:
        state, menus = state_of(world), self._menus
        bits = self._buttons(world, state)
        is_closed = not (menus.weapon or world.state.fighters[self.player].is_crafting)
        if is_closed and state.phase == "combat":
            menus.held = bits  # all that a closed menu would do
            return bits
        return menus.read(world, bits)

    def _buttons(self, world: World, state: VersusState) -> int:
        tick, phase = world.state.tick, state.phase
        # A new round, a lost life or a jump back in time makes all memories wrong.
        if phase != self._phase or state.round != self._round or tick < self._last_tick:
            self._ai, self._round, self._phase = None, state.round, phase
        self._last_tick = tick
        is_standing = world.bodies.at[self.player].traits & OWN_TRAITS == ALIVE
        if not ((phase == "combat" and is_standing) or phase == "crafting"):
            self._ai = None
            return 0
        if self._ai is None:
            in_vain = mode_of(world).forbidden_to_bots(world) if phase == "combat" else ()
            profile = self._profile._replace(never=(*self._profile.never, *in_vain))
            self._ai = _RoundAi(world, profile, self._rng)
        if (tick + self.player) % DECISION_FRAMES == 0:
            self._ai.decide(world, self.player, is_fighting=phase == "combat")
        return self._ai.pad.next_frame()


class _RoundAi:
    """A bot's memory and decisions for one life in one phase of a round."""

    def __init__(self, world: World, profile: BotProfile, rng: Rng) -> None:
        self.pad = ButtonOutput(profile, rng)
        self._perception = Perception(profile.reaction_frames, rng)
        self._duelist = Duelist(world.catalog, profile, rng, self.pad)
        self._node_buyer = NodeBuyer(profile, rng, self.pad)

    def decide(self, world: World, player: int, is_fighting: bool) -> None:
        fighter = world.state.fighters[player]
        if fighter.is_crafting:
            self.pad.walking = 0
            self.pad.cancel_presses()
            self._node_buyer.work_panel(world, fighter)
        elif is_fighting and (observation := self._perception.look(world, world.bodies.at[player])):
            now = assess(world, player, observation)
            self._duelist.objective = mode_of(world).objective_of(world, player)
            self._node_buyer.use_quiet_moment(now)
            self._duelist.decide(now)


class NodeBuyer:
    """Opens the crafting panel in a quiet moment, and buys nodes there."""

    def __init__(self, profile: BotProfile, rng: Rng, pad: ButtonOutput) -> None:
        self._profile = profile
        self._crafting = "no" if "swing" in profile.never else profile.crafting
        self._rng = rng
        self._pad = pad
        self._press_tick = self._quiet_tick = 0

    def work_panel(self, world: World, fighter: Fighter) -> None:
        """Buy nodes for the weapon in hand, a reaction apart, and then close the panel."""
        tick = world.state.tick
        if tick < self._press_tick:
            return
        buys = self._rng.chance(BUYING_PERCENT[self._crafting])
        if self._press_tick:
            self._pad.press(nodes.panel_button(world, fighter, self._rng) if buys else buttons.A)
        self._press_tick = tick + varied(self._rng, self._profile.reaction_frames)

    def use_quiet_moment(self, now: Situation) -> None:
        """Hold X for the panel, if there is something to buy and time to buy it."""
        self._press_tick = 0
        quiet_gap = QUIET_GAP.get(self._crafting)
        if quiet_gap is None:
            return
        if now.observation.threats or (now.target and now.target.gap <= quiet_gap):
            self._quiet_tick = now.tick + QUIET_FRAMES
        is_quiet = now.tick >= self._quiet_tick and not self._pad.is_busy
        if is_quiet and can_afford_node(now.world, now.fighter):
            self._pad.press(buttons.X, controls.PANEL_FRAMES)
