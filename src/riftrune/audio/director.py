"""Listens to a running world, and tells a speaker what to play."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from riftrune.audio.commands import SILENCE, Mood, Speaker
from riftrune.audio.crowd_sounds import crowd_sounds
from riftrune.audio.event_sounds import Emission, personal_sound, public_sounds
from riftrune.sim.events import Event
from riftrune.sim.world import World

Conductor = Callable[[Speaker, World, Sequence[Event]], Mood]
"""A mode's share of the work: it sounds the mode's own events, and chooses the music."""

_MOST_OF_ONE_SOUND = 12
_Placed = tuple[float, float, Emission]


class Listener(NamedTuple):
    """The middle of the picture and half its width, in world units."""

    x: float
    y: float
    half_width: float


class Director:
    def __init__(self, speaker: Speaker, conductor: Conductor, people: Collection[int]) -> None:
        """`people` are the fighters played at this machine, who get their personal feedback."""
        self._speaker = speaker
        self._conductor = conductor
        self._people = people
        self._mood = SILENCE

    def hear(self, world: World, events: Sequence[Event], listener: Listener) -> None:
        """Call after each tick, with that tick's events."""
        emissions = [sound for event in events for sound in _public(world, event)]
        personal = (personal_sound(world, event) for event in events)
        emissions += [sound for sound in personal if sound and sound.source in self._people]
        placed = [(*_place(world, sound, listener), sound) for sound in emissions]
        # Of many equal sounds on one tick the mixer keeps the first, so the nearest go first.
        for distance, pan, sound in _thinned(sorted(placed, key=lambda entry: entry[0])):
            self._speaker.play(
                sound.name, pan, distance, semitones=sound.semitones, gain=sound.gain
            )
        self._mood = self._conductor(self._speaker, world, events)
        self._speaker.set_mood(self._mood)

    def pause(self) -> None:
        """Muffle the music until the next tick is heard."""
        self._speaker.set_mood(replace(self._mood, muffled=True))


def _public(world: World, event: Event) -> Iterable[Emission]:
    sounds = crowd_sounds(world, event)
    return public_sounds(world, event) if sounds is None else sounds


def _thinned(placed: list[_Placed]) -> Iterator[_Placed]:
    """A crowd can ask for one sound hundreds of times on a tick. A few are worth sending."""
    sent: Counter[str] = Counter()
    for entry in placed:
        sent[entry[2].name] += 1
        if sent[entry[2].name] <= _MOST_OF_ONE_SOUND:
            yield entry


def _place(world: World, sound: Emission, listener: Listener) -> tuple[float, float]:
    """A sound's distance and pan, both in half-widths of the picture."""
    if sound.source is None:
        return 0.0, 0.0
    if isinstance(sound.source, tuple):
        x, y = sound.source
    else:
        body = world.bodies.at[sound.source]
        x, y = body.x, body.y
    reach = max(listener.half_width, 1)
    return math.hypot(x - listener.x, y - listener.y) / reach, (x - listener.x) / reach
