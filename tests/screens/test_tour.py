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
OTHER_SIZES = {"en": (80,), "de": (100,)}  # besides the largest


def every_screen():
    modules = pkgutil.walk_packages(riftrune.__path__, "riftrune.")
    modules = (module for module in modules if {"screens", "app"} & {*module.name.split(".")})
    values = (value for module in modules for value in vars(import_module(module.name)).values())
    kinds = {value for value in values if isinstance(value, type) and issubclass(value, Screen)}
    return {kind.__name__ for kind in kinds if not kind.__subclasses__()}


def faults_at(couch, size):
    services = couch.game.services
    trial, usual = services.video_trial, services.home.settings
    services.home.settings = usual.replace(text_size=size)
    services.video_trial = trial and trial.replace(text_size=size)
    boxes = couch.text_boxes()
    services.video_trial, services.home.settings = trial, usual
    if couch.game.top.is_play:  # names and numbers move about in the field
        boxes = [box for box in boxes if box.top > 600]
    return faults_in(boxes)


def check_pages(couch, walk, language, *sizes):
    """Walks at the first of these text sizes, and reads each page at all. Returns the pages."""
    couch.game.services.change_settings(language=language, text_size=sizes[0])
    pages, faults = set(), set()
    for page in walk(couch):
        pages.add(page)
        faults |= {f"{page} at {size}: {one}" for size in sizes for one in faults_at(couch, size)}
    assert not faults, "\n".join(sorted(faults))
    return pages


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.long
def test_one_pad_walks_through_every_screen_and_no_text_is_cut_off_or_overlaps(couch, language):
    pages = check_pages(couch, tour.everything, language, 150, *OTHER_SIZES.get(language, ()))
    # Two are gone at once, and `tests/steam` has the third.
    assert couch.visited >= every_screen() - {"LoadingScreen", "ConnectingScreen", "InviteScreen"}
    assert {f"tutorial_{task.id}" for task in TASKS} <= pages
    assert couch.game.home.progress.marks("tutorial") == {"finished"}
    assert couch.game.home.progress.count("matches") == 2
    couch.choose("main.quit")
    assert not couch.game.is_running


@pytest.mark.parametrize("language", OTHER_SIZES)
def test_a_replay_which_keeps_the_text_size_of_its_opening_fits_at_the_others(couch, language):
    check_pages(couch, tour.WALKS["replays"], language, *OTHER_SIZES[language])


@pytest.mark.long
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
