"""Takes the lab's shortcuts out of the player's buttons."""

from typing import Final, Literal

from riftrune.sim import buttons

Command = Literal["reset", "step", "freeze", "save", "record", "show", "next", "previous"]

_WITH_SELECT: Final[dict[int, Command]] = {
    buttons.Y: "freeze",
    buttons.X: "step",
    buttons.DOWN: "save",
    buttons.UP: "record",
    buttons.B: "show",
    buttons.R: "next",
    buttons.L: "previous",
}
_BUTTONS: Final = sum(buttons.BY_NAME.values())
_REPEAT_DELAY_TICKS: Final = 24
_REPEAT_TICKS: Final = 5


class Shortcuts:
    """Select alone resets as it is let go. While it is held, a fresh press is a command.

    What was held before goes on, so that a motion begun in frozen time can be finished in real.
    """

    def __init__(self) -> None:
        self._before = 0
        self._consumed = 0  # pressed under Select: they do nothing else until they are let go
        self._step_ticks = 0

    def read(self, bits: int) -> tuple[int, Command | None]:
        """The bits that are left for the fighter, and the command."""
        pressed, released, self._before = bits & ~self._before, self._before & ~bits, bits
        command: Command | None = None
        if bits & buttons.SELECT:
            self._consumed |= pressed & _BUTTONS & ~buttons.SELECT
            for button, meaning in _WITH_SELECT.items():
                if pressed & button:
                    command, self._consumed = meaning, self._consumed | buttons.SELECT
            self._consumed &= bits
            held = self._step_ticks = self._step_ticks + 1 if self._consumed & buttons.X else 0
            if held >= _REPEAT_DELAY_TICKS and held % _REPEAT_TICKS == 0:
                command = command or "step"
            return bits & ~self._consumed & ~buttons.SELECT, command
        if released & buttons.SELECT and not self._consumed & buttons.SELECT:
            command = "reset"
        self._consumed &= bits
        self._step_ticks = 0
        return bits & ~self._consumed, command
