"""Figures that take the place of a fighter's trunk and head, in the player's colour."""

from functools import lru_cache
from math import cos, sin, tau
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from riftrune.engine.files.schema import Place
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, from_hex, mix, shade
from riftrune.engine.render.frame import Point
from riftrune.presentation.asset_reader import AssetReader
from riftrune.presentation.creatures.library import PLAIN
from riftrune.presentation.creatures.notation import FigureDef, figure_def
from riftrune.presentation.creatures.rig import Figure, RigPose
from riftrune.presentation.creatures.shapes import Material, materials_of
from riftrune.presentation.figures.body import FLOOR_DEPTH, SIZE, plain_rim
from riftrune.presentation.figures.poses import Pose
from riftrune.sim.definitions.catalog import Catalog

HEAD: Final = "head"  # this part, and those that hang on it, follow the fighter's head
_DARK: Final = from_hex("#030306")
_RIM_WIDTH: Final = 2.1
# So many pictures are kept: of the idle loop, of the turn, of a stride to one side, of the size.
_BEATS, _TURNS, _STRIDES, _SIZES = 16, 8, 2, 10
_LONGEST_STRIDE: Final = 9


class _Look(NamedTuple):
    typed: FigureDef
    place: Place
    accent: Color


class Silhouette:
    """One look in one colour."""

    def __init__(self, look: _Look, color: Color, accent: Color) -> None:
        typed, rim = look.typed, plain_rim(color)
        materials = materials_of(color, accent) | {
            "body": Material(mix(_DARK, color, 0.24), _DARK, rim, 0, _RIM_WIDTH),
            "dim": Material(_DARK, _DARK, shade(rim, 0.55), 0, 1.2),
        }
        materials["trim"] = materials["trim"]._replace(stroke=1.4)
        self._period = typed.period
        self._layers: list[tuple[bool, Figure]] = []
        for is_head in (False, True):
            parts = {n: part for n, part in typed.parts.items() if _is_head(typed, n) == is_head}
            if HEAD in parts:
                parts[HEAD] = replace(parts[HEAD], on="")
            if any(part.draw.strip() for part in parts.values()):
                figure = Figure(replace(typed, parts=parts, view="front"), look.place, materials)
                self._layers.append((is_head, figure))

    def paint(
        self,
        canvas: Canvas,
        at: Point,
        facing: float,
        pose: Pose,
        clock: float,
        opacity: float = 1,
        flash: float = 0,
    ) -> None:
        """`at` is the body's place. It leans and crouches as `body.toml` has the fighter do."""
        angle, size = facing + pose.twist, SIZE * pose.size
        beat, turn = int(clock / self._period * _BEATS) % _BEATS, round(facing / tau * _TURNS)
        stride = round(pose.stride / _LONGEST_STRIDE * _STRIDES)
        for is_head, figure in self._layers:
            ahead, low = pose.lean * 0.65, pose.crouch * 0.8
            if is_head:
                ahead, low = pose.lean * 1.25 + 1.5, pose.crouch
            x = at[0] + cos(angle) * ahead * size
            y = at[1] + (sin(angle) * FLOOR_DEPTH * ahead + low) * size
            picture = _picture(
                figure, beat, turn % _TURNS, stride, round(pose.size * _SIZES), round(flash * 2)
            )
            canvas.extend(picture, x, y, opacity)


def _is_head(typed: FigureDef, name: str) -> bool:
    while name and name != HEAD:
        name = typed.parts[name].on
    return name == HEAD


@lru_cache(maxsize=2048)
def _picture(figure: Figure, beat: int, turn: int, stride: int, size: int, flash: int) -> Canvas:
    canvas = Canvas()
    pose = RigPose(beat / _BEATS, 0.25, stride / _STRIDES, facing=turn * tau / _TURNS)
    figure.paint(canvas, (0, 0), pose, size / _SIZES, flash=flash * 0.25)
    return canvas


def _read(values: dict[str, Any], place: Place) -> _Look:
    values.pop("biome", None)
    typed = figure_def(values, place)
    return _Look(typed, place, Figure(typed, place).accent)


@lru_cache(maxsize=4)
def _looks_of(catalog: Catalog) -> AssetReader[_Look]:
    return AssetReader(catalog, "look", _read, PLAIN)


@lru_cache(maxsize=128)
def silhouette_of(
    catalog: Catalog, address: str, color: Color, has_accent: bool = True
) -> Silhouette | None:
    """None for an entry whose look is missing or broken. `address` is as in "character.ram"."""
    if not (look := _looks_of(catalog).get(address)):
        return None
    return Silhouette(look, color, look.accent if has_accent else color)
