"""Turns commands into sound. It knows no device and no clock, so tests can listen to it."""

import random
from collections.abc import Mapping

import numpy as np

from riftrune.engine.audio.bank import SoundBank
from riftrune.engine.audio.commands import Command, Cue, MusicMix, Play, Speaker, Volumes
from riftrune.engine.audio.dynamics import Fader, Limiter
from riftrune.engine.audio.music import Music
from riftrune.engine.audio.pcm import Block, Clip, amplitude, frames
from riftrune.engine.audio.voice import Voice

MAX_VOICES = 24
MAX_VOICES_OF_ONE_SOUND = 4
_MUSIC_LEVEL = amplitude(2)


class Mixer(Speaker):
    """`clips` may fill up while the mixer runs. A sound that is not there yet is skipped."""

    def __init__(self, bank: SoundBank, clips: Mapping[str, Clip]) -> None:
        super().__init__(bank.sounds)
        self._bank = bank
        self._clips = clips
        self._music = Music(bank.mix_type, clips)
        self._stinger: Voice | None = None
        self._voices: list[Voice] = []
        self.frame = 0
        self._last_played: dict[tuple[str, int], int] = {}
        self._queue_free_at: dict[str, int] = {}
        self._random = random.Random(0)
        self._volumes = Volumes()
        self._sfx_gain = Fader(0.03, 1.0)
        self._music_gain = Fader(0.03, 1.0)
        self._mono = Fader(0.03)
        self._limiter = Limiter()

    @property
    def playing(self) -> list[str]:
        return [voice.name for voice in self._voices if not voice.stopping]

    def send(self, command: Command) -> None:
        match command:
            case Play():
                self._start(command)
            case MusicMix():
                if command.stinger and not self._music.mood.stinger and "stinger" in self._clips:
                    self._stinger = Voice("stinger", self._clips["stinger"])
                self._music.mood = command
            case Cue():
                self._music.cue(command.seconds_to_first_bar)
            case Volumes():
                self._volumes = command

    def render(self, count: int) -> Block:
        """The next `count` frames, which must be a multiple of 64."""
        music = self._music.render(count)
        if self._stinger and not self._stinger.finished:
            music += self._stinger.render(count)
        effects = np.zeros_like(music)
        for voice in self._voices:
            effects += voice.render(count)
        self._voices = [voice for voice in self._voices if not voice.finished]
        self.frame += count

        music *= _MUSIC_LEVEL

        # Squared, so that a slider at half is heard as about half.
        volumes = self._volumes
        block = music * self._music_gain.towards((volumes.master * volumes.music) ** 2, count)
        block += effects * self._sfx_gain.towards((volumes.master * volumes.sfx) ** 2, count)
        if volumes.mono or self._mono.level > 0:
            weight = self._mono.towards(float(volumes.mono), count)
            block = block * (1 - weight) + block.mean(axis=0) * weight
        return self._limiter.process(block)

    def _start(self, play: Play) -> None:
        sound = self._bank.sounds[play.name]
        # Another pitch is no repeat: it may be the next step of a combo.
        key = play.name, round(play.semitones)
        last = self._last_played.get(key)
        too_soon = last is not None and self.frame - last < frames(sound.gap_seconds)
        must_wait = self.frame < self._queue_free_at.get(sound.queue, 0)
        if too_soon or must_wait or play.name not in self._clips:
            return
        if sound.queue:
            wait = frames(self._bank.queue_seconds[sound.queue])
            self._queue_free_at[sound.queue] = self.frame + wait
        self._last_played[key] = self.frame
        gain = play.gain * amplitude(sound.level_db) / (1 + 0.4 * play.distance**2)
        semitones = play.semitones + sound.wobble_semitones * self._random.uniform(-1, 1)
        self._voices.append(Voice(play.name, self._clips[play.name], gain, play.pan, semitones))
        _steal_voice([v for v in self._voices if v.name == play.name], MAX_VOICES_OF_ONE_SOUND)
        _steal_voice(self._voices, MAX_VOICES)
        if sound.ducks_music:
            self._music.duck()


def _steal_voice(voices: list[Voice], limit: int) -> None:
    sounding = [voice for voice in voices if not voice.stopping]
    if len(sounding) > limit:
        min(sounding, key=lambda voice: voice.importance).stopping = True
