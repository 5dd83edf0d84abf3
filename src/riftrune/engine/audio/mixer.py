"""The software mixer: turns commands into samples.

It plays sound effects as voices and the music as looping layers, and limits the peaks. It uses
no device and no clock, so tests can run it offline.
"""

import math
import random
from collections.abc import Mapping

import numpy as np

from riftrune.engine.audio.bank import SoundBank
from riftrune.engine.audio.commands import (
    NO_SOUNDS,
    Command,
    Cue,
    MusicMix,
    Play,
    Sound,
    SoundSet,
    Speaker,
    Volumes,
    clamp,
)
from riftrune.engine.audio.pcm import FULL_SCALE, RATE, Block, Clip, amplitude, frames, side_gains

CEILING = amplitude(-1)
LOOKAHEAD_FRAMES = 64
_RECOVERY = 1 - np.exp(-LOOKAHEAD_FRAMES / (0.12 * RATE))
_SLOPE = np.arange(1, LOOKAHEAD_FRAMES + 1) / LOOKAHEAD_FRAMES

# With mods, the effects together are never louder for long than the game's busiest scene.
MODDED_LUFS = -12
_MODDED_POWER = amplitude(2 * MODDED_LUFS)
_COMPRESSOR_FRAMES = frames(0.4)
_TREBLE_WEIGHT = 16  # with it, a difference of samples stands for the ear's 4 dB above 2 kHz

# Short of the full width: a sound in one ear only is tiring on headphones.
_PAN_WIDTH = 0.75

FADE_SECONDS = 0.5

_DUCK_FRAMES = frames(0.09)
_DUCKED_GAIN = 0.2
_EFFECTS_DUCK_FRAMES = frames(0.45)
_DUCKED_EFFECTS_GAIN = amplitude(-6)
# A low-pass that is 6 dB down at 600 Hz: music through a wall.
_LOW_PASS = (np.hanning(81) / np.hanning(81).sum()).astype(np.float32)


MAX_VOICES = 24
MAX_VOICES_OF_ONE_SOUND = 4
_MOST_FALLBACKS = 2
_MUSIC_LEVEL = amplitude(2)


class Fader:
    """A gain that moves in a straight line, and takes `seconds` from 0 to 1."""

    def __init__(self, seconds: float, level: float = 0.0) -> None:
        self.level = level
        self._per_frame = 1 / (seconds * RATE)

    def towards(self, target: float, count: int) -> Block | float:
        """The gain for each of the next `count` frames, or one number if it stays put."""
        gap = target - self.level
        if gap == 0:
            return target
        travel = np.arange(1, count + 1, dtype=np.float32) * self._per_frame
        gains: Block = self.level + np.clip(gap, -travel, travel, dtype=np.float32)
        self.level = target if travel[-1] >= abs(gap) else float(gains[-1])
        return gains


class Limiter:
    """Holds any input under `CEILING`, by turning down just before a peak arrives.

    Sound is delayed by one chunk. Across a chunk the gain runs between two values that are both
    low enough for it, so no frame in between can be too loud.
    """

    def __init__(self) -> None:
        self._held = np.zeros((2, LOOKAHEAD_FRAMES), np.float32)
        self._gain = 1.0

    def process(self, block: Block) -> Block:
        """`block` must be a whole number of chunks of `LOOKAHEAD_FRAMES`."""
        sound = np.concatenate([self._held, block], axis=1)
        self._held = sound[:, -LOOKAHEAD_FRAMES:]
        peaks = np.abs(sound).reshape(2, -1, LOOKAHEAD_FRAMES).max(axis=(0, 2))
        allowed = CEILING / np.maximum(np.maximum(peaks[:-1], peaks[1:]), CEILING)
        edges = [self._gain]
        for most in allowed.tolist():
            edges.append(min(most, edges[-1] + (1 - edges[-1]) * _RECOVERY))
        self._gain = edges[-1]
        gains = np.array(edges[:-1])[:, None] + np.diff(edges)[:, None] * _SLOPE
        limited: Block = sound[:, :-LOOKAHEAD_FRAMES] * gains.ravel().astype(np.float32)
        return limited


