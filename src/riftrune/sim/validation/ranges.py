"""The ranges and checks that the validation of rows, structs, setups and modes shares."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Final

from msgspec import Struct, structs

from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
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


@cache
def by_name(field: str) -> Range:
    if field.endswith("_tick") or field in ("tick", "born", "began"):
        return TICK
    return (-1, LAST_TICK) if "frame" in field else ANY


def places(world: World, margin: int = 0) -> dict[str, Range]:
    width, height = world.width * TILE, world.capacity.height * TILE
    return {"x": (-margin, width - 1 + margin), "y": (-margin, height - 1 + margin)}


def check_ids(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"unknown {what} {name[:40]!r}")


def check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise ValueError(f"{name} is {value}, outside {low} to {high}")


def check_place(world: World, what: str, at: Vector) -> None:
    for (axis, allowed), value in zip(places(world).items(), at, strict=True):
        check_range(f"{what}'s {axis}", value, *allowed)


def check_counts(record: Struct, highest: int) -> None:
    """Every integer field, and each value of a table, is a count. A `body` may be NOBODY."""
    for name, value in structs.asdict(record).items():
        for number in value.values() if isinstance(value, dict) else (value,):
            if isinstance(number, int):
                check_range(name, number, NOBODY if name == "body" else 0, highest)


def check_start(hp: int | None, at: Vector | None, facing: Vector | None, reach: Vector) -> None:
    """The health, the offset from the centre and the facing that a scenario gives a fighter."""
    check_range("hp", ONE if hp is None else hp, 1, 1_000_000 * ONE)
    for part, farthest in zip(at or (), reach, strict=False):
        check_range("at", part, -farthest, farthest)
    for part in facing or ():
        check_range("facing", part, -ONE, ONE)
