"""Integer helpers for kernels. Products must stay below 2**63: positions and ratios only."""

from typing import Final

from riftrune.sim.kernels.jit import kernel
from riftrune.sim.units import ONE

PER_ONE: Final = (1 << 30) // ONE + 1


@kernel
def muldiv(value: int, numerator: int, denominator: int) -> int:
    """Rounded toward zero, like `units.scale`."""
    product = value * numerator
    return product // denominator if product >= 0 else -(-product // denominator)


@kernel
def hypot(x: int, y: int) -> int:
    """The length of (x, y), rounded down. Newton's method, from an estimate just above it."""
    square = x * x + y * y
    if square == 0:
        return 0
    root = max(abs(x), abs(y)) + min(abs(x), abs(y)) // 2 + 1
    while True:
        better = (root + square // root) // 2
        if better >= root:
            return root
        root = better


@kernel
def rough_length(x: int, y: int) -> int:
    """Within 3% of the length of (x, y)."""
    long, short = max(abs(x), abs(y)), min(abs(x), abs(y))
    return max(long, (28 * long + 17 * short) >> 5)


@kernel
def heading(x: int, y: int) -> tuple[int, int]:
    """The direction of (x, y), about ONE long."""
    factor = (ONE << 20) // max(1, rough_length(x, y))
    return (x * factor) >> 20, (y * factor) >> 20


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
