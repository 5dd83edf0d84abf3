"""Bakes the frames of the crowd's figures, so that each enemy costs a single quad."""

from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.sprites import Sheet, SheetPacker
from riftrune.presentation.creatures.rig import Figure, RigPose, figure_of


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

_WIDTH: Final = 1280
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


@lru_cache(maxsize=2)
def sheet_of(creatures: tuple[str, ...]) -> Sheet:
    """Frame `f` of the creature at index `i` is cell `i * FRAMES + f`. All face right."""
    packer = SheetPacker(_WIDTH)
    for figure in map(figure_of, creatures):
        for pose in _poses(figure):
            canvas = Canvas()
            figure.paint(canvas, (0, 0), pose)
            area = figure.bounds(pose).grown(_OUTLINE)
            packer.add(_outlined(canvas), area, bleed=1)
    return packer.sheet()


def _outlined(drawing: Canvas) -> Canvas:
    """The drawing with a black outline, which separates a figure from those behind it."""
    rows, outlined = drawing.rows(), Canvas()
    lines = rows[rows[:, record.KIND] == record.LINE]
    lines[:, record.SIZES + 1 : record.SIZES + 3] += _OUTLINE
    lines[:, record.FILL.start : record.FILL.stop - 1] = 0
    lines[:, record.RIM.start : record.RIM.stop - 1] = lines[:, record.GLOW_RADIUS] = 0
    outlined.data += lines.tobytes() + drawing.data
    return outlined
