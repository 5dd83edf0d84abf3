"""The list of replays and the viewer, worked with a pad, the keyboard and the mouse."""

import shutil
import time

import pygame
import pytest
from support import replay_tour
from support.replay_fuzz import rewritten

from riftrune.engine.render.offscreen import Offscreen
from riftrune.presentation.text.languages import translator_for
from riftrune.replay.files import library
from riftrune.replay.files.chunks import Kind
from riftrune.screens.replays import browser
from riftrune.screens.replays.timeline import TIMELINE
from riftrune.screens.replays.viewer import LEAD_IN_FRAMES, SKIP_FRAMES
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, UP, A, B, L, R, X, Y

FOUNDRY = translator_for().name("arena", replay_tour.BRAWL.arena)
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


def browse(couch, *files):
    (couch.folder / "replays").mkdir()
    for number, data in enumerate(files):
        (couch.folder / "replays" / f"{number}.replay").write_bytes(data)
    couch.choose("main.replays")
    return couch.game.top


@pytest.fixture
def viewer(couch, match):
    browse(couch, match.data)
    couch.tap(B)
    return couch.game.top


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.slow
def test_the_tour_reaches_every_replay_screen(couch):
    assert list(replay_tour.replays(couch))
    assert couch.visited >= {"ReplayBrowser", "ReplayViewer", "ExportScreen", "ChoiceDialog"}
    assert couch.screen == "MainMenu"


def test_an_empty_list_says_so_and_takes_any_button(couch):
    browse(couch)
    couch.tap(B, X, Y, SELECT, DOWN, R)
    assert "No replays yet" in couch.texts()


def test_a_row_shows_mode_arena_players_and_length(couch, match):
    browse(couch, match.data, match.data[:-400] + b"!" * 400, b"hello")
    for text in ("Arena", FOUNDRY, "Ada", "[b] {x}", "0:25", "is damaged", "not a Riftrune"):
        assert text in couch.texts()


def test_of_200_files_only_those_in_view_are_opened(couch, match, monkeypatch):
    opened, real = [], browser.Replay
    monkeypatch.setattr(browser, "Replay", lambda p, **k: opened.append(p) or real(p, **k))
    browse(couch, *[match.data[:9000]] * 200)
    couch.tap(UP)
    assert "200/200" in couch.texts()
    assert len(opened) == 20


def test_x_keeps_a_replay_and_releases_it(couch, match):
    browse(couch, match.data)
    for is_kept in (True, False):
        couch.tap(X)
        assert [stored.is_kept for stored in library.stored_replays(couch.folder)] == [is_kept]


def test_deleting_asks_first_and_cancel_is_the_default(couch, match):
    browse(couch, match.data)
    couch.tap(SELECT, B)
    assert len(library.stored_replays(couch.folder)) == 1
    couch.tap(SELECT, DOWN, B)
    assert (library.stored_replays(couch.folder), couch.screen) == ([], "ReplayBrowser")


def test_a_file_that_another_game_removed_is_reported(couch, match):
    browser = browse(couch, match.data)
    browser.files[0].path.unlink()
    couch.tap(B, X)
    assert "cannot be read" in couch.texts()
    assert "could not be changed" in couch.game.services.toasts.waiting[0].text


def test_damage_met_while_watching_leads_back_with_a_message(couch, match):
    def spoil(block):
        if block["last_tick"] > 100:
            block["moments"][9] = b"\xc1"

    browse(couch, rewritten(match.data, Kind.BLOCK, spoil))
    couch.tap(B)
    couch.tick(150)
    assert couch.screen == "ReplayBrowser"
    assert couch.game.services.toasts.waiting[0].text == "This replay is damaged."


def test_a_replay_is_heard_but_a_seek_is_not(couch, viewer):
    heard = couch.game.speaker.commands
    heard.clear()
    couch.tick(120)
    assert len(couch.game.speaker.sounds) > 5
    couch.tap(B)
    heard.clear()
    couch.tap(R, R)
    assert (viewer.cursor > 200, couch.game.speaker.sounds) == (True, [])


def test_in_a_pause_left_and_right_step_one_frame(couch, viewer):
    couch.tick(40)
    couch.tap(B)
    world = viewer.playback.world
    start = world.state.tick
    couch.tick(30)
    couch.tap(RIGHT, RIGHT, RIGHT)
    assert world.state.tick == start + 3
    couch.tap(LEFT, LEFT, LEFT, LEFT)
    assert world.state.tick == start - 1


