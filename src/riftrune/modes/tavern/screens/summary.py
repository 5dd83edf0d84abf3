"""The Tavern's part of the run's summary: its story, the party, and what it has earned."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.screens.run import RunScreen
from riftrune.modes.coop.screens.summary import GOLD, MIDDLE, RIGHT, SummaryContent
from riftrune.modes.tavern import records
from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON, SHARDS_PER_WAVE, figures_of, part_of
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.screens import story, tiers
from riftrune.modes.tavern.screens.options import choose_tier
from riftrune.modes.tavern.view import items, talents
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.figures import outfits
from riftrune.presentation.hud import icons
from riftrune.screens.roster import SEATS
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, ONE

_PARTY_PX: Final = 96  # beneath the story


class Before(NamedTuple):
    """What the profile had when the run was opened."""

    hardest_open: int
    fastest_seconds: int | None  # at the run's tier


class TavernSummary(SummaryContent):
    def __init__(self, run: RunScreen, before: Before) -> None:
        self.tr = run.tr
        self._run, self._before = run, before
        self._state = tavern_of(run.world).state
        self._hardest = records.hardest_open(run.services.home.progress, run.world.catalog)
        self._shows_party = False

    def rows(self) -> list[Row]:
        tr, run = self.tr, self._run
        first = Row(tr("camp.new"), run.play_again)
        if self._state.phase == "won" and self._state.tier < self._hardest:
            first = Row(tr("inn.next_tier"), self._choose_next_tier)
        return [first, Row(tr("mode.tavern"), run.open_hub)]

    def press(self, action: Action) -> None:
        self._shows_party ^= action == "y"

    def prompts(self) -> list[tuple[Action, str]]:
        return [("y", "story" if self._shows_party else "gear")]

    def headline(self) -> tuple[str, Color]:
        if self._state.phase == "won":
            return self.tr("campaign.closed"), GOLD
        key = "inn.fallen" if self._state.phase in ("fallen", "game_over") else "summary.given_up"
        return self.tr(key, wave=self._state.wave), palette.RIFT_ORANGE

    def figures(self) -> tuple[Mapping[str, int], bool]:
        return figures_of(self._run.world), bool(self._run.people)

    def draw_earnings(self, painter: Painter) -> None:
        tr, state, catalog = self.tr, self._state, self._run.world.catalog
        area = Rect(RIGHT.left + 14, RIGHT.top + 206, RIGHT.width - 28, 230)
        part = part_of(self._run.world, self._run.people)
        idling = tr("summary.part", percent=100 * part // ONE) * (part < ONE)
        if state.phase != "won":
            pay = tr("inn.pay", count=SHARDS_PER_DUNGEON, wave=SHARDS_PER_WAVE)
            painter.paragraph(area, idling or pay, 15, MUTED, "center")
            return
        x, fastest = area.left + area.width / 2, self._before.fastest_seconds
        is_new = self._hardest > self._before.hardest_open
        tier = self._hardest if is_new else state.tier
        if self._run.earners and fastest is not None and state.frames // FPS < fastest:
            painter.text(
                x, area.top + 6, tr("inn.new_fastest"), 13, GOLD, area.width, "center", True
            )
        icons.medallion(painter.canvas, x, area.top + 46, 56, tiers.icon_of(catalog, tier))
        title = tr("inn.tier_opened" if is_new else "inn.tier_won")
        painter.text(x, area.top + 90, title, 13, GOLD, area.width, "center", True)
        name = tiers.name_of(tr, catalog, tier)
        painter.text(x, area.top + 114, name, 17, room=area.width, align="center", bold=True)
        below = area._replace(top=area.top + 132, height=98)
        painter.paragraph(below, idling or tiers.about(tr, catalog, tier), 13, MUTED, "center")

    def draw_details(self, painter: Painter, count_up: float) -> None:
        left, top, width, height = MIDDLE
        players = [player for player, seat in enumerate(self._state.seats) if seat.has_arrived]
        painter.panel(MIDDLE, self.headline()[1], lit=True)
        if self._shows_party:
            self._draw_party(painter, players)
            return
        told = Rect(left + 14, top + 4, width - 28, height - _PARTY_PX - 4)
        story.draw(painter, self.tr, self._run.world, told, count_up)
        pitch = (width - 28) / SEATS
        for number, player in enumerate(players):
            x, look = (
                left + width / 2 + (number - (len(players) - 1) / 2) * pitch,
                self._run.style.looks[player],
            )
            self._draw_portrait(painter, x, told.bottom + 40, 58, player)
            painter.text(
                x, told.bottom + 80, look.name, 13, look.identity.primary, pitch - 8, "center"
            )

    def _choose_next_tier(self) -> None:
        choose_tier(self._run.services, self._state.tier + 1)
        self._run.open_hub()

    def _draw_party(self, painter: Painter, players: list[int]) -> None:
        """A small party leaves room for the tavern above it."""
        left, top, width, height = MIDDLE
        pitch = (height - 12) / SEATS
        spare = pitch * (SEATS - len(players))
        if spare:
            middle = left + width / 2, top + 6 + spare / 2
            figure = figure_of(self._run.world.catalog, "tavern")
            portrait(painter.canvas, *middle, spare * 0.8, figure, brightness=0.55)
        for line, player in enumerate(players):
            y = top + 6 + spare + line * pitch
            if line or spare:
                painter.canvas.line(left + 14, y, left + width - 14, y, FAINT, 1)
            self._draw_hero(painter, Rect(left + 14, y, width - 28, pitch), player)

    def _draw_portrait(
        self, painter: Painter, x: float, y: float, size: float, player: int
    ) -> None:
        world, hero = self._run.world, self._state.party.heroes[player]
        look, weapon = self._run.style.looks[player], world.state.fighters[player].weapon
        worn, ticks = talents.outfit_of(world.catalog, hero), painter.seconds * 60
        outfits.portrait(
            painter.canvas, world.catalog, (x, y), size, worn, look, Fighter(0, weapon), ticks
        )

    def _draw_hero(self, painter: Painter, rect: Rect, player: int) -> None:
        tr, world, (left, top, width, height) = self.tr, self._run.world, rect
        hero, look = self._state.party.heroes[player], self._run.style.looks[player]
        role, y = tr.name(*talents.address_of(world.catalog, hero).split(".")), top + height / 2
        self._draw_portrait(painter, left + 44, y, 76, player)
        deaths = tr("inn.deaths", count=self._state.seats[player].deaths)
        painter.text(left + 100, y - 17, look.name, 19, look.identity.primary, 180, bold=True)
        painter.text(left + 100, y + 13, role, 14, palette.TEXT_SECONDARY, 180)
        painter.text(left + width - 6, y + 31, deaths, 13, MUTED, 240, "right")
        for number, gear in enumerate(reversed(list(filter(None, hero.worn)))):
            kind, x = world.catalog[ITEMS][gear.id], left + width - 26 - 42 * number
            icon = items.icon_of(self._run.world.catalog, kind.id)
            icons.medallion(painter.canvas, x, y - 12, 44, icon)
