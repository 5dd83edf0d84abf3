"""The commands to the mixer. They are plain data, since they cross to another process."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection

from msgspec import Struct

from riftrune.engine.errors import unknown


class Sound(Struct, frozen=True, omit_defaults=True):
    """One sound effect, and how the mixer treats it."""

    clip: str = ""
    """The digest of its recipe. Sounds that differ only in the fields below share a clip."""
    level_db: float = 4.0
    """Effects are stored equally loud, so this alone ranks them. The music is near 0."""
    semitones: float = 0.0
    wobble_semitones: float = 0.8
    """How far the pitch strays from one play to the next. Tunes stay in the music's key."""
    gap_seconds: float = 0.045
    """A repeat that comes sooner is dropped."""
    ducks_music: bool = False
    queue: str = ""
    """Sounds of one queue take turns, as far apart as `SoundBank.queue_seconds` says."""
    fallback: str = ""
    """The name of the sound that plays while the clip is missing."""
    ducks_effects: bool = False
    """It lowers the effects that do not, and keeps its voice longer than they."""
    warns: bool = False
    """It tells of danger. It keeps its voice, and in a crowded mix all others make way for it."""

    @property
    def is_heard(self) -> bool:
        return bool(self.clip or self.fallback)


class SoundSet(Struct, frozen=True, tag=True):
    """Sound effects by name. As a command, it replaces those that were laid over the bank's."""

    sounds: dict[str, Sound]
    recipes: dict[str, str]
    """By clip. Only the synthesiser reads them."""
    is_modded: bool = False
    """If so, the mixer holds the effects under a loudness limit."""


NO_SOUNDS = SoundSet({}, {})


class Play(Struct, frozen=True, tag=True):
    name: str
    pan: float
    distance: float
    semitones: float
    gain: float


class MusicMix(Struct, frozen=True, tag=True, kw_only=True):
    """The state of the music. Changes fade.

    A game subclasses it, with a field for each layer that gives its volume from 0 to 1.
    """

    muffled: bool = False
    stinger: bool = False
    """When this turns true, the last chord of the piece that was playing sounds once."""
    playlist: tuple[str, ...] = ("",)
    """Pieces that take turns. "" is the bank's own. A new list starts on the next bar."""
    passes: int = 2
    """How often a piece plays before it is the next one's turn."""
    upcoming: str = ""
    """A piece to have ready, since the next playlist will start with it."""
    on_bar: bool = False
    """The volumes of the layers wait for the next bar too."""


class Cue(Struct, frozen=True, tag=True):
    seconds_to_first_bar: float


class Volumes(Struct, frozen=True, tag=True):
    master: float = 1.0
    sfx: float = 1.0
    music: float = 1.0
    mono: bool = False


Command = Play | MusicMix | Cue | Volumes | SoundSet


def clamp(value: float, low: float, high: float) -> float:
    """Also turns NaN into `low`: one NaN in the mixer would silence it for good."""
    return float(min(high, max(low, value)))


class Speaker(ABC):
    """Takes audio commands: `AudioSystem` for the sound card, or a bare `Mixer`."""

    def __init__(self, sound_names: Callable[[], Collection[str]]) -> None:
        self._sound_names = sound_names
        self.loaded = NO_SOUNDS

    @abstractmethod
    def send(self, command: Command) -> None: ...

    def load(self, sounds: SoundSet) -> None:
        """Lay these over the bank's sounds, in place of those that were loaded before."""
        if sounds is not self.loaded:
            self.loaded = sounds
            self.send(sounds)

    def play(
        self,
        name: str,
        pan: float = 0.0,
        distance: float = 0.0,
        *,
        semitones: float = 0.0,
        gain: float = 1.0,
    ) -> None:
        """Play a sound effect.

        `pan` runs from -1 (left) to 1. `distance` is 0 at the listener and 1 at the picture's side.
        """
        if name not in self.loaded.sounds and name not in self._sound_names():
            raise ValueError(unknown("sound", name, [*self.loaded.sounds, *self._sound_names()]))
        place = clamp(pan, -1, 1), clamp(distance, 0, 100)
        self.send(Play(name, *place, clamp(semitones, -24, 24), clamp(gain, 0, 2)))

    def set_mood(self, mood: MusicMix) -> None:
        self.send(mood)

    def cue_music(self, seconds_to_first_bar: float) -> None:
        """Seek the music so that its first bar arrives after this long, as a countdown ends."""
        self.send(Cue(clamp(seconds_to_first_bar, 0, 3600)))

    def set_volumes(self, master: float, sfx: float, music: float, mono: bool = False) -> None:
        """Volumes are slider positions from 0 to 1."""
        self.send(Volumes(clamp(master, 0, 1), clamp(sfx, 0, 1), clamp(music, 0, 1), mono))
