import math
import subprocess
import sys

import pytest
from support.virtual_pad import GENERIC, PLAYSTATION, SWITCH, XBOX

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2
from riftrune.engine.input.sdl import library
from riftrune.presentation.input.hub import InputChange, InputHub
from riftrune.sim import buttons
from riftrune.sim.buttons import DOWN, LEFT, LT, RIGHT, START, UP, A, B, L, X, Y


def tilt(pad, degrees, size=1.0):
    pad.stick(size * math.cos(math.radians(degrees)), size * math.sin(math.radians(degrees)))


@pytest.mark.parametrize("model", [GENERIC, XBOX, PLAYSTATION, SWITCH])
def test_every_button_is_read_by_its_position(play, model):
    pad, device = play.plug(model)
    for bit in buttons.BY_NAME.values():
        pad.hold(bit)
        assert play.ticks(device, 2) == [bit, bit]


def test_a_nintendo_mapping_is_read_by_position_and_not_by_letter(play):
    pad, device = play.plug((0x057E, 0x0FFF, "Lettered Pad"))
    by_letter = "a:b1,b:b0,x:b3,y:b2,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"
    assert library().SDL_GameControllerAddMapping(f"{pad.guid},Pad,{by_letter}".encode()) >= 0
    pad.button(0, True)  # the lowest, lettered B
    assert play.bits(device) == B


def test_a_pad_press_shorter_than_a_frame_lasts_one_tick(play):
    pad, device = play.plug()
    pad.tap(A)
    assert play.ticks(device, 2) == [A, 0]


def test_two_pads_of_one_model_are_two_players(play):
    (first, one), (second, two) = play.plug(XBOX), play.plug(XBOX)
    assert [play.hub.seating.join(device) for device in (one, two)] == [0, 1]
    first.hold(LEFT)
    second.hold(B)
    assert (play.bits(one), play.bits(two)) == (LEFT, B)


def test_unplugging_keeps_the_seat_and_moves_nobody(play):
    pads, devices = zip(*(play.plug() for _ in range(4)), strict=True)
    for device in devices:
        play.hub.seating.join(device)
    pads[1].hold(RIGHT)
    assert play.bits(devices[1]) == RIGHT
    pads[1].unplug()
    assert play.pump() == [InputChange("unplugged", devices[1], 1)]
    assert (play.hub.seating.orphans, play.bits(devices[1])) == ([1], 0)
    assert list(play.hub.seating.seated.values()) == list(devices)

    pads[1].plug()
    (change,) = play.pump()
    assert (change.kind, change.seat, play.hub.seating.orphans) == ("plugged", 1, [])
    for pad, bit in zip(pads, (A, B, X, Y), strict=True):
        pad.hold(bit)
    assert [play.bits(device) for device in play.hub.seating.seated.values()] == [A, B, X, Y]


def test_pads_that_return_in_another_order_find_their_own_seats(play):
    pads, devices = zip(play.plug(XBOX), play.plug(SWITCH), strict=True)
    for pad, device in zip(pads, devices, strict=True):
        play.hub.seating.join(device)
        pad.unplug()
    pads[1].plug()
    pads[0].plug()
    play.pump()
    assert [device.id for device in play.hub.seating.seated.values()] == [
        pad.device_id for pad in pads
    ]


def test_another_model_or_the_keyboard_can_take_an_orphaned_seat(play):
    pad, device = play.plug(XBOX)
    seating = play.hub.seating
    seating.join(KEYBOARD_1)
    seating.join(device)
    pad.unplug()
    play.pump()
    spare_pad, spare = play.plug(PLAYSTATION)
    assert seating.seated == {0: KEYBOARD_1, 1: spare}
    spare_pad.unplug()
    play.pump()
    assert (seating.adopt(KEYBOARD_1), seating.adopt(KEYBOARD_2)) == (None, 1)


def test_a_pad_plugged_in_mid_match_takes_no_seat(play):
    play.hub.seating.join(KEYBOARD_1)
    _, device = play.plug()
    assert play.hub.seating.seated == {0: KEYBOARD_1}
    assert play.hub.devices == [KEYBOARD_1, KEYBOARD_2, device]


def test_a_pad_that_is_gone_before_its_event_is_read_is_ignored(play):
    pad = play.new_pad()
    pad.hold(B)
    pad.unplug()
    assert play.pump() == []


