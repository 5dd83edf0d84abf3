"""The first release's replays are watched and exported under later rules and content."""

import shutil
import subprocess

import pytest
from support import later
from support.listening import Recorder as SoundLog
from support.promises import FIXTURES

from riftrune.engine.errors import MissingSystemError
from riftrune.match import mode_specs
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.replay.files.reader import Replay
from riftrune.screens.replays.export import export_video
from riftrune.screens.replays.presenter import ReplayPresenter

pytestmark = pytest.mark.slow

REPLAYS = sorted(FIXTURES.glob("replays/*_v1.replay"))
CHANGES = later.with_additions, later.reordered, later.with_removals, later.rebalanced


@pytest.fixture(autouse=True)
def later_rules(monkeypatch):
    monkeypatch.setattr(mode_specs, "RULES_VERSION", mode_specs.RULES_VERSION + 1)


def released_after(change):
    return later.next_release(change(sorted(later.built_in_tables())))


def fighters_seen(path):
    """At the start, the middle and the end, each of which is drawn."""
    presenter, seen = ReplayPresenter(Replay(path), Settings(), translator_for(), SoundLog()), []
    for half in range(3):
        presenter.seek(presenter.playback.frames * half // 2)
        assert presenter.frame().panes
        world = presenter.playback.world
        bodies = [world.bodies.at[fighter.index] for fighter in world.state.fighters]
        seen.append([(body.x, body.y, body.hp) for body in bodies])
    return seen


@pytest.mark.long
def test_the_viewer_shows_the_same_fighters_after_each_change():
    today = list(map(fighters_seen, REPLAYS))
    for change in CHANGES:
        with released_after(change):
            assert list(map(fighters_seen, REPLAYS)) == today, change.__name__


@pytest.mark.skipif(not shutil.which("ffprobe"), reason="ffmpeg is not installed")
def test_a_clip_is_exported_after_its_content_is_gone(tmp_path):
    replay, output = Replay(FIXTURES / "replays/modded_v1.replay"), tmp_path / "a.gif"
    with released_after(later.with_removals):
        try:
            export_video(replay, range(200, 206), output, Settings(quality="low"), max)
        except MissingSystemError as error:
            pytest.skip(str(error))
    pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-i", output, "-f", "rawvideo", "-"])
    assert len(set(pixels)) > 50
