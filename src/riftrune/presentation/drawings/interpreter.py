"""The kernel that runs compiled drawings, and its instruction set.

An instruction is five integers: the operation, the register that it writes, and three operands.
Every loop has a fixed count and every result is clamped, so no drawing can hang or raise.
"""

import math
from typing import Final

import numpy as np

from riftrune.engine.render.instances import FLOATS, PART
from riftrune.sim.kernels.jit import kernel

# Unsigned, since Numba tests each signed index for counting from the end.
Integers = np.ndarray[tuple[int], np.dtype[np.uint32]]
Instructions = np.ndarray[tuple[int, int], np.dtype[np.uint32]]
Registers = np.ndarray[tuple[int], np.dtype[np.float64]]
Matrix = np.ndarray[tuple[int, int], np.dtype[np.float64]]
Records = np.ndarray[tuple[int, int], np.dtype[np.float32]]

# The operands of these are registers.
COPY, ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, POWER, MIN, MAX = range(9)
LESS, EQUAL, SELECT, SIN, COS, ATAN2, FLOOR, NOISE = range(9, 17)
PICK: Final = 17  # the register of an index, the start of a register list, and the list's length
EMIT: Final = 18  # the start of a register list: a record's floats, its parts, and its area
SKIP: Final = 19  # the register of a condition, and where to go on if that is 0
REPEAT: Final = 20  # counts the written register up; the loop's count, and its first instruction
END: Final = 21

# An instance is a row that the first registers are loaded from. `born` and `frames` become
# `age` and `t` there.
X, Y, COLOR, TINT, SEED, RADIUS, ANGLE, LENGTH, SWEEP = 0, 1, 2, 6, 10, 11, 12, 13, 14
AGE, T, START = 15, 16, 17
COLUMNS: Final = 18
NOISE_SIZE: Final = 1024  # the registers after an instance's hold the noise table
FIRST_INPUT: Final = COLUMNS + NOISE_SIZE  # of a drawing that has inputs of its own

LARGEST: Final = 1e9
# An instance may cover this many pixels, and four times its own bounding box. Software GL takes
# about 8 ms for a million.
MOST_AREA_PX: Final = 1_000_000
_MARGIN_PX: Final = 300  # how far a drawing may stand out from its shape


@kernel
def _arithmetic(op: int, a: float, b: float) -> float:
    if op == DIVIDE:
        return a / b if b else 0.0
    if op == MODULO:
        return a % b if b else 0.0
    if op == POWER:
        if b == 0.5:  # the commonest by far
            return math.sqrt(abs(a))
        if abs(a) < 1 / LARGEST:
            return 0.0 if b else 1.0
        return math.pow(abs(a), min(max(b, -30.0), 30.0)) * (-1.0 if a < 0 and b % 2 == 1 else 1.0)
    if op == SIN:
        return math.sin(a)
    if op == COS:
        return math.cos(a)
    return math.atan2(a, b) if op == ATAN2 else float(math.floor(a))


@kernel
def _room(registers: Registers) -> float:
    side = 2 * registers[RADIUS]
    return float(MOST_AREA_PX + 4 * side * (side + registers[LENGTH]))


@kernel
def run(
    code: Instructions, at: int, lists: Integers, registers: Registers, out: Records, count: int
) -> int:
    """Append the records of the drawing that begins `at`. Returns the new count of records."""
    room = _room(registers)
    while code[at, 0] != END:
        op, target, a, b, c = code[at, 0], code[at, 1], code[at, 2], code[at, 3], code[at, 4]
        at += 1
        if op == MULTIPLY:
            value = registers[a] * registers[b]
        elif op == ADD:
            value = registers[a] + registers[b]
        elif op == SUBTRACT:
            value = registers[a] - registers[b]
        elif op == COPY:
            value = registers[a]
        elif op == MIN:
            value = min(registers[a], registers[b])
        elif op == MAX:
            value = max(registers[a], registers[b])
        elif op == LESS:
            value = 1.0 if registers[a] < registers[b] else 0.0
        elif op == EQUAL:
            value = 1.0 if registers[a] == registers[b] else 0.0
        elif op == SELECT:
            value = registers[b] if registers[a] else registers[c]
        elif op == NOISE:
            key = int(registers[a])
            value = registers[COLUMNS + (key + (key >> 10) * 331) % NOISE_SIZE]
        elif op == PICK:
            value = registers[lists[b + int(registers[a]) % c]]
        elif op == SKIP:
            at = at if registers[a] else b
            continue
        elif op == REPEAT:
            value = registers[target] + 1
            at = b if value < a else at
        elif op == EMIT:
            parts = int(registers[lists[a + FLOATS]])
            value = room = room - registers[lists[a + FLOATS + 1]]
            if room >= 0 and count + max(parts, 1) <= len(out):
                for part in range(max(parts, 1)):
                    for column in range(FLOATS):
                        out[count, column] = registers[lists[a + column]]
                    if parts:
                        out[count, PART] = part + 1
                    count += 1
        else:
            value = _arithmetic(op, registers[a], registers[b])
        registers[target] = min(max(value, -LARGEST), LARGEST)
    registers[START] = room
    return count


@kernel
def draw(
    code: Instructions,
    lists: Integers,
    registers: Registers,
    instances: Matrix,
    clock: float,
    views: Matrix,
    most_area: float,
    out: Records,
) -> int:
    """Write the records of the instances near one of the `views`, and return their number.

    A view is left, top, width and height. Drawing ends once `most_area` is covered. Register
    START is left with the area that the last instance had to spare.
    """
    count = 0
    for row in range(len(instances)):
        x, y = instances[row, X], instances[row, Y]
        reach = instances[row, RADIUS] + instances[row, LENGTH] + _MARGIN_PX
        is_seen = False
        for view in range(len(views)):
            is_seen |= (
                -reach < x - views[view, 0] < views[view, 2] + reach
                and -reach < y - views[view, 1] < views[view, 3] + reach
            )
        if is_seen and most_area > 0:
            for column in range(COLUMNS):
                registers[column] = instances[row, column]
            registers[AGE] = max(clock - instances[row, AGE], 0.0)
            registers[T] = min(registers[AGE] / max(instances[row, T], 1.0), 1.0)
            count = run(code, int(registers[START]), lists, registers, out, count)
            most_area -= _room(registers) - registers[START]
    return count


@kernel
def run_rows(
    code: Instructions, at: int, lists: Integers, registers: Registers, rows: Matrix, out: Records
) -> int:
    """Run a drawing once for each row, which is loaded from register FIRST_INPUT on."""
    count = 0
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            registers[FIRST_INPUT + column] = rows[row, column]
        count = run(code, at, lists, registers, out, count)
    return count
