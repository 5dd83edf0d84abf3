"""Prints the game's memory over time: `uv run tests/devtools/measure_memory.py MODE MINUTES`.

Four bots play in people's seats through the real `Game`, with its recorder, its sound process and
OpenGL. A match that ends is followed by the next, and a Tavern run begins on four floors. It goes
faster than real time: every tick is played, watched and heard, but only some are drawn. It needs
Linux, and a cache that holds the sounds.

PSS shares a library's pages among all who use it, so it is true only if no other Python runs.
RSS counts what the two processes share twice, and so is never too low.
"""

import argparse
import gc
import os
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pygame

from riftrune.app.game import Game
from riftrune.devtools.bench.simulation import scattered_party
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.render.offscreen import Offscreen
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.modes.arena.screens.spec import start_match
from riftrune.modes.survival.screens.camp import RunConfig
from riftrune.modes.survival.screens.spec import start_run
from riftrune.modes.tavern.screens.spec import local_screen
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.profile.home import Home
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Participant
from riftrune.sim.units import FPS

PEOPLE = [Participant(seat) for seat in range(4)]


def start_arena(game, seed):
    arenas = list(game.services.catalog.arenas)
    game.services.roster.arena = arenas[seed % len(arenas)]
    start_match(game.services, PEOPLE, seed)


def start_survival(game, seed):
    start_run(game.services, RunConfig(str(seed)), PEOPLE)


def start_tavern(game, seed):
    world = scattered_party(seed).world
    game.router.go_home(local_screen(game.services, world, PEOPLE))


STARTS = {"arena": start_arena, "survival": start_survival, "tavern": start_tavern}


def megabytes(process):
    """Its RSS, its PSS, and the part of both that is no file's."""
    lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()[1:]
    sizes = {name: int(kb) * 1024 / 1e6 for name, kb, _ in map(str.split, lines)}
    return sizes["Rss:"], sizes["Pss:"], sizes["Anonymous:"]


def sound_process():
    own = os.getpid()
    children = Path(f"/proc/{own}/task/{own}/children").read_text().split()
    return children[0] if children else sys.exit("the sound process has ended")


class Collections:
    """The processor time that each garbage collection takes."""

    def __init__(self):
        self.longest = self._began = 0.0

    def __call__(self, phase, _details):
        if phase == "start":
            self._began = time.thread_time()
        else:
            self.longest = max(self.longest, time.thread_time() - self._began)


def ticks_of(game, mode):
    """Plays match after match, and yields the number of the one in hand after each tick."""
    for seed in count(1):
        bots = [MODE_SPECS[mode].new_bot(player, "master", seed) for player in range(len(PEOPLE))]

        def read_devices(_screen, player, world, _devices, bots=bots):
            return bots[player](world)

        with patch.object(PlayScreen, "read_devices", read_devices):
            STARTS[mode](game, seed)
            while game.top.is_play:
                game.tick()
                yield seed


def measure(game, picture, mode, minutes, every):
    collections = Collections()
    print("minute match   game  sound    RSS    PSS  unshared  longest GC, ms  CPU, s")
    for tick, match in enumerate(ticks_of(game, mode), start=1):
        if tick == 1:
            gc.callbacks.append(collections)
        if tick % every == 0:
            picture.draw(game.frame())
        if tick % (60 * FPS) == 0:
            own, sound = megabytes("self"), megabytes(sound_process())
            rss, pss, unshared = map(sum, zip(own, sound, strict=True))
            print(
                f"{tick // (60 * FPS):6}{match:6}{own[0]:7.0f}{sound[0]:7.0f}{rss:7.0f}{pss:7.0f}"
                f"{unshared:10.1f}{collections.longest * 1000:16.1f}{time.process_time():8.0f}",
                flush=True,
            )
            collections.longest = 0.0
        if tick == minutes * 60 * FPS:
            return


def main():
    parser = argparse.ArgumentParser(description="Memory in MB after each minute of play.")
    parser.add_argument("mode", choices=STARTS)
    parser.add_argument("minutes", type=int)
    parser.add_argument("--every", type=int, default=60, help="ticks from one picture to the next")
    arguments = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        picture, game = Offscreen(quality="low"), Game(Home(Path(folder)), AudioSystem(SOUND_BANK))
        game.services.is_cheap = True
        try:
            picture.draw(game.frame())
            game.speaker.start()
            game.preloader.start()
            game.preloader.include(arguments.mode)
            while not game.preloader.is_done:
                time.sleep(0.1)
            measure(game, picture, arguments.mode, arguments.minutes, arguments.every)
        finally:
            game.close()


if __name__ == "__main__":
    main()
