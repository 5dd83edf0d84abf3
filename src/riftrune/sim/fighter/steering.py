"""Tells the strokes of a motion from walking, and gives the direction that a fighter walks in.

A direction that begins under a shoulder is a stroke. While strokes come, the fighter carries on
the walk that it had, or stands. A stroke that is held long enough is walking again.
"""

from typing import Final

from riftrune.sim import buttons
from riftrune.sim.motions import gestures
from riftrune.sim.motions.parsing import SLIP_FRAMES, WALK_FRAMES
from riftrune.sim.rows import Body
from riftrune.sim.state import Fighter, InputState, Steering

# A shorter walk is a step to turn or to adjust, and is not carried on.
SETTLED_FRAMES: Final = 8
# A thumb may take this long from a walk to the first stroke. The fighter stands meanwhile.
LEAD_IN_FRAMES: Final = 6
# Between two strokes, the fighter walks on for this long with no direction held.
COAST_FRAMES: Final = 4
# After B, the last stroke may stay down for this long before it steers.
FOLLOW_THROUGH_FRAMES: Final = 12

_FINISHERS: Final = buttons.B | buttons.Y
_OTHER_SCHEMES: Final = buttons.STROKES_MOVE | buttons.SPLIT_STEERING
_LONGEST_COUNT: Final = WALK_FRAMES + 2


def read(fighter: Fighter, body: Body, bits: int, direction: int) -> None:
    """Steer by this frame's input. `fighter.input_state` still has that of the frame before."""
    input_state = fighter.input_state
    steering = input_state.steering
    if bits & _OTHER_SCHEMES:
        walked, held = direction, steering.held_frames * (direction == input_state.direction)
        if bits & buttons.SPLIT_STEERING:
            keys, before = buttons.walk_keys(bits), buttons.walk_keys(input_state.bits)
            walked = gestures.resolve_direction(keys, before, steering.direction)
        input_state.steering = Steering(walked, min(held + 1, _LONGEST_COUNT))
        return
    is_casting = bits & buttons.SHOULDERS != 0 or input_state.finish is not None
    if direction != input_state.direction:
        _begin_direction(input_state, body, direction, is_casting)
    elif is_casting and direction and steering.held_frames <= SLIP_FRAMES:
        _take_as_early_stroke(fighter, body)
    if steering.held_frames < _LONGEST_COUNT:
        steering.held_frames += 1
    if steering.is_stroke:
        _advance_stroke(steering, bits, bits & ~input_state.bits, direction, is_casting)
    elif steering.stops_at_edges and not (is_casting or fighter.action):
        steering.stops_at_edges = False
    if steering.is_stroke:
        _carry_on(steering, direction, is_casting)
    else:
        _follow(steering, direction)


def end_with_tap(steering: Steering, direction: int) -> None:
    """The shoulder was only tapped, so the direction under it was meant to steer."""
    if steering.is_stroke:
        steering.is_stroke = steering.stops_at_edges = False
        steering.follow_through_frames, steering.direction = 0, direction


def held_direction(input_state: InputState) -> int:
    """The direction that the player holds for moving, even if it does not steer just now."""
    is_split = input_state.bits & buttons.SPLIT_STEERING
    return input_state.steering.direction if is_split else input_state.direction


def _begin_direction(input_state: InputState, body: Body, direction: int, is_casting: bool) -> None:
    steering = input_state.steering
    if steering.held_frames > SLIP_FRAMES or not input_state.direction:
        steering.facing = body.face_x, body.face_y
    steering.held_frames = 0
    # Keys that only come up still belong to the last stroke, and so does one after an early B.
    if direction & ~input_state.direction and not input_state.finish:
        steering.follow_through_frames = 0
    if direction:
        steering.is_stroke = is_casting or steering.follow_through_frames > 0
        steering.stops_at_edges = steering.is_stroke


def _take_as_early_stroke(fighter: Fighter, body: Body) -> None:
    """The thumb landed just before the shoulder, and has turned the fighter by mistake."""
    steering = fighter.input_state.steering
    if steering.stops_at_edges or fighter.dodge_frames:
        return
    steering.is_stroke = steering.stops_at_edges = True
    if not fighter.action and any(steering.facing):
        body.face_x, body.face_y = steering.facing


def _advance_stroke(
    steering: Steering, bits: int, pressed: int, direction: int, is_casting: bool
) -> None:
    is_finished = pressed & _FINISHERS and bits & buttons.SHOULDERS
    if pressed & buttons.A:
        steering.is_stroke, steering.follow_through_frames = False, 0
    elif steering.follow_through_frames:
        steering.follow_through_frames -= 1
    elif is_finished and steering.held_frames < _LONGEST_COUNT:
        steering.follow_through_frames = FOLLOW_THROUGH_FRAMES
    elif not is_casting:
        steering.is_stroke = False
    elif steering.held_frames > WALK_FRAMES:
        steering.is_stroke = False
        if direction:
            steering.held_frames = 0  # as a walk, it only begins now


def _carry_on(steering: Steering, direction: int, is_casting: bool) -> None:
    has_let_go = not direction and (steering.held_frames > COAST_FRAMES or not is_casting)
    is_walking = steering.walk_frames >= SETTLED_FRAMES and not has_let_go
    steering.direction = steering.walk if is_walking else 0


def _follow(steering: Steering, direction: int) -> None:
    steering.direction = direction
    if direction:
        if steering.walk_frames < SETTLED_FRAMES:
            steering.walk_frames += 1
        if steering.held_frames > SLIP_FRAMES and direction != steering.walk:
            steering.walk = direction
            if steering.stops_at_edges:
                # It may still be a slow stroke, which the next ones must not carry on.
                steering.walk_frames = steering.held_frames
    elif steering.held_frames > LEAD_IN_FRAMES:
        steering.walk = steering.walk_frames = 0