@pytest.mark.parametrize(("presses", "frames"), [((UP,), 16), ((DOWN,), 4), ((DOWN,) * 9, 1)])
def test_up_and_down_change_the_speed(couch, viewer, presses, frames):
    couch.tap(B, *presses, B)
    start = viewer.cursor
    couch.tick(8)
    assert viewer.cursor - start == frames


@pytest.mark.slow
def test_left_and_right_skip_and_the_shoulders_go_to_highlights(couch, viewer):
    couch.tap(RIGHT, RIGHT, LEFT)
    assert SKIP_FRAMES <= viewer.cursor < SKIP_FRAMES + 30
    couch.tap(B, *[R] * 12)
    assert viewer.cursor == 1500
    couch.tap(L)
    assert viewer.cursor == viewer.marks[-1].frame - LEAD_IN_FRAMES


def test_it_stops_at_its_end_and_plays_again_from_the_start(couch, viewer):
    couch.tap(*[RIGHT] * 6)
    assert (viewer.is_paused, viewer.cursor) == (True, 1500)
    couch.tap(B)
    assert (viewer.is_paused, viewer.cursor < 10) == (False, True)


def test_the_mouse_and_the_keyboard_work_it_too(couch, match):
    browse(couch, match.data)
    couch.click_text(FOUNDRY)
    viewer = couch.game.top
    couch.key("RETURN")
    couch.click((TIMELINE.left + TIMELINE.width / 2, TIMELINE.top + 20))
    couch.tick(10)
    assert viewer.playback.world.state.tick == 750
    couch.click_text("Inputs")
    assert viewer.shows_inputs
    couch.click((600, 300), pygame.BUTTON_RIGHT)
    assert couch.screen == "ReplayBrowser"


def test_without_ffmpeg_the_export_says_what_is_missing(couch, match, monkeypatch):
    monkeypatch.setenv("PATH", "")
    browse(couch, match.data)
    couch.tap(Y)
    assert "needs the free program ffmpeg" in couch.texts()


@pytest.mark.slow
@needs_ffmpeg
def test_a_clip_is_exported_from_the_viewer(couch, viewer, monkeypatch):
    monkeypatch.setenv("RIFTRUNE_HOME", str(couch.folder))
    monkeypatch.setattr("riftrune.screens.replays.viewer.CLIP_FRAMES", 12)
    couch.tap(RIGHT, SELECT, UP, B, DOWN, B)
    job = couch.game.top.job
    wait_until(lambda: not job.is_running)
    couch.tick()
    assert "Saved as" in couch.texts(), job.failure
    assert job.output.read_bytes().startswith(b"GIF89a")
    couch.tap(A)
    assert couch.game.top is viewer


@pytest.mark.slow
@needs_ffmpeg
def test_a_cancelled_export_leaves_nothing_behind(couch, match, monkeypatch):
    monkeypatch.setenv("RIFTRUNE_HOME", str(couch.folder))
    browse(couch, match.data)
    couch.tap(Y, DOWN, B)
    job = couch.game.top.job
    wait_until(lambda: job.share or not job.is_running)
    assert "%" in couch.texts()
    couch.tap(A)
    wait_until(lambda: not job.is_running)
    assert (couch.screen, list((couch.folder / "videos").iterdir())) == ("ReplayBrowser", [])


def test_after_a_seek_the_floor_is_as_if_it_were_baked_anew(viewer):
    picture, presenter = Offscreen((640, 360), "low"), viewer.presenter
    for position in (0, 1400, 300):
        presenter.seek(position)
        reused = picture.capture(presenter.frame(hud=False)).astype(int)
    fresh = picture.capture(presenter.view.frame(viewer.playback.world, hud=False))
    picture.close()
    assert abs(reused - fresh).max() <= 2


def test_only_the_games_own_recordings_are_said_to_expire(couch, match):
    browse(couch, match.data)
    assert "Kept until you delete it." in couch.texts()
    library.new_replay_path(couch.folder, replay_tour.BRAWL).write_bytes(match.data)
    (couch.folder / "replays" / "0.replay").unlink()
    couch.tap(A)
    couch.choose("main.replays")
    assert "The newest 200 replays" in couch.texts()
