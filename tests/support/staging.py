"""A match in front of a bare `ArenaStage`."""

from dataclasses import replace
from functools import cache

import numpy as np
from support.duel import Duel

from riftrune.engine.render.frame import Camera, Frame, Pane
from riftrune.engine.render.offscreen import Offscreen
from riftrune.presentation.stage import ArenaStage
from riftrune.presentation.style import plain_style

screen = cache(lambda: Offscreen((320, 180), "low"))


def pixels(frame):
    return screen().capture(frame).astype(int)


def pixels_apart(first, second):
    """How many pixels differ enough to be seen."""
    return int((np.abs(first - second).max(axis=2) > 24).sum())


class Scene:
    def __init__(self, *players, session=None, **settings):
        self.session = session or Duel(*players, ticks=0, **settings).session
        self.world = self.session.world
        self.stage = ArenaStage(self.world, plain_style(len(self.world.state.fighters)))

    def run(self, ticks=1):
        for _ in range(ticks):
            self.events = self.session.tick()
            self.stage.observe(self.world, self.events)
        return self

    def until(self, kind, limit=3000):
        for _ in range(limit):
            if any(isinstance(event, kind) for event in self.run().events):
                return self
        raise AssertionError(f"no {kind.__name__} within {limit} ticks")

    def restyle(self, **changes):
        self.stage.vfx.style = replace(self.stage.vfx.style, **changes)
        return self

    def dress(self, **changes):
        """Change the first fighter's look."""
        first, *others = self.stage.vfx.style.looks
        return self.restyle(looks=(replace(first, **changes), *others))

    def shapes(self, between=1.0):
        return self.stage.paint(self.world, between).world.rows()

    def close_up(self, zoom=8.0, body=0):
        """The moving parts of the picture around a body."""
        camera = Camera(*self.stage.position(self.world, body), zoom)
        return pixels(Frame([Pane(camera, self.stage.paint(self.world).world)]))

    def floor(self, zoom=0.65, at=(544, 544)):
        return pixels(Frame([Pane(Camera(*at, zoom), static=self.stage.paint(self.world).static)]))
