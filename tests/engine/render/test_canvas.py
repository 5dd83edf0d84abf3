"""What works without OpenGL: canvas, text metrics, palette and the choice of quality."""

import subprocess
import sys

import numpy as np
import pytest

from riftrune.engine.render import bulk, font
from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import WHITE, fade, from_hex
from riftrune.engine.render.frame import to_logical
from riftrune.engine.render.quality import AutoQuality
from riftrune.presentation import palette

FILL, RIM = palette.TILE, palette.RUNE_BLUE


def test_describing_a_frame_loads_neither_opengl_nor_pygame():
    code = "import sys, riftrune.engine.render.frame\n"
    code += "assert not {'moderngl', 'pygame'} & {*sys.modules}"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("one", "many", "arguments"),
    [
        (Canvas.disc, bulk.discs, (5, FILL, RIM, 2, 3)),
        (Canvas.glow, bulk.glows, (5, FILL, 2, 1)),
        (Canvas.line, bulk.lines, (50, 70, FILL, 4, 3, 1, RIM)),
        (Canvas.box, bulk.boxes, (9, 7, FILL, RIM, 2, 3, 1, 0.5)),
        (Canvas.star, bulk.stars, (9, 4, 5, FILL, RIM, 2, 3, 0.5)),
        (Canvas.kite, bulk.kites, (9, 4, 5, FILL, RIM, 2, 3, 0.5)),
    ],
)
def test_bulk_shapes_equal_single_ones(one, many, arguments):
    singly, at_once = Canvas(), Canvas()
    one(singly, 1, 3, *arguments)
    one(singly, 2, 4, *arguments)
    many(at_once, np.array([1, 2]), np.array([3, 4]), *arguments)
    np.testing.assert_allclose(at_once.rows(), singly.rows(), rtol=1e-6)


def test_an_empty_crowd_adds_nothing():
    canvas = Canvas()
    bulk.discs(canvas, np.empty(0), np.empty(0), 3, np.empty((0, 4)))
    assert len(canvas) == 0


def test_extending_moves_and_fades_shapes_and_their_text_boxes():
    part, whole, expected = (Canvas(record_text=True) for _ in range(3))
    part.text(0, 0, "Hi", 100)
    whole.extend(part, 10, 20, 0.5)
    expected.text(10, 20, "Hi", 100, fade(WHITE, 0.5))
    assert whole.data == expected.data
    assert whole.text_boxes == expected.text_boxes == [("Hi", 10, -16.5, 130, 76.5)]


def test_text_width_counts_composed_letters_and_the_gaps_between():
    assert text_width("u\u0308b", 10, spacing=3) == 15
    assert text_width("", 10, spacing=3) == 0


def test_unprintable_characters_become_the_replacement():
    assert font.glyphs("\ud800\x00", bold=False) == font.glyphs("��", bold=False)


def test_the_mouse_maps_through_the_letterbox():
    assert to_logical((320, 0), (2560, 1080)) == (0, 0)
    assert to_logical((2240, 1080), (2560, 1080)) == (1280, 720)


def test_hex_colours_are_premultiplied():
    assert from_hex("#FF000033") == (0.2, 0, 0, 0.2)
    with pytest.raises(ValueError, match="RRGGBB"):
        from_hex("red")


def test_software_renderers_start_low():
    assert AutoQuality("llvmpipe (LLVM 15.0.6, 256 bits)").quality == "low"
    assert AutoQuality("AMD Radeon RX 6600").quality == "high"


def test_slow_frames_lower_the_quality_and_hitches_do_not():
    auto = AutoQuality("AMD Radeon RX 6600")
    assert {auto.observe(0.5 if frame % 30 == 0 else 1 / 60) for frame in range(900)} == {"high"}
    steps = [auto.observe(1 / 30) for _ in range(900)]
    assert list(dict.fromkeys(steps)) == ["high", "medium", "low"]
