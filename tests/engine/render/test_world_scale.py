"""The world is drawn at a scale that follows the time it takes, and the overlay stays sharp."""

from contextlib import closing

import numpy as np
import pytest

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, fade
from riftrune.engine.render.frame import Frame, Grade, Pane, Rect
from riftrune.engine.render.offscreen import Offscreen
from riftrune.engine.render.quality import AutoScale

RED = (1, 0, 0, 1)


def scales_over(auto, frames, fixed_ms, area_ms):
    """On a machine that takes `area_ms` for all pixels, and `fixed_ms` besides."""
    seen = []
    for _ in range(frames):
        auto.observe((fixed_ms + area_ms * (auto.scale / 100) ** 2) / 1000)
        seen.append(auto.scale)
    return seen


@pytest.mark.parametrize(
    ("fixed_ms", "area_ms", "scale"), [(3, 8, 100), (3, 12, 85), (3, 22, 60), (8, 60, 50)]
)
def test_it_settles_on_the_largest_scale_that_fits(fixed_ms, area_ms, scale):
    assert set(scales_over(AutoScale(), 600, fixed_ms, area_ms)[60:]) == {scale}


def test_it_returns_to_full_scale_after_the_crowd_but_not_in_a_lull():
    auto = AutoScale()
    scales_over(auto, 60, 3, 60)
    assert set(scales_over(auto, 60, 1, 6)) == {50}
    assert scales_over(auto, 300, 1, 6)[-1] == 100


def test_a_few_slow_frames_change_nothing():
    auto = AutoScale()
    frames = scales_over(auto, 30, 3, 5) + scales_over(auto, 3, 200, 5) + scales_over(auto, 9, 3, 5)
    assert set(frames) == {100}


def test_sharpness_is_not_given_up_where_it_gains_no_time():
    assert set(scales_over(AutoScale(), 600, 18, 2)[20:]) == {100}


def test_at_half_scale_the_world_keeps_its_place_and_the_overlay_its_pixels():
    world, overlay = Canvas(), Canvas()
    world.disc(640, 360, 120, RED)
    overlay.text(200, 100, "Sharp", 60)
    panes = [Pane(world=world, rect=Rect(left, 0, 640, 720)) for left in (0, 640)]
    frame = Frame(panes, overlay, Grade(flash=fade(WHITE, 0.2)))
    with closing(Offscreen((320, 180), "low")) as screen:
        full = screen.capture(frame).astype(int)
        screen.renderer.world_scale = 50
        half = screen.capture(frame).astype(int)
    difference = np.abs(full - half).max(axis=2)
    assert full[:45].max() == 255 and difference[:45].max() <= 2
    assert difference[90, 80] <= 2 and difference[90, 240] <= 2
    assert 0 < (difference > 8).mean() < 0.03
