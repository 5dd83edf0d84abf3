"""Glyphs that are rasterised on demand, and the room that they take."""

from random import Random

import numpy as np
import pytest

from riftrune.engine.render import atlas, fallback_fonts, font, glyph_cache, instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.fallback_fonts import FallbackFonts
from riftrune.engine.render.glyph_cache import BURST, GlyphCache


def rows_of(text):
    canvas = Canvas()
    canvas.text(0, 0, text, 20)
    return canvas.rows()


def fields_of(text):
    written = {}
    rows = GlyphCache(written.__setitem__).resolved(rows_of(text))
    return [written[cell].tobytes() for cell in rows[:, instances.PART].astype(int)]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Дмитрий", 7),
        ("Αλέξης", 6),
        ("さくら", 6),
        ("ｻｸﾗ", 3),
        ("e\u0301\u0332", 1),
        ("a\u200db", 2),
    ],
)
def test_a_wide_character_takes_two_columns_and_a_mark_none(text, columns):
    assert font.text_width(text, 10) == pytest.approx(columns * 10 * font.ADVANCE)


def test_a_line_of_wide_characters_is_split_by_its_columns():
    assert font.split_columns("aさくらb", 4) == ["aさ", "くら", "b"]


def test_a_heap_of_marks_draws_only_a_few():
    assert len(rows_of("x" + "\u0332" * 500)) == 3


def test_greek_needs_no_system_font(monkeypatch):
    monkeypatch.setattr(fallback_fonts, "system_fonts", pytest.fail)
    assert len(set(fields_of("Αλέξης"))) == 6


def test_japanese_comes_from_the_system_or_is_the_replacement(monkeypatch):
    has_font = FallbackFonts().ink("さ", False, 20) is not None
    assert len(set(fields_of("さくら"))) == (3 if has_font else 1)
    monkeypatch.setattr(fallback_fonts, "system_fonts", lambda: [__file__, "gone.ttf"])
    assert len(set(fields_of("さくら"))) == 1


def test_any_character_gets_a_cell_of_the_atlas():
    lots = Random(3)
    text = "a\0\ud800\u202e\U0010ffff﷽😀𒐫" + "".join(
        chr(lots.randrange(0x20000)) for _ in range(30)
    )
    cells = GlyphCache(lambda *_: None).resolved(rows_of(text))[:, instances.PART]
    assert cells.max() < atlas.SPARE_CELLS.stop


def test_a_flood_of_glyphs_is_rationed_and_takes_the_cells_of_the_longest_unused(monkeypatch):
    monkeypatch.setattr(glyph_cache, "_coverage", lambda fonts, character, bold: character)
    monkeypatch.setattr(atlas, "distance_field", str)
    written = []
    cache, name = GlyphCache(lambda *args: written.append(args)), rows_of("λ")
    first = cache.resolved(name)
    cache.resolved(rows_of("".join(map(chr, range(0x4E00, 0x5E00)))))
    assert len(written) <= BURST + 2
    for code in range(0x6000, 0x6000 + len(atlas.SPARE_CELLS)):
        shown = cache.resolved(rows_of("λ" + chr(code)))[:, instances.PART].astype(int)
        assert [dict(written)[cell] for cell in shown] == ["λ", chr(code)]
    assert np.array_equal(cache.resolved(name), first)
    assert {cell for cell, _ in written} == set(atlas.SPARE_CELLS)
