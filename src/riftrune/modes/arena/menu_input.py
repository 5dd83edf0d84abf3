"""Adds the instant replay's buttons to those of the crafting panel."""

from typing import Final

from riftrune.modes.arena.rules.breaks import REPLAY_FRAMES, SkipReplay
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.sim import buttons
from riftrune.sim.commands import Command
from riftrune.sim.world import World

SKIP_BUTTON: Final = buttons.B
SAVE_BUTTON: Final = buttons.Y
# When somebody else skips first, a press that was meant for the replay must not buy or close.
LATE_PRESS_FRAMES: Final = 20
_GUARDED_FRAMES: Final = 40  # of the replay; whoever still taps then wants to skip it


class ArenaMenuInput(VersusMenuInput):
    def __init__(self, player: int) -> None:
        super().__init__(player)
        self.wants_clip = False  # the screen saves one, and clears this
        self._skipped_round = 0  # whose replay was last seen before its end

    def _commands(self, world: World, bits: int) -> list[Command]:
        state = state_of(world)
        if state.phase == "replay":
            self._skipped_round = state.round if state.phase_frames < REPLAY_FRAMES - 1 else 0
            pressed = self.taps.allowed(bits)
            if state.phase_frames >= _GUARDED_FRAMES:
                pressed = bits & ~self.held
            self.wants_clip |= bool(pressed & SAVE_BUTTON)
            return [SkipReplay()] if pressed & (SKIP_BUTTON | buttons.A) else []
        is_early = state.phase == "crafting" and state.phase_frames < LATE_PRESS_FRAMES
        if is_early and self._skipped_round == state.round:
            self.wants_clip |= bool(bits & ~self.held & SAVE_BUTTON)
            self.taps.watch(bits, SKIP_BUTTON | SAVE_BUTTON)
            bits &= buttons.DIRECTIONS
            return self._work_panel(world, bits & ~self.held, None)
        return super()._commands(world, bits)
