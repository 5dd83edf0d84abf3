"""An Arena match."""

from collections.abc import Sequence

from riftrune.career.arena_record import ArenaRecord
from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules import arena_of, new_match
from riftrune.modes.arena.setup import RESPAWN_LIVES, ArenaSetup, Entrant
from riftrune.modes.arena.state import MatchEnded, RoundBegan
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng
from riftrune.ui import routes
from riftrune.ui.game import Game
from riftrune.ui.roster import Contender
from riftrune.ui.screens.play import PlayScreen
from riftrune.ui.screens.score import ScoreScreen
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect


class MatchScreen(PlayScreen):
    def __init__(self, game: Game, contenders: Sequence[Contender], seed: int) -> None:
        catalog, settings, lots = built_in_catalog(), game.settings, Rng(seed)
        setup = ArenaSetup(
            entrants=tuple(
                Entrant(weapon=each.weapon or lots.pick(list(catalog.weapons)), team=each.team)
                for each in contenders
            ),
            arena=game.roster.arena,
            seed=seed,
            best_of=settings.best_of,
            lives=RESPAWN_LIVES if settings.respawn else 1,
            timer_minutes=settings.timer_minutes,
        )
        super().__init__(game, new_match(catalog, setup), contenders, seed)
        worthy = [player for player, each in enumerate(contenders) if each.bot != "beginner"]
        self._record = ArenaRecord(game.home.progress, self.people, worthy)

    def observe(self, events: Sequence[Event]) -> None:
        game = self.game
        for earned in self._record.observe(self.world, events):
            self._celebrate(earned)
        for event in events:
            if isinstance(event, RoundBegan | MatchEnded):
                game.save_soon()
            if isinstance(event, MatchEnded):
                game.push(ScoreScreen(game, self))

    def ways_out(self) -> list[Row]:
        game = self.game
        return [
            Row(game.words("pause.give_up"), lambda: routes.open_lobby(game)),
            Row(game.words("pause.main_menu"), game.go_home),
        ]

    def draw(self, pen: Pen) -> None:
        state = arena_of(self.world).state
        if state.phase == "countdown" and state.round == 1:
            label = self.style.looks[self.people[0]].label
            pen.panel(Rect(270, 452, 740, 64))
            pen.paragraph(
                Rect(282, 454, 716, 60),
                self.game.words("match.first_hint"),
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
