"""Parses recorded directions, with their slips and rolls, into the motions that may be meant.

A parse is a list of steps. Each parser yields its parses, the likeliest first.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from riftrune.sim import buttons
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION
from riftrune.sim.state import Stroke

# A direction held no longer than this may be an accident.
SLIP_FRAMES: Final = 3
# A direction held this long is a walk, not a press.
WALK_FRAMES: Final = 12
_KEYS_OF: Final = [
    [key for key in buttons.CARDINALS if key & direction]
    for direction in range(buttons.DIRECTIONS + 1)
]


class Step(Struct):
    direction: int
    start: int
    frames: int
    stroke: int  # the index of the stroke that began it
    fresh: bool
    settled: int  # when it last came to be held alone
    accident: bool = False


def cardinal_parses(strokes: Sequence[Stroke], window_frames: int) -> Iterator[list[Step]]:
    """Modes R and B count presses of the four keys, so ↓↘→ is ↓→.

    A key that was only brushed, briefly and never alone, is first left out.
    """
    presses: list[Step] = []
    held: dict[int, Step] = {}
    last_end = 0
    for index, stroke in enumerate(strokes):
        before, held = held if stroke.start == last_end else {}, {}
        # A slanted walk that straightens out may begin a motion, though no key went down.
        straightened = (
            stroke.direction in before
            and _is_walk(strokes[index - 1])
            and not _ends_a_roll(strokes, index, window_frames)
        )
        for key in _KEYS_OF[stroke.direction]:
            if straightened or not (press := before.get(key)):
                fresh = stroke.fresh and not straightened
                press = Step(key, stroke.start, 0, index, fresh, stroke.start, True)
                presses.append(press)
            held[key] = press
            press.frames += stroke.frames
            if stroke.direction == key:
                press.settled = stroke.start
            if stroke.direction == key or stroke.frames > SLIP_FRAMES:
                press.accident = False
        last_end = stroke.start + stroke.frames
    # Of two keys that land together, the one that is let go first came first.
    presses.sort(key=attrgetter("start", "frames"))
    meant = [press for press in presses if not press.accident]
    yield _join(meant)
    if len(meant) < len(presses):
        yield _join(presses)


def element_parses(strokes: Sequence[Stroke], window_frames: int) -> Iterator[list[Step]]:
    """Mode L counts six directions. Two keys never land together, and thumbs roll.

    ↓↙← is the roll ↓← however brief its parts are. Only next to ↗, or if the thumb lifts between
    two directions, are brief parts taken for the two keys of ↙, which landed and lifted apart.
    """
    steps = _steps(strokes)
    if len(tapped := _without_uneven_taps(steps)) < len(steps):
        yield from _element_parses(tapped, window_frames)
    yield from _element_parses(steps, window_frames)


def _element_parses(steps: list[Step], window_frames: int) -> Iterator[list[Step]]:
    steps = _join([step for step in steps if step.direction in ELEMENT_BY_DIRECTION])
    is_roll = partial(_is_rolled_through, window_frames)
    if not _ends_in_two_diagonals(_without(steps, _is_half_a_diagonal)):
        steps = _without(steps, is_roll)
    literal = _without(_without(steps, _is_half_a_diagonal), is_roll)
    yield _without(literal, _is_stray_diagonal)
    yield literal


def last_direction(strokes: Sequence[Stroke]) -> Step | None:
    """The one direction that combo assist goes by."""
    steps = _without(_steps(strokes), _is_half_a_diagonal)
    return steps[-1] if steps else None


def ends_in_lifting(strokes: Sequence[Stroke]) -> bool:
    """Whether the last stroke may only be the keys of a diagonal coming up one after the other."""
    steps = _steps(strokes[-2:])
    return _is_half_a_diagonal(steps[-1], steps[:-1])


def is_part_of(cardinal: int, diagonal: int) -> bool:
    return cardinal != diagonal and cardinal & diagonal == cardinal


def _is_walk(held: Stroke | Step) -> bool:
    return not held.fresh or held.frames >= WALK_FRAMES


def _ends_a_roll(strokes: Sequence[Stroke], index: int, window_frames: int) -> bool:
    """Whether the diagonal before this stroke was entered from a recent press of its other key."""
    if index < 2:
        return False
    first, diagonal, last = strokes[index - 2 : index + 1]
    is_other_key = first.direction == diagonal.direction ^ last.direction
    return is_other_key and not _is_walk(first) and last.start - first.start < window_frames


def _without_uneven_taps(steps: list[Step]) -> list[Step]:
    """Drops the brief halves around a diagonal that was tapped, with the thumb lifted between."""
    touches: list[list[Step]] = []
    for step in steps:
        if not touches or step.start > touches[-1][-1].start + touches[-1][-1].frames:
            touches.append([])
        touches[-1].append(step)
    kept: list[Step] = []
    for touch in touches:
        held = [step for step in touch if step.frames > SLIP_FRAMES]
        is_tap = len(held) == 1 and all(
            step is held[0] or is_part_of(step.direction, held[0].direction) for step in touch
        )
        # By itself, or after a walk, the last touch is a whole motion: a quick roll.
        is_whole = touch is touches[-1] and (not kept or _is_walk(kept[-1]))
        kept += held if is_tap and not is_whole else touch
    return kept


def _is_half_a_diagonal(step: Step, neighbours: list[Step]) -> bool:
    return step.frames <= SLIP_FRAMES and any(
        is_part_of(step.direction, other.direction) and step.frames < other.frames
        for other in neighbours
    )


def _is_rolled_through(window_frames: int, step: Step, neighbours: list[Step]) -> bool:
    """A held diagonal is meant only after a walk that is too old to be part of the motion."""
    parts = {other.direction for other in neighbours if is_part_of(other.direction, step.direction)}
    if len(parts) < 2:
        return False
    before, after = neighbours
    is_too_old = not before.fresh or after.start - before.start > window_frames
    return not (step.frames > SLIP_FRAMES and _is_walk(before) and is_too_old)


def _ends_in_two_diagonals(steps: list[Step]) -> bool:
    diagonals = [step for step in steps[-2:] if step.direction not in buttons.CARDINALS]
    return len(diagonals) == 2 and not _is_walk(diagonals[0])


def _is_stray_diagonal(step: Step, neighbours: list[Step]) -> bool:
    return step.frames <= SLIP_FRAMES and any(
        is_part_of(other.direction, step.direction) and other.frames > SLIP_FRAMES
        for other in neighbours
    )


def _steps(strokes: Sequence[Stroke]) -> list[Step]:
    return [
        Step(s.direction, s.start, s.frames, i, s.fresh, s.start) for i, s in enumerate(strokes)
    ]


def _without(steps: list[Step], is_noise: Callable[[Step, list[Step]], bool]) -> list[Step]:
    if len(steps) < 2:
        return steps
    kept = [
        step
        for i, step in enumerate(steps)
        if not is_noise(step, steps[max(0, i - 1) : i] + steps[i + 1 : i + 2])
    ]
    return _join(kept)


def _join(steps: list[Step]) -> list[Step]:
    """A direction that bounces is one step, unless a walk ends in a fresh press."""
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else None
        is_repeat = last and last.direction == step.direction
        if last and is_repeat and step.start - last.start - last.frames <= SLIP_FRAMES:
            frames, accident = last.frames + step.frames, last.accident and step.accident
            bounced = replace(last, frames=frames, settled=step.settled, accident=accident)
            joined[-1] = step if _is_walk(last) else bounced
        else:
            joined.append(step)
    return joined
