"""A pad that SDL maps wrongly or not at all is set up with nothing but itself."""

from contextlib import contextmanager

import pygame
import pytest
from support.couch import couch_in
from support.virtual_pad import VirtualPad

from riftrune.profile.home import Home
from riftrune.sim.buttons import DOWN, LEFT, LT, RIGHT, SELECT, START, UP, A, B, L, R, X, Y

ADAPTER = (0x0810, 0xE501, "SNES Adapter")
# As raw inputs: the D-pad on axes 3 and 4, R as button 5, and Select on a hat.
WIRING = {
    UP: ("axis", 4, -1),
    DOWN: ("axis", 4, 1),
    LEFT: ("axis", 3, -1),
    RIGHT: ("axis", 3, 1),
    B: ("button", 14, 1),
    A: ("button", 0, 1),
    Y: ("button", 1, 1),
    X: ("button", 2, 1),
    L: ("button", 4, 1),
    R: ("button", 5, 1),
    START: ("button", 6, 1),
    SELECT: ("hat", 1),
}


@contextmanager
def adapter(couch, mapped=False):
    with VirtualPad(ADAPTER, mapped=mapped) as pad:
        pad.axis(4, 0)
        couch.tick()
        yield pad


@contextmanager
def holding(couch, pad, wire):
    kind, *where, value = wire
    getattr(pad, kind)(*where, value)
    couch.tick()
    yield
    getattr(pad, kind)(*where, 0)
    couch.tick(8)


def press(couch, pad, *wires, ticks=1):
    for wire in wires:
        with holding(couch, pad, wire):
            couch.tick(ticks)


def open_setup(couch, pad, button=14):
    press(couch, pad, ("button", button, 1), ticks=180)
    assert couch.screen == "PadSetupScreen"


def bits_of(couch, pad, wire):
    """What a match would be given, or for Start and Select the menu."""
    hub = couch.game.hub
    device = next(device for device in hub.devices if device.id == pad.device_id)
    hub.set_playing(True)
    kind, *where, value = wire
    seen = []
    for position in (value, 0):
        getattr(pad, kind)(*where, position)
        for event in pygame.event.get():
            hub.handle(event)
        seen.append(hub.take(device) & ~LT)  # which the wrong mapping holds for ever
    hub.set_playing(False)
    assert seen[1] == 0
    return seen[0]


def test_a_pad_without_a_mapping_sets_itself_up_and_its_model_is_remembered(tmp_path):
    with couch_in(tmp_path) as couch, adapter(couch) as pad:
        assert "Hold any of its buttons for 3 s" in couch.texts()
        open_setup(couch, pad)
        press(couch, pad, *WIRING.values(), *[WIRING[B]] * 4)
        assert couch.screen == "MainMenu"
        press(couch, pad, WIRING[DOWN])
        assert couch.game.top.menu.row == "coop"
    with couch_in(tmp_path) as couch, adapter(couch) as pad:
        assert [bits_of(couch, pad, wire) for wire in WIRING.values()] == list(WIRING)
        assert bits_of(couch, couch.pad, ("button", 0, 1)) == B  # another model


def test_a_double_press_skips_nothing_and_a_wrong_answer_can_be_taken_back(couch):
    with adapter(couch) as pad:
        open_setup(couch, pad)
        wires, screen = list(WIRING.values()), couch.game.top
        press(couch, pad, *wires[: wires.index(WIRING[R])], WIRING[L])
        assert screen.step == "right_shoulder"
        press(couch, pad, WIRING[START], WIRING[A], WIRING[R], WIRING[START])
        assert (screen.layout["right_shoulder"], screen.layout["start"]) == ("button_5", "button_6")


def test_a_set_up_overrules_a_wrong_mapping_until_it_is_forgotten(couch):
    with adapter(couch, mapped=True) as pad:
        assert bits_of(couch, pad, WIRING[R]) == 0
        open_setup(couch, pad, button=0)  # which confirms, and opens the lobby on the way
        skip, trigger = WIRING[B], ("axis", 5, 1)
        press(couch, pad, *list(WIRING.values())[:-1], skip, skip)
        with holding(couch, pad, trigger):
            press(couch, pad, ("button", 7, 1))  # the same pull, sent as a button too
            pad.axis(5, -1)
            couch.tick(8)
            press(couch, pad, ("axis", 1, -1), ("axis", 0, 1), ("axis", 2, 1), skip)
            assert couch.screen == "MainMenu"
        layout = couch.game.home.controls.layouts[pad.guid]
        assert (layout["right_trigger"], "button_7" in layout.values()) == ("axis_5_plus", False)
        pad.axis(5, -1)
        wires = (WIRING[R], WIRING[A], ("axis", 1, 1), ("axis", 0, 1))
        assert [bits_of(couch, pad, wire) for wire in wires] == [R, A, LEFT, DOWN]
        couch.choose("main.settings")
        couch.tap(R, R)
        couch.choose("pad_setup.forget")
        assert [bits_of(couch, pad, WIRING[bit]) for bit in (R, A)] == [0, B]


def test_waiting_or_unplugging_leaves_everything_as_it_was(couch):
    with adapter(couch) as pad:
        open_setup(couch, pad)
        press(couch, pad, WIRING[UP], WIRING[UP])
        assert couch.game.top.step == "dpad_down"
        couch.tick(600)
        assert couch.screen == "MainMenu"
        open_setup(couch, pad)
    couch.tick()
    assert (couch.screen, couch.game.home.controls.layouts) == ("MainMenu", {})
    couch.tap(DOWN)
    assert couch.game.top.menu.row == "coop"


def test_holding_a_direction_only_scrolls(couch):
    couch.play([DOWN] * 200)
    assert couch.screen == "MainMenu"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f'[pad_models.{"0" * 32}]\nsouth = "knob_1"', "south: expected an input such as"),
        (f'[pad_models.{"0" * 32}]\nleft_stick_x = "button_1"', "expected an axis such as"),
        (f'[pad_models.{"0" * 32}]\nsuoth = "button_1"', "'suoth'"),
        ('[pad_models.mine]\nsouth = "button_1"', "'mine' is no pad's GUID"),
    ],
)
def test_a_mistyped_layout_is_named_and_the_rest_of_the_file_counts(tmp_path, table, cause):
    (tmp_path / "controls.toml").write_text(f'[keyboard_1]\nb = "z"\n{table}\n')
    home = Home(tmp_path)
    (notice,) = home.take_notices()
    assert (notice.file, cause in notice.detail) == ("controls.toml", True), notice
    assert (home.controls.layouts, home.controls.input_for("keyboard_1", "b")) == ({}, "z")


def test_two_copies_of_the_game_keep_each_other_s_layouts(tmp_path):
    homes = {"a" * 32: Home(tmp_path), "b" * 32: Home(tmp_path)}
    for model, home in homes.items():
        home.controls = home.controls.with_layout(model, {"south": "button_1"})
        assert home.save()
    home.controls = home.controls.with_layout("b" * 32, None).reset("pad_1")
    assert home.save()
    assert Home(tmp_path).controls.layouts == {"a" * 32: {"south": "button_1"}}
