"""Plays every mode in a fresh process, and prints what happened in play that would stall it."""

import gc
import json
import sys
import time
from pathlib import Path
from threading import current_thread, main_thread
from unittest.mock import patch

from numba.core import event
from support import input_scripts, survival_tour, tavern_tour
from support.couch import couch_in
from support.online_tour import Friend

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.modes.coop.view.ground import tileset
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.buttons import START, R

TICKS = 300


def lab(couch):
    couch.game.router.open_mode("training")
    couch.wait_for("LabScreen")


def online_arena(couch):
    couch.choose("main.online")
    couch.tap(R)
    couch.choose("online.start.label")
    couch.tick(10)
    couch.companions.append(Friend(couch.game.top.online.hosting, [PlayerPrefs("Bo", ready=True)]))
    couch.tick(10)
    couch.tap(START)
    couch.play(input_scripts.wait_for(lambda: couch.game.top.is_play))


def online_run(tour):
    def start(couch):
        tour.open_online_lobby(couch)
        tour.set_out(couch)

    return start


# Those that need the fewest kernels come first, or they would profit from the others.
WAYS = {
    "arena": lambda couch: couch.start_match(),
    "lab": lab,
    "online arena": online_arena,
    "survival": survival_tour.start_run,
    "online survival": online_run(survival_tour),
    "tavern": tavern_tour.start_run,
    "online tavern": online_run(tavern_tour),
}


class Stalls(event.Listener):
    """Counts what the game's own thread does of the work that belongs to the preloading."""

    def __init__(self):
        self.count = 0

    def on_start(self, _event=None):
        self.count += current_thread() is main_thread()

    def on_end(self, _event):
        pass


def watch(couch, start):
    game, compiling, paving, paint_paving = couch.game, Stalls(), Stalls(), tileset._paint_paving

    def await_preloader():
        while couch.screen == "LoadingScreen" and not game.preloader.is_done:
            time.sleep(0.01)

    # Numba takes this lock both to compile and to read its cache.
    with (
        event.install_listener("numba:compiler_lock", compiling),
        patch.object(tileset, "_paint_paving", lambda r: paving.on_start() or paint_paving(r)),
    ):
        game.preloader.start()
        game.router.when_loaded()
        couch.companions = [await_preloader]
        couch.wait_for("MainMenu")
        start(couch)
        screen, modules = game.top, set(sys.modules)
        bot = MODE_SPECS[screen.driver.mode].new_bot(screen.people[0], "master", 1)
        couch.play(bot(screen.world) & (START - 1) for _ in range(TICKS))
    return {
        "compiled": compiling.count,
        "paved": paving.count,
        "imported": sorted(set(sys.modules) - modules),
        "collectable": len(gc.get_objects()),
    }


if __name__ == "__main__":
    seen = {}
    for name, way in WAYS.items():
        with couch_in(Path(sys.argv[1]) / name, record_text=False) as couch:
            seen[name] = watch(couch, way)
    print(json.dumps(seen))
