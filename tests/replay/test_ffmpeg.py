"""Where ffmpeg is looked for, and the colours that it writes."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from riftrune.engine.errors import MissingSystemError
from riftrune.profile.settings import Settings
from riftrune.replay.files.reader import Replay
from riftrune.screens.replays import export

COLOURS = [(57, 255, 20), (255, 0, 110), (0, 200, 255), (10, 10, 26)]


@pytest.fixture
def stripes(monkeypatch):
    """Every exported picture is four stripes, and there is no sound to synthesise."""

    class Stripes:
        def __init__(self, size, quality):
            row = np.repeat(np.array(COLOURS, np.uint8), size[0] // 4, axis=0)
            self.capture = lambda frame: np.tile(row, (size[1], 1, 1))
            self.close = lambda: None

    monkeypatch.setattr(export, "Offscreen", Stripes)
    monkeypatch.setattr(export, "load_clips", lambda bank, folder: ())
    monkeypatch.setattr(export, "load_piece", lambda bank, folder, name: None)
    monkeypatch.setattr(export, "render_missing", lambda bank, sounds, at_hand: ())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ffprobe"), reason="ffmpeg is not installed")
@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_video_plays_in_the_colours_of_the_game(match, tmp_path, stripes, name):
    for _ in range(2):  # the second replaces the first, which is of its own kind
        export.export_video(Replay(match.path), range(3), tmp_path / name, Settings(), max)
    decode = ["ffmpeg", "-v", "error", "-i", tmp_path / name, "-frames:v", "1", "-f", "rawvideo"]
    # Players take a picture of this size for BT.709, tagged or not.
    as_played = "scale=64:4:in_color_matrix=bt709:flags=neighbor+accurate_rnd+full_chroma_int"
    raw = subprocess.check_output([*decode, "-vf", as_played, "-pix_fmt", "rgb24", "-"])
    played = np.frombuffer(raw, np.uint8).reshape(4, 64, 3)[2, 8::16].astype(int)
    assert np.abs(played - COLOURS).max() <= 3, played
    if name == "a.mp4":
        probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", tmp_path / name]
        picture = json.loads(subprocess.check_output(probe))["streams"][0]
        tags = [picture.get(f"color_{tag}") for tag in ("space", "primaries", "transfer", "range")]
        assert tags == ["bt709", "bt709", "bt709", "tv"]


@pytest.mark.skipif(sys.platform == "win32", reason="the folders are those of macOS")
@pytest.mark.parametrize("folder", ["/opt/homebrew/bin", "/usr/local/bin"])
def test_on_macos_the_ffmpeg_of_homebrew_is_run(match, tmp_path, stripes, monkeypatch, folder):
    class StartedError(Exception):
        pass

    def start(command, **_):
        raise StartedError(command[0])

    monkeypatch.setattr(
        shutil, "which", lambda name, path=None: path == folder and f"{path}/{name}"
    )
    monkeypatch.setattr(subprocess, "Popen", start)
    for platform, outcome in (("linux", "needs ffmpeg"), ("darwin", f"^{folder}/ffmpeg$")):
        monkeypatch.setattr(sys, "platform", platform)
        with pytest.raises((MissingSystemError, StartedError), match=outcome):
            export.export_video(Replay(match.path), range(1), tmp_path / "a.gif", Settings(), max)
