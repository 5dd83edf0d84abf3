"""How a mode is seen and heard, for code that shows any mode."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from riftrune.engine.render.frame import Frame, Point
from riftrune.presentation.feedback import Rumble
from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.style import Style
from riftrune.registry import load_spec
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.world import World


class View(Protocol):
    """Turns a running world into pictures. `BaseView` implements the part that all modes share."""

    cheap: bool
    pointer: Point | None

    @property
    def pace(self) -> float: ...
    def restyle(self, style: Style) -> None: ...
    def to_screen(self, player: int, at: tuple[int, int]) -> Point: ...
    def crafting_presses(self, player: int, at: Point) -> list[int]: ...
    def hearing(self) -> tuple[float, float, float]: ...

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        """Call after each tick of the game."""

    def pass_time(self, world: World) -> None:
        """Call 60 times a second, after the game's tick if `pace` let one happen."""

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        """The picture, with an overlay of its own that the caller may draw more on."""


class ViewSpec(NamedTuple):
    """The `SPEC` of a mode's `view/spec.py`."""

    new_view: Callable[[World, Style, bool], View]  # the flag records drawn text, for tests
    soundtrack: Soundtrack
    prepare: Callable[[Catalog], None] = lambda catalog: None  # does slow drawing ahead of play


def view_spec(mode: str) -> ViewSpec:
    spec: ViewSpec = load_spec(mode, "view.spec")
    return spec
