"""The fighters' keyframe poses, and the animation clips that blend between them.

Places are (ahead, right, up) in pixels from between the feet. Angles turn to the figure's right.
"""

from itertools import pairwise
from math import tau
from typing import Final, NamedTuple


class Pose(NamedTuple):
    twist: float = 0.0  # of the whole figure, from where it faces
    lean: float = 0.0
    crouch: float = 0.0
    hand_ahead: float = 11.0  # the hand with the weapon
    hand_right: float = 10.0
    hand_up: float = 14.0
    free_ahead: float = 5.0  # the other one
    free_right: float = -13.0
    free_up: float = 14.0
    aim: float = 0.05  # of the weapon
    pitch: float = 0.2
    stride: float = 0.0
    cape: float = 0.0  # 0 hangs, 1 streams behind
    size: float = 1.0
    opacity: float = 1.0


Clip = tuple[tuple[float, Pose], ...]


def blend(start: Pose, end: Pose, share: float) -> Pose:
    if start is end:
        return start
    return Pose._make([a + (b - a) * share for a, b in zip(start, end, strict=True)])


def sample(clip: Clip, time: float) -> Pose:
    for (since, start), (until, end) in pairwise(clip):
        if time < until:
            return blend(start, end, max(0.0, time - since) / (until - since))
    return clip[-1][1]


def _attack(wind_up: Pose, strike: Pose, follow: Pose | None = None) -> Clip:
    """Time 0 to 1 is the move's start-up, and 1 to 2 its recovery."""
    return (0, wind_up), (0.65, wind_up), (1, strike), (1.45, follow or strike), (2, REST)


REST: Final = Pose()

# These two loop from time 0 to 1.
IDLE: Final[Clip] = (
    (0, REST),
    (0.5, Pose(crouch=1.6, hand_up=12.5, free_up=16, cape=0.1)),
    (1, REST),
)
_STEP: Final = Pose(0.12, 4, 0, 10, 10, 14, 9, -12, 15, 0.05, 0.1, stride=9, cape=0.9)
_PASS: Final = Pose(0, 4, -2, 12, 10, 15, 3, -13, 15, 0.1, 0.15, cape=0.7)
_OTHER_STEP: Final = Pose(-0.12, 4, 0, 14, 10, 14, -4, -12, 15, 0.15, 0.2, stride=-9, cape=1)
WALK: Final[Clip] = (0, _STEP), (0.25, _PASS), (0.5, _OTHER_STEP), (0.75, _PASS), (1, _STEP)

DODGE: Final = Pose(0, 11, 7, -7, 10, 11, -7, -10, 11, 2.7, 0.1, stride=11, cape=1.4)
HURT: Final = Pose(0.3, -7, 3, 3, 15, 20, 4, -15, 21, 1.1, 0.8, stride=-5, cape=-0.3)
# The free hand, which carries a charged element clear of the body.
HOLDING_OUT: Final = {"free_ahead": -13.0, "free_right": -17.0, "free_up": 19.0}
# Thrown backwards and forwards, with the limbs trailing.
THROWN_BACK: Final = Pose(0, -15, 3, 9, 14, 22, 11, -14, 25, 0.3, 0.5, stride=13, cape=-1.2)
THROWN_AHEAD: Final = Pose(0, 16, 4, -6, 15, 24, -8, -15, 26, 2.6, 0.4, stride=-12, cape=1.6)
LANDING: Final = Pose(0, 6, 11, 12, 14, 4, 6, -16, 3, 0.8, 0, stride=9, cape=1.4)
BURSTING: Final = Pose(
    0, -4, -7, -17, 19, 31, 17, -19, 31, 2.3, 0.9, stride=12, cape=1.6, size=1.12
)
WEARY: Final = Pose(0.1, 6, 5, 11, 11, 9, 7, -9, 10, 0.1, -0.15)
DAZED: Final = Pose(0.2, 3, 4, 3, 11, 7, 3, -11, 7, 0.8, -0.2)
SPRAWLED: Final = Pose(0.3, 22, 17, 26, 15, 2, 27, -14, 2, 0.7, 0, stride=-13, cape=0.6)
CHARGING: Final = Pose(0.8, -4, 4, -7, 14, 22, 10, -8, 14, 1.9, 0.7, stride=6, cape=0.4)
WEAVING: Final = Pose(0, 1, 1, 5, 12, 11, 19, -9, 13, 0.2, 0.1, cape=0.4)
INVOKING: Final = Pose(0, -2, -5, -13, 16, 30, 15, -16, 26, 2.2, 1.1, cape=0.8)
CRAFTING: Final = Pose(0, 2, 5, 11, 7, 13, 12, -7, 17, -1.4, 0.05)

