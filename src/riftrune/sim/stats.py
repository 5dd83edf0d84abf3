"""The stat pipeline. Every stat of every combatant goes through `resolve`."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Struct

from riftrune.sim.units import FPS, ONE, PX, TILE, Amount, Id, SignedAmount, scale

StatId = Annotated[str, Id("stat")]

_UNITS: Final = {"amount": ONE, "count": 1, "tiles": TILE, "seconds": FPS, "px_per_s": PX // FPS}


class Stat(Struct, frozen=True, kw_only=True):
    id: str
    unit: Literal["amount", "count", "tiles", "seconds", "px_per_s"] = "amount"
    base: Amount = 0
    interval: bool = False  # a time that bonuses shorten
    cap: Amount | None = None  # in percentage points


class Modifier(Struct, frozen=True):
    stats: tuple[StatId, ...] = ()
    flat: SignedAmount = 0
    points: SignedAmount = 0
    mult: Amount = ONE


class Resolved(NamedTuple):
    value: int
    points_total: int
    points_lost: int


def resolve(stat: Stat, base: int, modifiers: Sequence[Modifier], one: int = ONE) -> Resolved:
    """Combine `base`, in the stat's unit, with modifiers whose 1.0 is `one`.

    Sums and products are exact and rounded once, so the modifiers' order cannot matter.
    """
    whole = 100 * one
    unit = one if stat.unit == "amount" else _UNITS[stat.unit]
    flat = scale(sum(modifier.flat for modifier in modifiers), unit, one)
    total = sum(modifier.points for modifier in modifiers)
    points = total if stat.cap is None else min(total, stat.cap)
    product = prod(modifier.mult for modifier in modifiers)
    neutral = one ** len(modifiers)
    if stat.interval:
        points = min(points, whole)
        value = scale(base + flat, (whole - points) * neutral, whole * max(1, product))
    else:
        points = max(points, -whole)
        value = scale(base + flat, (whole + points) * product, whole * neutral)
    return Resolved(value, total, total - points)


class Sheet:
    """All stats that follow from one set of sources. It is derived, so it is never saved."""

    def __init__(self, stats: Mapping[str, Stat], modifiers: Iterable[Modifier]) -> None:
        self._stats = stats
        self._modifiers = tuple(modifiers)
        self._values: dict[tuple[str, int | None], int] = {}

    def value(self, stat_id: str, base: int | None = None) -> int:
        """The stat's value from its own base, or from that of a weapon or spell."""
        key = stat_id, base
        if key not in self._values:
            stat = self._stats[stat_id]
            own_base = scale(stat.base, _UNITS[stat.unit])
            modifiers = [modifier for modifier in self._modifiers if stat_id in modifier.stats]
            self._values[key] = resolve(stat, own_base if base is None else base, modifiers).value
        return self._values[key]
