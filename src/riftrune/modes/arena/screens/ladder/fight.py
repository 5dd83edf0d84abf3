"""The screen of one fight on the ladder. It settles the climb as soon as the fight is decided."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from riftrune.engine.widgets.menu import Row
from riftrune.match.session import Player
from riftrune.modes.arena.ladder import fights
from riftrune.modes.arena.ladder.fights import PLAYER
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.rules.state import RoundEnded, state_of
from riftrune.modes.arena.screens.ladder.session import SEAT, Finish, LadderSession
from riftrune.modes.arena.view.rivals.looks import with_rivals
from riftrune.presentation.style import Style
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Participant, TrainedAgent
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World


class Outcome(NamedTuple):
    rival: RivalDef
    has_won: bool
    frames: int
    is_practice: bool
    finish: Finish | None = None


class FightScreen(PlayScreen):
    def __init__(
        self,
        session: LadderSession,
        rival: RivalDef,
        is_practice: bool,
        done: Callable[[Outcome], None],
        leave: Callable[[], None],
    ) -> None:
        """Practice leaves the climb as it is."""
        services, difficulty = session.services, session.difficulty
        catalog, entrant = services.catalog, session.entrant(rival.rung)
        setup = fights.fight_setup(catalog, rival, difficulty, entrant, secrets.randbits(63))

        def new_bot(world: World, player: int, seed: int) -> Player:
            return fights.rival_bot(catalog, setup, difficulty, player)

        participants = [Participant(SEAT, entrant.weapon)] + [
            Participant(seat, one.weapon, "normal", agent=TrainedAgent(one.weapon, new_bot))
            for seat, one in enumerate(setup.entrants[1:], start=1)
        ]
        self.rival = rival
        self._session = session
        self._is_practice = is_practice
        self._done = done
        self._leave = leave
        self._frames = 0
        self._outcome: Outcome | None = None
        driver = LocalDriver(services, setup, new_match(catalog, setup), participants)
        super().__init__(services, driver)

    def new_style(self) -> Style:
        return with_rivals(super().new_style(), self.world)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        self._frames += state_of(world).phase == "combat"
        for event in events:
            if isinstance(event, RoundEnded) and event.winner != NOBODY:  # a draw is fought again
                self._settle(has_won=event.winner == PLAYER)

    def finish(self) -> None:
        self._done(self._settle(has_won=False))

    def close(self) -> None:
        """Leaving a fight that has begun loses it, or no record of losses would mean anything."""
        if self._frames:
            self._settle(has_won=False)
        super().close()

    def exit_rows(self) -> list[Row]:
        hint = "" if self._is_practice else self.tr("ladder.hint.give_up")
        return [
            Row(self.tr("ladder.give_up"), self._leave, hint=hint),
            Row(self.tr("pause.main_menu"), self.router.go_home, hint=hint),
        ]

    def _settle(self, has_won: bool) -> Outcome:
        if not self._outcome:
            session, finish = self._session, None
            session.learn_hint(self.rival)
            if has_won and not self._is_practice:
                finish = session.win(self.rival, self._frames)
            elif not self._is_practice:
                session.lose(self._frames)
            self._outcome = Outcome(self.rival, has_won, self._frames, self._is_practice, finish)
        return self._outcome
