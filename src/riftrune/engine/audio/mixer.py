"""The software mixer: turns commands into samples.

It plays sound effects as voices and the music as looping layers, and limits the peaks. It uses
no device and no clock, so tests can run it offline.
"""

import random
from collections.abc import Callable, Mapping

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
)
from riftrune.engine.audio.crowding import CROWDED_DUCKING_GAP_SECONDS, Compressor, Crowding
from riftrune.engine.audio.fader import Fader
from riftrune.engine.audio.music import Music, Piece, stinger_of
from riftrune.engine.audio.pcm import FULL_SCALE, RATE, Block, Clip, amplitude, frames, side_gains

CEILING = amplitude(-1)
LOOKAHEAD_FRAMES = 64
_RECOVERY = 1 - np.exp(-LOOKAHEAD_FRAMES / (0.12 * RATE))
_SLOPE = np.arange(1, LOOKAHEAD_FRAMES + 1) / LOOKAHEAD_FRAMES

# With mods, the effects together are never louder for long than the game's busiest scene.
MODDED_LUFS = -12

# Short of the full width: a sound in one ear only is tiring on headphones.
_PAN_WIDTH = 0.75

_EFFECTS_DUCK_FRAMES = frames(0.45)
_DUCKED_EFFECTS_GAIN = amplitude(-6)


_WARNING_WEIGHT = amplitude(30)  # when a voice must go
MAX_VOICES = 24
MAX_VOICES_OF_ONE_SOUND = 4
_MOST_FALLBACKS = 2
_MUSIC_LEVEL = amplitude(2)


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
        levels = np.abs(sound)
        if self._gain == 1 and levels.max() <= CEILING:
            return sound[:, :-LOOKAHEAD_FRAMES].copy()
        peaks = levels.reshape(2, -1, LOOKAHEAD_FRAMES).max(axis=(0, 2))
        allowed = CEILING / np.maximum(np.maximum(peaks[:-1], peaks[1:]), CEILING)
        edges = [self._gain]
        for most in allowed.tolist():
            edges.append(min(most, edges[-1] + (1 - edges[-1]) * _RECOVERY))
        self._gain = edges[-1]
        gains = np.array(edges[:-1])[:, None] + np.diff(edges)[:, None] * _SLOPE
        limited: Block = sound[:, :-LOOKAHEAD_FRAMES] * gains.ravel().astype(np.float32)
        return limited


class Voice:
    def __init__(
        self, name: str, clip: Clip, gain: float = 1.0, pan: float = 0.0, semitones: float = 0.0
    ) -> None:
        self.name = name
        self.stopping = False
        self.ducks_effects = False
        self.warns = False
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
        weight *= _WARNING_WEIGHT if self.warns else 1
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


class Mixer(Speaker):
    """`clips` may fill up while the mixer runs. Until a sound is there, its fallback plays.

    `find_piece` gives a further piece of music, or None while that is not ready.
    """

    def __init__(
        self,
        bank: SoundBank,
        clips: Mapping[str, Clip],
        find_piece: Callable[[str], Piece | None] = lambda name: None,
    ) -> None:
        super().__init__(bank.sound_names)
        self._bank = bank
        self._own, self._added = bank.sounds(), NO_SOUNDS
        self._clips = clips
        self._music = Music(bank.mix_type, Piece(bank.bar_frames, bank.bars, clips), find_piece)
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
        self._may_duck_from = 0
        self._crowding = Crowding()
        self._compressor = Compressor()
        self._limiter = Limiter()

    @property
    def playing(self) -> list[str]:
        return [voice.name for voice in self._voices if not voice.stopping]

    @property
    def wanted_pieces(self) -> list[str]:
        return self._music.wanted_pieces

    def send(self, command: Command) -> None:
        match command:
            case Play():
                self._start(command)
            case MusicMix():
                ending = stinger_of(self._music.piece)
                if command.stinger and not self._music.mood.stinger and ending in self._clips:
                    self._stinger = Voice(ending, self._clips[ending])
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
        warnings, effects, others = np.zeros((3, 2, count), np.float32)
        for voice in self._voices:
            bus = warnings if voice.warns else effects if voice.ducks_effects else others
            bus += voice.render(count)
        is_ducked = self.frame < self._effects_ducked_until
        effects += others * self._effects_duck.towards(
            _DUCKED_EFFECTS_GAIN if is_ducked else 1.0, count
        )
        effects = self._crowding.process(effects) + warnings
        if self._added.is_modded and count:
            effects = self._compressor.process(effects, MODDED_LUFS)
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
        self._crowding.count_request()
        # Another pitch is no repeat: it may be the next step of a rising scale.
        key = play.name, round(play.semitones)
        last = self._last_played.get(key)
        too_soon = last is not None and self.frame - last < frames(
            self._crowding.gap_seconds(sound)
        )
        must_wait = self.frame < self._queue_free_at.get(sound.queue, 0)
        is_rationed = sound.ducks_effects and not sound.warns
        if too_soon or must_wait or (is_rationed and self.frame < self._may_duck_from):
            return
        if sound.queue:
            wait = frames(self._bank.queue_seconds[sound.queue])
            self._queue_free_at[sound.queue] = self.frame + wait
        self._last_played[key] = self.frame
        gain = play.gain * amplitude(sound.level_db) / (1 + 0.4 * play.distance**2)
        wobble = sound.wobble_semitones * self._random.uniform(-1, 1)
        semitones = play.semitones + sound.semitones + wobble
        self._voices.append(voice := Voice(play.name, clip, gain, play.pan, semitones))
        if is_rationed:
            wait = frames(self._crowding.share * CROWDED_DUCKING_GAP_SECONDS)
            self._may_duck_from = self.frame + wait
        if sound.warns:
            voice.warns = True
            self._crowding.make_way()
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
