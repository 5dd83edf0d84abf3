"""The layers of the game's music, and the mixes that all modes share."""

from collections.abc import Iterable
from typing import Any, Final

from msgspec.structs import replace

from riftrune.engine.audio.commands import MusicMix
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

LAYERS = ("base", "menu", "combat", "intensity", "finale", "march", "maze")
PIECES = ("hearth", "delve", "siege", "throne")  # each is whole, with chords of its own
# The Arena's themes, by the prefix of their clips. Each has these layers, and a stinger.
THEMES: Final = ("", "chase_", "titan_")
THEME_LAYERS: Final = ("base", "combat", "intensity", "finale")
LOW_HEALTH_PERCENT: Final = 30
CHORUS_SECONDS: Final = 16 * 4 * 60 / 170  # into the combat music
LOOP_SECONDS: Final = 2 * CHORUS_SECONDS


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
    chase_base: float = 0.0
    chase_combat: float = 0.0
    chase_intensity: float = 0.0
    chase_finale: float = 0.0
    titan_base: float = 0.0
    titan_combat: float = 0.0
    titan_intensity: float = 0.0
    titan_finale: float = 0.0

    def in_theme(self, prefix: str) -> "Mood":
        """The same mix, with that theme's layers in the place of the first theme's."""
        levels: dict[str, Any] = dict.fromkeys(THEME_LAYERS, 0.0)
        levels |= {prefix + layer: getattr(self, layer) for layer in THEME_LAYERS}
        return replace(self, ending=f"{prefix}stinger", **levels)


SILENCE = Mood()
MENU = Mood(base=0.85, menu=1.0)


def is_anyone_low(world: World, players: Iterable[int]) -> bool:
    """Whether one of these players is alive and close to death."""
    bodies = (world.bodies.at[player] for player in players)
    return any(
        body.traits & ALIVE and 100 * body.hp < LOW_HEALTH_PERCENT * body.max_hp for body in bodies
    )
