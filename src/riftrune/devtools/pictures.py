"""Pictures made without a window: of a scenario, and of a figure on its turntable."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.guards import PNG, check_replaceable
from riftrune.engine.render.frame import Size
from riftrune.engine.render.offscreen import Offscreen, Pixels, save_png
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import Session
from riftrune.match.setup import mode_of, setup_of
from riftrune.presentation.style import plain_style
from riftrune.presentation.text.languages import translator_for
from riftrune.presentation.view import view_spec
from riftrune.screens.viewer.exhibits import Exhibit
from riftrune.sim.definitions.catalog import Catalog


def scenario_pictures(session: Session, ticks: Iterable[int], size: Size) -> Iterator[Pixels]:
    """The frame at each of the rising `ticks`. After the match's end, it is that of the end."""
    picture, world = Offscreen(size), session.world
    mode, tr = mode_of(setup_of(world)), translator_for("en", lambda: [world.catalog])
    menus = session.follow_cursors(MODE_SPECS[mode].new_menu_input)
    style = replace(plain_style(len(session.players)), tr=tr, menus=menus)
    view = view_spec(mode).new_view(world, style, False)
    for tick in ticks:
        while world.state.tick < tick and not MODE_SPECS[mode].is_over(world):
            view.observe(world, session.tick())
            view.pass_time(world)
        yield picture.capture(view.frame(world))


def save_scenario(session: Session, last_tick: int, size: Size, path: Path) -> None:
    """Run to `last_tick` or the match's end, and save that frame."""
    check_replaceable(path, PNG)
    (pixels,) = scenario_pictures(session, [last_tick], size)
    save_png(pixels, path)


def save_figure(
    address: str, still: bool, count: int, folder: Path, catalog: Catalog
) -> list[Path]:
    """Save `count` moments, spread over one demonstration."""
    paths = [folder / f"{address.partition('.')[2]}_{number + 1:03}.png" for number in range(count)]
    for path in paths:
        check_replaceable(path, PNG)
    picture = Offscreen()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{folder}: cannot make the folder: {error.strerror}") from None
    exhibit = Exhibit(catalog, plain_style(2), address, still)
    ticks = 0
    for number, path in enumerate(paths):
        while ticks < exhibit.demo.loop_ticks * (2 * number + 1) // (2 * count):
            exhibit.demo.tick()
            ticks += 1
        save_png(picture.capture(exhibit.frame()), path)
    return paths
