from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from riftrune.app import loop
from riftrune.app.loop import MOST_TICKS_AT_ONCE, Pacer
from riftrune.engine.render.quality import AutoQuality


@pytest.mark.parametrize("hertz", [30, 50, 59.94, 62.5, 144, 240])
def test_any_display_gives_sixty_ticks_a_second(hertz):
    pacer, lots = Pacer(0), Random(1)
    times = [(frame + lots.uniform(-0.3, 0.3)) / hertz for frame in range(1, int(60 * hertz))]
    assert sum(map(pacer.ticks_due, [*times, 60.001])) == 3600


@pytest.mark.parametrize("hertz", [50, 144, 240, None], ids=lambda hertz: f"vsync at {hertz}")
def test_the_loop_keeps_that_pace_in_step_with_a_display_or_without(couch, monkeypatch, hertz):
    clock, ticks = SimpleNamespace(now=0.0), couch.game.services.ticks

    def sleep(seconds):
        clock.now += seconds and seconds + 0.0005  # as timers do

    def flip():
        clock.now = (clock.now * hertz // 1 + 1.001) / hertz if hertz else clock.now + 0.001

    monkeypatch.setattr(loop, "time", SimpleNamespace(perf_counter=lambda: clock.now, sleep=sleep))
    monkeypatch.setattr(couch.game, "frame", Mock())
    running = loop.Loop(couch.game, Mock(flip=flip, vsync=bool(hertz), refresh_rate=hertz or 0))
    while clock.now < 3:
        running.run_frame()
    assert couch.game.services.ticks - ticks == pytest.approx(180, abs=2.5)
    assert couch.game.frame.call_count == pytest.approx(3 * (hertz or 60), abs=2)


@pytest.mark.parametrize(
    ("hertz", "fps_limit", "has_focus", "flip_seconds", "quality"),
    [
        pytest.param(30, 0, True, 1 / 30, "high", id="waiting for a display of 30 Hz"),
        pytest.param(24, 60, True, 1 / 24, "high", id="waiting for a television"),
        pytest.param(60, 0, False, 1 / 10, "high", id="slowed by the desktop"),
        pytest.param(60, 0, True, 1 / 30, "low", id="too slow for 60 Hz"),
        pytest.param(30, 0, True, 1 / 15, "low", id="too slow for 30 Hz"),
    ],
)
def test_automatic_quality_drops_only_when_drawing_is_slow(
    couch, monkeypatch, hertz, fps_limit, has_focus, flip_seconds, quality
):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now, sleep=Mock())

    def flip():
        clock.now += flip_seconds

    couch.game.services.change_settings(fps_limit=fps_limit)
    couch.game.top.is_play = True
    monkeypatch.setattr(loop, "time", clock)
    monkeypatch.setattr(couch.game, "frame", Mock())
    window = Mock(flip=flip, refresh_rate=hertz, has_focus=has_focus)
    window.auto_quality = AutoQuality("a fast card")
    running = loop.Loop(couch.game, window)
    for _ in range(200):
        running.run_frame()
    assert window.renderer.quality == quality


def test_a_fast_display_gets_the_moments_between_ticks():
    pacer = Pacer(0)
    assert (pacer.ticks_due(1 / 240), pacer.between) == (0, pytest.approx(0.25))


def test_a_stall_is_not_made_up_for():
    pacer = Pacer(0)
    assert (pacer.ticks_due(10), pacer.ticks_due(10)) == (MOST_TICKS_AT_ONCE, 0)
