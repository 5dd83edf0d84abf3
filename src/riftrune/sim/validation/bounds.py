"""The ranges that rows, structs and modes share."""

from typing import Final

from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

Range = tuple[int, int]
LARGEST: Final = 1 << 62
LAST_TICK: Final = 1 << 31
ANY: Final = -LARGEST, LARGEST
FRAMES: Final = 0, LAST_TICK
TICK: Final = -LAST_TICK, 2 * LAST_TICK
PART: Final = -ONE - 2, ONE + 2  # of a direction
MOVE: Final = -64 * TILE, 64 * TILE
LEVEL: Final = 0, 99


def require(is_fine: object, what: str) -> None:
    if not is_fine:
        raise ValueError(f"{what} is out of range")


def by_name(field: str) -> Range:
    if field.endswith("_tick") or field in ("tick", "born", "began"):
        return TICK
    return (-1, LAST_TICK) if "frame" in field else ANY


def places(world: World, margin: int = 0) -> dict[str, Range]:
    width, height = world.width * TILE, world.capacity.height * TILE
    return {"x": (-margin, width - 1 + margin), "y": (-margin, height - 1 + margin)}
