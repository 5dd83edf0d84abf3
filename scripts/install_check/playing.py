"""Goes from the main menu into a mode, plays it, and finds the proof in the game's replay."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
from install_check.desk import Desk, desk_with
from install_check.program import PATIENCE_SECONDS, CheckError, Program

from riftrune.content.loader import built_in_catalog
from riftrune.replay.files.reader import Replay
from riftrune.replay.playback import Playback
from riftrune.sim.events import Dodge, Swing

_KEYS_TO_CARD = {"arena": (), "survival": ("Down",), "tavern": ("Down", "Right")}
MODES = tuple(_KEYS_TO_CARD)
_LOGO_CORNER = 640, 150
_LOGO_PIXELS = 3000
_BOUTS = 3


def check_mode(program: Program, mode: str, shots: Path) -> str:
    sound_file = program.folder / f"{mode}.pcm"
    with desk_with(program, sound_file) as desk:
        desk.focus()
        try:
            _enter(desk, program, mode, shots)
            _fight(desk)
        finally:
            desk.photograph(shots / f"{mode}-play.png")
        desk.wait_until(lambda: np.fromfile(sound_file, np.uint8).any(), "any sound")
        desk.game.terminate()  # SDL takes this for the window's close button
        if status := desk.game.wait(PATIENCE_SECONDS):
            raise CheckError(f"{mode}: the game ended with status {status}")
    return f"{mode}: {_proof(program, program.replays(mode)[0])}"


def _enter(desk: Desk, program: Program, mode: str, shots: Path) -> None:
    """In each screen on the way, the first choice leads on."""
    desk.wait_until(lambda: desk.white_pixels(*_LOGO_CORNER) > _LOGO_PIXELS, "the main menu")
    desk.wait_pictures(10)
    for key in _KEYS_TO_CARD[mode]:
        desk.press(key)
    desk.photograph(shots / f"{mode}-menu.png")
    desk.wait_until(lambda: desk.press("j") or program.replays(mode), f"a replay of {mode}")


def _fight(desk: Desk) -> None:
    for _ in range(_BOUTS):
        for direction in "dsaw":
            desk.press(direction, pictures=6)
            desk.press("j")
        desk.press("k")


def _proof(program: Program, path: Path) -> str:
    result = json.loads(program.run("replay", path, "--verify", "--json"))
    replay = Replay(path)
    playback, deeds = Playback(replay, built_in_catalog()), Counter[type]()
    for _ in range(replay.frames):
        events = (event for event in playback.advance() if isinstance(event, Swing | Dodge))
        deeds.update(type(event) for event in events if event.player in replay.header.people)
    found = f"{result['ticks']} ticks verified, {deeds[Swing]} attacks, {deeds[Dodge]} dodges"
    if not (result["complete"] and deeds[Swing] and deeds[Dodge]):
        raise CheckError(f"{path.name} is cut short, or shows no play: {found}")
    return found
