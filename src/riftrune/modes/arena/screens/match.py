"""The screen of a running Arena match, with achievements, the scoreboard and a first hint."""

from collections.abc import Callable, Sequence
from functools import partial

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.achievements import AchievementTracker
from riftrune.modes.arena.records import record_match
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import MatchEnded
from riftrune.modes.arena.screens.score import ScoreScreen, draw_scoreboard
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.screens.drivers import Driver
from riftrune.screens.looks import profile_of
from riftrune.screens.motion_guide import arrows_of
from riftrune.screens.play import PlayScreen
from riftrune.screens.screen import PlayServices
from riftrune.sim.events import Event
from riftrune.sim.world import World


class MatchScreen(PlayScreen):
    def __init__(
        self, services: PlayServices, driver: Driver, rematch: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(services, driver)
        self._rematch = rematch
        real_opponents = [
            player for player, each in enumerate(self.participants) if each.bot != "beginner"
        ]
        self._earners = self.earning_players()
        self._record = AchievementTracker(services.home.progress, self._earners, real_opponents)

    @property
    def is_fighting(self) -> bool:
        return arena_of(self.world).state.phase in ("countdown", "combat")

    def observe(self, world: World, events: Sequence[Event]) -> None:
        for earned in self._record.observe(world, events) if self._earners else ():
            self._show_unlock(earned)
        if any(isinstance(event, MatchEnded) for event in events):
            people = self.participants
            record_match(world, {p: profile_of(self.services, people[p]) for p in self._earners})
        if any(isinstance(event, RoundBegan | MatchEnded) for event in events):
            self.services.save_soon()

    def finish(self) -> None:
        self.router.push(ScoreScreen(self.services, self, self._rematch))

    def draw_standings(self, painter: Painter, rect: Rect) -> bool:
        draw_scoreboard(painter, rect, self.world, self.style)
        return True

    def exit_rows(self) -> list[Row]:
        return [
            Row(self.tr("pause.give_up"), partial(self.router.open_mode, "arena")),
            Row(self.tr("pause.main_menu"), self.router.go_home),
        ]

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        state = arena_of(self.world).state
        spell = self.world.catalog.example_spell("basic")
        if state.phase == "countdown" and state.round == 1 and self.people and spell:
            arrows = arrows_of(self.player_options(), self.world.catalog, spell)
            painter.panel(Rect(220, 452, 840, 64))
            text = self.tr("match.first_hint", motion=" ".join(arrows))
            painter.paragraph(Rect(232, 454, 816, 60), text, 16, align="center", keys=self.key_name)

    def _show_unlock(self, earned: str) -> None:
        kind = earned.partition(".")[0]
        name = earned if kind == "achievement" else f"unlock.{earned}"
        self.announce_unlock(self.tr(f"earned.{kind}"), self.tr(name))
