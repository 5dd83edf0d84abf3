"""The kernels that pose a figure's joints, and move its shapes with them (see `rig.py`)."""

import math
from typing import Final

from riftrune.engine.render import instances
from riftrune.engine.render.instances import ANGLE, FLOATS, RIM_WIDTH, SIZES, X, Y
from riftrune.presentation.drawings.interpreter import Matrix, Records, Registers
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import Ints

# The columns of a joint. A point or a turn takes two, as a complex number.
PARENT, PIVOT, REST_SHIFT, REST_TURN = 0, 1, 3, 5
SIDE, LAG, DEPTH, OPACITY, MOTIONS_END = range(7, 12)
# Those of a motion. Each joint's motions end where the next one's begin.
CLIP, CHANNEL, FIRST, SECOND, THIRD = range(5)
# The clips that are no state. A state's number follows them.
SPIN, IDLE, WALK = range(3)
# The columns of a posed joint: where its origin goes, and its turn and scale as one number.
SHIFT, TURN, SEEN = 0, 2, 4

_FILL: Final = instances.FILL.start
_RAGE: Final = 1.45, 0.12, 0.2


@kernel
def pose(
    joints: Matrix,
    motions: Matrix,
    weights: Registers,
    striking: int,
    attack: float,
    beat: float,
    stride: float,
    turn: float,
    scale: float,
    facing: float,
    posed: Matrix,
) -> None:
    """`weights` are by clip, and `striking` is the clip that follows `attack`."""
    ahead = complex(math.cos(facing), 0.3 * (math.sin(facing) - 1))
    # A strike goes from nothing to its first value, on to its second, and back.
    wound = 1 - (1 - attack / 0.85) ** 2 if attack < 0.85 else max(0.0, (1 - attack) / 0.15)
    struck = min(1.0, max(0.0, min((attack - 0.85) / 0.15, (2 - attack) / 0.65)))
    for at in range(len(joints)):
        joint = joints[at]
        degrees = x = y = size = fade = 0.0
        for index in range(int(joints[at - 1, MOTIONS_END]) if at else 0, int(joint[MOTIONS_END])):
            clip, channel = int(motions[index, CLIP]), motions[index, CHANNEL]
            first, second, value = motions[index, FIRST], motions[index, SECOND], 0.0
            if clip == SPIN:
                value = first * beat
            elif clip == striking:
                value = first * wound + second * struck
            elif weights[clip] and clip <= WALK:
                phase = (stride if clip == WALK else beat) + second - joint[LAG]
                value = weights[clip] * first * math.sin(math.tau * phase)
            elif weights[clip]:
                phase = beat + motions[index, THIRD] - joint[LAG]
                value = weights[clip] * (first + second * math.sin(math.tau * phase))
            degrees, x = degrees + value * (channel == 0), x + value * (channel == 1)
            y, size = y + value * (channel == 2), size + value * (channel == 3)
            fade += value * (channel == 4)
        rest, angle = complex(joint[REST_TURN], joint[REST_TURN + 1]), math.radians(degrees)
        own = rest * max(1 + size, 0.01) * complex(math.cos(angle), math.sin(angle) * joint[SIDE])
        shift = complex(joint[REST_SHIFT], joint[REST_SHIFT + 1]) + joint[DEPTH] * ahead
        shift += rest * complex(x * joint[SIDE], y)
        shift += complex(joint[PIVOT], joint[PIVOT + 1]) * (1 - own)
        origin, whole, seen = 0j, scale * complex(math.cos(turn), math.sin(turn)), 1.0
        if at:
            above = posed[int(joint[PARENT])]
            origin = complex(above[SHIFT], above[SHIFT + 1])
            whole, seen = complex(above[TURN], above[TURN + 1]), above[SEEN]
        shift, own = origin + whole * shift, whole * own
        posed[at, SHIFT], posed[at, SHIFT + 1] = shift.real, shift.imag
        posed[at, TURN], posed[at, TURN + 1] = own.real, own.imag
        posed[at, SEEN] = seen * min(max(joint[OPACITY] + fade, 0.0), 1.0)


@kernel
def paint(
    records: Records,
    joint_of: Ints,
    lengths: Records,
    posed: Matrix,
    x: float,
    y: float,
    boldness: float,
    rage: float,
    flash: float,
    tint: Registers,
    out: Records,
) -> int:
    """Write the records that show. `lengths` has each one's sizes that are lengths, which grow
    with its joint, and then its rim's width and its glow, which grow by `boldness`.
    """
    count, last, angle, growth = 0, -1, 0.0, 0.0
    for index in range(len(records)):
        joint = posed[joint_of[index]]
        if joint[SEEN] <= 0.02:
            continue
        cos, sin, record = joint[TURN], joint[TURN + 1], out[count]
        if joint_of[index] != last:
            last, angle, growth = joint_of[index], math.atan2(sin, cos), math.hypot(sin, cos) - 1
        for column in range(FLOATS):
            record[column] = records[index, column]
        record[X] = x + joint[SHIFT] + cos * records[index, X] - sin * records[index, Y]
        record[Y] = y + joint[SHIFT + 1] + sin * records[index, X] + cos * records[index, Y]
        record[ANGLE] += angle
        for column in range(4):
            record[SIZES + column] += lengths[index, column] * growth
        for column in range(2):
            record[RIM_WIDTH + column] += lengths[index, 4 + column] * boldness
        for first in (_FILL, _FILL + 4):
            peak = max(record[first], record[first + 1], record[first + 2])
            for channel in range(3):
                light = record[first + channel]
                light += (peak * _RAGE[channel] - light) * rage + record[first + 3] * flash
                record[first + channel] = light * tint[channel] * joint[SEEN]
            record[first + 3] *= tint[3] * joint[SEEN]
        count += 1
    return count
