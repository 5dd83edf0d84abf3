"""A fault anywhere in the running game: what is saved, what is said, and running it again."""

import threading
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path

import pygame
import pytest
from support import input_scripts, survival_tour, tavern_tour
from support.couch import couch_in, quick_start
from support.online_tour import Friend, host_nearby
from support.sabotage import PARTS, OneState, planted

from riftrune.app import launch
from riftrune.app.crashes.rerun import rerun
from riftrune.app.loop import Loop
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import UserError
from riftrune.engine.system import threads
from riftrune.online.messages import PlayerPrefs
from riftrune.profile import crash_reports
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.sim import history
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, UP, B, R
from tests.support.specs import patch_save_format

LEG_FRAMES = 20
FIDGETING = [way | B * (n < 2) for way in (UP, RIGHT, DOWN, LEFT) for n in range(7)]


class Window:
    """Its player closes it as soon as it has drawn."""

    shown = to_logical = None

    def confine_mouse(self, is_confined):
        pass

    def draw(self, frame):
        self.shown = frame

    def flip(self):
        pygame.event.post(pygame.Event(pygame.QUIT))


@pytest.fixture
def couch(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFTRUNE_HOME", str(tmp_path))
    monkeypatch.setattr(history, "LEG_FRAMES", LEG_FRAMES)
    with couch_in(tmp_path) as couch, ExitStack() as couch.until_the_end:
        yield couch


@contextmanager
def crashing(couch):
    """The game must fail in here, and tell its player where the report is."""
    window = Window()
    with pytest.raises(UserError) as ended, launch.guarded(couch.game, window):
        yield
    couch.companions = []
    assert couch.game.close() and window.shown
    assert str(ended.value).endswith(str(report_in(couch.folder)))


def report_in(folder):
    (path,) = folder.glob("reports/crash_*.json")
    return path


def comes_again(path):
    report = crash_reports.read(path)
    return bool((fault := rerun(report, path)) and fault.is_like(report.error))


def with_a_bot(start):
    def enter(couch):
        start(couch.game)
        couch.tick(2)

    return enter


def hosting(open_lobby, screen):
    def enter(couch):
        lobby = open_lobby(couch)
        couch.companions = [Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True)])]
        couch.tap(START)
        couch.wait_for(screen)

    return enter


