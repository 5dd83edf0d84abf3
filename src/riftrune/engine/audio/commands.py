"""What the game asks of the mixer. Commands are data, since they cross to another process."""

from abc import ABC, abstractmethod

from msgspec import Struct

from riftrune.engine.errors import unknown
from riftrune.presentation.sound.catalog import SOUNDS


class Play(Struct, frozen=True, tag=True):
    name: str
    pan: float
    distance: float
    semitones: float
    gain: float


class Mood(Struct, frozen=True, tag=True):
    """How loud each looping layer of the music is, from 0 to 1. Changes fade."""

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
    muffled: bool = False
    stinger: bool = False
    """The closing chord sounds once, when this turns true."""


class Cue(Struct, frozen=True, tag=True):
    seconds_to_first_bar: float


class Volumes(Struct, frozen=True, tag=True):
    master: float = 1.0
    sfx: float = 1.0
    music: float = 1.0
    mono: bool = False


Command = Play | Mood | Cue | Volumes

SILENCE = Mood()
MENU = Mood(base=0.85, menu=1.0)


def clamp(value: float, low: float, high: float) -> float:
    """Also turns NaN into `low`: one NaN in the mixer would silence it for good."""
    return float(min(high, max(low, value)))


class Speaker(ABC):
    """Something that obeys commands: the sound card by way of `AudioSystem`, or a bare `Mixer`."""

    @abstractmethod
    def send(self, command: Command) -> None: ...

    def play(
        self,
        name: str,
        pan: float = 0.0,
        distance: float = 0.0,
        *,
        semitones: float = 0.0,
        gain: float = 1.0,
    ) -> None:
        """Play a sound of the catalogue.

        `pan` runs from -1 (left) to 1. `distance` is 0 at the listener and 1 at the picture's side.
        """
        if name not in SOUNDS:
            raise ValueError(unknown("sound", name, SOUNDS))
        place = clamp(pan, -1, 1), clamp(distance, 0, 100)
        self.send(Play(name, *place, clamp(semitones, -24, 24), clamp(gain, 0, 2)))

    def set_mood(self, mood: Mood) -> None:
        self.send(mood)

    def cue_music(self, seconds_to_first_bar: float) -> None:
        """Wind the music so that its first bar arrives after this long, as a countdown ends."""
        self.send(Cue(clamp(seconds_to_first_bar, 0, 3600)))

    def set_volumes(self, master: float, sfx: float, music: float, mono: bool = False) -> None:
        """Volumes are slider positions from 0 to 1."""
        self.send(Volumes(clamp(master, 0, 1), clamp(sfx, 0, 1), clamp(music, 0, 1), mono))
