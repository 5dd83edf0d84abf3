"""Turns one frame of a fighter's buttons into a direction, a lock and buffered requests."""

from typing import Final

from riftrune.sim import buttons, events
from riftrune.sim.combat import stat_sources, targeting
from riftrune.sim.fighter import crafting
from riftrune.sim.geometry import BY_BUTTONS
from riftrune.sim.motions import gestures
from riftrune.sim.motions.shoulders import read_shoulders
from riftrune.sim.rows import Body
from riftrune.sim.state import Fighter, Gesture, InputState, Request
from riftrune.sim.world import World

BUFFER_FRAMES: Final = 6
HEAVY_FRAMES: Final = 18
PANEL_FRAMES: Final = 30
ULTIMATE_FRAMES: Final = 30

_ACTION_BUTTONS: Final = buttons.A | buttons.B | buttons.X | buttons.RT


def read_controls(world: World, fighter: Fighter, body: Body, bits: int) -> None:
    if fighter.panel:
        read_panel(world, fighter, bits)
        return
    hands = fighter.hands
    if fighter.knacks and (bits | hands.bits) & buttons.Y:
        bits = _read_hotbar(hands, bits)
    pressed = bits & ~hands.bits
    direction = gestures.resolve_direction(hands, bits)
    if bits & buttons.SHOULDERS or hands.left_frames or hands.right_frames or hands.finish:
        pressed = _read_magic(world, fighter, body, bits, pressed, direction)
    hands.bits, hands.direction = bits, direction
    if fighter.knacks:
        if hands.course == (0, 0):
            hands.course = body.face_x, body.face_y
        if not bits & (buttons.Y | buttons.SHOULDERS):
            hands.course = BY_BUTTONS.get(direction, hands.course)
    if bits & buttons.B and not (hands.charge_frames or bits & buttons.SHOULDERS or hands.finish):
        # Where attacks repeat, B counts even if it went down in a countdown or for a card.
        hands.charge_frames = int(_repeats_attacks(world, fighter))
    if pressed & _ACTION_BUTTONS or hands.charge_frames or hands.special_frames:
        _read_actions(world, fighter, bits, pressed)


def read_panel(world: World, fighter: Fighter, bits: int) -> None:
    """While the crafting panel is open, the buttons work it and nothing else."""
    pressed = bits & ~fighter.hands.bits
    fighter.hands = InputState(bits)
    crafting.work_panel(world, fighter, pressed)


def _read_hotbar(hands: InputState, bits: int) -> int:
    """Read Y and the shortcuts. Returns the bits that are left for the rest."""
    wish = buttons.shortcut_in(bits)
    fresh = [bits & ~hands.bits & way for way in buttons.HOTBAR_DIRECTIONS]
    if wish is not None:
        bits, hands.hotbar_frames = bits & ~buttons.SHORTCUT, 0
    elif not bits & buttons.Y or bits & buttons.SHOULDERS:
        hands.hotbar_frames = 0
    elif any(fresh):
        wish, hands.hotbar_frames = fresh.index(max(fresh)), -1
    elif hands.hotbar_frames >= 0:
        hands.hotbar_frames += 1
        if hands.hotbar_frames == ULTIMATE_FRAMES:
            wish, hands.hotbar_frames = buttons.ULTIMATE, -1
    if wish is not None:
        hands.wish, hands.wish_frames = wish, BUFFER_FRAMES
    return bits


def _read_magic(
    world: World, fighter: Fighter, body: Body, bits: int, pressed: int, direction: int
) -> int:
    """Read shoulders and motions. Returns the presses that are left for the other actions."""
    hands = fighter.hands
    if not (hands.left_frames or hands.right_frames):
        hands.faced_left = body.face_x < 0
    mode_before = hands.mode
    if tap := read_shoulders(hands, bits):
        targeting.tap(world, fighter, body, tap)
    if hands.mode and hands.mode != mode_before and not fighter.magic_locked:
        world.emit(events.ModeEntered(fighter.index, hands.mode))

    shoulder_down = hands.left_frames or hands.right_frames
    gestures.record(world, fighter, body, direction)
    if shoulder_down and pressed & buttons.B:
        gestures.press_finish(hands, world.state.tick)
    if hands.finish:
        pressed &= ~buttons.B
        verdict = gestures.judge(world, fighter, hands.finish, bits)
        if isinstance(verdict, Gesture):
            fighter.request = Request("spell", BUFFER_FRAMES, verdict)
        elif verdict == "fizzle":
            world.emit(events.Fizzle(fighter.index, "motion"))
        elif verdict == "swing":
            pressed |= buttons.B
    if not (shoulder_down or hands.finish):
        hands.strokes = []
    return pressed


def _repeats_attacks(world: World, fighter: Fighter) -> bool:
    return stat_sources.sheet_of(world, fighter.index).value("repeats_attacks") > 0


def _read_actions(world: World, fighter: Fighter, bits: int, pressed: int) -> None:
    hands = fighter.hands
    kind = ""
    if pressed & buttons.B:
        kind, hands.charge_frames = "light", 1
    elif hands.charge_frames and bits & buttons.B:
        hands.charge_frames += 1
        if hands.charge_frames == HEAVY_FRAMES:
            world.emit(events.Charged(fighter.index))
        is_free = not (fighter.weapon_cooldown > 1 or fighter.request or bits & buttons.SHOULDERS)
        if is_free and _repeats_attacks(world, fighter):
            kind = "light"
    elif hands.charge_frames:
        kind = "heavy" if hands.charge_frames >= HEAVY_FRAMES else ""
        hands.charge_frames = 0

    if bits & buttons.X and (pressed & buttons.X or hands.special_frames):
        hands.special_frames += 1
        if hands.special_frames == PANEL_FRAMES:
            crafting.open_panel(world, fighter)
            fighter.hands = InputState(bits)
    elif hands.special_frames:
        kind, hands.special_frames = "special", 0

    if pressed & buttons.RT:
        kind = "heavy"
    if pressed & buttons.A:
        kind = "dodge"
    if kind:
        fighter.request = Request(kind, BUFFER_FRAMES)
