"""The Workshop: counts the shards that runs have earned, and buys and refunds upgrades with them.

No balance is stored. It is what all runs have earned less what was paid, so no order of saves by
two copies of the game can make a shard. Each level is stored with its price, so a new price
changes nothing that was bought.
"""

from typing import Final, Protocol

from riftrune.content.loader import built_in_catalog
from riftrune.profile.progress import Progress
from riftrune.registry import MODES
from riftrune.sim.definitions.catalog import Catalog

# Stored keys. They date from when one mode had the Workshop, and serve every mode now.
CARDS_KEY: Final = "survival.cards"
_LEVEL: Final = "survival.workshop."
_PRICES: Final = "survival.paid."  # of each level, separated by spaces
_REFUNDS_TOLD: Final = "survival.refunds"
_LONGEST_PRICE: Final = 9  # digits

# Release 0.1.0 stored levels without their prices. These were its costs.
_FIRST_COSTS: Final = {
    "power": 20,
    "health": 15,
    "armour": 25,
    "mending": 20,
    "boots": 15,
    "tempo": 20,
    "runes": 20,
    "wellspring": 15,
    "resolve": 15,
    "wisdom": 25,
    "fortune": 10,
    "phoenix": 300,
}


class ForSale(Protocol):
    """What the Workshop needs of an entry of the `upgrade` section, which the modes declare."""

    @property
    def id(self) -> str: ...
    @property
    def levels(self) -> int: ...
    def cost_of(self, level: int) -> int: ...


def shards_prefix(mode: str) -> str:
    """With a run's id after it, the key of the shards that the run has earned."""
    return f"{mode}.shards."


class Workshop:
    """As the progress stood when it was made or last changed.

    `catalog` has the player's own mods. A level that it lacks is not paid for.
    """

    def __init__(self, progress: Progress, catalog: Catalog) -> None:
        self._progress = progress
        self._upgrades: dict[str, ForSale] = catalog.entries["upgrade"]
        self._recount()

    @property
    def levels(self) -> dict[str, int]:
        return {name: len(prices) for name, prices in self._paid.items()}

    def price(self, upgrade: ForSale) -> int | None:
        """The price of the next level, if there is one."""
        level = len(self._paid[upgrade.id])
        return upgrade.cost_of(level + 1) if level < upgrade.levels else None

    def buy(self, upgrade: ForSale) -> bool:
        self._refresh()
        if (price := self.price(upgrade)) is None or price > self.shards:
            return False
        self._paid[upgrade.id].append(price)
        self._store()
        return True

    def refund(self, upgrade: ForSale) -> bool:
        """Take the last level back, for what was paid for it."""
        self._refresh()
        if not self._paid[upgrade.id]:
            return False
        self._paid[upgrade.id].pop()
        self._store()
        return True

    def take_new_refunds(self) -> list[str]:
        """The upgrades that have lost levels that were bought, unless the player has been told."""
        found = []
        for name in self._progress.choices(_LEVEL):
            bought = self._bought(name)
            offered = self._upgrades[name].levels if name in self._upgrades else 0
            refund = f"{name} {bought} {offered}"
            if bought > offered and self._progress.mark(_REFUNDS_TOLD, refund):
                found.append(name)
        return found

    def _refresh(self) -> None:
        self._progress.refresh()
        self._recount()

    def _recount(self) -> None:
        """Levels that were bought with the same shards at the same moment are not granted."""
        runs = (self._progress.peaks(shards_prefix(mode)) for mode in MODES)
        self.earned = self.shards = sum(sum(shards.values()) for shards in runs)
        self._paid: dict[str, list[int]] = {name: [] for name in self._upgrades}
        for name, upgrade in self._upgrades.items():
            for price in self._stored_prices(upgrade):
                if price > self.shards:
                    break
                self.shards -= price
                self._paid[name].append(price)

    def _bought(self, name: str) -> int:
        text = self._progress.choice(_LEVEL + name)
        return int(text) if text.isdecimal() and len(text) <= 2 else 0

    def _stored_prices(self, upgrade: ForSale) -> list[int]:
        words = self._progress.choice(_PRICES + upgrade.id).split()
        prices = [int(word) for word in words if word.isdecimal() and len(word) <= _LONGEST_PRICE]
        count = min(self._bought(upgrade.id), upgrade.levels)
        unstored = range(len(prices) + 1, count + 1)
        return [*prices[:count], *(_first_price(upgrade, level) for level in unstored)]

    def _store(self) -> None:
        for name, prices in self._paid.items():
            if len(prices) != self._bought(name):
                self._progress.choose(_LEVEL + name, str(len(prices)))
                self._progress.choose(_PRICES + name, " ".join(map(str, prices)))
        self._refresh()


def _first_price(upgrade: ForSale, level: int) -> int:
    """Of a level that was stored without one. A cost that a mod sets was the same then."""
    built_in = built_in_catalog().entries["upgrade"].get(upgrade.id)
    if built_in and built_in.cost_of(1) == upgrade.cost_of(1) and upgrade.id in _FIRST_COSTS:
        return _FIRST_COSTS[upgrade.id] * level * (level + 1) // 2
    return upgrade.cost_of(level)
