"""The stat pipeline. Every stat of every combatant goes through `resolve`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Struct

from riftrune.engine.files.schema import Id
from riftrune.sim.units import FPS, ONE, PX, TILE, Amount, SignedAmount, scale

StatId = Annotated[str, Id("stat")]

_UNITS: Final = {"amount": ONE, "count": 1, "tiles": TILE, "seconds": FPS, "px_per_s": PX // FPS}
_MOST_VALUES: Final = 1000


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
    during: Annotated[str, Id("status")] | None = None  # counts only while one has this status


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
    flat, total, product = 0, 0, 1
    for modifier in modifiers:
        flat += modifier.flat
        total += modifier.points
        product *= modifier.mult
    flat = scale(flat, unit, one)
    points = total if stat.cap is None else min(total, stat.cap)
    neutral = one ** len(modifiers)
    if stat.interval:
        points = min(points, whole)
        value = scale(base + flat, (whole - points) * neutral, whole * max(1, product))
    else:
        points = max(points, -whole)
        value = scale(base + flat, (whole + points) * product, whole * neutral)
    return Resolved(value, total, total - points)


class StatSheet:
    """All stats that follow from one set of sources. It is derived, so it is never saved."""

    def __init__(
        self,
        stats: Mapping[str, Stat],
        modifiers: Iterable[Modifier],
        statuses: Collection[str] = (),
    ) -> None:
        self._stats = stats
        self._modifiers = [m for m in modifiers if not m.during or m.during in statuses]
        self._values: dict[tuple[str, int | None, tuple[str, ...]], int] = {}

    def value(self, stat_id: str, base: int | None = None, also: tuple[str, ...] = ()) -> int:
        """The stat's value from its own base, or from that of a weapon or spell.

        The modifiers of the stats in `also` count as its own.
        """
        try:
            return self._values[stat_id, base, also]
        except KeyError:
            if len(self._values) > _MOST_VALUES:
                self._values.clear()
        value = self._values[stat_id, base, also] = self.resolved(stat_id, base, also).value
        return value

    def resolved(
        self, stat_id: str, base: int | None = None, also: tuple[str, ...] = ()
    ) -> Resolved:
        stat, names = self._stats[stat_id], {stat_id, *also}
        modifiers = [m for m in self._modifiers if not names.isdisjoint(m.stats)]
        return resolve(stat, base_of(stat) if base is None else base, modifiers)


def base_of(stat: Stat) -> int:
    return scale(stat.base, unit_of(stat))


def unit_of(stat: Stat) -> int:
    """What 1 of the stat, as people write it, is in the simulation."""
    return _UNITS[stat.unit]
