"""An arena's look: the inlaid pattern in its floor, and the background beneath it."""

from functools import lru_cache, partial
from math import pi
from random import Random
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Struct, field, structs

from riftrune.engine.files.schema import Number, Place, decode_struct
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import Pane, Point, Rect
from riftrune.presentation.asset_reader import AssetReader, color_at
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.library import Drawing
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.floor.patterns import Mark, Stroke, polar, strokes_of
from riftrune.presentation.floor.themes import FLOOR_COLORS, FloorColors
from riftrune.presentation.style import Theme
from riftrune.sim.definitions.catalog import Asset, Catalog

FOG_REACH: Final = 110
USUAL_THEME: Final[Theme] = "foundry"
DRAWINGS: Final = ("haze", "depths")  # the keys of an arena's look that hold a drawing

_RADIUS_PX: Final = 512  # that the drawings are given, and which sets the area that they may cover


class PaletteDef(Struct):
    """The colours of `FloorColors`. Those that are left out are the usual theme's."""

    tile: str = ""
    metal: str = ""
    rune: str = ""
    second_rune: str = ""
    circuit: str = ""
    outer_light: str = ""
    fog: str = ""
    glyph: str = ""


class SceneryDef(Struct):
    """The keys of an arena's look besides `inherits` and the drawings."""

    palette: PaletteDef = field(default_factory=PaletteDef)
    pattern: tuple[Mark, ...] = ()
    in_space: bool = False  # no fire beneath, and no fog above
    orbit: Annotated[int, Number(0, 400)] = 46  # the radius of the glyphs' path


class Scenery(NamedTuple):
    strokes: list[Stroke]
    is_in_space: bool
    orbit: float
    haze: Drawing | None
    depths: Drawing | None
    colors: FloorColors

    def paint_depths(self, canvas: Canvas, centre: Point, colors: FloorColors) -> None:
        for drawing, color in ((self.haze, colors.fog), (self.depths, colors.second_rune)):
            if drawing:
                drawing.paint(canvas, Emitter(*centre, color, colors.rune, radius=_RADIUS_PX), 0)


def _read(catalog: Catalog, values: dict[str, Any], place: Place) -> Scenery:
    library = looks_of(catalog).drawings
    haze, depths = (
        library.of(Asset(values.pop(key), place.at(key))) if key in values else None
        for key in DRAWINGS
    )
    look = decode_struct(values, SceneryDef, place)
    for drawing in filter(None, (haze, depths)):
        drawing.check([Emitter(0, 0, radius=_RADIUS_PX)])
    strokes = strokes_of(look.pattern, place.at("pattern"))
    typed = structs.asdict(look.palette).items()
    own = {key: color_at(color, place.at("palette", key)) for key, color in typed if color}
    colors = FLOOR_COLORS[USUAL_THEME]._replace(**own)
    return Scenery(strokes, look.in_space, look.orbit, haze, depths, colors)


@lru_cache(maxsize=4)
def sceneries_of(catalog: Catalog) -> AssetReader[Scenery]:
    return AssetReader(catalog, "look", partial(_read, catalog), "plain_arena")


def colors_of(catalog: Catalog, arena: str, theme: Theme = USUAL_THEME) -> FloorColors:
    """An arena's own palette, unless the player has chosen a theme for all arenas."""
    if theme != USUAL_THEME:
        return FLOOR_COLORS[theme]
    return sceneries_of(catalog)[f"arena.{arena}"].colors


def paint_air(canvas: Canvas, area: Rect, colors: FloorColors) -> None:
    """The spotlight on the middle, and fog along the edges."""
    left, top, width, height = area
    x, y = left + width / 2, top + height / 2
    canvas.glow(x, y, height * 0.42, additive(colors.stone, 0.07), width / height)
    rng = Random(11)
    for share in (number / 5 for number in range(6)):
        for at, angle in (
            ((left + width * share, top), 0.0),
            ((left + width * share, top + height), 0.0),
            ((left, top + height * share), pi / 2),
            ((left + width, top + height * share), pi / 2),
        ):
            stretch = 1.0 if share in (0, 1) else 1.9
            fog = additive(colors.fog, rng.uniform(0.1, 0.2))
            canvas.cloud(*at, FOG_REACH, fog, rng.uniform(0, 50), stretch, angle)


def paint_city(centre: Point, colors: FloorColors) -> Canvas:
    """Ruins far below: blocks of lit windows along faint streets."""
    canvas, rng, parallax = Canvas(), Random(2), Pane().parallax
    middle = centre[0] * parallax, centre[1] * parallax
    lights = colors.outer_light, colors.rune, colors.second_rune, colors.outer_light
    for _ in range(54):
        at = (
            middle[0] + rng.choice((-1, 1)) * rng.triangular(0, 820, 520),
            middle[1] + rng.uniform(-460, 460),
        )
        color, angle = rng.choice(lights), 0.5 + rng.randrange(2) * pi / 2
        canvas.glow(*at, 1.3, additive(color, 0.12), rng.uniform(40, 80), angle)
        for _ in range(rng.randint(3, 7)):
            plot = polar(7 * rng.randint(-2, 6), angle, at)
            window = polar(7 * rng.randint(-2, 2), angle + pi / 2, plot)
            canvas.glow(*window, rng.uniform(2.2, 3.8), additive(color, rng.uniform(0.12, 0.4)))
    return canvas
