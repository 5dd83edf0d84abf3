"""Pieces of music that are rendered when they are due, and kept compressed."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from support.listening import chord_share, click_ratio, rms, strongest_hz, tone

from riftrune.engine.audio import pieces
from riftrune.engine.audio.pcm import FULL_SCALE, RATE
from riftrune.engine.audio.vorbis import VorbisLoop, encode
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.moods import LAYERS, SURVIVAL_THEMES
from riftrune.presentation.sound.synth import themes
from riftrune.presentation.sound.synth.notation import bars
from riftrune.presentation.sound.synth.render import render_layers


@pytest.fixture
def renders(tmp_path, monkeypatch):
    """In place of the synthesiser, a program that copies out a tone. This lists its starts."""
    (source := tmp_path / "source").write_bytes(pieces.pack(RATE // 2, [("base", tone())]))
    code, starts = f"import sys; sys.stdout.buffer.write(open({str(source)!r}, 'rb').read())", []
    command = [sys.executable, "-S", "-c", code]
    monkeypatch.setattr(pieces, "python_module", lambda name: starts.append(name) or command)
    return starts


def load(folder, name="a"):
    return pieces.load_piece(SOUND_BANK, folder, name)


def test_a_loop_reads_the_same_in_any_order_and_has_no_seam():
    clip = tone(110, 4) + tone(331.25, 4) + tone(1003.5, 4)
    data, length = encode(clip), clip.shape[1]
    whole, loop = VorbisLoop(data).read(0, length), VorbisLoop(data)
    assert len(data) < clip.nbytes / 8
    assert rms(whole - clip / FULL_SCALE) < rms(whole) / 20
    for at in np.random.default_rng(0).integers(-length, 2 * length, 60).tolist():
        assert (loop.read(at, 512) == whole.take(range(at, at + 512), 1, mode="wrap")).all()
    hiss = np.random.default_rng(0).normal(0, 1e-4, (2, 1000))  # what the measure compares with
    assert click_ratio(loop.read(-500, 1000) + hiss, 500) < 1.5


def test_a_piece_is_rendered_once(tmp_path, renders):
    for piece in (load(tmp_path), load(tmp_path)):
        assert (piece.bar_frames, piece.bars) == (RATE // 2, 2)
        assert strongest_hz(piece.layers["base"].read(0, RATE)) == pytest.approx(440, abs=1)
    assert len(renders) == 1


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data[:70] + b"\xff" + data[71:]],
    ids=["empty", "cut short", "one byte changed"],
)
def test_a_damaged_piece_is_rendered_again(tmp_path, renders, damage):
    load(tmp_path)
    path = pieces.piece_file(SOUND_BANK, tmp_path, "a")
    path.write_bytes(damage(path.read_bytes()))
    assert load(tmp_path) and load(tmp_path) and len(renders) == 2


def test_an_unwritable_cache_still_gives_the_piece(tmp_path, renders):
    (tmp_path / "music").touch()
    assert load(tmp_path)


def test_a_new_score_replaces_the_pieces_of_the_old_and_no_other_files(tmp_path, renders):
    pieces.load_piece(replace(SOUND_BANK, piece_sources=lambda: [b"old"]), tmp_path, "old")
    (own := tmp_path / "music" / "my_song.piece").touch()
    assert load(tmp_path, "a") and load(tmp_path, "b")
    kept = {pieces.piece_file(SOUND_BANK, tmp_path, name) for name in "ab"}
    assert set(own.parent.iterdir()) == {own, *kept}


def test_only_the_wanted_pieces_stay_in_memory(tmp_path, renders):
    held = pieces.HeldPieces(SOUND_BANK, tmp_path)
    for wanted in ("ab", "ab", "bc"):
        held.update(wanted)
    assert [name for name in "abc" if held.get(name)] == ["b", "c"]


def test_a_render_that_fails_is_neither_cached_nor_tried_over_and_over(tmp_path, renders):
    (tmp_path / "source").write_bytes(b"half")
    held = pieces.HeldPieces(SOUND_BANK, tmp_path)
    for _ in range(3):
        held.update("a")
    assert (held.get("a"), len(renders), list(tmp_path.glob("music/*"))) == (None, 1, [])


@pytest.mark.slow
@pytest.mark.parametrize("name", themes.OTHERS)
def test_an_excerpt_of_each_theme_sounds_its_chords_and_survives_mono(name):
    """A bar of the riff and one of the bridge. Whole themes would take most of a minute."""
    theme = themes.OTHERS[name]
    parts = {key: bars(text) for key, text in vars(theme).items() if "|" in str(text)}
    excerpt = replace(
        theme, **{key: f"{p[2 % len(p)]} | {p[22 % len(p)]}" for key, p in parts.items()}
    )
    layers = dict(render_layers(excerpt))
    assert name not in SURVIVAL_THEMES or set(layers) == set(LAYERS)
    for layer, clip in layers.items():
        assert clip.shape == (2, 2 * 16 * theme.step_frames)
        assert rms(clip.mean(axis=0)) > 0.8 * rms(clip) > FULL_SCALE / 100, layer
        # Noise would score a quarter. A riff leaves its chord, so this is below a whole layer's.
        assert layer == "intensity" or chord_share(clip, excerpt.chords) > 0.45, layer
