"""The layers of the game's music, and the mixes that all modes share."""

from collections.abc import Iterable
from typing import Final

from riftrune.engine.audio.commands import MusicMix
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

LAYERS = ("base", "menu", "combat", "intensity", "finale", "march", "maze")
PIECES = ("hearth", "delve", "siege", "throne")  # each is whole, with chords of its own
# The themes, for `Mood.playlist`. "" is the main one, which is in the bank with the pieces above.
ARENA_THEMES: Final = ("", "chase", "titan")
SURVIVAL_THEMES: Final = ("vigil", "daybreak", "undertow", "nightdrive")
LAST_BOSS_THEME: Final = "wyrm"
LOW_HEALTH_PERCENT: Final = 30
CHORUS_SECONDS: Final = 16 * 4 * 60 / 170  # into the combat music
BAR_FRAMES, BARS = 16 * 4235, 32  # of the main theme


class Mood(MusicMix, frozen=True):
    """How loud each looping layer of the music is, from 0 to 1."""

    base: float = 0.0
    menu: float = 0.0
    combat: float = 0.0
    intensity: float = 0.0
    finale: float = 0.0
    march: float = 0.0
    maze: float = 0.0
    hearth: float = 0.0
    delve: float = 0.0
    siege: float = 0.0
    throne: float = 0.0


SILENCE = Mood()
MENU = Mood(base=0.85, menu=1.0)


def is_anyone_low(world: World, players: Iterable[int]) -> bool:
    """Whether one of these players is alive and close to death."""
    bodies = (world.bodies.at[player] for player in players)
    return any(
        body.traits & ALIVE and 100 * body.hp < LOW_HEALTH_PERCENT * body.max_hp for body in bodies
    )
