"""Matches the recorded directions against the spells of a mode."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.sim import buttons
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.geometry import Vector
from riftrune.sim.motions import parsing
from riftrune.sim.motions.parsing import SLIP_FRAMES, WALK_FRAMES, Step
from riftrune.sim.state import Gesture, Stroke

WINDOW_FRAMES: Final = {"R": 24, "L": 24, "B": 36}
# By the number of strokes. Mode B allows at least the time for three.
PERFECT_FRAMES: Final = {2: 8, 3: 13, 4: 18}
EARLY_FRAMES: Final = 2
LATE_FRAMES: Final = 12


def perfect_frames(spell: Spell) -> int:
    """The most frames from the first direction to B of a perfect cast."""
    return PERFECT_FRAMES[max(_length(spell), 3 if spell.mode == "B" else 2)]


def recognise(
    mode: str, spells: Sequence[Spell], strokes: Sequence[Stroke], finish: int, now: int
) -> tuple[Gesture | None, bool]:
    """The gesture that B finished on tick `finish`, and whether that verdict is final.

    A clean motion is cast at once. Any other waits for the direction that may follow an early B,
    and for one that has only just begun to prove meant: a wrong spell is worse than a late one.
    """
    if _has_just_begun(strokes, now) and (mode == "L" or _is_diagonal(strokes[-1].direction)):
        return None, False
    if now < finish + EARLY_FRAMES:
        likeliest = next(parses_of(mode, strokes))
        gesture, is_pressed = _match(spells, likeliest, strokes, finish)
        is_clean = is_pressed and not (mode == "L" and _may_roll_on(strokes, now))
        return gesture if is_clean else None, is_clean
    for steps in all_parses(mode, strokes, finish):
        if gesture := _match(spells, steps, strokes, finish)[0]:
            return gesture, True
    return None, True


def recognise_assisted(
    spells: Mapping[int, Spell], strokes: Sequence[Stroke], finish: int, now: int
) -> tuple[Gesture | None, bool]:
    """Like `recognise`, but one direction names the spell, and it is never perfect."""
    step = parsing.last_direction(strokes)
    if now < finish + EARLY_FRAMES and (step is None or _has_just_begun(strokes, now)):
        return None, False
    if step and step.direction in spells and finish - step.start - step.frames < LATE_FRAMES:
        facing = _facing_before(strokes, step.stroke)
        return Gesture(spells[step.direction].id, False, facing), True
    return None, True


def assisted_tick(spell: Spell, strokes: Sequence[Stroke]) -> int:
    """An assisted cast comes when its motion, begun with the same press, could still be perfect."""
    step = parsing.last_direction(strokes)
    return step.start + perfect_frames(spell) if step else 0


def mirrored(strokes: Sequence[Stroke]) -> list[Stroke]:
    return [
        replace(stroke, direction=stroke.direction ^ buttons.HORIZONTAL)
        if stroke.direction & buttons.HORIZONTAL
        else stroke
        for stroke in strokes
    ]


def _match(
    spells: Sequence[Spell], steps: list[Step], strokes: Sequence[Stroke], finish: int
) -> tuple[Gesture | None, bool]:
    """The gesture that one parse ends with, and whether a press began it, not a walk."""
    spelled = spelled_by(steps, spells)
    matches = spelled and [spell for spell in spelled if is_in_time(steps, spell, finish)]
    if not matches:
        return None, False
    # A walk may begin a motion, but it never turns a shorter one into a longer one.
    pressed = [spell for spell in matches if is_press(steps, -len(spell.directions))]
    spell = max(pressed, key=_length) if pressed else min(matches, key=_length)
    first = steps[-len(spell.directions)]
    perfect = first.fresh and frames_taken(steps, spell, finish) <= perfect_frames(spell)
    return Gesture(spell.id, perfect, _facing_before(strokes, first.stroke)), bool(pressed)


def parses_of(mode: str, strokes: Sequence[Stroke]) -> Iterator[list[Step]]:
    parse = parsing.element_parses if mode == "L" else parsing.cardinal_parses
    return parse(strokes, WINDOW_FRAMES[mode])


def all_parses(mode: str, strokes: Sequence[Stroke], finish: int) -> Iterator[list[Step]]:
    """Every parse of the strokes, in the order in which they are tried."""
    candidates = [strokes]
    if strokes and strokes[-1].start > finish:
        # What follows B may only be the first step of walking away, or a diagonal being let go.
        is_letting_go = mode == "L" and parsing.ends_in_lifting(strokes)
        until_finish = [stroke for stroke in strokes if stroke.start <= finish]
        candidates.insert(0 if is_letting_go else 1, until_finish)
    for candidate in candidates:
        yield from parses_of(mode, candidate)


def spelled_by(steps: list[Step], spells: Sequence[Spell]) -> list[Spell]:
    """The spells whose motions match the newest steps, regardless of timing."""
    if len(steps) < 2:
        return []
    ways, ending = [step.direction for step in steps], (steps[-2].direction, steps[-1].direction)
    return [
        spell
        for spell in spells
        if ending in spell.endings
        and tuple(ways[-len(spell.directions) : -2]) == spell.directions[:-2]
        and not steps[-len(spell.directions)].accident
    ]


def is_in_time(steps: list[Step], spell: Spell, finish: int) -> bool:
    return overruns(steps, spell, finish) == (0, 0)


def overruns(steps: list[Step], spell: Spell, finish: int) -> tuple[int, int]:
    """By how many frames the motion was too slow, and B too late."""
    deadline = steps[-len(spell.directions)].start + WINDOW_FRAMES[spell.mode]
    both = (
        (max(0, reached - deadline), max(0, finish - reached - LATE_FRAMES))
        for reached in (steps[-1].start, steps[-1].settled)
    )
    return min(both, key=sum)


def frames_taken(steps: list[Step], spell: Spell, finish: int) -> int:
    return max(finish, steps[-1].start) - steps[-len(spell.directions)].start


def _length(spell: Spell) -> int:
    return len(spell.directions)


def is_press(steps: list[Step], index: int) -> bool:
    """A long hold is a walk, unless the rest of the motion is as slow."""
    step, following = steps[index], steps[index + 1]
    held = min(step.frames, following.start - step.start)
    return step.fresh and (held < WALK_FRAMES or 2 * held <= 3 * following.frames)


def _is_diagonal(direction: int) -> bool:
    return direction not in buttons.CARDINALS


def _has_just_begun(strokes: Sequence[Stroke], now: int) -> bool:
    return bool(strokes) and now - strokes[-1].start < strokes[-1].frames <= SLIP_FRAMES


def _may_roll_on(strokes: Sequence[Stroke], now: int) -> bool:
    """←↙ is one spell, and also the way to ←↙↓, which is another."""
    before, last = strokes[-2:]
    is_held = now - last.start < last.frames
    return is_held and parsing.is_part_of(before.direction, last.direction)


def _facing_before(strokes: Sequence[Stroke], index: int) -> Vector:
    """The facing from before a stroke and the slips that led into it."""
    while index > 0:
        before = strokes[index - 1]
        gap = strokes[index].start - before.start - before.frames
        if before.frames > SLIP_FRAMES or gap > SLIP_FRAMES:
            break
        index -= 1
    return strokes[index].facing
