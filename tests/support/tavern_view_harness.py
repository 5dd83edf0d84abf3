"""A scripted run of the Tavern in front of a `TavernView`."""

from support.survival_view_harness import SurvivalViewHarness

from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.view import TavernView


class TavernViewHarness(SurvivalViewHarness):
    mode, view_class = "tavern", TavernView

    @property
    def state(self):
        return tavern_of(self.world).state

    def give(self, player, *names, upgrades=0, rune=""):
        catalog, hero = self.world.catalog, self.state.party.heroes[player]
        for name in names:
            items.stow(catalog, hero, items.new_item(catalog, name, upgrades, rune))
