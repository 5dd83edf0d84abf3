"""Prints a replay's size and seek times: `uv run tests/replay/measure_replay.py FILE`."""

import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from riftrune.engine.audio.mixer import Mixer
from riftrune.match.mode_specs import warm_up_all
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.replay.files.reader import Replay
from riftrune.screens.replays.presenter import ReplayPresenter
from riftrune.sim.units import FPS

SEEKS = 100


def measure(path):
    presenter = ReplayPresenter(Replay(path), Settings(), translator_for(), Mixer(SOUND_BANK, {}))
    frames, lots, seconds = presenter.playback.frames, Random(1), []
    presenter.frame()
    for _ in range(SEEKS):
        began = process_time()
        presenter.seek(lots.randrange(frames))
        presenter.frame()
        seconds.append(process_time() - began)
    megabytes = path.stat().st_size / 1e6
    print(f"{frames / FPS:.0f} s, {megabytes:.2f} MB, {megabytes * 3600 * FPS / frames:.0f} MB/h")
    print(f"seek: median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")


if __name__ == "__main__":
    warm_up_all()
    measure(Path(sys.argv[1]))
