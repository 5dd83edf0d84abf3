import pygame
import pytest

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2
from riftrune.engine.input.names import PAD_INPUTS, SCANCODES
from riftrune.presentation.input.hub import InputChange
from riftrune.presentation.text.languages import translator_for
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.profile.controls import Controls
from riftrune.profile.home import Home
from riftrune.sim.buttons import RT, START, A, B


def test_a_captured_key_is_bound_saved_and_shown_and_does_nothing_else(desk):
    desk.hub.capture("keyboard_1", "b")
    assert desk.tap("K") == [InputChange("bound")]
    assert (desk.actions(), desk.hub.capturing) == ([], None)
    assert [desk.hub.prompts.button(KEYBOARD_1, bit) for bit in (B, A)] == ["K", "J"]
    assert Home(desk.home.folder).controls.input_for("keyboard_1", "b") == "k"
    desk.hub.set_playing(True)
    desk.down("K")
    assert desk.bits(KEYBOARD_1) == B


def test_a_key_of_the_other_half_is_swapped_too(desk):
    desk.hub.capture("keyboard_2", "b")
    desk.tap("J")
    assert [desk.hub.prompts.button(half, B) for half in (KEYBOARD_1, KEYBOARD_2)] == ["Num 1", "J"]


def test_a_pad_remap_belongs_to_its_seat(desk):
    (first, one), (second, two) = desk.plug(), desk.plug()
    desk.hub.seating.join(one)
    desk.hub.seating.join(two)
    desk.hub.capture("pad_2", "b")
    second.tap(RT)
    assert desk.pump() == [InputChange("bound")]
    desk.hub.set_playing(True)
    first.hold(RT)
    second.hold(RT)
    assert (desk.bits(one), desk.bits(two)) == (RT, B)
    assert (desk.hub.prompts.button(two, B), desk.hub.prompts.action(two, "confirm")) == (
        "RT",
        "RT",
    )


@pytest.mark.parametrize("profile", ["keyboard_1", "pad_1"])
def test_escape_or_a_click_cancels_a_capture(desk, profile):
    desk.hub.capture(profile, "b")
    assert desk.tap("ESCAPE") == [InputChange("capture_cancelled")]
    desk.hub.capture(profile, "b")
    assert desk.send(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=1) == [
        InputChange("capture_cancelled")
    ]
    assert (desk.home.controls, desk.actions(), desk.hub.mouse.take().click) == (
        Controls(),
        [],
        None,
    )


def test_a_pad_can_back_out_of_capturing_a_key(desk):
    pad, _ = desk.plug()
    desk.hub.capture("keyboard_1", "b")
    pad.tap(A)
    assert desk.pump() == [InputChange("capture_cancelled")]


def test_escape_still_pauses_once_start_has_moved_and_can_be_bound_again(play):
    play.hub.capture("keyboard_1", "start")
    play.tap("P", "ESCAPE")
    assert play.actions() == ["start"]
    play.hub.capture("keyboard_1", "start")
    play.tap("ESCAPE")
    assert play.hub.prompts.button(KEYBOARD_1, START) == "Esc"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_input_has_a_label_of_its_own(desk, language):
    prompts = desk.hub.prompts
    prompts.tr = translator_for(language)
    assert len({prompts.label(name, "playstation") for name in PAD_INPUTS}) == len(PAD_INPUTS)
    assert len({prompts.label(name, "keyboard") for name in SCANCODES}) == len(SCANCODES)


def test_key_names_agree_with_sdl():
    spelling = {"ENTER": "RETURN", "LESSTHAN": "NONUSBACKSLASH", "HASH": "NONUSHASH"}
    for name, code in SCANCODES.items():
        if name.startswith("num_"):
            constant = name.upper().replace("NUM", "KP")
        elif name.endswith(("_ctrl", "_shift", "_alt")):
            constant = (name[0] + name.split("_")[1]).upper()
        else:
            constant = name.upper().replace("_", "")
        if name != "menu":  # pygame has no constant for SDL_SCANCODE_APPLICATION
            assert getattr(pygame, f"KSCAN_{spelling.get(constant, constant)}") == code, name
