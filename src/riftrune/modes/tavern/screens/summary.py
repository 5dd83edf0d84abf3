"""The Tavern's part of the run's summary: the headline, the party, and how shards are earned."""

from collections.abc import Mapping

from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.screens.run import RunScreen
from riftrune.modes.coop.screens.summary import MIDDLE, RIGHT, SummaryContent
from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON, SHARDS_PER_WAVE, figures_of
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import items, roles
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud import icons
from riftrune.screens.roster import SEATS


class TavernSummary(SummaryContent):
    def __init__(self, run: RunScreen) -> None:
        self.tr = run.tr
        self._run = run
        self._state = tavern_of(run.world).state

    def rows(self) -> list[Row]:
        tr, run = self.tr, self._run
        return [Row(tr("camp.new"), run.play_again), Row(tr("mode.tavern"), run.open_hub)]

    def headline(self) -> tuple[str, Color]:
        key = "inn.fallen" if self._state.phase in ("fallen", "game_over") else "summary.given_up"
        return self.tr(key, wave=self._state.wave), palette.RIFT_ORANGE

    def figures(self) -> tuple[Mapping[str, int], bool]:
        return figures_of(self._run.world), bool(self._run.people)

    def draw_earnings(self, painter: Painter) -> None:
        pay = self.tr("inn.pay", count=SHARDS_PER_DUNGEON, wave=SHARDS_PER_WAVE)
        area = Rect(RIGHT.left + 14, RIGHT.top + 206, RIGHT.width - 28, 230)
        painter.paragraph(area, pay, 15, MUTED, "center")

    def draw_details(self, painter: Painter, count_up: float) -> None:
        """A small party leaves room for the tavern above it."""
        left, top, width, height = MIDDLE
        players = [player for player, seat in enumerate(self._state.seats) if seat.has_arrived]
        pitch = (height - 12) / SEATS
        spare = pitch * (SEATS - len(players))
        painter.panel(MIDDLE, palette.RIFT_ORANGE, lit=True)
        if spare:
            middle = left + width / 2, top + 6 + spare / 2
            figure = figure_of(self._run.world.catalog, "tavern")
            portrait(painter.canvas, *middle, spare * 0.8, figure, brightness=0.55)
        for line, player in enumerate(players):
            y = top + 6 + spare + line * pitch
            if line or spare:
                painter.canvas.line(left + 14, y, left + width - 14, y, FAINT, 1)
            self._draw_hero(painter, Rect(left + 14, y, width - 28, pitch), player)

    def _draw_hero(self, painter: Painter, rect: Rect, player: int) -> None:
        tr, world, (left, top, width, height) = self.tr, self._run.world, rect
        hero, look = self._state.party.heroes[player], self._run.style.looks[player]
        weapon, y = world.state.fighters[player].weapon, top + height / 2
        role, ticks = tr.name("role", hero.role), painter.seconds * 60
        roles.portrait(
            painter.canvas,
            self._run.world.catalog,
            left + 44,
            y,
            76,
            hero.role,
            look,
            weapon,
            ticks,
        )
        deaths = tr("inn.deaths", count=self._state.seats[player].deaths)
        painter.text(left + 100, y - 17, look.name, 19, look.identity.primary, 180, bold=True)
        painter.text(left + 100, y + 13, role, 14, palette.TEXT_SECONDARY, 180)
        painter.text(left + width - 6, y + 31, deaths, 13, MUTED, 240, "right")
        for number, gear in enumerate(reversed(list(filter(None, hero.worn)))):
            kind, x = world.catalog[ITEMS][gear.id], left + width - 26 - 42 * number
            icon = items.icon_of(self._run.world.catalog, kind.id)
            icons.medallion(painter.canvas, x, y - 12, 44, icon)
