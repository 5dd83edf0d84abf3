"""The screen of a running Arena match, with its instant replays, achievements and scoreboard."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.achievements import AchievementTracker
from riftrune.modes.arena.awards import hand_out
from riftrune.modes.arena.feats import Feats
from riftrune.modes.arena.records import record_match
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import MatchEnded
from riftrune.modes.arena.screens.instant_replay import InstantReplay
from riftrune.modes.arena.screens.score import ScoreScreen
from riftrune.modes.arena.screens.scoreboard import draw_scoreboard
from riftrune.modes.arena.screens.tally import evening_score
from riftrune.modes.arena.view.variants.hud import MOST_DESCRIBED
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation.hud.widgets import PLATE
from riftrune.screens.drivers import Driver
from riftrune.screens.looks import profile_of
from riftrune.screens.motion_guide import arrows_of
from riftrune.screens.play import PlayScreen
from riftrune.screens.replays.floor_cache import FloorCache
from riftrune.screens.screen import PlayServices
from riftrune.sim.events import Event
from riftrune.sim.world import World

_HINT_HEIGHT: Final = 38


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
        self.instant_replay = InstantReplay(self)
        self.feats = Feats(len(self.participants))
        self._floor_cache = FloorCache()  # or each replay would have the floor baked twice

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self.feats.observe(world, events)
        for earned in self._record.observe(world, events) if self._earners else ():
            self.announce_award(earned)
        if any(isinstance(event, MatchEnded) for event in events):
            people = self.participants
            record_match(world, {p: profile_of(self.services, people[p]) for p in self._earners})
            for who, team in zip(people, arena_of(world).teams, strict=True):
                evening_score(self.services, who).add(team == arena_of(world).state.winner)
        if any(isinstance(event, RoundBegan | MatchEnded) for event in events):
            self.services.save_soon()

    def finish(self) -> None:
        past = [evening_score(self.services, who).awards for who in self.participants]
        awards = hand_out(self.feats.totals(self.world), arena_of(self.world).setup.seed, past)
        for own, earned in zip(past, awards, strict=True):
            own.append({one.award.id for one in earned})
        self.router.push(ScoreScreen(self, awards, self.instant_replay, self.result_rows))

    def result_rows(self) -> list[Row]:
        """The score screen's buttons."""
        return self.driver.result_rows() or [
            Row(self.tr("score.rematch"), self._rematch),
            Row(self.tr("prompt.lobby"), partial(self.router.open_mode, "arena")),
            Row(self.tr("pause.main_menu"), self.router.go_home),
        ]

    def mode_rows(self) -> list[Row]:
        replay = self.instant_replay
        return [Row(self.tr("instant.save_last"), replay.save)] if replay.can_save else []

    def pass_time(self) -> None:
        super().pass_time()
        self.instant_replay.pass_time()

    def scene(self, between: float) -> Frame:
        showing = self.instant_replay.showing
        if showing and self.router.top is self:
            showing.view.cheap = self.services.is_cheap
            return self._floor_cache.reuse_in(self.with_overlay(showing.frame(between)))
        return self._floor_cache.reuse_in(super().scene(between))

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
        if self.instant_replay.showing:
            self.instant_replay.draw_prompts(painter)
        state = arena_of(self.world).state
        is_first = state.round == 1 and not self.services.evening.has_results
        if state.phase == "countdown" and is_first and self.people:
            self._draw_controls(painter)

    def _draw_controls(self, painter: Painter) -> None:
        """At the foot, beneath the lowest spawn, unless the icons of variants are there."""
        catalog, clear = self.world.catalog, self.view.mode.hud.players.layout.clear
        spell = catalog.example_spell("basic")
        if not spell or len(arena_of(self.world).state.variants.active) > MOST_DESCRIBED:
            return
        arrows = arrows_of(self.player_options(), catalog, spell)
        rect = Rect(clear.left + 12, clear.bottom - _HINT_HEIGHT, clear.width - 24, _HINT_HEIGHT)
        painter.canvas.rect(*rect, PLATE)
        painter.panel(rect)
        text = self.tr("match.first_hint", motion=" ".join(arrows))
        painter.paragraph(rect.grown(-4), text, 16, align="center", keys=self.key_name)

    def _witness(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        super()._witness(world, inputs, events)
        if arena_of(world).setup.instant_replay:
            self.instant_replay.record(world, inputs, events)
