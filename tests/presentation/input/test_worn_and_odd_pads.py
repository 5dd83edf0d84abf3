"""Sticks that spring back or rest off centre, pedals, and pads that are seen twice."""

import ctypes

import pytest
from support.virtual_pad import GENERIC, PLAYSTATION, XBOX

from riftrune.engine.input.sdl import library
from riftrune.sim import buttons
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, A, B

WHEEL = (0x046D, 0xC294, "Racing Wheel")


def along_x(desk, pad, device, positions, **which):
    seen = []
    for x in positions:
        pad.stick(x, 0, **which)
        seen.append(desk.bits(device))
    return seen


def presses_within(desk, ticks):
    return [press for _ in range(ticks) for press in desk.presses()]


@pytest.mark.parametrize(
    "swing", [(0.26, 0), (0.55, -0.35, 0.1), (-0.2, 0.45, 0.35, 0)], ids=["slight", "twice", "late"]
)
def test_a_stick_that_springs_back_gives_no_direction(play, swing):
    assert along_x(play, *play.plug(), (-1, -1, *swing)) == [LEFT, LEFT] + [0] * len(swing)


def test_a_meant_turn_counts_at_once_if_firm_and_soon_if_gentle(play):
    pad, device = play.plug()
    assert along_x(play, pad, device, (-1, 0.9)) == [LEFT, RIGHT]
    assert along_x(play, pad, device, [-0.4] * 6) == [0] * 5 + [LEFT]


def test_a_stick_that_comes_to_rest_just_inside_the_deadzone_is_centred(play):
    assert along_x(play, *play.plug(), [-1] + [-0.27] * 8)[4:] == [0] * 5


def test_a_rebound_turns_neither_the_aim_nor_a_menu_s_cursor(play):
    pad, device = play.plug()
    assert along_x(play, pad, device, (1, -0.6), right=True) == [buttons.aim_bits(0), 0]
    play.hub.set_playing(False)
    actions = []
    for y in (1, -0.6, 0):
        pad.stick(0, y)
        actions += play.actions()
    assert actions == ["down"]


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rest", [1, -1, 0.6])
def test_a_pedal_at_rest_neither_scrolls_nor_walks(desk, mapped, rest):
    wheel = desk.new_pad(WHEEL, mapped=mapped)
    wheel.axis(1, rest)
    assert presses_within(desk, 60) == []
    wheel.axis(1, -rest)
    assert desk.actions() == ["up" if rest > 0 else "down"]
    wheel.axis(1, rest)
    assert presses_within(desk, 60) == []
    desk.hub.set_playing(True)
    assert desk.bits(desk.hub.devices[-1]) == 0


def test_a_pedal_that_first_reads_as_centred_stops_scrolling(desk):
    wheel, _ = desk.plug(WHEEL, mapped=False)
    wheel.axis(1, 1)
    presses_within(desk, 610)
    assert presses_within(desk, 60) == []


def test_a_stick_that_is_held_as_it_is_plugged_in_works_once_it_is_let_go(desk):
    pad = desk.new_pad()
    pad.stick(0, 1)
    desk.pump()
    pad.stick(0, 0)
    assert presses_within(desk, 40) == []
    pad.stick(0, 1)
    assert desk.actions() == ["down"]


def test_a_switch_that_is_always_on_is_no_press(desk):
    desk.new_pad(WHEEL, mapped=False).button(2, True)
    assert desk.actions() == []


@pytest.mark.parametrize("delay_ticks", [0, 1, 2])
@pytest.mark.parametrize("model", [PLAYSTATION, XBOX])
def test_a_mirror_of_a_pad_presses_nothing(desk, model, delay_ticks):
    (pad, device), (mirror, _) = desk.plug(model), desk.plug(XBOX)
    heard = []
    for bit in (DOWN, B, A):
        pad.tap(bit)
        heard += presses_within(desk, delay_ticks)
        mirror.tap(bit)
        heard += presses_within(desk, 8)
    assert heard == [(device, "down"), (device, "confirm"), (device, "back")]
    assert desk.hub.devices[2:] == [device]


def test_of_a_pad_without_a_mapping_and_its_mirror_the_mirror_is_kept(desk):
    (pad, _), (mirror, device) = desk.plug(GENERIC, mapped=False), desk.plug(XBOX)
    pad.button(1, True)
    mirror.hold(B)
    assert presses_within(desk, 8) == [(device, "confirm")]


def test_two_people_who_begin_with_the_same_press_are_soon_told_apart(desk):
    (first, one), (second, two) = desk.plug(), desk.plug()
    first.tap(B)
    second.tap(B)
    presses_within(desk, 8)
    second.tap(B)
    assert presses_within(desk, 8) == [(two, "confirm")]
    first.tap(A)
    second.tap(A)
    assert presses_within(desk, 8) == [(one, "back"), (two, "back")]


def test_playstation_pads_are_put_into_the_mode_that_rumbles_only_while_rumble_is_on(desk):
    get_hint = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_char_p)(("SDL_GetHint", library()))
    hints = [get_hint(b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE")]
    for percent in (0, 5):
        desk.home.settings = desk.home.settings.replace(rumble=percent)
        desk.presses()
        hints.append(get_hint(b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE"))
    assert hints == [b"1", b"0", b"1"]
