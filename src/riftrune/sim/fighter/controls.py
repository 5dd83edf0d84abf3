"""Turns one frame of a fighter's buttons into a direction, a lock and buffered requests."""

from typing import Final

from riftrune.sim import buttons, events
from riftrune.sim.combat import stat_sources, targeting
from riftrune.sim.fighter import charging, crafting, steering
from riftrune.sim.geometry import BY_BUTTONS
from riftrune.sim.motions import gestures
from riftrune.sim.motions.gestures import read_shoulders
from riftrune.sim.rows import Body
from riftrune.sim.state import Fighter, Finish, Gesture, InputState, Request
from riftrune.sim.world import World

BUFFER_FRAMES: Final = 6
HEAVY_FRAMES: Final = 18
PANEL_FRAMES: Final = 30
ULTIMATE_FRAMES: Final = 30

_ACTION_BUTTONS: Final = buttons.A | buttons.B | buttons.X | buttons.RT


def read_controls(world: World, fighter: Fighter, body: Body, bits: int) -> None:
    if fighter.is_crafting:
        crafting.work_panel(world, fighter, bits)
        return
    input_state = fighter.input_state
    if fighter.ability_slots and (bits | input_state.bits) & buttons.Y:
        bits = _read_hotbar(input_state, bits)
    pressed, direction = bits & ~input_state.bits, bits & buttons.DIRECTIONS
    if gestures.OPPOSED[direction]:
        direction = gestures.resolve_direction(bits, input_state.bits, input_state.direction)
    steering.read(fighter, body, bits, direction)
    was_casting = input_state.left_frames or input_state.right_frames or input_state.finish
    if was_casting or bits & buttons.SHOULDERS:
        pressed = _read_magic(world, fighter, body, bits, pressed, direction)
    if pressed & buttons.Y:
        charging.read_press(world, fighter, bits)
    input_state.bits, input_state.direction = bits, direction
    if fighter.ability_slots:
        if input_state.walk_direction == (0, 0):
            input_state.walk_direction = body.face_x, body.face_y
        if not bits & (buttons.Y | buttons.SHOULDERS) or bits & buttons.SPLIT_STEERING:
            walked = input_state.steering.direction
            input_state.walk_direction = BY_BUTTONS.get(walked, input_state.walk_direction)
    if bits & buttons.B and not (
        input_state.charge_frames or bits & buttons.SHOULDERS or input_state.finish
    ):
        # Where attacks repeat, B counts even if it went down in a countdown or for a card.
        input_state.charge_frames = int(_repeats_attacks(world, fighter))
    if pressed & _ACTION_BUTTONS or input_state.charge_frames or input_state.special_frames:
        _read_actions(world, fighter, bits, pressed)


def _read_hotbar(input_state: InputState, bits: int) -> int:
    """Read Y and the shortcuts. Returns the bits that are left for the rest."""
    shortcut = buttons.shortcut_in(bits)
    fresh = [bits & ~input_state.bits & way for way in buttons.HOTBAR_DIRECTIONS]
    if shortcut is not None:
        bits, input_state.hotbar_frames = bits & ~buttons.SHORTCUT, 0
    elif not bits & buttons.Y:
        input_state.hotbar_frames, input_state.is_charging = 0, False
    elif bits & buttons.SHOULDERS or input_state.is_charging:
        input_state.hotbar_frames = -1
    elif any(fresh):
        shortcut, input_state.hotbar_frames = fresh.index(max(fresh)), -1
    elif input_state.hotbar_frames >= 0:
        input_state.hotbar_frames += 1
        if input_state.hotbar_frames == ULTIMATE_FRAMES:
            shortcut, input_state.hotbar_frames = buttons.ULTIMATE, -1
    if shortcut is not None:
        input_state.shortcut, input_state.shortcut_frames = shortcut, BUFFER_FRAMES
    return bits


def _read_magic(
    world: World, fighter: Fighter, body: Body, bits: int, pressed: int, direction: int
) -> int:
    """Read shoulders and motions. Returns the presses that are left for the other actions."""
    input_state = fighter.input_state
    if not (input_state.left_frames or input_state.right_frames):
        input_state.faced_left = body.face_x < 0
    mode_before = input_state.mode
    if tap := read_shoulders(input_state, bits):
        targeting.tap(world, fighter, body, tap)
        steering.end_with_tap(input_state.steering, direction)
    if input_state.mode and input_state.mode != mode_before and not fighter.magic_locked:
        world.emit(events.ModeEntered(fighter.index, input_state.mode))

    shoulder_down = input_state.left_frames or input_state.right_frames
    gestures.record(world, fighter, body, direction)
    if shoulder_down and pressed & buttons.B:
        gestures.press_finish(input_state, world.state.tick)
    if input_state.finish:
        pressed &= ~buttons.B
        finish = input_state.finish
        verdict = gestures.judge(world, fighter, finish, bits)
        if isinstance(verdict, Gesture) and not _is_good_enough(world, fighter, finish, verdict):
            world.emit(events.Fizzle(fighter.index, "slow"))
        elif isinstance(verdict, Gesture):
            fighter.request = Request("spell", BUFFER_FRAMES, verdict)
        elif verdict == "fizzle":
            world.emit(events.Fizzle(fighter.index, "motion"))
        elif verdict == "swing":
            pressed |= buttons.B
    if not (shoulder_down or input_state.finish):
        input_state.strokes = []
    return pressed


def _is_good_enough(world: World, fighter: Fighter, finish: Finish, gesture: Gesture) -> bool:
    """For those who can only cast perfectly, a prompt cast with combo assist becomes perfect."""
    if gesture.perfect or not fighter.modifiers:
        return True
    if not stat_sources.sheet_of(world, fighter.index).value("perfect_casts_only"):
        return True
    gesture.perfect = finish.is_prompt
    return gesture.perfect


def _repeats_attacks(world: World, fighter: Fighter) -> bool:
    return stat_sources.sheet_of(world, fighter.index).value("repeats_attacks") > 0


def _read_actions(world: World, fighter: Fighter, bits: int, pressed: int) -> None:
    input_state = fighter.input_state
    kind = ""
    if pressed & buttons.B:
        kind, input_state.charge_frames = "light", 1
    elif input_state.charge_frames and bits & buttons.B:
        input_state.charge_frames += 1
        if input_state.charge_frames == HEAVY_FRAMES:
            world.emit(events.Charged(fighter.index))
        is_free = not (fighter.weapon_cooldown > 1 or fighter.request or bits & buttons.SHOULDERS)
        if is_free and _repeats_attacks(world, fighter):
            kind = "light"
    elif input_state.charge_frames:
        # Where attacks repeat, B is let go under a shoulder only to finish a spell with it.
        is_for_spell = bits & buttons.SHOULDERS and _repeats_attacks(world, fighter)
        kind = "heavy" if input_state.charge_frames >= HEAVY_FRAMES and not is_for_spell else ""
        input_state.charge_frames = 0

    if bits & buttons.X and (pressed & buttons.X or input_state.special_frames):
        input_state.special_frames += 1
        if input_state.special_frames == PANEL_FRAMES:
            crafting.open_panel(world, fighter)
            fighter.input_state = InputState(bits)
    elif input_state.special_frames:
        kind, input_state.special_frames = "special", 0

    if pressed & buttons.RT:
        kind = "heavy"
    if pressed & buttons.A:
        kind = "dodge"
    if kind:
        fighter.request = Request(kind, BUFFER_FRAMES)
