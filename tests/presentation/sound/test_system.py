"""The real playback process, on SDL's disk and dummy drivers."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest
from support.listening import rms, strongest_hz
from support.xvfb import PATIENCE_SECONDS

from riftrune.content.mods import catalog_with
from riftrune.engine.audio.pcm import RATE
from riftrune.engine.audio.pieces import piece_file
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.system.processes import python_module
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.sound.moods import MENU, Mood
from riftrune.sim.definitions.catalog import Mod

pytestmark = pytest.mark.slow

FRAME_BYTES = 8
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs named pipes and process groups")

GAME = """
import sys, pathlib
from riftrune.engine.audio.system import AudioSystem
from riftrune.presentation.sound.catalog import SOUND_BANK
audio = AudioSystem(SOUND_BANK, pathlib.Path(sys.argv[1]))
audio.start()
sys.stdin.read()
audio.close()
"""
IMPATIENT_PLAYBACK = """
import sys, pathlib
from riftrune.engine.audio.playback import main
from riftrune.presentation.sound.catalog import SOUND_BANK
main(SOUND_BANK, pathlib.Path(sys.argv[1]), timeout_seconds=0.4)
"""
PLAYBACK_HEARING_OF_A_REMOVAL = """
import sys, pathlib, pygame
from riftrune.engine.audio import playback
which, is_capture = map(int, sys.argv[2:])
removal = pygame.Event(pygame.AUDIODEVICEREMOVED, which=which, iscapture=is_capture)
batches = iter([[removal]])
pygame.event.get = lambda: next(batches, None) or print("plays on", flush=True) or []
from riftrune.presentation.sound.catalog import SOUND_BANK
playback.main(SOUND_BANK, pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def audio(clips, sound_cache):
    system = AudioSystem(SOUND_BANK, sound_cache)
    yield system
    system.close()


@pytest.fixture
def capture(tmp_path, monkeypatch):
    path = tmp_path / "capture.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))
    return path


def recorded(path):
    data = path.read_bytes() if path.exists() else b""
    return np.frombuffer(data, "<f4", len(data) // FRAME_BYTES * 2).reshape(-1, 2).T


def run_until(audio, condition):
    for _ in range(100 * PATIENCE_SECONDS):
        audio.update()
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def processes_in(group):
    rows = subprocess.check_output(["ps", "-Aww", "-o", "pgid=,stat=,args="], text=True)
    fields = (row.split(maxsplit=2) for row in rows.splitlines())
    return [args for pgid, state, args in fields if int(pgid) == group and state[0] != "Z"]


def assert_silent_without_another_notice(audio):
    for _ in range(20):
        audio.play("dodge")
        audio.update()
        assert not audio.take_no_device_notice()


def test_the_game_side_imports_neither_scipy_nor_the_synthesiser():
    code = "import sys, riftrune.engine.audio.system; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "riftrune.presentation.sound.synth"} & set(loaded)


def test_a_mood_set_before_the_start_plays_on_while_the_game_does_nothing(audio, capture):
    audio.set_mood(MENU)
    audio.start()
    run_until(audio, lambda: recorded(capture).any())
    start = recorded(capture).shape[1]
    run_until(AudioSystem(SOUND_BANK), lambda: recorded(capture).shape[1] > start + RATE)
    blocks = np.split(recorded(capture)[0, start + RATE // 2 :][: 40 * 512], 40)
    assert min(rms(block) for block in blocks) > 0.003
    assert not audio.take_no_device_notice()


@pytest.mark.long
def test_a_further_theme_is_rendered_when_it_is_due_and_then_heard(audio, capture, sound_cache):
    """Only the main theme has a `hearth`, so the music falls silent once the other takes over."""
    audio.set_mood(Mood(hearth=1, playlist=("titan",)))
    audio.start()
    run_until(audio, lambda: recorded(capture).any())
    run_until(audio, piece_file(SOUND_BANK, sound_cache, "titan").exists)
    run_until(audio, lambda: not recorded(capture)[:, -RATE // 2 :].any())
    audio.set_mood(Mood(combat=1, playlist=("titan",)))
    run_until(audio, lambda: rms(recorded(capture)[:, -RATE // 2 :]) > 0.05)


def test_a_sound_on_the_left_reaches_the_left_channel(audio, capture):
    audio.start()
    run_until(audio, lambda: audio.play("hit_light", pan=-1) or recorded(capture).any())
    audio.close()
    left, right = recorded(capture)
    assert rms(left) > 3 * rms(right) > 0


def test_a_mods_sound_is_rendered_by_the_playback_process_and_is_not_cached(
    audio, capture, sound_cache
):
    text = '[sound.dodge]\nwobble = 0\nlayers = [{ part = "tone", hz = 9000, seconds = 0.3 }]'
    sounds_of(catalog_with((Mod("m", (("m.toml", text),)),))).load_into(audio)
    audio.start()

    def is_heard():
        audio.play("dodge")
        latest = recorded(capture)[:, -2048:]
        return latest.any() and abs(strongest_hz(latest) - 9000) < 20

    run_until(audio, is_heard)
    assert len(list(sound_cache.glob("sounds/*"))) == 1


def test_playback_opens_the_dummy_driver_and_ends_with_its_input(clips, sound_cache, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    command = [sys.executable, "-m", SOUND_BANK.playback_module, str(sound_cache)]
    assert subprocess.run(command, input=b"", timeout=60).returncode == 0


def test_no_device_gives_one_notice(audio, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    audio.start()
    run_until(audio, audio.take_no_device_notice)
    assert_silent_without_another_notice(audio)
    assert capfd.readouterr() == ("", "")


def test_the_music_is_back_once_a_device_is(audio, capture, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    audio.set_mood(MENU)
    audio.start()
    run_until(audio, audio.take_no_device_notice)
    for _ in range(120):
        audio.update()
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")  # too late for the second try
    run_until(audio, lambda: recorded(capture).any())
    assert not audio.take_no_device_notice()


@needs_posix
def test_a_device_that_vanishes_gives_one_notice(audio, capture):
    os.mkfifo(capture)
    audio.start()
    with capture.open("rb") as device:
        device.read(20_000)
        audio.update()
        assert not audio.take_no_device_notice()
    run_until(audio, audio.take_no_device_notice)
    assert_silent_without_another_notice(audio)


@pytest.mark.parametrize(
    ("which", "is_capture", "plays_on"),
    [("0", "1", True), ("0", "0", True), ("2", "0", False)],
    ids=["a microphone", "another speaker", "the open device"],
)
def test_only_the_removal_of_its_own_device_ends_playback(
    clips, sound_cache, monkeypatch, which, is_capture, plays_on
):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    command = [sys.executable, "-c", PLAYBACK_HEARING_OF_A_REMOVAL, sound_cache, which, is_capture]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as playback:
        assert (b"plays on\n" in playback.stdout) == plays_on
        playback.stdin.close()
        assert playback.wait() == 0


@needs_posix
def test_a_device_that_hangs_never_holds_up_the_game(audio, capture):
    os.mkfifo(capture)
    audio.start()
    notices = 0
    for _ in range(3000):
        for _ in range(5):
            audio.play("dodge")
        audio.update()
        notices += audio.take_no_device_notice()
    if not notices:
        run_until(audio, audio.take_no_device_notice)
    assert notices <= 1
    assert_silent_without_another_notice(audio)


def test_without_a_start_everything_is_harmless():
    audio = AudioSystem(SOUND_BANK)
    audio.set_mood(MENU)
    audio.close()
    assert_silent_without_another_notice(audio)


@needs_posix
@pytest.mark.parametrize("opens", [False, True], ids=["never opens", "stops reading"])
def test_playback_gives_up_a_hung_device_by_itself(clips, sound_cache, capture, opens):
    os.mkfifo(capture)
    command = [sys.executable, "-c", IMPATIENT_PLAYBACK, sound_cache]
    with ExitStack() as stack:
        if opens:
            stack.callback(os.close, os.open(capture, os.O_RDONLY | os.O_NONBLOCK))
        playback = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE))
        stack.callback(playback.kill)
        playback.wait(PATIENCE_SECONDS)
    assert playback.returncode >= 0


@needs_posix
@pytest.mark.parametrize("killed", [False, True], ids=["quits", "is killed"])
def test_no_process_outlives_a_game_that_ends_during_the_first_render(tmp_path, capture, killed):
    command = [sys.executable, "-c", GAME, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as game:
        run_until(AudioSystem(SOUND_BANK), lambda: "sound.synth" in str(processes_in(game.pid)))
        if killed:
            game.kill()
    run_until(AudioSystem(SOUND_BANK), lambda: not processes_in(game.pid))
    assert not list(tmp_path.glob("sounds/*"))


@needs_posix
def test_the_synthesiser_gives_up_when_its_input_closes():
    result = subprocess.run(
        python_module("riftrune.presentation.sound.synth"), input=b"", capture_output=True
    )
    assert (result.returncode, result.stdout, result.stderr) == (1, b"", b"")
