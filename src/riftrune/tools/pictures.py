"""Pictures made without a window: of a scenario, and of a figure on its turntable."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.errors import BadInputError
from riftrune.match.kits import KITS
from riftrune.match.scenario import AnyScenario, start_scenario
from riftrune.sim.catalog import Catalog
from riftrune.sim.world import World
from riftrune.text.words import Words
from riftrune.view.gl.frame import Size
from riftrune.view.gl.offscreen import Offscreen, save_png
from riftrune.view.match_view import MatchView
from riftrune.view.style import Style, plain_style
from riftrune.view.survival_view import SurvivalView
from riftrune.view.tavern_view import TavernView
from riftrune.view.turntable import turntable_of

AnyView = MatchView | SurvivalView | TavernView

_VIEWS: Final[dict[str, type[AnyView]]] = {
    "arena": MatchView,
    "survival": SurvivalView,
    "tavern": TavernView,
}


def watch(
    scenario: AnyScenario, style: Style | None = None, catalog: Catalog | None = None
) -> Iterator[tuple[World, AnyView]]:
    """Run a scenario, and stop after each tick to let the caller draw."""
    session = start_scenario(scenario, catalog or built_in_catalog())
    world = session.world
    if style is None:
        style = replace(
            plain_style(len(scenario.player)), words=Words("en", lambda: world.catalog.texts)
        )
    view: AnyView = _VIEWS[scenario.mode](world, style)
    while world.state.tick < scenario.ticks and not KITS[scenario.mode].is_over(world):
        view.observe(world, session.tick())
        view.pass_time(world)
        yield world, view


def save_scenario(
    scenario: AnyScenario, size: Size, path: Path, catalog: Catalog | None = None
) -> None:
    picture = Offscreen(size)
    *_, (world, view) = watch(scenario, catalog=catalog)
    save_png(picture.capture(view.frame(world)), path)


def save_figure(figure: str, still: bool, count: int, folder: Path, catalog: Catalog) -> list[Path]:
    """Save `count` moments, spread over one demonstration."""
    picture = Offscreen()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{folder}: cannot make the folder: {error.strerror}") from None
    turntable = turntable_of(catalog, plain_style(2), figure, still)
    paths = [folder / f"{figure}_{number + 1:03}.png" for number in range(count)]
    ticks = 0
    for number, path in enumerate(paths):
        while ticks < turntable.loop_ticks * (2 * number + 1) // (2 * count):
            turntable.tick()
            ticks += 1
        save_png(picture.capture(turntable.frame()), path)
    return paths
