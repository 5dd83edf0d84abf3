"""Integer helpers for kernels. Products must stay below 2**63: positions and ratios only."""

from riftrune.sim.kernels.jit import kernel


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
