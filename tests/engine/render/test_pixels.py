"""The pictures that the renderer really draws."""

import math
from functools import cache

import numpy as np
import pygame
import pytest

from riftrune.engine.errors import BadInputError
from riftrune.engine.render import atlas, font
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, additive, fade
from riftrune.engine.render.frame import (
    SCREEN,
    Camera,
    Frame,
    Grade,
    HalfPlane,
    Pane,
    Rect,
    StaticLayer,
)
from riftrune.engine.render.offscreen import Offscreen, save_png
from riftrune.presentation.palette import PLAYERS

RED, GREEN, BLUE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1)
HD, UHD = (1280, 720), (3840, 2160)
screen = cache(Offscreen)


def picture(*panes, size=HD, quality="low", background=BLACK, **frame):
    return screen(size, quality).capture(Frame(panes, background=background, **frame)).astype(int)


def drawn(shape, *arguments, **options):
    canvas = Canvas(record_text=True)
    getattr(canvas, shape)(*arguments, **options)
    return canvas


def flood(color):
    return drawn("box", 0, 0, 9000, 9000, color)


@pytest.mark.parametrize(
    ("shape", "arguments", "area"),
    [
        ("disc", (50, WHITE), math.pi * 50**2),
        ("ring", (20, WHITE, 4), math.tau * 20 * 4),
        ("ring", (300, WHITE, 4), math.tau * 300 * 4),
        ("ring", (300, WHITE, 0.25), math.tau * 300 * 0.25),
        ("ring", (300, WHITE, 4, 0, 7), math.tau * 300 * 4 * 0.6),
        ("arc", (100, 1, -2, WHITE, 10), 200 * 10 + math.pi * 25),
        ("pie", (100, 1, 1, WHITE), 100**2 / 2),
        ("pie", (100, 1, 5, WHITE), 5 * 100**2 / 2),
        ("line", (940.5, 570.5, WHITE, 6), math.hypot(300, 210) * 6 + math.pi * 9),
        ("box", (90, 40, WHITE, CLEAR, 0, 0, 10, 0.3), 3600 - (4 - math.pi) * 100),
        ("box", (400, 200, CLEAR, WHITE, 2, 0, 99, 0.3), (404 + math.tau * 99) * 2),
        ("box", (0, 40, WHITE), 0),
        ("polygon", (80, 3, WHITE), 1.5 * 80**2 * math.sin(math.tau / 3)),
        ("star", (80, 30, 5, WHITE), 5 * 80 * 30 * math.sin(math.pi / 5)),
        ("kite", (90, 30, 40, WHITE), 120 * 20),
        ("kite", (90, -30, 80, WHITE), 60 * 40),
    ],
)
def test_a_shape_covers_its_true_area(shape, arguments, area):
    ink = picture(overlay=drawn(shape, 640.5, 360.5, *arguments))[..., 0].sum() / 255
    assert ink == pytest.approx(area, rel=0.015)


def test_a_large_ring_has_no_seams():
    pixels = picture(overlay=drawn("ring", 640.5, 360.5, 300, fade(WHITE, 0.4), 12))[..., 0]
    y, x = np.indices(pixels.shape)
    assert set(pixels[abs(np.hypot(x - 640, y - 360) - 300) < 5]) == {102}


def test_opaque_translucent_and_additive_shapes_mix_in_one_call():
    canvas = flood(RED)
    for x, color in ((100, BLUE), (200, fade(BLUE, 0.4)), (300, additive(BLUE))):
        canvas.disc(x, 100, 20, color)
    row = picture(overlay=canvas)[100]
    assert row[[100, 200, 300]].tolist() == [[0, 0, 255], [153, 0, 102], [255, 0, 255]]
    assert screen(HD, "low").renderer.draw_calls == 1


def test_shapes_look_the_same_whatever_else_the_canvas_holds():
    canvas = drawn("cloud", 200, 200, 150, BLUE)
    canvas.glow(200, 200, 50, RED)
    for addition in (drawn("text", 700, 300, "Rune", 60, glow=6), drawn("ring", 900, 600, 9, RED)):
        before = picture(overlay=canvas)
        canvas.extend(addition)
        change = picture(overlay=canvas) - before - picture(overlay=addition)
        assert abs(change).max() <= 1


@pytest.mark.parametrize("quality", ["low", "high"])
@pytest.mark.parametrize(
    ("size", "lit"), [((860, 360), (110, 0, 749, 359)), ((640, 480), (0, 60, 639, 419))]
)
def test_other_shapes_of_window_get_black_bars(size, lit, quality):
    pixels = picture(Pane(world=flood(RED)), overlay=flood(WHITE), size=size, quality=quality)
    y, x = np.nonzero(pixels.any(axis=2))
    assert (x.min(), y.min(), x.max(), y.max()) == lit