# From time 0 to 1.
_FLAILING: Final = Pose(0, -3, 0, 0, 15, 30, 0, -15, 30, 1.2, 1.0, stride=8, cape=1)
TEETER: Final[Clip] = (  # loops
    (0, Pose(0.2, -7, 0, 16, 17, 33, -14, -17, 20, 1.0, 1.0, stride=10, cape=1.2)),
    (0.5, Pose(-0.2, -4, -2, -14, 17, 20, 16, -17, 33, 2.2, 0.8, stride=-10, cape=0.6)),
    (1, Pose(0.2, -7, 0, 16, 17, 33, -14, -17, 20, 1.0, 1.0, stride=10, cape=1.2)),
)
FALL: Final[Clip] = (0, _FLAILING), (1, _FLAILING._replace(twist=3, size=0.2, opacity=0.25))
DEATH: Final[Clip] = (
    (0, HURT._replace(size=1.15)),
    (0.35, _FLAILING._replace(lean=-12, crouch=2, opacity=0.8)),
    (1, DAZED._replace(lean=-20, crouch=17, opacity=0)),
)
SPAWN: Final[Clip] = (
    (0, INVOKING._replace(size=0.5, opacity=0, crouch=-22)),
    (0.55, Pose(lean=4, crouch=8, hand_up=6, free_up=4, cape=1, size=1.1)),
    (1, REST),
)

_ARMS_UP: Final = Pose(0, -3, -8, 2, 15, 32, 2, -16, 36, 1.4, 0.35, stride=9, cape=1.4)
_ABOUT_TO_JUMP: Final = Pose(0, 1, 5, 5, 14, 20, 5, -15, 20, 1.3, 0.5, stride=3, cape=0.3)
_SPENT: Final = Pose(0, 6, 5, 3, 12, 9, 7, -9, 10, 1.35, 0.1)
# These two loop.
CHEER: Final[Clip] = (0, _ABOUT_TO_JUMP), (0.3, _ARMS_UP), (0.7, _ARMS_UP), (1, _ABOUT_TO_JUMP)
PANT: Final[Clip] = (0, _SPENT), (0.5, _SPENT._replace(lean=4, crouch=3)), (1, _SPENT)

CAST: Final = _attack(
    Pose(-0.3, -4, 2, 6, 12, 12, -12, -17, 20, 0.6, 0.2, cape=0.3),
    Pose(0.45, 6, 2, -3, 12, 13, 20, -9, 18, 1.2, 0.1, stride=-7, cape=1),
)
GREAT_CAST: Final = _attack(
    INVOKING._replace(crouch=-9, hand_up=38, free_up=42),
    Pose(0, 8, 7, 17, 7, 11, 18, -7, 11, 0.3, 0, stride=8, cape=1.4),
)
SLASH: Final = _attack(
    Pose(0.7, -3, 1, -4, 15, 21, 8, -10, 14, 1.7, 0.7),
    Pose(-0.4, 5, 2, 15, 4, 14, -3, -12, 14, -0.3, 0, stride=6, cape=0.8),
    Pose(-0.8, 4, 2, 14, 1, 14, -4, -12, 14, -0.7, 0, stride=6, cape=0.5),
)
CLEAVE: Final = _attack(
    CHARGING._replace(twist=1.2, aim=1.7, pitch=0.9, hand_up=28),
    Pose(-0.6, 9, 5, 17, 3, 12, 10, -4, 12, -0.3, -0.1, stride=9, cape=1.3),
    Pose(-1.3, 7, 6, 15, 0, 10, -4, -12, 12, -0.7, -0.1, stride=9, cape=0.8),
)
THRUST: Final = _attack(
    Pose(0.4, -3, 2, -5, 8, 15, 7, -3, 15, -0.4, 0),
    Pose(-0.2, 8, 3, 23, 6, 14, 6, -5, 14, 0.2, 0, stride=9, cape=1.2),
)
SPIN: Final[Clip] = (
    (0, CHARGING),
    (0.7, Pose(1, 0, 4, 14, 8, 14, 0, -14, 14, 0.3, 0, cape=1.4)),
    (1.5, Pose(-tau, 0, 4, 14, 8, 14, 0, -14, 14, 0.3, 0, cape=1.4)),
    (2, Pose(-tau)),
)
SHOOT: Final = _attack(
    Pose(0, 2, 2, 11, 4, 14, 15, -2, 12, 0, 0, stride=5),
    Pose(0, -6, 2, 1, 5, 16, 6, -3, 14, 0, 0.3, stride=6, cape=-0.3),
    Pose(0, 0, 1, 8, 5, 14, 11, -3, 13, 0, 0.1, stride=4),
)
LOB: Final = _attack(
    Pose(0, -2, 4, 8, 7, 15, 10, -3, 18, 0, 0.9, stride=6),
    Pose(0, -6, 8, 4, 7, 9, 7, -3, 13, 0, 1.1, stride=7, cape=0.6),
)
POUNCE: Final = _attack(
    Pose(0, -2, 8, -2, 13, 8, -2, -13, 8, 0.5, 0),
    Pose(0, 11, -6, 19, 9, 21, 19, -9, 21, -0.1, -0.2, stride=11, cape=1.4),
)
BRACE: Final = _attack(*[Pose(0, -1, 5, 13, 1, 13, 7, -6, 13, 0, 0, stride=7, cape=0.5)] * 2)
