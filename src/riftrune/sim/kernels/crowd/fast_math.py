"""Arithmetic that trades a little accuracy for the speed that thousands need."""

from typing import Final

from riftrune.sim.kernels.jit import kernel
from riftrune.sim.units import ONE

PER_ONE: Final = (1 << 30) // ONE + 1


@kernel
def times(value: int, share: int) -> int:
    """About `value * share // ONE`. Rounding a division down takes a branch; a shift does not."""
    return value * share * PER_ONE >> 30


@kernel
def scramble(first: int, second: int) -> int:
    """31 bits that look random. No product leaves 63 bits, so the interpreter agrees."""
    bits = ((first & 0x7FFFFFFF) * 0x2C1B3C6D + (second & 0x7FFFFFFF) * 0x297A2D39) & 0x7FFFFFFF
    bits = ((bits ^ bits >> 15) * 0x45D9F3B) & 0x7FFFFFFF
    bits = ((bits ^ bits >> 13) * 0x45D9F3B) & 0x7FFFFFFF
    return bits ^ bits >> 16
