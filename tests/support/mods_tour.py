"""Mods to play with, and a walk through the Mods screen and a match with the example."""

import re
import shutil
from pathlib import Path

import pygame
from support import input_scripts

from riftrune.sim.buttons import DOWN, LEFT, START, UP, A, B

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/mods/maelstrom"
GUIDE = (ROOT / "docs/modders/modding.md").read_text("utf-8")
# Each block of the guide, under the file name that leads up to it: for its first and second mod.
GUIDE_FILES, SECOND_GUIDE_FILES = (
    dict(re.findall(r"`([\w/]+\.(?:toml|po))`[^`]*:\n\n```(?:toml|po)\n(.*?)```", part, re.DOTALL))
    for part in GUIDE.split("## A mod with its own looks and sounds")
)


def install(home, folder="first_mod", files=GUIDE_FILES):
    path = home / "mods" / folder
    path.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def choose_arena(couch, arena):
    """In a lobby, from the seat's weapon and back to it."""
    roster = getattr(couch.game.top, "roster", couch.game.services.roster)
    couch.tap(DOWN, DOWN, DOWN)
    for _ in couch.game.services.catalog.arenas:
        if roster.arena != arena:
            couch.tap(LEFT)
    assert roster.arena == arena
    couch.tap(UP, UP, UP)


def join(couch, hosting):
    couch.choose("main.online", "online.address.label")
    couch.send(pygame.TEXTINPUT, text=str(hosting.address))
    couch.tap(START)
    couch.play(
        input_scripts.wait_for(lambda: couch.screen == "OnlineLobby" and couch.game.top.guest.lobby)
    )
    couch.tick(10)


def mods(couch):
    """From the main menu and back, leaving no mod behind."""
    couch.choose("main.mods")
    yield "mods_none"
    shutil.copytree(EXAMPLE, couch.folder / "mods/maelstrom")
    install(couch.folder, "more", {"more.toml": GUIDE_FILES["more.toml"]})
    install(couch.folder, "typo", {"spells.toml": "[spell.fireball]\ncooldwn_frames = 1"})
    couch.tick(60)
    yield "mods"
    couch.tap(DOWN, B, DOWN)
    yield "mods_broken"
    couch.tap(UP, B, A)
    couch.choose("main.moves")
    yield "mods_moves"
    couch.tap(A)
    couch.choose("main.arena")
    couch.tap(B)
    choose_arena(couch, "the_drain")
    yield "mods_lobby"
    couch.tap(B)
    couch.wait_for("MatchScreen")
    world = couch.game.top.world
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    couch.play(input_scripts.cast(world, "maelstrom"))
    yield "mods_match"
    couch.tap(START)
    couch.choose("pause.main_menu")
    shutil.rmtree(couch.folder / "mods")
    couch.choose("main.mods")
    couch.tap(A)
