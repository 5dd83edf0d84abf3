"""Matches the recorded directions against the spells of a mode."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.sim import buttons
from riftrune.sim.definitions import Spell
from riftrune.sim.geometry import Vector
from riftrune.sim.grammar import readings
from riftrune.sim.grammar.readings import SLIP_FRAMES, WALK_FRAMES, Step
from riftrune.sim.state import Gesture, Stroke

WINDOW_FRAMES: Final = {"R": 24, "L": 24, "B": 36}
PERFECT_FRAMES: Final = {"R": 8, "L": 8, "B": 13}
EARLY_FRAMES: Final = 2
LATE_FRAMES: Final = 12


def recognise(
    mode: str, spells: Sequence[Spell], strokes: Sequence[Stroke], finish: int, now: int
) -> tuple[Gesture | None, bool]:
    """The gesture that B finished on tick `finish`, and whether that verdict is final.

    A direction that has only just begun may be meant or may be a slip. If the two would give
    different spells, the verdict waits a few frames: a wrong spell is worse than a late one.
    """
    gesture = _match(mode, spells, strokes, finish)
    if _has_just_begun(strokes, now):
        held_on = [*strokes[:-1], replace(strokes[-1], frames=SLIP_FRAMES + 1)]
        if_held_on = _match(mode, spells, held_on, finish)
        disagree = gesture and if_held_on and gesture.spell != if_held_on.spell
        if disagree or (mode == "L" and _may_roll_on(strokes)):
            return None, False
        gesture = gesture or if_held_on
    return gesture, gesture is not None or now >= finish + EARLY_FRAMES


def recognise_assisted(
    spells: Sequence[Spell], strokes: Sequence[Stroke], finish: int, now: int
) -> tuple[Gesture | None, bool]:
    """Like `recognise`, but one direction names the spell, and it is never perfect."""
    step = readings.last_direction(strokes)
    if now < finish + EARLY_FRAMES and (step is None or _has_just_begun(strokes, now)):
        return None, False
    if step and finish - step.start - step.frames < LATE_FRAMES:
        for spell in spells:
            if spell.assist_direction == step.direction:
                return Gesture(spell.id, False, _facing_before(strokes, step.stroke)), True
    return None, True


def mirrored(strokes: Sequence[Stroke]) -> list[Stroke]:
    return [
        replace(stroke, direction=stroke.direction ^ buttons.HORIZONTAL)
        if stroke.direction & buttons.HORIZONTAL
        else stroke
        for stroke in strokes
    ]


def _match(
    mode: str, spells: Sequence[Spell], strokes: Sequence[Stroke], finish: int
) -> Gesture | None:
    read = readings.element_readings if mode == "L" else readings.cardinal_readings
    for steps in read(strokes):
        matches = [spell for spell in spells if _ends_with(steps, spell, finish)]
        if matches:
            # A walk may begin a motion, but it never turns a shorter one into a longer one.
            pressed = [spell for spell in matches if _is_press(steps, -len(spell.directions))]
            spell = max(pressed, key=_length) if pressed else min(matches, key=_length)
            first = steps[-len(spell.directions)]
            took = max(finish, steps[-1].start) - first.start
            perfect = first.fresh and took <= PERFECT_FRAMES[mode]
            return Gesture(spell.id, perfect, _facing_before(strokes, first.stroke))
    return None


def _ends_with(steps: list[Step], spell: Spell, finish: int) -> bool:
    newest = steps[-len(spell.directions) :]
    directions = tuple(step.direction for step in newest)
    in_order = directions == spell.directions
    return (
        (in_order or (spell.mode == "L" and directions[::-1] == spell.directions))
        and not newest[0].accident
        and newest[-1].start - newest[0].start <= WINDOW_FRAMES[spell.mode]
        and finish - newest[-1].start <= LATE_FRAMES
    )


def _length(spell: Spell) -> int:
    return len(spell.directions)


def _is_press(steps: list[Step], index: int) -> bool:
    step = steps[index]
    return step.fresh and min(step.frames, steps[index + 1].start - step.start) < WALK_FRAMES


def _has_just_begun(strokes: Sequence[Stroke], now: int) -> bool:
    return bool(strokes) and now - strokes[-1].start < strokes[-1].frames <= SLIP_FRAMES


def _may_roll_on(strokes: Sequence[Stroke]) -> bool:
    """←↙ is one spell, and also the way to ←↙↓, which is another."""
    return len(strokes) > 1 and readings.is_part_of(strokes[-2].direction, strokes[-1].direction)


def _facing_before(strokes: Sequence[Stroke], index: int) -> Vector:
    """The facing from before a stroke and the slips that led into it."""
    while index > 0:
        before = strokes[index - 1]
        gap = strokes[index].start - before.start - before.frames
        if before.frames > SLIP_FRAMES or gap > SLIP_FRAMES:
            break
        index -= 1
    return strokes[index].facing
