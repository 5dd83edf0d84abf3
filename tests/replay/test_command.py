"""`simulate --record` and `replay`, as a script calls them."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from support.command_line import command_in, result_of
from support.listening import strongest_hz
from support.replay_fuzz import rewritten

from riftrune.replay.files.chunks import Kind

pytestmark = pytest.mark.slow

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffprobe"), reason="ffmpeg is not installed")
DUEL = 'ticks = 200\nskip_countdown = true\n[[player]]\nbot = "master"\n[[player]]\ninput = "up:9"'


@pytest.fixture
def riftrune(tmp_path, match):
    (tmp_path / "duel.toml").write_text(DUEL)
    (tmp_path / "a.replay").write_bytes(match.data)
    return command_in(tmp_path)


def streams_of(path):
    command = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.check_output(command))["streams"]


def test_a_simulated_match_verifies_with_the_same_checksum(riftrune):
    played = result_of(riftrune("simulate duel.toml --sync-test --record b.replay --json"))
    assert result_of(riftrune("replay b.replay --verify --json")) == {
        "ticks": 200,
        "checksum": played["checksum"],
        "complete": True,
        "given_ticks": [],
        "players": played["players"],
        "events": played["events"],
    }


def test_a_cut_replay_says_so_and_succeeds(riftrune, tmp_path, match):
    (tmp_path / "a.replay").write_bytes(match.data[: len(match.data) // 2])
    finished = riftrune("replay a.replay --json")
    assert 0 < result_of(finished)["ticks"] < 1500
    assert "is cut short" in finished.stderr


def test_other_rules_fail_only_the_verification(riftrune, tmp_path, match):
    data = rewritten(match.data, Kind.HEADER, lambda header: header["legend"].update(rules=0))
    (tmp_path / "a.replay").write_bytes(data)
    assert result_of(riftrune("replay a.replay --json"))["ticks"] == 1500
    finished = riftrune("replay a.replay --verify")
    assert (finished.returncode, "its rules version is 0" in finished.stderr) == (1, True)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("replay duel.toml --json", "duel.toml: is not a Riftrune replay"),
        ("replay a.replay --export a.avi", "must end in .mp4 or .gif"),
        ("replay a.replay --export a.gif --clip 40-50", "within the replay's 25.0"),
        ("simulate duel.toml --record duel.toml", "is the scenario itself"),
        ("simulate duel.toml --record duel.toml/a", "--record: duel.toml"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(riftrune, tmp_path, line, text):
    finished = riftrune(line)
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
    assert text in finished.stderr
    assert (tmp_path / "duel.toml").read_text() == DUEL


def test_without_ffmpeg_the_export_says_what_to_install(riftrune):
    finished = riftrune("replay a.replay --export a.mp4", PATH="")
    assert (finished.returncode, "apt install ffmpeg" in finished.stderr) == (1, True)


@needs_ffmpeg
def test_an_mp4_has_a_picture_and_sound_of_the_same_length(riftrune, tmp_path):
    finished = riftrune("replay a.replay --export=-a.mp4 --clip 1-1.3")
    assert (finished.returncode, "exporting: " in finished.stderr) == (0, True), finished.stderr
    picture, sound = streams_of(tmp_path / "-a.mp4")
    assert (picture["width"], picture["height"], sound["channels"]) == (1280, 720, 2)
    assert float(sound["duration"]) == pytest.approx(float(picture["duration"]), abs=0.05)
    decode = ["ffmpeg", "-v", "error", "-i", tmp_path / "-a.mp4", "-f", "s8", "-"]
    assert len(set(subprocess.check_output(decode))) > 20
    assert not list(tmp_path.glob(".export*"))


@needs_ffmpeg
def test_an_mp4_has_the_sound_of_the_replays_mod(riftrune, tmp_path):
    (mod := tmp_path / "whistle").mkdir()
    (mod / "mod.toml").write_text(
        "[weapon.blade.sound]\nwobble = 0\nlevel = 10\n"
        'layers = [{ part = "tone", hz = 5000, seconds = 1 }]'
    )
    scenario = 'mods = ["whistle"]\n' + DUEL.replace('bot = "master"', 'input = "B:1"')
    (tmp_path / "duel.toml").write_text(scenario)
    assert riftrune("simulate duel.toml --record b.replay").returncode == 0
    shutil.rmtree(mod)
    assert riftrune("replay b.replay --export b.mp4 --clip 0-0.2").returncode == 0
    decode = ["ffmpeg", "-v", "error", "-i", tmp_path / "b.mp4", "-ac", "1", "-f", "f32le", "-"]
    samples = np.frombuffer(subprocess.check_output(decode), "<f4")
    assert strongest_hz(samples) == pytest.approx(5000, abs=10)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in is a shell script")
def test_a_failing_ffmpeg_is_quoted_and_the_old_video_stays(riftrune, tmp_path):
    (tmp_path / "ffmpeg").write_text("#!/bin/sh\necho No space left on device >&2; exit 1")
    (tmp_path / "ffmpeg").chmod(0o755)
    (tmp_path / "a.gif").write_text("GIF89a old")
    finished = riftrune("replay a.replay --export a.gif", PATH=str(tmp_path))
    assert finished.returncode == 1
    assert finished.stderr.endswith("riftrune: ffmpeg failed: No space left on device\n")
    assert ((tmp_path / "a.gif").read_text(), list(tmp_path.glob(".export*"))) == ("GIF89a old", [])