@pytest.mark.parametrize("size", [HD, UHD])
@pytest.mark.parametrize(
    "canvas", [drawn("disc", 640, 360, 50.2, WHITE), drawn("text", 600, 360, "I", 140)]
)
def test_edges_are_one_pixel_wide_at_any_resolution(canvas, size):
    row = picture(overlay=canvas, size=size)[size[1] // 2, :, 0]
    assert row.max() == 255
    assert 1 <= ((row > 0) & (row < 255)).sum() <= 3


def test_text_stays_within_its_recorded_box():
    canvas = drawn("text", 640, 360, "Hg Wy", 100, align="center", bold=True, spacing=5)
    y, x = np.nonzero(picture(overlay=canvas)[..., 0] > 128)
    _, left, top, right, bottom = canvas.text_boxes[0]
    margins = (x.min() - left, y.min() - top, right - x.max(), bottom - y.max())
    assert all(-1 <= margin < 10 for margin in margins)


def test_every_character_has_a_glyph_of_its_own():
    canvas = Canvas()
    for index, character in enumerate(font.CHARACTERS):
        canvas.text(index % 32 * 40 + 8, index // 32 * 40 + 20, character, 24)
    cells = picture(overlay=canvas)[..., 0].reshape(18, 40, 32, 40).swapaxes(1, 2).reshape(-1, 1600)
    cells = cells[: len(font.CHARACTERS)]
    assert cells.max(axis=1).min() > 128
    is_cyrillic = np.array(["Ё" <= character <= "ё" for character in font.CHARACTERS])
    for script in (cells[is_cyrillic], cells[~is_cyrillic]):
        assert len(np.unique(script, axis=0)) > len(script) - 8  # a few are twins, like Ð and Đ


def test_each_player_has_a_different_emblem():
    emblems = [drawn("emblem", 99, 99, 20, player.shape, WHITE) for player in PLAYERS["normal"]]
    assert len({picture(overlay=emblem).tobytes() for emblem in emblems}) == 4


def test_the_camera_puts_a_world_point_where_the_pane_says():
    pane = Pane(Camera(100, 50, 1.5), drawn("disc", 140, 30, 3, WHITE), rect=Rect(640, 0, 640, 360))
    y, x = np.nonzero(picture(pane)[..., 0])
    assert (x.mean() + 0.5, y.mean() + 0.5) == pane.to_screen(140, 30) == (1020, 150)


def test_a_pane_is_clipped_to_its_rectangle():
    lit = picture(Pane(world=flood(RED), rect=Rect(640, 0, 640, 360)))[..., 0] > 0
    assert lit[:360, 640:].all()
    assert lit.sum() == 640 * 360


def test_a_slanted_split_gives_each_pixel_to_one_pane():
    layer = StaticLayer(SCREEN, flood(additive(GREEN)))
    pixels = picture(
        Pane(world=flood(additive(RED)), side=HalfPlane(600, 300, 2, 1)),
        Pane(static=layer, side=HalfPlane(600, 300, -2, -1)),
    )
    y, x = np.indices((720, 1280)) + 0.5
    assert ((pixels[..., 0] > 0) == (2 * (x - 600) + y - 300 > 0)).all()
    assert (pixels.sum(axis=2) == 255).all()


def test_the_backdrop_shows_through_holes_and_moves_less():
    layer = StaticLayer(SCREEN, drawn("rect", 0, 0, 1280, 360, RED))
    backdrop = drawn("box", 320, 0, 20, 2000, BLUE)
    pixels = picture(Pane(Camera(740, 360), static=layer, backdrop=backdrop, parallax=0.5))
    assert pixels[100, 590].tolist() == [255, 0, 0]
    assert np.nonzero(pixels[600, :, 2])[0].tolist() == list(range(580, 600))


@pytest.mark.parametrize("zoom", [0.5, 1, 1.5])
def test_only_the_dirty_rectangle_is_baked_anew(zoom):
    layer = StaticLayer(Rect(-100, -50, 1400, 1200), flood(RED))
    pane = Pane(Camera(300, 200, zoom), static=layer)
    picture(pane)
    layer.redraw(drawn("line", 900, 200, 0, 200, GREEN, 300), Rect(280, 180, 40, 40))
    pixels = picture(pane)
    assert pixels[360, 640].tolist() == [0, 255, 0]
    assert pixels[..., 1].sum() / 255 == pytest.approx((40 * zoom) ** 2, rel=0.1)


def test_bright_lines_pulse_and_the_floor_does_not():
    floor = flood((0.1, 0.1, 0.2, 1))
    floor.line(0, 100, 1280, 100, (0, 0.6, 0, 1), 6)
    pane = Pane(static=StaticLayer(SCREEN, floor, pulse=0.5))
    unbloomed = {"quality": "medium", "grade": Grade(bloom=0, vignette=0)}
    change = abs(picture(pane, **unbloomed) - picture(pane, **unbloomed, seconds=2))
    assert change[100].max() > 100
    assert not change[110:].any()


@pytest.mark.parametrize("quality", ["low", "high"])
def test_blur_touches_only_the_field_within_its_rectangles(quality):
    pane = Pane(world=drawn("line", 0, 100, 1280, 100, RED, 4))
    overlay = drawn("rect", 100, 200, 10, 10, GREEN)
    grade = Grade(bloom=0, blur=1, blur_rects=[Rect(0, 0, 640, 360)])
    pixels = picture(pane, overlay=overlay, grade=grade, quality=quality)
    assert pixels[[100, 106], 900, 0].tolist() == [255, 0]
    assert 0 < pixels[106, 300, 1] < pixels[106, 300, 0] < pixels[100, 300, 0] < 100
    assert pixels[205, 99:101, 1].tolist() == [0, 255]


@pytest.mark.parametrize("quality", ["medium", "high"])
def test_bloom_spreads_light_and_keeps_a_players_colour(quality):
    pixels = picture(Pane(world=drawn("disc", 640, 360, 30, (0.6, 1, 0, 1))), quality=quality)
    assert pixels[360, 640].tolist() == pytest.approx([153, 255, 0], abs=1)
    assert pixels[360, 680, 1] > pixels[360, 720, 1] > pixels[360, 1200, 1] == 0


@pytest.mark.parametrize("quality", ["low", "high"])
@pytest.mark.parametrize(
    ("grade", "color"),
    [(Grade(desaturation=1), [77, 77, 77]), (Grade(flash=fade(BLUE, 0.4)), [153, 0, 102])],
)
def test_the_grade_colours_the_field(grade, color, quality):
    pixels = picture(Pane(world=flood(RED)), grade=grade, quality=quality)
    assert pixels[360, 640].tolist() == pytest.approx(color, abs=1)


def test_the_fullest_frame_takes_at_most_thirty_draw_calls():
    dot = drawn("disc", 0, 0, 5, RED)
    pane = Pane(world=dot, static=StaticLayer(SCREEN, dot), backdrop=dot)
    picture(*[pane] * 4, overlay=dot, grade=Grade(blur=0.5), quality="high")
    assert 12 < screen(HD, "high").renderer.draw_calls <= 30


def test_a_saved_picture_reads_back_the_same(tmp_path):
    pixels = screen(HD, "low").capture(Frame(overlay=drawn("text", 20, 30, "Rune", 40, RED)))
    save_png(pixels, tmp_path / "shot.png")
    loaded = pygame.surfarray.array3d(pygame.image.load(tmp_path / "shot.png"))
    assert (loaded.swapaxes(0, 1) == pixels).all()
    with pytest.raises(BadInputError, match="missing"):
        save_png(pixels, tmp_path / "missing" / "shot.png")


def test_an_impossible_size_is_refused():
    with pytest.raises(BadInputError, match="0x720"):
        Offscreen((0, 720))


def test_the_atlas_is_built_once_and_again_if_its_cache_is_damaged(tmp_path, monkeypatch):
    builds = iter([np.arange(9), np.arange(5)])
    monkeypatch.setattr(atlas, "cache_dir", lambda: tmp_path)
    monkeypatch.setattr(atlas, "_build", lambda: next(builds))
    assert atlas.load_atlas() == atlas.load_atlas() == np.arange(9).tobytes()
    (cached,) = tmp_path.iterdir()
    cached.write_bytes(cached.read_bytes()[:-1])
    assert atlas.load_atlas() == np.arange(5).tobytes()


def test_an_upcoming_layer_is_baked_piece_by_piece_and_then_shows_at_no_cost():
    layer, offscreen = StaticLayer(Rect(0, 0, 400, 300), flood(RED), zooms=(1,)), screen(HD, "low")
    calls = []
    for _ in range(20):
        offscreen.draw(Frame(upcoming=[layer]))
        calls.append(offscreen.renderer.draw_calls)
    assert calls == [1] * 16 + [0] * 4
    layer.canvas = flood(BLUE)  # which shows only if it is baked again
    assert (offscreen.capture(Frame([Pane(static=layer)]))[:300, :400] == (255, 0, 0)).all()


def test_long_runs_of_one_kind_keep_their_order():
    canvas = Canvas()
    for _ in range(300):
        canvas.box(100, 100, 60, 60, RED)
    canvas.polygon(100, 100, 20, 4, GREEN)
    for _ in range(300):
        canvas.glow(100, 100, 8, BLUE)
    pixels = picture(Pane(world=canvas))
    assert pixels[100, [100, 112, 126]].tolist() == [[0, 0, 255], [0, 255, 0], [255, 0, 0]]


def test_a_glyph_on_demand_looks_like_its_twin_in_the_atlas():
    latin, greek = (picture(overlay=drawn("text", 99, 99, text, 48)) for text in ("OK", "ΟΚ"))
    assert np.abs(latin - greek).mean() < latin.mean() / 4
