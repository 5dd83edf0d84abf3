"""Turns a running world's events into positioned sounds and a music mood."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from riftrune.engine.audio.commands import Speaker
from riftrune.presentation.sound.blow_sounds import blow_sounds
from riftrune.presentation.sound.element_sounds import element_sounds, with_charge
from riftrune.presentation.sound.emissions import Emission
from riftrune.presentation.sound.event_sounds import creature_sounds, personal_sound, public_sounds
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.sound.moods import SILENCE, Mood
from riftrune.presentation.sound.surface_sounds import SurfaceSounds
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.world import World

_MOST_OF_ONE_SOUND = 12
_Placed = tuple[float, float, Emission]


class Soundtrack(NamedTuple):
    """A mode's announcements, its own sound effects, and its choice of music."""

    # Called after each tick. Plays the mode's announcements, and returns the music to play.
    announce: Callable[[Speaker, World, Sequence[Event]], Mood]
    # The sound of an event that has a place in the world. It replaces the usual one.
    public_sound: Callable[[World, Event], Emission | None] = lambda world, event: None
    # The sound of an event that only the player whom it concerns hears.
    personal_sound: Callable[[World, Event], Emission | None] = lambda world, event: None
    floor_at: Callable[[int], int] | None = None  # by y, where players can be on several floors


class Listener(NamedTuple):
    """The middle of the picture and half its width, in world units."""

    x: float
    y: float
    half_width: float


class Director:
    def __init__(self, speaker: Speaker, soundtrack: Soundtrack, people: Collection[int]) -> None:
        """`people` are the fighters played at this machine, who get their personal feedback."""
        self.semitones = 0  # added to the pitch of each effect
        self._speaker = speaker
        self._soundtrack = soundtrack
        self._people = people
        self._mood = SILENCE
        self._surfaces = SurfaceSounds(people)

    def hear(self, world: World, events: Sequence[Event], listener: Listener) -> None:
        """Call after each tick, with that tick's events."""
        sounds_of(world.catalog).load_into(self._speaker)
        emissions = [sound for event in events for sound in self._public(world, event)]
        own_sound = self._soundtrack.personal_sound
        personal = (personal_sound(world, e) or own_sound(world, e) for e in events)
        emissions += [sound for sound in personal if sound and sound.source in self._people]
        emissions += self._surfaces.listen(world, events, (listener.x, listener.y))
        placed = [
            (*_place(world, sound, ear), sound)
            for sound in emissions
            if sound.name and (ear := self._ear_for(world, sound, listener))
        ]
        # Of many equal sounds on one tick the mixer keeps the first, so the nearest go first.
        for distance, pan, sound in _thinned(sorted(placed, key=lambda entry: entry[0])):
            pitch = sound.semitones + self.semitones
            self._speaker.play(sound.name, pan, distance, semitones=pitch, gain=sound.gain)
        self._mood = self._soundtrack.announce(self._speaker, world, events)
        self._speaker.set_mood(self._mood)

    def _public(self, world: World, event: Event) -> Iterable[Emission]:
        if sound := self._soundtrack.public_sound(world, event):
            return [sound]
        sounds = creature_sounds(world, event)
        own = with_charge(world, event, public_sounds(world, event) if sounds is None else sounds)
        return (*own, *element_sounds(world, event), *blow_sounds(world, event))

    def _ear_for(self, world: World, sound: Emission, listener: Listener) -> Listener | None:
        """Where people can be on several floors, a sound is heard by those on its own."""
        floor_at = self._soundtrack.floor_at
        if floor_at is None or sound.source is None:
            return listener
        floor = floor_at(_source_of(world, sound.source)[1])
        if floor == floor_at(round(listener.y)):
            return listener
        there = (world.bodies.at[p] for p in self._people if world.ai_rows.at[p].floor == floor)
        return next((listener._replace(x=body.x, y=body.y) for body in there), None)

    def pause(self) -> None:
        """Muffle the music until the next tick is heard."""
        self._speaker.set_mood(replace(self._mood, muffled=True))


def _thinned(placed: list[_Placed]) -> Iterator[_Placed]:
    """A crowd can ask for one sound hundreds of times on a tick. A few are worth sending."""
    sent: Counter[str] = Counter()
    for entry in placed:
        sent[entry[2].name] += 1
        if sent[entry[2].name] <= _MOST_OF_ONE_SOUND:
            yield entry


def _source_of(world: World, source: int | Vector) -> Vector:
    if isinstance(source, tuple):
        return source
    return world.bodies.at[source].x, world.bodies.at[source].y


def _place(world: World, sound: Emission, listener: Listener) -> tuple[float, float]:
    """A sound's distance and pan, both in half-widths of the picture."""
    if sound.source is None:
        return 0.0, 0.0
    x, y = _source_of(world, sound.source)
    reach = max(listener.half_width, 1)
    return math.hypot(x - listener.x, y - listener.y) / reach, (x - listener.x) / reach
