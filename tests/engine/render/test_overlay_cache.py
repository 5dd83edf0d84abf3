"""An overlay that is kept between frames looks like one that is drawn afresh."""

from contextlib import closing
from random import Random

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, additive, fade
from riftrune.engine.render.frame import Frame
from riftrune.engine.render.offscreen import Offscreen

SIZE = (500, 300)  # with bars, and with cells that are no whole pixels
GOLD = (0.8, 0.6, 0.1, 0.8)
SHAPES = [
    lambda c, x, y, turn: c.box(x, y, 150, 30, fade(GOLD, 0.4), WHITE, 4, 9, 5, turn),
    lambda c, x, y, turn: c.line(x, y, x + 90, y - 60 * turn, GOLD, 4, 8, end_width=30),
    lambda c, x, y, turn: c.arc(x, y, 50, turn, 4, GOLD, 9, 6),
    lambda c, x, y, turn: c.pie(x, y, 50, turn, 2, GOLD, WHITE, 3, 6),
    lambda c, x, y, turn: c.star(x, y, 50, 20, 5, GOLD, glow=8, angle=turn),
    lambda c, x, y, turn: c.kite(x, y, 70, 40, 50, GOLD, WHITE, angle=turn),
    lambda c, x, y, turn: c.glow(x, y, 40, additive(GOLD), 2.5, turn),
    lambda c, x, y, turn: c.facet((complex(x, y), x + 70 + 1j * y, x + 1j * (y - 80)), GOLD, WHITE),
    lambda c, x, y, turn: c.text(x, y, "Wÿ@j|", 50, GOLD, "center", glow=5, rim=WHITE),
]


def test_shapes_that_move_come_go_and_swap_leave_nothing_behind():
    rng = Random(1)

    def anywhere():
        return rng.uniform(-20, 1300), rng.uniform(-20, 740), rng.uniform(0, 6.3)

    placed = [(shape, anywhere()) for shape in SHAPES * 3]
    calls = set()
    with closing(Offscreen(SIZE, "low", True)) as live, closing(Offscreen(SIZE, "low")) as fresh:
        for step in range(24):
            if step == 12:
                placed.reverse()
            elif step % 4:
                placed[step] = placed[step][0], anywhere()
            overlay = Canvas()
            for shape, at in placed[: -1 if step % 5 else None]:
                shape(overlay, *at)
            frame = Frame(overlay=overlay, background=(0.1, 0.2, 0.3, 1))
            assert np.abs(live.capture(frame).astype(int) - fresh.capture(frame)).max() <= 4, step
            calls.add(live.renderer.draw_calls)
    assert max(calls) > 1 or "llvmpipe" not in live.renderer.name
