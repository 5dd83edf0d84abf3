"""While a first start compiles the kernels, the menu works and nothing freezes."""

import gc
import threading

import pytest
from support.couch import couch_in

from riftrune.app import preloading
from riftrune.match import mode_specs
from riftrune.sim.buttons import A, B, R
from riftrune.sim.kernels.jit import Kernel


class HeldCompilation:
    """Stays at 40% until the test lets it end."""

    def __init__(self, crowds, report):
        ended = threading.Event()
        self.wait, self.kill = ended.wait, ended.set
        report(0.42)  # of the compiling, which is most of the progress


@pytest.fixture
def couch(tmp_path, monkeypatch):
    monkeypatch.setattr(preloading, "is_compiled", lambda crowds=False: False)
    monkeypatch.setattr(preloading, "Compilation", HeldCompilation)
    monkeypatch.setattr(preloading, "_load_screens_and_pictures", lambda mode: None)
    monkeypatch.setattr(mode_specs, "warm_up", lambda report, crowds: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    with couch_in(tmp_path) as couch:
        couch.game.preloader.start()
        yield couch


@pytest.fixture
def no_kernels(monkeypatch):
    monkeypatch.setattr(Kernel, "__call__", lambda *_: pytest.fail("it would wait for a kernel"))


def test_each_card_shows_the_progress_and_leads_back_but_settings_opens(couch, no_kernels):
    assert "Charging the runes 40%" in couch.texts()
    for card in couch.game.top.menu.cards()[:-1]:  # the last one quits
        couch.game.top.menu.focus(card)
        couch.game.frame()
        couch.tap(B)
        assert couch.screen == ("SettingsScreen" if card.name == "settings" else "LoadingScreen")
        assert card.name == "settings" or "40%" in couch.texts()
        couch.tap(A)
        assert couch.screen == "MainMenu"


def test_each_page_of_the_settings_is_drawn_without_a_kernel(couch, no_kernels):
    couch.choose("main.settings")
    pages = []
    while (page := couch.texts()) not in pages:
        pages.append(page)
        couch.tap(R)
    assert len(pages) > 1


def test_what_was_chosen_early_opens_once_the_kernels_are_there(couch):
    couch.choose("main.arena")
    assert couch.screen == "LoadingScreen"
    couch.game.preloader._compilation.kill()
    couch.game.preloader._thread.join()
    couch.wait_for("CouchLobby")
    couch.game.router.go_home()
    assert "Charging" not in couch.texts()
