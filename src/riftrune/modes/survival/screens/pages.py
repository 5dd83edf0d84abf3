"""Survival's pages of the loadout screen: the records in the camp, and the build in a run."""

from functools import partial
from typing import Final, get_args

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import draw_scroll_marks
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.definitions import SKILLS, CardFeat
from riftrune.modes.coop.rules.loadout import Source, repeated
from riftrune.modes.coop.screens.loadout import LoadoutScreen, active_seat, pages_of
from riftrune.modes.coop.screens.pages import GridItem, GridPage, TabPage, loadout_items
from riftrune.modes.coop.screens.stats_page import StatsPage
from riftrune.modes.coop.screens.summary import feat_text
from riftrune.modes.coop.view.skill_text import modifier_lines
from riftrune.modes.survival.rewards import BEST, DAILY, SLAIN
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import sources_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.screens import character_choice
from riftrune.modes.survival.screens.boons_page import boon_items
from riftrune.modes.survival.screens.challenges_page import ChallengesPage
from riftrune.modes.survival.screens.character_sheet import CharacterPage
from riftrune.modes.survival.screens.depths import DepthsPage, rule_items
from riftrune.modes.survival.screens.recipes import recipe_items
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.style import Look
from riftrune.presentation.text.numbers import abbreviated
from riftrune.screens.screen import LobbyServices, ProfileServices
from riftrune.sim.combat.stat_sources import node_modifiers
from riftrune.sim.world import World

_RECORDS: Final = ("seconds", *get_args(CardFeat))
_ENEMIES_IN_LINE: Final = 6
_ENEMIES_ON_PAGE: Final = 7 * _ENEMIES_IN_LINE
_PITCH: Final = 34


def open_loadout(services: LobbyServices, tab: str) -> None:
    catalog, weapon = services.catalog, services.roster.weapons[active_seat(services)]
    character = character_choice.chosen(services, active_seat(services))
    pages = pages_of(
        services,
        lambda loadout: sources_of(catalog, Survivor(loadout, character=character)),
        weapon,
    )
    pages["challenges"] = ChallengesPage(services)
    pages["records"] = RecordsPage(services)
    pages["depths"] = DepthsPage(services)
    services.router.push(LoadoutScreen(services, services.tr("mode.survival"), pages, tab))


def open_build(services: ProfileServices, world: World, player: int, look: Look) -> None:
    """Show the player's build as it is at this moment."""
    state, fighter = survival_of(world).state, world.state.fighters[player]
    survivor, nodes = state.survivors[player], fighter.nodes.get(fighter.weapon, 0)
    sources = [
        *sources_of(world.catalog, survivor, state.level),
        Source("weapon", fighter.weapon, nodes, tuple(node_modifiers(world, fighter))),
    ]
    pages = {
        "build": GridPage(services, 7, partial(_build_items, services, survivor)),
        "stats": StatsPage(services, lambda: sources, fighter.weapon),
    }
    if recipes := recipe_items(services.tr, world.catalog, survivor):
        pages["recipes"] = GridPage(services, 5, lambda: recipes)
    if boons := boon_items(services.tr, world.catalog, survivor):
        pages["boons"] = GridPage(services, 3, lambda: boons)
    if rules := rule_items(services.tr, world.catalog, survival_of(world).setup.depth):
        pages["depth"] = GridPage(services, 3, lambda: rules)
    badge = None
    if survivor.character:
        page = CharacterPage(services, survivor.character, look, fighter.weapon)
        pages["character"], badge = page, page.draw_badge
    screen = LoadoutScreen(services, services.tr("run.build"), pages, "build")
    screen.draw_corner = badge
    services.router.push(screen)


