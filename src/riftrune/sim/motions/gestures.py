"""Tracks the shoulders and the directions under them, and decides what a press of B meant."""

from enum import Enum, auto
from operator import attrgetter
from typing import Final, Literal

from riftrune.sim import buttons, events
from riftrune.sim.motions import assist, matching
from riftrune.sim.motions.parsing import SLIP_FRAMES
from riftrune.sim.rows import Body
from riftrune.sim.state import Fighter, Finish, Gesture, InputState, Stroke
from riftrune.sim.world import World

MODE_FRAMES: Final = 12
CHORD_FRAMES: Final = 5
MODE_B_GRACE_FRAMES: Final = 6
MOST_STROKES: Final = 16
FORGET_FRAMES: Final = matching.WINDOW_FRAMES["B"] + matching.LATE_FRAMES
_MODES: Final = ("", "R"), ("L", "B")  # by whether the left and the right shoulder are held
_IS_FRESH: Final = attrgetter("fresh")
# For each set of direction keys, the axes on which both are down.
OPPOSED: Final = [
    [axis for axis in (buttons.VERTICAL, buttons.HORIZONTAL) if keys & axis == axis]
    for keys in range(buttons.DIRECTIONS + 1)
]

Verdict = Gesture | Literal["swing", "fizzle"] | None


class Tap(Enum):
    NEAREST = auto()
    CLOCKWISE = auto()
    COUNTERCLOCKWISE = auto()


def read_shoulders(input_state: InputState, bits: int) -> Tap | None:
    """Update the mode, and return the tap that ended on this frame, if any."""
    down = bits & buttons.SHOULDERS
    if input_state.mode == "B":
        input_state.grace_frames = 0 if down == buttons.SHOULDERS else input_state.grace_frames + 1
        if input_state.grace_frames <= MODE_B_GRACE_FRAMES:
            down = buttons.SHOULDERS
        else:
            input_state.grace_frames = 0

    was_left, was_right = input_state.left_frames, input_state.right_frames
    left = input_state.left_frames = was_left + 1 if down & buttons.L else 0
    right = input_state.right_frames = was_right + 1 if down & buttons.R else 0
    input_state.mode = _MODES[left >= MODE_FRAMES][right >= MODE_FRAMES]
    shorter = left if left < right else right
    if shorter == 1 and abs(left - right) <= CHORD_FRAMES:
        input_state.chord = True

    tap = None
    if input_state.chord:
        tap = None if down else Tap.NEAREST
    elif not (input_state.mode and bits & buttons.NO_SWITCH_IN_MODE):
        if not right and 0 < was_right < MODE_FRAMES:
            tap = Tap.CLOCKWISE
        elif not left and 0 < was_left < MODE_FRAMES:
            tap = Tap.COUNTERCLOCKWISE
    if input_state.tap_spent or (input_state.finish and len(input_state.strokes) > 1):
        tap = None
    if not down or (input_state.mode and not 0 < shorter < MODE_FRAMES):
        input_state.chord = input_state.tap_spent = False
    return tap


def mode_of(left: bool, right: bool) -> str:
    return _MODES[left][right]


def resolve_direction(bits: int, bits_before: int, direction_before: int) -> int:
    """Of two opposite directions, the one pressed last wins."""
    direction = bits & buttons.DIRECTIONS
    for axis in OPPOSED[direction]:
        newest = axis & ~bits_before
        kept = 0 if newest == axis else newest or direction_before & axis
        direction = direction & ~axis | kept
    return direction


def record(world: World, fighter: Fighter, body: Body, direction: int) -> None:
    """Add this frame's direction. `input_state.direction` is still that of the frame before."""
    input_state, tick = fighter.input_state, world.state.tick
    strokes = input_state.strokes
    while strokes and strokes[0].start + strokes[0].frames < tick - FORGET_FRAMES:
        del strokes[0]
    if not direction:
        return
    fresh = direction != input_state.direction
    if strokes and not fresh:
        strokes[-1].frames += 1
        return
    early = 0
    if not fresh and max(input_state.left_frames, input_state.right_frames) == 1:
        # A press that lands just before the shoulder is no walk.
        early = input_state.steering.held_frames - 1
        fresh, early = (True, early) if 0 < early <= SLIP_FRAMES else (False, 0)
    strokes.append(Stroke(direction, tick - early, 1 + early, fresh, (body.face_x, body.face_y)))
    if len(strokes) > MOST_STROKES:
        del strokes[0]
    if fresh and not fighter.magic_locked:
        step = sum(map(_IS_FRESH, strokes))
        world.emit(events.StrokeMade(fighter.index, direction, step))


