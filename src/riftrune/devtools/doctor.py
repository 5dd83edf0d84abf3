"""Finds out whether this computer can run the game. A warning means that it runs with less."""

import os
import platform
from typing import Literal, NamedTuple, TypedDict

import pygame

from riftrune.app.compiler import is_compiled
from riftrune.engine.audio.bank import cache_file
from riftrune.engine.errors import MissingSystemError
from riftrune.engine.files.safe_file import FileNotice
from riftrune.engine.input import pads
from riftrune.engine.render.offscreen import windowless_context
from riftrune.engine.render.quality import AutoQuality
from riftrune.engine.render.window import Window, open_display
from riftrune.engine.system import paths
from riftrune.online.steam.abi import SDK_VERSIONS
from riftrune.online.steam.sign_in import sign_in
from riftrune.presentation.app_icon import icon
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.profile.career.goals import ACHIEVEMENTS, achievements_in
from riftrune.profile.career.workshop import CARDS_KEY, Workshop
from riftrune.profile.mods import ModLibrary
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog


class ProgressSummary(TypedDict):
    shards: int  # not yet spent
    workshop: dict[str, int]  # the levels of the upgrades that have any
    cards: list[str]
    achievements: list[str]


def profile_of(progress: Progress, catalog: Catalog) -> ProgressSummary:
    workshop = Workshop(progress, catalog)
    return ProgressSummary(
        shards=workshop.shards,
        workshop={name: level for name, level in workshop.levels.items() if level},
        cards=sorted(progress.marks(CARDS_KEY)),
        achievements=achievements_in(progress),
    )


class Diagnosis(NamedTuple):
    status: Literal["ok", "warning", "problem"]
    detail: str
    fix: str = ""


def examine() -> dict[str, Diagnosis]:
    sdl = ".".join(map(str, pygame.get_sdl_version()))
    display = _display()
    return {
        "system": Diagnosis(
            "ok", f"{platform.platform()}, Python {platform.python_version()}, SDL {sdl}"
        ),
        "display": display,
        "gl": _opengl(has_display=display.status == "ok"),
        "audio": _audio(),
        "pads": _pads(),
        "home": _home(),
        "cache": _cache(),
        **({"steam": steam} if (steam := steam_finding()) else {}),
    }


def steam_finding() -> Diagnosis | None:
    """None where Steam's library is not part of the game."""
    if not (steam := sign_in()):
        return None
    if trouble := steam.trouble:
        fixes = {
            "no_client": "Start Steam, sign in, and start the game from there.",
            "bad_library": f"Use the 64-bit library of Steamworks SDK {SDK_VERSIONS}.",
        }
        return Diagnosis("warning", str(trouble), fixes[trouble.reason])
    missing = [name for name in ACHIEVEMENTS if steam.achievements.is_unlocked(name) is None]
    steam.close()
    if missing:
        fix = "The publisher adds them in Steamworks, under these API names."
        return Diagnosis(
            "warning", f"app {steam.app} lacks achievements: {', '.join(missing)}", fix
        )
    return Diagnosis("ok", f"signed in to app {steam.app}")


def _display() -> Diagnosis:
    try:
        open_display()
    except MissingSystemError as error:
        return Diagnosis("warning", "none; only commands without a window work", str(error))
    return Diagnosis("ok", pygame.display.get_driver())


def _opengl(has_display: bool) -> Diagnosis:
    try:
        if has_display:
            window = Window("Riftrune", (320, 180), icon=icon)
            name = window.renderer.name
            window.close()
        else:
            name = str(windowless_context().info["GL_RENDERER"])
    except MissingSystemError as error:
        return Diagnosis("problem", "OpenGL 3.3 is missing", str(error))
    if AutoQuality(name).quality == "low":
        fix = "For bloom at full speed, install the driver of your graphics card."
        return Diagnosis("warning", f"{name} draws without a graphics card", fix)
    return Diagnosis("ok", name)


def _audio() -> Diagnosis:
    # With no device, the system's sound libraries print pages of complaints.
    stderr = os.dup(2)
    with open(os.devnull, "wb") as silence:  # noqa: PTH123
        os.dup2(silence.fileno(), 2)
    try:
        pygame.mixer.init()
    except pygame.error as error:
        fix = "Connect speakers; on Linux, start PipeWire or PulseAudio."
        return Diagnosis("warning", f"no device ({error}); the game will be silent", fix)
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
    driver = pygame.mixer.get_driver()
    pygame.mixer.quit()
    return Diagnosis("ok", driver)


def _pads() -> Diagnosis:
    pads.start()
    found = [f"{pad.device.name} ({pad.device.style} prompts)" for pad in pads.scan({}).values()]
    return Diagnosis("ok", ", ".join(found) or "none; two can play on the keyboard")


def _home() -> Diagnosis:
    folder = paths.home_dir()
    if paths.is_writable(folder):
        return Diagnosis("ok", str(folder))
    fix = "Free some space or make it writable, or set RIFTRUNE_HOME to another folder."
    return Diagnosis("problem", f"{folder} cannot be written, so nothing is saved", fix)


def profile_finding() -> tuple[Diagnosis, ProgressSummary]:
    """What the player has earned. No file is changed, not even a damaged one."""
    folder, faults = paths.home_dir(), list[FileNotice]()
    progress = Progress(folder, faults.append, may_write=False)
    profile = profile_of(progress, ModLibrary(folder, progress).catalog)
    if faults:
        fix = "If it is damaged, the game keeps it aside and goes on from its last good copy."
        return Diagnosis("warning", f"{folder / faults[0].file}: {faults[0].detail}", fix), profile
    counts = {
        "shards": profile["shards"],
        "Workshop levels": sum(profile["workshop"].values()),
        "Cards": len(profile["cards"]),
        "achievements": len(profile["achievements"]),
    }
    return Diagnosis("ok", ", ".join(f"{what}: {count}" for what, count in counts.items())), profile


def _cache() -> Diagnosis:
    folder = paths.cache_dir()
    if not paths.is_writable(folder):
        fix = "Free some space or make it writable."
        return Diagnosis("warning", f"{folder} cannot be written, so every start is slow", fix)
    ready = {"kernels": is_compiled(), "sounds": cache_file(SOUND_BANK, folder).exists()}
    states = (
        f"{what} {'ready' if is_ready else 'not built yet'}" for what, is_ready in ready.items()
    )
    return Diagnosis("ok", f"{folder}: {', '.join(states)}")