def open_arena_lobby(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    return couch.game.top


def joining(couch):
    host = couch.until_the_end.enter_context(host_nearby(couch))
    couch.companions.append(Friend(host, [PlayerPrefs("Bo", ready=True)]))
    couch.choose("main.online", "online.address.label")
    couch.game.top.text = str(host.address)
    couch.tap(START)
    couch.wait_for("OnlineLobby")
    couch.play(input_scripts.wait_for(lambda: couch.game.top.guest.lobby))
    couch.tap(B)
    couch.wait_for("MatchScreen")


WAYS_IN = {
    "arena": with_a_bot(
        lambda game: quick_start(game, "arena", ["master"], seed=1, arena="crucible")
    ),
    "survival": with_a_bot(lambda game: quick_start(game, "survival", ["master"], 1)),
    "tavern": with_a_bot(lambda game: quick_start(game, "tavern", ["master"], 1)),
    "tutorial": lambda couch: couch.choose("main.tutorial"),
    "lab": lambda couch: couch.choose("main.training"),
    "arena_host": hosting(open_arena_lobby, "MatchScreen"),
    "survival_host": hosting(survival_tour.open_online_lobby, "RunScreen"),
    "tavern_host": hosting(tavern_tour.open_online_lobby, "RunScreen"),
    "arena_guest": joining,
}
CASES = [
    *((mode, part) for mode in ("arena", "survival", "tavern") for part in PARTS),
    *((way, "rules") for way in ("tutorial", "lab", "survival_host", "arena_guest")),
    ("arena_host", "picture"),
    ("lab", "picture"),
    ("tavern_host", "bots"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("way", "part"), CASES)
def test_a_fault_in_play_loses_nothing_and_its_report_leads_to_the_same_state(couch, way, part):
    WAYS_IN[way](couch)
    couch.game.home.progress.mark("achievements", "first_kill")
    strikes = OneState(couch.game.top.world.state.tick + 4 * LEG_FRAMES)
    with planted(PARTS[part], strikes), crashing(couch):
        couch.play(islice(cycle(FIDGETING), 200))

    home, path = Home(couch.folder), report_in(couch.folder)
    assert "first_kill" in home.progress.marks("achievements")
    if way not in ("tutorial", "lab"):
        replay = Replay(couch.folder / "replays" / crash_reports.read(path).replay)
        verify(replay, built_in_catalog())
        assert replay.is_complete and strikes.tick - 15 <= replay.frames <= strikes.tick
    with planted(PARTS[part], strikes):
        assert comes_again(path)


@pytest.mark.slow
def test_a_bot_that_fails_by_an_old_memory_fails_again_with_the_replay(couch):
    calls = Counter()

    def has_thought_long(bot, _):
        calls[bot] += 1
        return calls[bot] > 5 * LEG_FRAMES

    with planted(PARTS["bots"], has_thought_long):
        with crashing(couch):
            WAYS_IN["arena"](couch)
            couch.tick(200)
        assert comes_again(report_in(couch.folder))
        next(couch.folder.glob("replays/*.replay")).unlink()
        assert not comes_again(report_in(couch.folder))


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["survival", "tavern"])
def test_the_run_is_saved_as_it_was_a_little_before_the_frame_that_failed(couch, mode):
    WAYS_IN[mode](couch)
    checksums = {}

    def wrecks_the_world(_, world):
        checksums[world.state.tick] = world.checksum()
        if world.state.tick == 5 * LEG_FRAMES:
            world.bodies.at[0].x = -1
        return world.bodies.at[0].x < 0

    with planted(PARTS["rules"], wrecks_the_world), crashing(couch):
        couch.play(islice(cycle(FIDGETING), 200))
    with couch_in(couch.folder) as later:
        later.choose(f"main.{mode}", "camp.continue")
        assert later.game.stack[1].world.checksum() == checksums[3 * LEG_FRAMES]


def test_a_fault_in_a_menu_comes_again_by_the_same_presses(couch):
    def at_one_row(screen, _):
        return (screen.tabs.name, screen.menu.index) == ("audio", 2)

    with planted(["screens.settings.screen:SettingsScreen.draw"], at_one_row):
        with crashing(couch):
            couch.choose("main.settings")
            couch.tap(R, DOWN, LEFT, DOWN)
            couch.game.frame()
        assert comes_again(report_in(couch.folder))
    assert not comes_again(report_in(couch.folder))
    assert Home(couch.folder).settings.sfx < 100


def test_a_report_holds_no_password_key_or_home_folder(couch):
    couch.game.home.contacts.remember("127.0.0.1:1", "c0ffee00" * 4)
    identity = couch.game.home.identity
    couch.choose("main.online")
    faulty = ["screens.online.menu:OnlineMenu.press"]
    with planted(faulty, lambda _, press: press.action == "down", "swordfish"), crashing(couch):
        couch.tap(R, DOWN)
    path = report_in(couch.folder)
    assert {press.screen for press in crash_reports.read(path).presses} == {"MainMenu"}
    keys = "c0ffee", identity.private_key.hex(), identity.fingerprint
    for secret in ("swordfish", *keys, str(couch.folder), str(Path(launch.__file__).parent)):
        assert secret not in path.read_text("utf-8")


def test_a_fault_in_saving_the_run_costs_no_progress(couch, monkeypatch):
    patch_save_format(monkeypatch, "tavern", serialize=lambda world: 1 // 0)
    WAYS_IN["tavern"](couch)
    couch.game.home.progress.add("matches_won")
    with crashing(couch):
        couch.game.close()
    assert Home(couch.folder).progress.count("matches_won") == 1


def test_a_fault_on_another_thread_is_reported_by_the_main_one(couch, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", None)
    threads.watch()
    (thread := threading.Thread(target=lambda: 1 // 0)).start()
    thread.join()
    with crashing(couch):
        Loop(couch.game, Window()).run_frame()
    assert crash_reports.read(report_in(couch.folder)).error.type == "ZeroDivisionError"


def test_without_a_picture_or_a_home_the_player_is_still_told(couch, monkeypatch):
    boxes, spare = [], couch.folder / "spare"
    spare.mkdir()
    (couch.folder / "reports").touch()
    couch.game.services.change_settings(language="de")
    monkeypatch.setattr("tempfile.tempdir", str(spare))
    monkeypatch.setattr(pygame.display, "message_box", lambda *box: boxes.append(box))
    with pytest.raises(UserError), launch.guarded(couch.game, window=None):
        raise KeyError
    ((title, text, _),) = boxes
    assert title == "Riftrune muss beendet werden"
    assert text.endswith(str(next(spare.glob("*/reports/crash_*.json"))))


def test_ctrl_c_saves_the_run_and_writes_no_report(couch):
    WAYS_IN["survival"](couch)
    couch.tick(3 * LEG_FRAMES)
    with pytest.raises(KeyboardInterrupt), launch.guarded(couch.game, Window()):
        raise KeyboardInterrupt
    assert len(saves_of(Home(couch.folder), "survival").listed()) == 1
    assert not (couch.folder / "reports").exists()
