"""The layers of the game's music, and the mixes that all modes share."""

from riftrune.engine.audio.commands import MusicMix

LAYERS = ("base", "menu", "combat", "intensity", "finale", "march", "maze")
PIECES = ("hearth", "delve", "siege")  # each is whole, with chords of its own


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


SILENCE = Mood()
MENU = Mood(base=0.85, menu=1.0)
