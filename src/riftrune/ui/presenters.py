"""How each mode is seen and heard, for screens that show any of them."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, Protocol

from riftrune.audio import arena_conductor, survival_conductor, tavern_conductor
from riftrune.audio.director import Conductor
from riftrune.sim.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.world import World
from riftrune.view import survival_view, tavern_view
from riftrune.view.feel import Rumble
from riftrune.view.gl.frame import Frame, Point
from riftrune.view.match_view import MatchView
from riftrune.view.style import Style


class View(Protocol):
    """See `MatchView`, which documents each of these."""

    cheap: bool
    pointer: Point | None

    @property
    def pace(self) -> float: ...
    def restyle(self, style: Style) -> None: ...
    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]: ...
    def pass_time(self, world: World) -> None: ...
    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame: ...
    def to_screen(self, player: int, at: tuple[int, int]) -> Point: ...
    def crafting_presses(self, player: int, at: Point) -> list[int]: ...
    def hearing(self) -> tuple[float, float, float]: ...


class Presenter(NamedTuple):
    new_view: Callable[[World, Style, bool], View]
    conductor: Conductor
    prepare: Callable[[Catalog], None] = lambda catalog: None  # does slow drawing ahead of play


PRESENTERS: Final[dict[str, Presenter]] = {
    "arena": Presenter(MatchView, arena_conductor.conduct),
    "survival": Presenter(
        survival_view.SurvivalView, survival_conductor.conduct, survival_view.prepare
    ),
    "tavern": Presenter(tavern_view.TavernView, tavern_conductor.conduct, tavern_view.prepare),
}
