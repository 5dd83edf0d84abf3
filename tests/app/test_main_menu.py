"""The main menu: few rows, a short way into a fight, and no mode imported to show it."""

import os
import subprocess
import sys

import pytest
from support.couch import couch_in

from riftrune.app.menu_rows import ROWS
from riftrune.modes.arena.screens import spec
from riftrune.screens import menu_pictures
from riftrune.screens.screens_spec import MenuEntry
from riftrune.sim.buttons import DOWN, RIGHT, START, UP, A, B, X

SCRIPT = """
import sys
from riftrune.app.launch import SOUND_BANK, AudioSystem, Game, Home

game = Game(Home(), AudioSystem(SOUND_BANK))
game.tick()
game.frame()
print([name for name in sys.modules if name.startswith(("riftrune.modes", "numba"))])
"""


def test_it_opens_without_a_mode_or_the_compiler(tmp_path):
    env = os.environ | {"RIFTRUNE_HOME": str(tmp_path), "SDL_VIDEODRIVER": "dummy"}
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True)
    assert printed.splitlines()[-1] == "[]"


@pytest.fixture
def couch(tmp_path):
    with couch_in(tmp_path) as couch:
        yield couch


def test_seven_presses_of_down_pass_every_row(couch):
    passed = {couch.tap(DOWN) or couch.game.top.menu.row for _ in range(7)}
    assert passed == {card.row for card in couch.game.top.menu.cards()} == set(ROWS)


def test_three_presses_start_a_fight(couch):
    couch.tap(B, B, B)
    couch.wait_for("MatchScreen")
    assert couch.game.top.is_play


def test_the_tutorial_is_offered_until_a_match_is_played(couch):
    assert "New here?" in couch.texts()
    couch.tap(X)
    assert couch.screen == "TutorialScreen"
    couch.game.router.go_home()
    couch.game.home.progress.add("matches")
    couch.tap(X)
    assert ("New here?" in couch.texts(), couch.screen) == (False, "MainMenu")


def test_holding_the_tutorials_button_still_sets_up_a_pad(couch):
    couch.play([X] * 190)
    assert couch.screen == "PadSetupScreen"


@pytest.mark.slow
def test_the_cursor_is_where_it_was_after_a_run_is_saved_and_resumed(couch):
    couch.choose("main.tavern", "camp.new")
    couch.tap(B)
    couch.wait_for("RunScreen")
    couch.tap(START)
    couch.choose("run.save_and_quit", "camp.continue", "run.save_and_quit")
    couch.tap(A)
    assert couch.game.top.menu.card.name == "tavern"


def test_each_row_remembers_its_card(couch):
    couch.tap(DOWN, RIGHT, UP, DOWN, B)
    assert couch.game.top.mode == "tavern"
    couch.tap(A, B)
    assert couch.game.top.mode == "tavern"


def test_a_mode_adds_a_card_that_the_mouse_can_click(couch, monkeypatch):
    opened = []
    entry = MenuEntry("time_trial", opened.append, menu_pictures.rungs)
    monkeypatch.setattr(spec, "SPEC", spec.SPEC._replace(menu_entries=[entry]))
    couch.click_text(couch.game.services.tr.name("main", entry.name))
    assert opened == [couch.game.services]