def test_there_are_four_seats_and_leaving_frees_only_one(desk):
    seating = desk.hub.seating
    devices = [KEYBOARD_2, *(desk.plug()[1] for _ in range(4))]
    assert [seating.join(device) for device in devices] == [0, 1, 2, 3, None]
    assert seating.join(devices[2]) == 2
    seating.leave(1)
    assert seating.join(devices[4], seat=0) is None
    assert seating.join(devices[4]) == 1
    assert [seating.seat_of(device) for device in devices] == [0, None, 2, 3, 1]
    seating.clear()
    assert seating.join(KEYBOARD_1, seat=2) == 2
    assert seating.seated == {2: KEYBOARD_1}


def test_a_pad_that_was_plugged_in_before_the_start_is_found(play):
    _, device = play.plug()
    assert InputHub(play.home).devices[2:] == [device]


def test_a_quarter_circle_on_the_stick_passes_through_its_diagonal(play):
    pad, device = play.plug()
    seen = []
    for degrees in range(90, -1, -3):
        tilt(pad, degrees)
        seen.append(play.bits(device))
    assert seen == [DOWN] * 10 + [DOWN | RIGHT] * 15 + [RIGHT] * 6


def test_a_trembling_thumb_does_not_flicker_between_directions(play):
    pad, device = play.plug()
    for degrees in (180, 204, 200, 206, 156):
        tilt(pad, degrees)
        assert play.bits(device) == LEFT


def test_the_deadzone_has_hysteresis_and_follows_the_setting(play):
    pad, device = play.plug()
    for size, bits in [(0.28, 0), (0.32, UP), (0.27, UP), (0.2, 0), (0.28, 0), (0.5, UP)]:
        tilt(pad, 270, size)
        assert play.bits(device) == bits, size
    play.home.settings = play.home.settings.replace(deadzone=70)
    assert play.bits(device) == 0


def test_the_right_stick_aims_only_while_tilted(play):
    pad, device = play.plug()
    for position, bits in [((0.2, 0.2), 0), ((0, 1), buttons.aim_bits(64)), ((0, 0), 0)]:
        pad.stick(*position, right=True)
        assert play.bits(device) == bits


def test_a_half_pulled_trigger_does_not_chatter(play):
    pad, device = play.plug()
    for share, bits in [(0.35, 0), (0.45, LT), (0.35, LT), (0.1, 0)]:
        pad.trigger(LT, share)
        assert play.bits(device) == bits, share


def test_rumble_is_scaled_by_its_setting(play):
    pad, device = play.plug()
    for percent in (100, 50, 0):
        play.home.settings = play.home.settings.replace(rumble=percent)
        play.hub.rumble(device, 80, frames=600)
        play.hub.rumble(KEYBOARD_1, 80, frames=600)
    assert pad.rumbles == pytest.approx([0.8, 0.4], abs=0.001)


def test_a_joystick_without_a_mapping_can_play(play):
    pad, device = play.plug((0x1234, 0x0002, "Old Stick"), mapped=False)
    for number in (2, 4, 9):
        pad.button(number, True)
    pad.hat(1)
    pad.stick(-1, 0)
    pad.stick(1, 1, right=True)
    assert play.bits(device) == B | L | START | UP | LEFT


@pytest.mark.parametrize(
    ("model", "labels"),
    [
        (GENERIC, "B A Y X L LT ↑"),
        (XBOX, "A B X Y LB LT ↑"),
        ((0x0E6F, 0x0001, "Afterglow for Xbox 360"), "A B X Y LB LT ↑"),
        (PLAYSTATION, "✕ ○ □ △ L1 L2 ↑"),
        (SWITCH, "B A Y X L ZL ↑"),
    ],
)
def test_prompts_show_what_is_printed_on_the_pad(desk, model, labels):
    _, device = desk.plug(model)
    assert [
        desk.hub.prompts.button(device, bit) for bit in (B, A, Y, X, L, LT, UP)
    ] == labels.split()


def test_the_hub_starts_neither_sound_nor_video(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFTRUNE_HOME", str(tmp_path))
    script = (
        "from riftrune.presentation.input.hub import InputHub, Home\n"
        "from riftrune.engine.input.sdl import library\n"
        "InputHub(Home()); audio, video, pads = 0x10, 0x20, 0x2000\n"
        "assert library().SDL_WasInit(audio | video | pads) == pads"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
