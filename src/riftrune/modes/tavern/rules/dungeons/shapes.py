"""A room's grid in each way that it can be turned and mirrored."""

from functools import lru_cache
from typing import NamedTuple

from riftrune.modes.tavern.rules.dungeons import masks
from riftrune.modes.tavern.rules.dungeons.definitions import EXIT, RoomDef
from riftrune.modes.tavern.rules.dungeons.masks import STRIDE


class Exit(NamedTuple):
    spot: int
    outward: int  # the step that leads out of the room


class Shape(NamedTuple):
    lines: tuple[str, ...]
    width: int
    height: int
    exits: tuple[Exit, ...]

    @property
    def box(self) -> int:
        """Its tiles, with the outer wall."""
        return masks.rectangle(self.width, self.height)

    @property
    def inside(self) -> int:
        return masks.rectangle(self.width - 2, self.height - 2) << STRIDE + 1


def shape_of(lines: tuple[str, ...]) -> Shape:
    width, height = len(lines[0]), len(lines)
    exits = []
    for spot in masks.spots(masks.where(lines, EXIT)):
        x, y = masks.place_of(spot)
        outward = -1 if x == 0 else 1 if x == width - 1 else -STRIDE if y == 0 else STRIDE
        exits.append(Exit(spot, outward))
    return Shape(lines, width, height, tuple(exits))


@lru_cache(maxsize=512)
def shapes_of(room: RoomDef) -> tuple[Shape, ...]:
    """An entrance is only mirrored, since heroes always arrive below its stairs."""
    grids = [tuple(room.lines)]
    if room.kind != "entrance":
        grids.append(tuple(map("".join, zip(*grids[0], strict=True))))
        grids += [grid[::-1] for grid in grids]
    grids += [tuple(line[::-1] for line in grid) for grid in grids]
    return tuple(map(shape_of, dict.fromkeys(grids)))
