"""The crafting panel between rounds, which pops up while buttons may still be tapped."""

from typing import Final

from riftrune.match.menu_input import MenuInput
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command
from riftrune.sim.fighter.crafting import Craft, TakeWeapon
from riftrune.sim.world import World

# The mouse attacks too, so a click is guarded like the button that does the same.
_BUTTON_OF_CLICK: Final[dict[type, int]] = {
    Close: buttons.A,
    Craft: buttons.B,
    TakeWeapon: buttons.B,
}


class VersusMenuInput(MenuInput):
    def _commands(self, world: World, bits: int) -> list[Command]:
        phase = state_of(world).phase
        if phase == "round_end":
            self.taps.watch(bits, buttons.A | buttons.B | buttons.X | buttons.Y)
        elif phase == "crafting" and self.is_open(world):
            click = _BUTTON_OF_CLICK.get(type(self.clicked), 0)
            pressed = self.taps.allowed(bits | click)
            return self._work_panel(world, pressed, None if click & ~pressed else self.clicked)
        return super()._commands(world, bits)
