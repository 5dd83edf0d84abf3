"""A bracket's duel: an Arena match by the lobby's rules, whose result goes into the bracket."""

import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from riftrune.engine.widgets.menu import Row
from riftrune.modes.arena.bracket import Result
from riftrune.modes.arena.rules.state import MatchEnded, state_of
from riftrune.modes.arena.screens.bracket.store import BracketStore
from riftrune.modes.arena.screens.local_match import local_driver
from riftrune.modes.arena.screens.match import MatchScreen
from riftrune.modes.arena.screens.rule_choices import arena_rules
from riftrune.screens.drivers import Driver
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ModeServices
from riftrune.sim.events import Event
from riftrune.sim.world import World


class DuelScreen(MatchScreen):
    def __init__(
        self,
        services: ModeServices,
        driver: Driver,
        store: BracketStore,
        back: Callable[[], object],
    ) -> None:
        super().__init__(services, driver)
        self._store, self._back = store, back

    def observe(self, world: World, events: Sequence[Event]) -> None:
        super().observe(world, events)
        if any(isinstance(event, MatchEnded) for event in events):
            upper, lower = (standing.rounds_won for standing in state_of(world).standings)
            result = Result(1 if state_of(world).winner else 0, (upper, lower))
            self._store.put(self._store.now.with_result(result))

    def result_rows(self) -> list[Row]:
        return [Row(self.tr("prompt.next"), self._back)]

    def exit_rows(self) -> list[Row]:
        return [Row(self.tr("bracket.abandon"), self._back)]


def start_duel(
    services: ModeServices,
    store: BracketStore,
    participants: Sequence[Participant],
    back: Callable[[], object],
) -> DuelScreen:
    # The lobby's handicaps are by seat, and here a seat is somebody else's in each duel.
    rules = replace(arena_rules(services, services.roster, participants), handicaps=())
    driver = local_driver(services, rules, participants, secrets.randbits(63))
    return DuelScreen(services, driver, store, back)
