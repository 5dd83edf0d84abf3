"""How each mode is seen and heard, for screens that show any of them."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, Protocol

from riftrune.engine.render.frame import Frame, Point
from riftrune.modes.arena.view import conductor
from riftrune.modes.arena.view.view import MatchView
from riftrune.modes.survival.view import conductor as survival_conductor
from riftrune.modes.survival.view import view as survival_view
from riftrune.modes.tavern.view import conductor as tavern_conductor
from riftrune.modes.tavern.view import view as tavern_view
from riftrune.presentation.feedback import Rumble
from riftrune.presentation.sound.director import Conductor
from riftrune.presentation.style import Style
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.world import World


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
    "arena": Presenter(MatchView, conductor.conduct),
    "survival": Presenter(
        survival_view.SurvivalView, survival_conductor.conduct, survival_view.prepare
    ),
    "tavern": Presenter(tavern_view.TavernView, tavern_conductor.conduct, tavern_view.prepare),
}
