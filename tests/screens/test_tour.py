"""Every screen is reached with twelve buttons, and its text fits."""

import pkgutil
from importlib import import_module
from random import Random

import pytest
from support import tour
from support.couch import couch_in
from support.legibility import faults_in

import riftrune
from riftrune.modes.tutorial.rules.lessons import TASKS
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.screens.roster import Roster
from riftrune.screens.screen import Screen
from riftrune.sim import buttons

pytestmark = pytest.mark.slow

TWELVE = [bit for name, bit in buttons.BY_NAME.items() if name not in ("lt", "rt")]


def every_screen():
    modules = pkgutil.walk_packages(riftrune.__path__, "riftrune.")
    modules = (module for module in modules if {"screens", "app"} & {*module.name.split(".")})
    values = (value for module in modules for value in vars(import_module(module.name)).values())
    kinds = {value for value in values if isinstance(value, type) and issubclass(value, Screen)}
    return {kind.__name__ for kind in kinds if not kind.__subclasses__()}


def test_one_pad_walks_through_every_screen_the_tutorial_and_a_match(couch):
    pages = list(tour.everything(couch))
    # Two are gone at once, and `tests/steam` has the third.
    assert couch.visited >= every_screen() - {"LoadingScreen", "ConnectingScreen", "InviteScreen"}
    assert {f"tutorial_{task.id}" for task in TASKS} <= set(pages)
    assert couch.game.home.progress.marks("tutorial") == {"finished"}
    assert couch.game.home.progress.count("matches") == 2
    couch.choose("main.quit")
    assert not couch.game.is_running


@pytest.mark.parametrize(
    ("language", "size"), [("en", 80), *((each, 150) for each in LANGUAGES), ("de", 100)]
)
def test_no_text_is_cut_off_or_overlaps(couch, language, size):
    couch.game.services.change_settings(language=language, text_size=size)
    faults = set()
    for page in tour.everything(couch):
        boxes = couch.text_boxes()
        if couch.game.top.is_play:  # names and numbers move about in the field
            boxes = [box for box in boxes if box.top > 600]
        faults |= {f"{page}: {fault}" for fault in faults_in(boxes)}
    assert not faults


def test_50000_frames_of_mashing_crash_nothing(tmp_path):
    lots = Random(12)
    with couch_in(tmp_path, record_text=False) as couch:
        game, pads = couch.game, [couch.pad, couch.plug()]
        entries = [None, *(card.name for card in game.top.menu.cards() if card.picture)]
        for stretch in range(50):
            # Left alone, mashing would spend all its time in the first few screens.
            game.services.video_trial = game.hub.capturing = None
            game.home.controls = type(game.home.controls)()
            game.router.go_home()
            pads[1].hold(0)
            couch.tap(0)
            if entry := entries[stretch % len(entries)]:
                couch.choose(f"main.{entry}")
            else:
                game.services.roster = Roster()
                couch.start_match()
            weights = [1 if bit & (buttons.A | buttons.START) else 8 for bit in TWELVE]
            for _ in range(1000):
                if lots.random() < 0.5:
                    pressed = set(lots.choices(TWELVE, weights, k=lots.randrange(3)))
                    lots.choice(pads).hold(sum(pressed))
                couch.tick()
        assert game.services.ticks > 50_000
        assert len(couch.visited) > len(every_screen()) * 2 / 3