class Compressor:
    """Holds a sound that lasts under `MODDED_LUFS`. A single loud hit passes."""

    def __init__(self) -> None:
        self._power = 0.0
        self._gain = 1.0

    def process(self, block: Block) -> Block:
        count = block.shape[1]
        plain, treble = (float(np.square(each).sum()) / count for each in (block, np.diff(block)))
        power = plain + min(_TREBLE_WEIGHT * treble, 1.5 * plain)
        self._power += (power - self._power) * -math.expm1(-count / _COMPRESSOR_FRAMES)
        before, self._gain = self._gain, (_MODDED_POWER / max(self._power, _MODDED_POWER)) ** 0.5
        return block * np.linspace(before, self._gain, count, dtype=np.float32)


class Voice:
    def __init__(
        self, name: str, clip: Clip, gain: float = 1.0, pan: float = 0.0, semitones: float = 0.0
    ) -> None:
        self.name = name
        self.stopping = False
        self.ducks_effects = False
        self._clip = clip
        self._gain = gain
        self._side_gains = side_gains(pan * _PAN_WIDTH) * (gain / FULL_SCALE)
        self._speed = float(2 ** (semitones / 12))
        self._position = 0.0
        self._fader = Fader(0.008, 1.0)

    @property
    def finished(self) -> bool:
        return self._position >= self._clip.shape[1] - 1 or self._fader.level == 0

    @property
    def importance(self) -> float:
        """Loud and fresh sounds matter; the tails of quiet ones will not be missed."""
        weight = self._gain / _DUCKED_EFFECTS_GAIN if self.ducks_effects else self._gain
        return float(weight * (1 - self._position / self._clip.shape[1]) ** 2)

    def render(self, count: int) -> Block:
        places = self._position + self._speed * np.arange(count)
        self._position += self._speed * count
        whole = places.astype(np.intp)
        # Clips end at zero, so reading past the end gives silence.
        here = self._clip.take(whole, axis=1, mode="clip").astype(np.float32)
        following = self._clip.take(whole + 1, axis=1, mode="clip")
        block: Block = here + (following - here) * (places - whole).astype(np.float32)
        block *= self._side_gains * self._fader.towards(0.0 if self.stopping else 1.0, count)
        return block


def _looped(clip: Clip, position: int, count: int) -> Block:
    start = position % clip.shape[1]
    part = clip[:, start : start + count]
    if part.shape[1] < count:
        part = clip.take(np.arange(start, start + count), axis=1, mode="wrap")
    return part * np.float32(1 / FULL_SCALE)


class Music:
    def __init__(self, mix_type: type[MusicMix], clips: Mapping[str, Clip]) -> None:
        self.mood = mix_type()
        self._clips = clips
        self._position = 0
        names = (n for n in mix_type.__struct_fields__ if n not in MusicMix.__struct_fields__)
        self._layers = {name: Fader(FADE_SECONDS) for name in names}
        self._position_before_cue = 0
        self._before_cue = Fader(FADE_SECONDS)
        self._muffle = Fader(0.2)
        self._filter_history = np.zeros((2, len(_LOW_PASS) - 1), np.float32)
        self._duck_frames_left = 0
        self._duck = Fader(0.03, 1.0)

    def cue(self, seconds_to_first_bar: float) -> None:
        self._position_before_cue, self._position = self._position, -frames(seconds_to_first_bar)
        self._before_cue.level = 1.0

    def duck(self) -> None:
        self._duck_frames_left = _DUCK_FRAMES

    def render(self, count: int) -> Block:
        block = self._muffled(self._layered(count))
        block *= self._duck.towards(_DUCKED_GAIN if self._duck_frames_left > 0 else 1.0, count)
        self._duck_frames_left -= count
        return block

    def _layered(self, count: int) -> Block:
        block = np.zeros((2, count), np.float32)
        crossfading = self._before_cue.level > 0
        old_weight = self._before_cue.towards(0.0, count)
        for name, fader in self._layers.items():
            target = clamp(getattr(self.mood, name), 0, 1)
            # A layer that is still being rendered fades in when it arrives.
            if (clip := self._clips.get(name)) is None or target == fader.level == 0:
                continue
            part = _looped(clip, self._position, count)
            if crossfading:
                part += (_looped(clip, self._position_before_cue, count) - part) * old_weight
            block += part * fader.towards(target, count)
        self._position += count
        self._position_before_cue += count
        return block

    def _muffled(self, block: Block) -> Block:
        history = np.concatenate([self._filter_history, block], axis=1)
        self._filter_history = history[:, 1 - len(_LOW_PASS) :]
        if self.mood.muffled or self._muffle.level > 0:
            dull = 0.6 * np.stack([np.convolve(side, _LOW_PASS, "valid") for side in history])
            block += (dull - block) * self._muffle.towards(float(self.mood.muffled), block.shape[1])
        return block