def press_finish(input_state: InputState, tick: int) -> None:
    if input_state.finish is None:
        input_state.finish = Finish(tick, input_state.left_frames, input_state.right_frames)


def judge(world: World, fighter: Fighter, finish: Finish, bits: int) -> Verdict:
    """The result of the pending press of B, or None if that is not known yet."""
    input_state, tick = fighter.input_state, world.state.tick
    if finish.gesture is None:
        for mode, held_frames in candidate_modes(finish):
            gesture, is_final = recognise(world, input_state, mode, finish.tick, bits)
            if not is_final:
                return None
            if gesture:
                # A motion that was quicker than its shoulder waits for the mode to begin.
                finish.gesture, finish.due = gesture, finish.tick + MODE_FRAMES - held_frames
                if bits & buttons.COMBO_ASSIST:
                    spell = world.catalog.spells[gesture.spell]
                    ready = matching.assisted_tick(spell, input_state.strokes)
                    finish.due, finish.is_prompt = max(finish.due, ready), finish.tick <= ready
                input_state.tap_spent = True
                input_state.strokes = []
                break
        else:
            failed = was_a_motion(input_state, finish) and not fighter.magic_locked
            input_state.finish = None
            if failed:
                input_state.strokes = []
            return "fizzle" if failed else "swing"
    if tick < finish.due:
        return None
    input_state.finish = None
    return finish.gesture


def candidate_modes(finish: Finish) -> list[tuple[str, int]]:
    """The modes that B may belong to, each with the frames that its shoulders were held."""
    left, right = finish.left_frames, finish.right_frames
    if not (left and right):
        return [(mode_of(left > 0, right > 0), left + right)]
    modes = [("B", min(left, right))]
    if min(left, right) < MODE_FRAMES and abs(left - right) > CHORD_FRAMES:
        # The second shoulder may be only a tap to switch target.
        modes.append((mode_of(left > right, right > left), max(left, right)))
    return modes


def recognise(
    world: World, input_state: InputState, mode: str, finish_tick: int, bits: int
) -> tuple[Gesture | None, bool]:
    spells, now = world.catalog.spells_of_mode[mode], world.state.tick
    strokes = strokes_meant(input_state, mode, finish_tick, bits)
    if bits & buttons.COMBO_ASSIST:
        assisted = assist.spells_by_direction(world.catalog, mode, input_state.assist_spells)
        return matching.recognise_assisted(assisted, strokes, finish_tick, now)
    if not strokes:
        return None, True
    return matching.recognise(mode, spells, strokes, finish_tick, now)


def strokes_meant(input_state: InputState, mode: str, finish_tick: int, bits: int) -> list[Stroke]:
    """The strokes that count for a press of B, oriented as the mode's spells are written."""
    strokes, latest = input_state.strokes, finish_tick + matching.EARLY_FRAMES
    if strokes and strokes[-1].start > latest:
        strokes = [stroke for stroke in strokes if stroke.start <= latest]
    mirrors = bits & (buttons.MIRROR_MOTIONS | buttons.COMBO_ASSIST) == buttons.MIRROR_MOTIONS
    is_mirrored = mode == "R" and mirrors and input_state.faced_left
    return matching.mirrored(strokes) if is_mirrored else strokes


def was_a_motion(input_state: InputState, finish: Finish) -> bool:
    """Whether a spell was attempted. A shoulder tap while walking and swinging is not one."""
    since = finish.tick - matching.WINDOW_FRAMES["R"]
    recent = sum(stroke.fresh and stroke.start >= since for stroke in input_state.strokes)
    in_mode = max(finish.left_frames, finish.right_frames) >= MODE_FRAMES
    return recent >= (1 if in_mode else 2)
