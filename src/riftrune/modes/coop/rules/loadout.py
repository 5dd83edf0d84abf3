"""A player's loadout, the sources of their stats, and the stat sheet that lists those."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from msgspec import Struct, ValidationError, convert, field

from riftrune.modes.coop.rules.definitions import CARDS, FIRST_ULTIMATE, SKILLS, UPGRADES, Perk
from riftrune.sim.combat.stats import Modifier, StatSheet, base_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE
from riftrune.sim.validation.ranges import check_ids, check_range

EQUIPPED_CARDS: Final = 3


class Loadout(Struct, frozen=True, kw_only=True):
    """The Workshop levels, Cards and Ultimate that a player brings from earlier runs."""

    workshop: dict[str, int] = field(default_factory=dict)  # levels by upgrade
    cards: tuple[str, ...] = ()
    ultimate: str = FIRST_ULTIMATE
    locked: tuple[str, ...] = ()  # skills and boons that are not offered yet, as "skill.aura"

    def check(self, catalog: Catalog) -> None:
        check_ids("upgrade", self.workshop, catalog[UPGRADES])
        check_ids("card", self.cards, catalog[CARDS])
        check_ids("ultimate", [self.ultimate], catalog.ultimates)
        lockable = lockable_in(catalog)
        check_range("locked", len(self.locked), 0, len(lockable))
        check_ids("locked skill or boon", self.locked, lockable)
        check_range("cards", len(self.cards), 0, EQUIPPED_CARDS)
        if len(set(self.cards)) < len(self.cards):
            raise ValueError("a card is equipped twice")
        for name, level in self.workshop.items():
            check_range(name, level, 0, catalog[UPGRADES][name].levels)

    def missing_from(self, catalog: Catalog) -> list[str]:
        """Its Cards and Ultimate that the catalog lacks. The Workshop reports its own refunds."""
        cards = [f"card.{card}" for card in self.cards if card not in catalog[CARDS]]
        return cards + [f"ultimate.{self.ultimate}"] * (self.ultimate not in catalog.ultimates)

    def within(self, catalog: Catalog) -> "Loadout":
        """The loadout without what this catalog lacks."""
        return Loadout(
            workshop={
                name: min(level, catalog[UPGRADES][name].levels)
                for name, level in self.workshop.items()
                if name in catalog[UPGRADES]
            },
            cards=tuple(card for card in self.cards if card in catalog[CARDS]),
            ultimate=self.ultimate if self.ultimate in catalog.ultimates else FIRST_ULTIMATE,
            locked=tuple(name for name in lockable_in(catalog) if name in self.locked),
        )


def lockable_in(catalog: Catalog) -> list[str]:
    """All that `Loadout.locked` may name, in the catalog's order."""
    return [f"{kind}.{name}" for kind in (SKILLS.name, "boon") for name in catalog.entries[kind]]


def loadout_from(plain: object) -> Loadout:
    """Decode a peer's loadout. Data of the wrong shape gives the empty loadout."""
    try:
        return convert(plain, Loadout)
    except ValidationError:
        return Loadout()


class Source(NamedTuple):
    """Something that gives a fighter modifiers and abilities, such as a Card or an item."""

    kind: str  # "mode", "level", "upgrade", "card", "ultimate", "skill", "role" or "item"
    id: str
    level: int
    modifiers: tuple[Modifier, ...]
    abilities: tuple[str, ...] = ()


def repeated(modifiers: Iterable[Modifier], times: int) -> tuple[Modifier, ...]:
    """The modifiers as they count when applied several times."""
    if times == 1:
        return tuple(modifiers)
    result: list[Modifier] = []
    for one in modifiers if times else ():
        summed = Modifier(one.stats, one.flat * times, one.points * times, ONE, one.during)
        result += [summed] if one.mult == ONE else [one] * times
    return tuple(result)


def source_of(kind: str, perk: Perk, level: int) -> Source:
    return Source(kind, perk.id, level, repeated(perk.modifiers, level), perk.abilities)


def sources_in(catalog: Catalog, loadout: Loadout) -> list[Source]:
    bought = [(catalog[UPGRADES][name], level) for name, level in loadout.workshop.items() if level]
    return [
        Source("ultimate", loadout.ultimate, 1, (), (loadout.ultimate,)),
        *(source_of("upgrade", upgrade, level) for upgrade, level in bought),
        *(source_of("card", catalog[CARDS][name], 1) for name in loadout.cards),
    ]


class Line(NamedTuple):
    """One stat of the sheet. `base` and `value` are in the stat's unit, points in fixed point."""

    stat: str
    base: int
    value: int
    points_total: int
    points_lost: int
    parts: tuple[tuple[Source, Modifier], ...]


def stat_sheet(
    catalog: Catalog, found: Iterable[Source], bases: Mapping[str, int] | None = None
) -> dict[str, Line]:
    """Every stat, with its parts. Those without a base of their own take it from `bases`, or 0.

    A damage stat counts the parts of "damage" too, as it does in play.
    """
    parts = [
        (source, modifier)
        for source in found
        for modifier in source.modifiers
        if not modifier.during
    ]
    sheet, lines = StatSheet(catalog.stats, [modifier for _, modifier in parts]), {}
    for name, stat in catalog.stats.items():
        also = ("damage",) if name.endswith("_damage") and name != "backstab_damage" else ()
        base = (bases or {}).get(name, base_of(stat))
        own = tuple(part for part in parts if any(s in part[1].stats for s in (name, *also)))
        lines[name] = Line(name, base, *sheet.resolved(name, base, also), own)
    return lines
