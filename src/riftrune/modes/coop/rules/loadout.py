"""What a player brings along from earlier runs, and the sources of stats that it makes."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from msgspec import Struct, ValidationError, convert, field

from riftrune.modes.coop.rules.definitions import CARDS, FIRST_ULTIMATE, UPGRADES, Perk
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE
from riftrune.sim.validation.ranges import check_ids, check_range

EQUIPPED_CARDS: Final = 3


class Loadout(Struct, frozen=True, kw_only=True):
    """What a player brings along from earlier runs."""

    workshop: dict[str, int] = field(default_factory=dict)  # levels by upgrade
    cards: tuple[str, ...] = ()
    ultimate: str = FIRST_ULTIMATE

    def check(self, catalog: Catalog) -> None:
        check_ids("upgrade", self.workshop, catalog[UPGRADES])
        check_ids("card", self.cards, catalog[CARDS])
        check_ids("ultimate", [self.ultimate], catalog.ultimates)
        check_range("cards", len(self.cards), 0, EQUIPPED_CARDS)
        if len(set(self.cards)) < len(self.cards):
            raise ValueError("a card is equipped twice")
        for name, level in self.workshop.items():
            check_range(name, level, 0, catalog[UPGRADES][name].levels)

    def within(self, catalog: Catalog) -> "Loadout":
        """As much of it as this catalog has."""
        return Loadout(
            workshop={
                name: min(level, catalog[UPGRADES][name].levels)
                for name, level in self.workshop.items()
                if name in catalog[UPGRADES]
            },
            cards=tuple(card for card in self.cards if card in catalog[CARDS]),
            ultimate=self.ultimate if self.ultimate in catalog.ultimates else FIRST_ULTIMATE,
        )


def loadout_from(plain: object) -> Loadout:
    """From a peer's plain data. What has the wrong shape is the empty loadout."""
    try:
        return convert(plain, Loadout)
    except ValidationError:
        return Loadout()


class Source(NamedTuple):
    kind: str  # "mode", "level", "upgrade", "card", "ultimate", "skill", "role" or "item"
    id: str
    level: int
    modifiers: tuple[Modifier, ...]
    abilities: tuple[str, ...] = ()


def repeated(modifiers: Iterable[Modifier], times: int) -> tuple[Modifier, ...]:
    result: list[Modifier] = []
    for one in modifiers if times else ():
        summed = Modifier(one.stats, one.flat * times, one.points * times)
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
