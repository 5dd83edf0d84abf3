"""Survival's choice of music: which themes take turns, and which of their layers play."""

import random
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from riftrune.modes.survival.rules.definitions import BOSS_EVERY, last_wave_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import standing
from riftrune.presentation.sound.moods import (
    ARENA_THEMES,
    LAST_BOSS_THEME,
    MENU,
    SILENCE,
    SURVIVAL_THEMES,
    Mood,
    is_anyone_low,
)
from riftrune.sim.units import FPS
from riftrune.sim.world import World

GREAT_CROWD: Final = 1000  # brings in the choir
_LATE_FRAMES: Final = 20 * FPS  # of a maze

_MARCH: Final = Mood(base=0.7, march=1.0)
_BALLAD: Final = Mood(base=0.5, march=0.7, menu=1.0)
_BAND: Final = Mood(base=0.5, combat=1.0)
_ARMY: Final = Mood(combat=0.9, march=0.75)
_BOSS: Final = Mood(base=0.4, combat=1.0, finale=1.0)
_LAST_BOSS: Final = Mood(combat=0.95, finale=0.9, march=0.7)
# By a wave's last digit. Each pair of waves is about one loop, and the music grows to the boss.
_BY_WAVE: Final = (_ARMY, _MARCH, _MARCH, _BAND, _BAND, _BAND, _BALLAD, _BALLAD, _ARMY, _ARMY)


def mood(world: World) -> Mood:
    survival = survival_of(world)
    state, seed = survival.state, survival.setup.seed
    if state.phase == "game_over":
        return SILENCE
    next_boss = _boss_playlist(world, -(-state.wave // BOSS_EVERY))
    if state.phase == "boss":
        playlist, upcoming = next_boss, _field_playlist(seed, state.bosses_beaten + 1)[0]
    else:
        playlist = _field_playlist(seed, state.bosses_beaten)
        upcoming = next_boss[0] if (state.wave - 1) % BOSS_EVERY >= BOSS_EVERY - 2 else ""
    is_on_bar = state.phase != "countdown"
    passes = 3 if state.phase == "boss" else 2
    return replace(
        _layers(world), playlist=playlist, passes=passes, upcoming=upcoming, on_bar=is_on_bar
    )


@lru_cache(4)
def _field_playlist(seed: int, bosses_beaten: int) -> tuple[str, ...]:
    """Two themes fill the way to a boss, so the next way begins with the other two."""
    themes = list(SURVIVAL_THEMES)
    random.Random(f"{seed} {bosses_beaten // 2}").shuffle(themes)
    first = bosses_beaten % 2 * len(themes) // 2
    return (*themes[first:], *themes[:first])


def _boss_playlist(world: World, number: int) -> tuple[str, ...]:
    """The last boss has a theme of its own. The others take turns with the Arena's."""
    first = (survival_of(world).setup.seed + number) % len(ARENA_THEMES)
    if _is_last_boss(world, number * BOSS_EVERY):
        return LAST_BOSS_THEME, ARENA_THEMES[first]
    return ARENA_THEMES[first:] + ARENA_THEMES[:first]


def _is_last_boss(world: World, wave: int) -> bool:
    return wave % last_wave_of(world.catalog) == 0


def _layers(world: World) -> Mood:
    state, danger = survival_of(world).state, float(is_anyone_low(world, standing(world)))
    match state.phase:
        case "countdown":
            return Mood(base=1.0)
        case "wave" | "clearing":
            choir = 0.7 * (world.state.crowd_count >= GREAT_CROWD)
            return replace(_BY_WAVE[state.wave % 10], intensity=danger, finale=choir)
        case "boss":
            is_enraged = any(boss.is_enraged for boss in state.fight.bosses)
            layers = _LAST_BOSS if _is_last_boss(world, state.wave) else _BOSS
            return replace(layers, intensity=max(danger, float(is_enraged)))
        case "maze":
            is_late = bool(state.fight.maze and state.fight.maze.frames_left <= _LATE_FRAMES)
            return Mood(base=0.5, maze=1.0, march=0.8 * is_late, intensity=danger)
        case _:
            return MENU
