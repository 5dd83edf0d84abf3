"""How each mode is seen and heard, for screens that show any of them."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, Protocol

from riftrune.audio import arena_conductor, survival_conductor, tavern_conductor
from riftrune.audio.director import Conductor
from riftrune.sim.events import Event
from riftrune.sim.world import World
from riftrune.view.feel import Rumble
from riftrune.view.gl.frame import Frame, Point
from riftrune.view.match_view import MatchView
from riftrune.view.style import Style


class View(Protocol):
    """See `MatchView`, which documents each of these."""

    cheap: bool

    @property
    def pace(self) -> float: ...
    def restyle(self, style: Style) -> None: ...
    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]: ...
    def pass_time(self, world: World) -> None: ...
    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame: ...
    def to_screen(self, player: int, at: tuple[int, int]) -> Point: ...
    def hearing(self) -> tuple[float, float, float]: ...


class Presenter(NamedTuple):
    new_view: Callable[[World, Style, bool], View]
    conductor: Conductor


def _survival_view(world: World, style: Style, record_text: bool) -> View:
    # Imported late, because the menu should not wait for it.
    from riftrune.view.survival_view import SurvivalView

    return SurvivalView(world, style, record_text)


def _tavern_view(world: World, style: Style, record_text: bool) -> View:
    from riftrune.view.tavern_view import TavernView

    return TavernView(world, style, record_text)


PRESENTERS: Final[dict[str, Presenter]] = {
    "arena": Presenter(MatchView, arena_conductor.conduct),
    "survival": Presenter(_survival_view, survival_conductor.conduct),
    "tavern": Presenter(_tavern_view, tavern_conductor.conduct),
}
