"""An Arena match."""

from collections.abc import Sequence

from msgspec.structs import replace

from riftrune.app import routes
from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.arena.record import ArenaRecord
from riftrune.modes.arena.rules.events import MatchEnded
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.screens.options import arena_rules
from riftrune.modes.arena.screens.score import ScoreScreen
from riftrune.modes.arena.screens.scoreboard import draw_scoreboard
from riftrune.modes.versus.rules.setup import Entrant
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation import palette
from riftrune.screens.drivers import Driver, LocalDriver
from riftrune.screens.earners import earners_of
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Contender
from riftrune.screens.widgets.motion_guide import arrows_of
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng
from riftrune.sim.world import World


def local_match(game: Game, contenders: Sequence[Contender], seed: int) -> "MatchScreen":
    catalog, lots = game.catalog, Rng(seed)
    entrants = tuple(
        Entrant(weapon=each.weapon or lots.pick(list(catalog.weapons)), team=each.team)
        for each in contenders
    )
    setup = replace(arena_rules(game, game.roster), entrants=entrants, seed=seed)
    return MatchScreen(game, LocalDriver(game, setup, new_match(catalog, setup), contenders))


class MatchScreen(PlayScreen):
    def __init__(self, game: Game, driver: Driver) -> None:
        super().__init__(game, driver)
        worthy = [player for player, each in enumerate(self.contenders) if each.bot != "beginner"]
        self._earners = earners_of(self)
        self._record = ArenaRecord(game.home.progress, self._earners, worthy)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        for earned in self._record.observe(world, events) if self._earners else ():
            self._celebrate(earned)
        if any(isinstance(event, RoundBegan | MatchEnded) for event in events):
            self.game.save_soon()

    def finish(self) -> None:
        self.game.push(ScoreScreen(self.game, self))

    def draw_standings(self, pen: Painter, rect: Rect) -> bool:
        draw_scoreboard(pen, rect, self.world, self.style)
        return True

    def ways_out(self) -> list[Row]:
        game = self.game
        return [
            Row(game.words("pause.give_up"), lambda: routes.open_lobby(game)),
            Row(game.words("pause.main_menu"), game.go_home),
        ]

    def draw(self, pen: Painter) -> None:
        super().draw(pen)
        state = arena_of(self.world).state
        fireball = self.world.catalog.spells.get("fireball")  # a mod may have taken its motion
        if state.phase == "countdown" and state.round == 1 and self.people and fireball:
            label = self.style.looks[self.people[0]].label
            arrows = arrows_of(self.game.settings, fireball)
            pen.panel(Rect(220, 452, 840, 64))
            pen.paragraph(
                Rect(232, 454, 816, 60),
                self.game.words("match.first_hint", motion=" ".join(arrows)),
                16,
                palette.TEXT,
                "center",
                lambda name: label(buttons.BY_NAME[name]),
            )

    def _celebrate(self, earned: str) -> None:
        game, kind = self.game, earned.partition(".")[0]
        name = earned if kind == "achievement" else f"unlock.{earned}"
        game.toasts.show(game.words(f"earned.{kind}"), game.words(name), palette.COMBO_ACTIVE)
        game.speaker.play("achievement")
