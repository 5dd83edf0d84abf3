"""Draws an environment's frames for `render()`, with the mode's own view and no window."""

from collections.abc import Sequence
from dataclasses import replace

from riftrune.engine.render.offscreen import Offscreen, Pixels
from riftrune.match.setup import mode_of, setup_of
from riftrune.presentation.style import plain_style
from riftrune.presentation.view import view_spec
from riftrune.sim.events import Event
from riftrune.sim.world import World


class EnvRenderer:
    """It needs OpenGL only from the first picture on."""

    def __init__(self) -> None:
        self._picture: Offscreen | None = None

    def begin(self, world: World) -> None:
        style = plain_style(len(world.state.fighters))
        looks = tuple(replace(look, is_person=False) for look in style.looks)
        spec = view_spec(mode_of(setup_of(world)))
        self._view = spec.new_view(world, replace(style, looks=looks))

    def follow(self, world: World, happened: Sequence[Event]) -> None:
        self._view.observe(world, happened)
        self._view.pass_time(world)

    def capture(self, world: World) -> Pixels:
        self._picture = self._picture or Offscreen()
        return self._picture.capture(self._view.frame(world))

    def close(self) -> None:
        if self._picture:
            self._picture.close()
            self._picture = None