class Mixer(Speaker):
    """`clips` may fill up while the mixer runs. Until a sound is there, its fallback plays."""

    def __init__(self, bank: SoundBank, clips: Mapping[str, Clip]) -> None:
        super().__init__(bank.sound_names)
        self._bank = bank
        self._own, self._added = bank.sounds(), NO_SOUNDS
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
        self._effects_duck = Fader(0.08, 1.0)
        self._effects_ducked_until = 0
        self._compressor = Compressor()
        self._limiter = Limiter()

    @property
    def playing(self) -> list[str]:
        return [voice.name for voice in self._voices if not voice.stopping]

    def send(self, command: Command) -> None:
        match command:
            case Play():
                self._start(command)
            case MusicMix():
                before = self._music.mood
                if command.stinger and not before.stinger and before.ending in self._clips:
                    self._stinger = Voice(before.ending, self._clips[before.ending])
                self._music.mood = command
            case Cue():
                self._music.cue(command.seconds_to_first_bar)
            case Volumes():
                self._volumes = command
            case SoundSet():
                self._added = command

    def render(self, count: int) -> Block:
        """The next `count` frames, which must be a multiple of 64."""
        music = self._music.render(count)
        if self._stinger and not self._stinger.finished:
            music += self._stinger.render(count)
        effects, others = np.zeros_like(music), np.zeros_like(music)
        for voice in self._voices:
            bus = effects if voice.ducks_effects else others
            bus += voice.render(count)
        is_ducked = self.frame < self._effects_ducked_until
        effects += others * self._effects_duck.towards(
            _DUCKED_EFFECTS_GAIN if is_ducked else 1.0, count
        )
        if self._added.is_modded and count:
            effects = self._compressor.process(effects)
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

    def _ready(self, name: str) -> tuple[Sound, Clip] | None:
        """The sound itself, or else the bank's of that name, or else its fallback."""
        for _ in range(_MOST_FALLBACKS + 1):
            found = [each.sounds[name] for each in (self._added, self._own) if name in each.sounds]
            if not found or not found[0].is_heard:
                break
            for sound in found:
                if (clip := self._clips.get(sound.clip)) is not None:
                    return sound, clip
            name = found[0].fallback
        return None

    def _start(self, play: Play) -> None:
        if not (ready := self._ready(play.name)):
            return
        sound, clip = ready
        # Another pitch is no repeat: it may be the next step of a rising scale.
        key = play.name, round(play.semitones)
        last = self._last_played.get(key)
        too_soon = last is not None and self.frame - last < frames(sound.gap_seconds)
        must_wait = self.frame < self._queue_free_at.get(sound.queue, 0)
        if too_soon or must_wait:
            return
        if sound.queue:
            wait = frames(self._bank.queue_seconds[sound.queue])
            self._queue_free_at[sound.queue] = self.frame + wait
        self._last_played[key] = self.frame
        gain = play.gain * amplitude(sound.level_db) / (1 + 0.4 * play.distance**2)
        wobble = sound.wobble_semitones * self._random.uniform(-1, 1)
        semitones = play.semitones + sound.semitones + wobble
        self._voices.append(voice := Voice(play.name, clip, gain, play.pan, semitones))
        if sound.ducks_effects:
            voice.ducks_effects = True
            self._effects_ducked_until = self.frame + _EFFECTS_DUCK_FRAMES
        _steal_voice([v for v in self._voices if v.name == play.name], MAX_VOICES_OF_ONE_SOUND)
        _steal_voice(self._voices, MAX_VOICES)
        if sound.ducks_music:
            self._music.duck()


def _steal_voice(voices: list[Voice], limit: int) -> None:
    sounding = [voice for voice in voices if not voice.stopping]
    if len(sounding) > limit:
        min(sounding, key=lambda voice: voice.importance).stopping = True
