"""The bits of one player's input for one frame: buttons, triggers, aim and options."""

from typing import Final

UP: Final = 1 << 0
DOWN: Final = 1 << 1
LEFT: Final = 1 << 2
RIGHT: Final = 1 << 3
A: Final = 1 << 4
B: Final = 1 << 5
X: Final = 1 << 6
Y: Final = 1 << 7
L: Final = 1 << 8
R: Final = 1 << 9
START: Final = 1 << 10
SELECT: Final = 1 << 11
LT: Final = 1 << 12
RT: Final = 1 << 13

VERTICAL: Final = UP | DOWN
HORIZONTAL: Final = LEFT | RIGHT
DIRECTIONS: Final = VERTICAL | HORIZONTAL
CARDINALS: Final = (UP, DOWN, LEFT, RIGHT)
SHOULDERS: Final = L | R

AIMING: Final = 1 << 14
AIM_SHIFT: Final = 15
AIM_STEPS: Final = 256

# A player's options travel with their buttons, so a change mid-match is just another input.
COMBO_ASSIST: Final = 1 << 23
MIRROR_MOTIONS: Final = 1 << 24
NO_SWITCH_IN_MODE: Final = 1 << 25
AUTO_LOCK: Final = 1 << 26
MOMENTUM: Final = 1 << 27
STROKES_MOVE: Final = 1 << 29  # the directions of a motion steer as well
SPLIT_STEERING: Final = 1 << 31  # the four directions only draw, and four more bits walk
WALK_SHIFT: Final = 32

# These two are the host's.
VACANT: Final = 1 << 28  # nobody has come for this seat yet
BY_BOT: Final = 1 << 30  # how bots tell each other from people

INPUT_BITS: Final = (1 << 36) - 1
PLAYER_BITS: Final = INPUT_BITS & ~(VACANT | BY_BOT)  # all that a person can send

# Keys and mouse buttons that a pad lacks travel as a chord, with their number in the aim's
# lowest bits. Numbers 0 to 3 are the hotbar, or the cards of a level-up.
SHORTCUT: Final = Y | LT | RT
HOTBAR_DIRECTIONS: Final = (UP, RIGHT, DOWN, LEFT)
SIDEARM: Final = 4
ULTIMATE: Final = 5
_SHORTCUT_NUMBER: Final = 7 << AIM_SHIFT

BY_NAME: Final = {
    "up": UP,
    "down": DOWN,
    "left": LEFT,
    "right": RIGHT,
    "a": A,
    "b": B,
    "x": X,
    "y": Y,
    "l": L,
    "r": R,
    "start": START,
    "select": SELECT,
    "lt": LT,
    "rt": RT,
}

ARROWS: Final = {
    UP: "↑",
    UP | RIGHT: "↗",
    RIGHT: "→",
    DOWN | RIGHT: "↘",
    DOWN: "↓",
    DOWN | LEFT: "↙",
    LEFT: "←",
    UP | LEFT: "↖",
}


def aim_bits(step: int) -> int:
    """The bits for aiming at `step` of AIM_STEPS, counted clockwise from the right."""
    return AIMING | (step % AIM_STEPS) << AIM_SHIFT


def aim_step(bits: int) -> int:
    return (bits >> AIM_SHIFT) % AIM_STEPS


def walk_keys(bits: int) -> int:
    """The directions that walk under split steering."""
    return bits >> WALK_SHIFT & DIRECTIONS


def with_shortcut(bits: int, number: int) -> int:
    return bits & ~_SHORTCUT_NUMBER | SHORTCUT | number << AIM_SHIFT


def shortcut_in(bits: int) -> int | None:
    return (bits & _SHORTCUT_NUMBER) >> AIM_SHIFT if bits & SHORTCUT == SHORTCUT else None