def _build_items(services: ProfileServices, survivor: Survivor) -> list[GridItem]:
    """The loadout, and the skills taken so far."""
    tr, catalog, loadout = services.tr, services.catalog, survivor.loadout
    items = loadout_items(tr, catalog, loadout, sources_of(catalog, survivor))
    for name, level in survivor.skills.items():
        skill, about = catalog[SKILLS][name], tr.name("about_skill", name)
        facts = modifier_lines(tr, catalog, repeated(skill.modifiers, level))
        caption = f"{level}/{skill.levels}"
        status = tr("armoury.level", level=level, levels=skill.levels)
        icon = icons_of(catalog)[f"skill.{name}"]
        items.append(GridItem(name, icon, tr.name("skill", name), caption, about, facts, status))
    return items


class RecordsPage(TabPage):
    """The best of all runs, the last days' runs, and every enemy killed so far."""

    _page = 0  # of the enemies

    def press(self, action: Action) -> None:
        self._page += (action in ("down", "right")) - (action in ("up", "left"))

    def draw(self, painter: Painter, rect: Rect) -> None:
        tr, progress = self.tr, self.services.home.progress
        bests = [feat_text(tr, name, progress.peak(BEST + name)) for name in _RECORDS]
        days = sorted(progress.peaks(DAILY).items(), reverse=True)[: len(_RECORDS)]
        dailies = [(day[:10], tr("camp.wave", wave=abbreviated(tr, n))) for day, n in days]
        self._draw_list(painter, rect._replace(width=380), tr("records.best"), bests)
        middle = rect._replace(left=rect.left + 392, width=340)
        self._draw_list(painter, middle, tr("records.daily"), dailies)
        self._draw_enemies(painter, rect._replace(left=rect.left + 744, width=rect.width - 744))

    def _draw_list(
        self, painter: Painter, rect: Rect, title: str, lines: list[tuple[str, str]]
    ) -> None:
        left, top, width, height = rect
        _draw_box(painter, rect, title)
        if not lines:
            area = Rect(left + 18, top + 50, width - 36, height - 100)
            painter.paragraph(area, self.tr("records.no_daily"), 15, MUTED, "center")
        for line, (label, value) in enumerate(lines):
            y = top + 72 + line * _PITCH
            painter.text(left + 18, y, label, 15, palette.TEXT_SECONDARY, width - 160)
            painter.text(left + width - 18, y, value, 16, room=112, align="right", bold=True)

    def _draw_enemies(self, painter: Painter, rect: Rect) -> None:
        slain = self.services.home.progress.marks(SLAIN)
        creatures = [
            *(enemy.id for enemy in self.catalog.enemies.values() if enemy.in_survival),
            *(b.id for b in self.catalog[BOSSES].values() if b.wave),
        ]
        title = self.tr("records.slain", slain=len(slain & {*creatures}), foes=len(creatures))
        _draw_box(painter, rect, title)
        across = (rect.width - 20) / _ENEMIES_IN_LINE
        lines = -(-min(len(creatures), _ENEMIES_ON_PAGE) // _ENEMIES_IN_LINE)
        down, pages = (
            min(across, (rect.height - 62) / lines),
            -(-len(creatures) // _ENEMIES_ON_PAGE),
        )
        page = self._page % pages
        draw_scroll_marks(painter, rect, range(page, page + 1), pages)
        for number, enemy in enumerate(creatures[page * _ENEMIES_ON_PAGE :][:_ENEMIES_ON_PAGE]):
            line, column = divmod(number, _ENEMIES_IN_LINE)
            x, y = rect.left + 10 + (column + 0.5) * across, rect.top + 54 + (line + 0.5) * down
            if enemy in slain:
                figure = figure_of(self.catalog, enemy)
                portrait(painter.canvas, x, y, down * 0.78, figure, painter.seconds * 60)
            else:
                painter.canvas.text(x, y, "?", down * 0.4, fade(MUTED, 0.4), "center", True)


def _draw_box(painter: Painter, rect: Rect, title: str) -> None:
    painter.panel(rect)
    left, top, width, _ = rect
    painter.text(left + 18, top + 28, title, 17, palette.COMBO_ACTIVE, width - 36, bold=True)
