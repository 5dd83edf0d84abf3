"""Shards, and the upgrades that they buy.

No balance is stored. It is what all runs have earned less what the upgrades cost, so no order of
saves by two copies of the game can make a shard.
"""

from typing import Final

from riftrune.sim.catalog import Catalog
from riftrune.sim.perks import Upgrade
from riftrune.storage.progress import Progress

SHARDS_OF_RUN: Final = "survival.shards."
SHARDS_OF_TAVERN_RUN: Final = "tavern.shards."
_LEVEL: Final = "survival.workshop."


class Workshop:
    """As the progress stood when it was made or last changed."""

    def __init__(self, progress: Progress, catalog: Catalog) -> None:
        self._progress = progress
        self._upgrades = catalog.upgrades
        self._count()

    def price(self, upgrade: Upgrade) -> int | None:
        """Of the next level, if there is one."""
        level = self.levels[upgrade.id]
        return upgrade.cost_of(level + 1) if level < upgrade.levels else None

    def buy(self, upgrade: Upgrade) -> bool:
        self._catch_up()
        price = self.price(upgrade)
        return price is not None and price <= self.shards and self._change(upgrade, 1)

    def refund(self, upgrade: Upgrade) -> bool:
        self._catch_up()
        return self.levels[upgrade.id] > 0 and self._change(upgrade, -1)

    def _catch_up(self) -> None:
        self._progress.refresh()
        self._count()

    def _count(self) -> None:
        """Levels that were bought with the same shards at the same moment are not granted."""
        runs = map(self._progress.peaks, (SHARDS_OF_RUN, SHARDS_OF_TAVERN_RUN))
        self.earned = self.shards = sum(sum(shards.values()) for shards in runs)
        self.levels = dict.fromkeys(self._upgrades, 0)
        for name, upgrade in self._upgrades.items():
            for _ in range(self._bought(name)):
                if (price := self.price(upgrade)) is not None and price <= self.shards:
                    self.shards -= price
                    self.levels[name] += 1

    def _bought(self, name: str) -> int:
        text = self._progress.choice(_LEVEL + name)
        return int(text) if text.isdecimal() and len(text) <= 2 else 0

    def _change(self, upgrade: Upgrade, step: int) -> bool:
        self.levels[upgrade.id] += step
        for name, level in self.levels.items():
            if level != self._bought(name):
                self._progress.choose(_LEVEL + name, str(level))
        self._catch_up()
        return True
