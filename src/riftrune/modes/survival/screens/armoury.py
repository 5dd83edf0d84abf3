"""Survival's armoury: in the camp with its records, in a run with the skills taken so far."""

from typing import Final

from riftrune.modes.coop.rules.loadout import Source, repeated
from riftrune.modes.coop.screens import armoury
from riftrune.modes.coop.screens.armoury import ArmouryScreen
from riftrune.modes.coop.screens.item_grid import Item
from riftrune.modes.coop.screens.page import GridPage
from riftrune.modes.coop.screens.stats_page import StatsPage
from riftrune.modes.coop.view.hud.facts import modifier_facts
from riftrune.modes.survival.rules.build import sources_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.screens.records_page import RecordsPage
from riftrune.screens.services import Services
from riftrune.sim.combat.stat_sources import node_modifiers
from riftrune.sim.definitions.perks import Skill
from riftrune.sim.world import World

TABS: Final = (*armoury.TABS, "records")


def open_armoury(services: Services, tab: str) -> None:
    catalog, weapon = services.catalog, services.roster.weapons[armoury.asking_seat(services)]
    pages = armoury.pages_of(services, lambda brought: sources_of(catalog, brought, {}), weapon)
    pages["records"] = RecordsPage(services)
    services.router.push(ArmouryScreen(services, services.tr("mode.survival"), pages, tab))


def open_build(services: Services, world: World, player: int) -> None:
    """Show the player's build as it is at this moment."""
    state, fighter = survival_of(world).state, world.state.fighters[player]
    survivor, nodes = state.survivors[player], fighter.nodes.get(fighter.weapon, 0)
    sources = [
        *sources_of(world.catalog, survivor.loadout, survivor.skills, state.level),
        Source("weapon", fighter.weapon, nodes, tuple(node_modifiers(world, fighter))),
    ]
    pages = {
        "build": BuildPage(services, survivor),
        "stats": StatsPage(services, lambda: sources, fighter.weapon),
    }
    services.router.push(ArmouryScreen(services, services.tr("run.build"), pages, "build"))


class BuildPage(GridPage):
    """The loadout and the skills of a running run, read-only."""

    columns = 7

    def __init__(self, services: Services, survivor: Survivor) -> None:
        super().__init__(services)
        self._survivor = survivor

    def items(self) -> list[Item]:
        catalog, brought, skills = self.catalog, self._survivor.loadout, self._survivor.skills
        return [
            *self.loadout_items(brought, sources_of(catalog, brought, skills)),
            *(self._skill_item(catalog.skills[name], level) for name, level in skills.items()),
        ]

    def hint(self) -> str:
        return self.tr("armoury.hint.build")

    def _skill_item(self, skill: Skill, level: int) -> Item:
        tr = self.tr
        return Item(
            skill.id,
            tr.name("skill", skill.id),
            f"{level}/{skill.levels}",
            tr.name("about_skill", skill.id),
            modifier_facts(tr, self.catalog, repeated(skill.modifiers, level)),
            tr("armoury.level", level=level, levels=skill.levels),
        )
