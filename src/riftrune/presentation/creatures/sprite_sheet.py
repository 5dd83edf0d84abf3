"""Bakes the frames of the crowd's figures, so that each enemy costs a single quad."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import Rect
from riftrune.engine.render.sprites import SheetPacker
from riftrune.presentation.creatures.library import PLAIN, figures_of
from riftrune.presentation.creatures.rig import Figure, RigPose
from riftrune.sim.definitions.catalog import Catalog


class ClipRange(NamedTuple):
    """Where a clip's frames lie among those of a figure."""

    first: int
    frames: int

    def looped(self, phase: Any) -> Any:
        return self.first + (phase * self.frames).astype(np.intp) % self.frames

    def once(self, share: Any) -> Any:
        frame = (share * self.frames).astype(np.intp)
        return self.first + np.minimum(np.maximum(frame, 0), self.frames - 1)


IDLE: Final = ClipRange(0, 8)
WALK: Final = ClipRange(8, 8)
WIND_UP: Final = ClipRange(16, 4)
STRIKE: Final = ClipRange(20, 3)
DEATH: Final = ClipRange(23, 6)
STATE: Final = ClipRange(29, 1)  # the figure's own: the turtle's shell, the frog's leap
FRAMES: Final = 30

BAKED_AHEAD: Final = 32  # kinds of enemy; each further one is baked when it first shows
MOST_BAKED: Final = 64  # figures in the sheet at one time
MOST_QUADS: Final = 500_000  # in the sheet; the game's own enemies take about a fifth
_PURGE_TICKS: Final = 900  # at least, from one emptying of a full sheet to the next
_MOST_PER_FRAME: Final = 2
_CELL_PX: Final = 84  # a larger figure is baked smaller
_WIDTH: Final = 1280
_HEIGHT: Final = 3200  # of a sheet with room for more
_OUTLINE: Final = 1.5


def _poses(figure: Figure) -> list[RigPose]:
    poses = [
        *(RigPose(n / IDLE.frames) for n in range(IDLE.frames)),
        *(RigPose(n / WALK.frames, n / WALK.frames, 1.0) for n in range(WALK.frames)),
        *(RigPose(n / 4, attack=0.85 * (n + 1) / WIND_UP.frames) for n in range(WIND_UP.frames)),
        *(RigPose(attack=t) for t in (1.0, 1.5, 1.8)),
        *(RigPose(death=(n + 0.6) / DEATH.frames) for n in range(DEATH.frames)),
        RigPose(states=dict.fromkeys(figure.states, 1.0)),
    ]
    return poses if figure.is_upright else [pose._replace(facing=0.0) for pose in poses]


class CrowdSheet:
    """The frames of the enemies that have shown, all facing right. Arrays are by kind of enemy.

    Frame `f` of a kind is cell `first_cells[kind] + f`. A kind that is not baked has the plain
    figure's cells.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._figures = figures_of(catalog)
        self._addresses = [f"enemy.{name}" for name in catalog.enemies]
        count = len(self._addresses)
        self.first_cells, self._is_baked = np.zeros(count, np.intp), np.zeros(count, np.bool_)
        self.radii, self.beats = np.ones(count), np.ones(count)  # in a cell, and in a tick
        self.is_upright, self.lights = np.zeros(count, np.bool_), np.zeros((count, 4))
        self._purged = -float(_PURGE_TICKS)
        self._start_with(range(min(count, BAKED_AHEAD)))

    def show(self, clock: float, kinds: Any) -> None:
        """Bake those of the kinds that are missing, as far as there is room."""
        if self._is_baked.all() or self._is_baked[kinds].all():
            return
        shown = np.unique(kinds)
        if not self._is_full():
            top = self._packer.row_top
            self._bake(shown[~self._is_baked[shown]][:_MOST_PER_FRAME].tolist())
            self.layer.redraw(self.layer.canvas, Rect(0, top, _WIDTH, self._packer.bottom - top))
        elif (
            abs(clock - self._purged) >= _PURGE_TICKS
            and 2 * self._is_baked[shown].sum() <= self._is_baked.sum()  # or it gains little
        ):
            self._purged = clock
            self._start_with(shown.tolist())

    def _is_full(self) -> bool:
        is_high = self._packer.bottom > _HEIGHT - 4 * (_CELL_PX + 10)  # a figure takes four rows
        return is_high or len(self._baked) > MOST_BAKED or self._quads > MOST_QUADS

    def _start_with(self, kinds: Iterable[int]) -> None:
        self._packer, self._quads = SheetPacker(_WIDTH), 0
        self._baked: dict[Figure, tuple[int, float]] = {}  # its first cell, and its scale there
        self._is_baked[:] = False
        self._assign(slice(None), self._figures[PLAIN])
        self._bake(kinds)
        self.layer = self._packer.sheet(None if self._is_baked.all() else _HEIGHT).layer

    def _bake(self, kinds: Iterable[int]) -> None:
        for kind in kinds:
            if not self._is_full():
                self._assign(kind, self._figures[self._addresses[kind]])
                self._is_baked[kind] = True
        self.cells = self._packer.sheet().cells

    def _assign(self, kinds: int | slice, figure: Figure) -> None:
        if figure not in self._baked:
            self._baked[figure] = len(self._baked) * FRAMES, self._pack(figure)
        self.first_cells[kinds], scale = self._baked[figure]
        self.radii[kinds], self.beats[kinds] = figure.radius * scale, 1 / figure.period
        self.is_upright[kinds], self.lights[kinds] = figure.is_upright, additive(figure.color)

    def _pack(self, figure: Figure) -> float:
        """Add its frames, and return their scale."""
        areas = [(pose, figure.bounds(pose)) for pose in _poses(figure)]
        scale = _CELL_PX / max(_CELL_PX, *(max(area.width, area.height) for _, area in areas))
        for pose, area in areas:
            canvas, cell = Canvas(), Rect(*(scale * side for side in area))
            figure.paint(canvas, (0, 0), pose, scale)
            self._packer.add(outlined := _outlined(canvas), cell.grown(_OUTLINE), bleed=1)
            self._quads += len(outlined)
        return scale


@lru_cache(maxsize=2)
def sheet_of(catalog: Catalog) -> CrowdSheet:
    return CrowdSheet(catalog)


def _outlined(drawing: Canvas) -> Canvas:
    """The drawing with a black outline, which separates a figure from those behind it."""
    rows, outlined = drawing.rows(), Canvas()
    lines = rows[rows[:, record.KIND] == record.LINE]
    lines[:, record.SIZES + 1 : record.SIZES + 3] += _OUTLINE
    lines[:, record.FILL.start : record.FILL.stop - 1] = 0
    lines[:, record.RIM.start : record.RIM.stop - 1] = lines[:, record.GLOW_RADIUS] = 0
    outlined.data += lines.tobytes() + drawing.data
    return outlined
