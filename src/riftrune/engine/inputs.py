"""One seat's input for one frame: button bits, and now and then encoded commands.

Buttons are held, so they may be predicted and repeated. Commands happen once, and only the game
can decode them.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, TypeAlias

MAX_COMMAND_BYTES: Final = 16  # of one input


class CommandInput(NamedTuple):
    bits: int
    commands: bytes


# Most inputs have no commands, and are a plain integer.
Input: TypeAlias = int | CommandInput


def bits_of(value: Input) -> int:
    return value if isinstance(value, int) else value.bits


def commands_in(values: Iterable[Input]) -> dict[int, bytes]:
    """The commands, by the index of their input."""
    return {index: one.commands for index, one in enumerate(values) if not isinstance(one, int)}


def with_commands(bits: Sequence[int], commands: dict[int, bytes]) -> list[Input]:
    """The reverse of `bits_of` and `commands_in`. Raises ValueError for commands from outside."""
    values: list[Input] = list(bits)
    for index, encoded in commands.items():
        if not (0 <= index < len(bits) and len(encoded) <= MAX_COMMAND_BYTES):
            raise ValueError("a command is too long or out of place")
        values[index] = CommandInput(bits[index], encoded)
    return values
