"""Ways to record and measure sound."""

from itertools import groupby

import numpy as np
from msgspec.structs import replace

from riftrune.content.loader import built_in_catalog
from riftrune.engine.audio.commands import Play, Speaker
from riftrune.engine.audio.mixer import Mixer
from riftrune.engine.audio.music import Music, Piece
from riftrune.engine.audio.pcm import RATE, frames
from riftrune.match.session import Session
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.view import sounds
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.sound.moods import Mood
from riftrune.presentation.sound.synth import themes
from riftrune.sim.units import TILE

BLOCK = 512
BUILT_IN = sounds_of(built_in_catalog())
SOUNDS = {name: sound for name, sound in BUILT_IN.sound_set.sounds.items() if sound.is_heard}
EFFECT_CLIPS = {sound.clip for sound in SOUNDS.values()}


def mixer_with(clips):
    """A mixer that knows every built-in sound."""
    mixer = Mixer(SOUND_BANK, clips)
    BUILT_IN.load_into(mixer)
    return mixer


class Recorder(Speaker):
    """Keeps every command, and passes it on to other speakers."""

    def __init__(self, speakers=()):
        super().__init__(SOUND_BANK.sound_names)
        self.commands = []
        self.speakers = speakers

    def send(self, command):
        self.commands.append(command)
        for speaker in self.speakers:
            speaker.send(command)

    def of(self, kind):
        return [command for command in self.commands if isinstance(command, kind)]

    def plays(self, name):
        return [play for play in self.of(Play) if play.name == name]

    @property
    def names(self):
        return [play.name for play in self.of(Play)]

    @property
    def mood(self):
        return self.of(Mood)[-1]


class Scene:
    """An Arena match, heard from the middle of its floor."""

    def __init__(self, setup, players, people=(0,), speakers=(), catalog=None):
        self.world = new_match(catalog or built_in_catalog(), setup)
        self.state = arena_of(self.world).state
        self.session = Session(self.world, players)
        self.heard = Recorder(speakers)
        self.director = Director(self.heard, sounds.SOUNDTRACK, people)

    def run(self, ticks):
        listener = Listener(*self.world.state.floors[0].centre, 20 * TILE)
        for _ in range(ticks):
            self.director.hear(self.world, self.session.tick(), listener)
        return self.heard


def listen(mixer, seconds):
    return np.concatenate(
        [mixer.render(BLOCK) for _ in range(-(-frames(seconds) // BLOCK))], axis=1
    )


def tone(hz=440, seconds=1.0, level=0.1):
    wave = level * np.sin(2 * np.pi * hz * np.arange(frames(seconds)) / RATE)
    return np.rint(np.stack([wave, wave]) * 32767).astype(np.int16)


def rms(wave):
    return float(np.sqrt(np.mean(np.square(wave, dtype=float))))


def spectrum(wave, size=1 << 18):
    mono = np.atleast_2d(wave).mean(axis=0)
    power = np.abs(np.fft.rfft(mono * np.hanning(len(mono)), size)) ** 2
    return np.fft.rfftfreq(size, 1 / RATE), power


def strongest_hz(wave, low=20, high=20_000):
    hz, power = spectrum(wave, 1 << 20)
    return hz[np.argmax(power * ((hz >= low) & (hz <= high)))]


def chord_share(clip, chords):
    """How much of the pitched sound belongs to the chord of its bar."""
    shares = []
    for chord, bar in zip(chords, np.split(clip, len(chords), axis=1), strict=True):
        hz, power = spectrum(bar, 1 << 17)
        tuned = (hz > 35) & (hz < 2000)
        classes = np.rint(69 + 12 * np.log2(hz[tuned] / 440)).astype(int) % 12
        chroma = np.bincount(classes, power[tuned])
        shares.append(chroma[chord.tones_from(0)[:3]].sum() / chroma.sum())
    return np.mean(shares)


def cents(hz, reference):
    return 1200 * np.log2(hz / reference)


def largest_step(wave):
    return np.abs(np.diff(wave.astype(float))).max()


def click_ratio(wave, at):
    """The top of the spectrum at frame `at`, against its peak in the 5 ms on either side."""
    treble = np.abs(np.diff(wave[:, at - 260 : at + 260].astype(float), 40)).max(axis=0)
    return treble[228:252].max() / np.delete(treble, slice(228, 252)).max()


class Timeline:
    """Which piece plays in each loop. It runs the real `Music` with a frame for each sixteenth."""

    def __init__(self):
        every = {"": themes.MAIN} | themes.OTHERS
        self._seconds_a_bar = {name: 16 * one.step_frames / RATE for name, one in every.items()}
        sounding = {"base": np.ones((2, 16), np.int16)}
        self._pieces = {name: Piece(16, len(one.chords), sounding) for name, one in every.items()}
        self.music = Music(Mood, self._pieces[""], self._pieces.get)
        self.bars = []

    def play(self, mood, seconds):
        self.music.mood = replace(mood, base=1.0)
        while seconds > 0:
            self.music.render(16)
            self.bars.append(self.music.piece)
            seconds -= self._seconds_a_bar[self.music.piece]

    @property
    def turns(self):
        """Each piece in its order, with the number of loops for which it played."""
        return [
            (name, len(list(run)) / self._pieces[name].bars) for name, run in groupby(self.bars)
        ]
