"""Starts an Arena match, and adds achievements and the scoreboard to its screen."""

import secrets
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.record import ArenaRecord
from riftrune.modes.arena.rules.events import MatchEnded
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.screens.options import arena_rules
from riftrune.modes.arena.screens.score import ScoreScreen, draw_scoreboard
from riftrune.modes.versus.rules.setup import Entrant
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation import palette
from riftrune.screens.drivers import Driver, LocalDriver
from riftrune.screens.motion_guide import arrows_of
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Contender
from riftrune.screens.services import Services
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng
from riftrune.sim.world import World


def start_match(
    services: Services, contenders: Sequence[Contender], seed: int | None = None
) -> None:
    chosen, router = secrets.randbits(63) if seed is None else seed, services.router
    router.when_loaded(lambda: router.go_home(_local_match(services, contenders, chosen)))


def _local_match(services: Services, contenders: Sequence[Contender], seed: int) -> "MatchScreen":
    catalog, rng = services.catalog, Rng(seed)
    entrants = tuple(
        Entrant(weapon=each.weapon or rng.pick(list(catalog.weapons)), team=each.team)
        for each in contenders
    )
    setup = replace(arena_rules(services, services.roster), entrants=entrants, seed=seed)
    return MatchScreen(
        services, LocalDriver(services, setup, new_match(catalog, setup), contenders)
    )


class MatchScreen(PlayScreen):
    def __init__(self, services: Services, driver: Driver) -> None:
        super().__init__(services, driver)
        real_opponents = [
            player for player, each in enumerate(self.contenders) if each.bot != "beginner"
        ]
        self._earners = self.earning_players()
        self._record = ArenaRecord(services.home.progress, self._earners, real_opponents)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        for earned in self._record.observe(world, events) if self._earners else ():
            self._show_unlock(earned)
        if any(isinstance(event, RoundBegan | MatchEnded) for event in events):
            self.services.save_soon()

    def finish(self) -> None:
        rematch = partial(start_match, self.services, self.contenders)
        self.router.push(ScoreScreen(self.ui, self, rematch))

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
        fireball = self.world.catalog.spells.get("fireball")  # a mod may have taken its motion
        if state.phase == "countdown" and state.round == 1 and self.people and fireball:
            label = self.style.looks[self.people[0]].label
            arrows = arrows_of(self.services.settings, fireball)
            painter.panel(Rect(220, 452, 840, 64))
            painter.paragraph(
                Rect(232, 454, 816, 60),
                self.tr("match.first_hint", motion=" ".join(arrows)),
                16,
                palette.TEXT,
                "center",
                lambda name: label(buttons.BY_NAME[name]),
            )

    def _show_unlock(self, earned: str) -> None:
        kind = earned.partition(".")[0]
        name = earned if kind == "achievement" else f"unlock.{earned}"
        self.services.toasts.show(self.tr(f"earned.{kind}"), self.tr(name), palette.COMBO_ACTIVE)
        self.speaker.play("achievement")
