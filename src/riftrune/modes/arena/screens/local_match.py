"""Sets up an Arena match on this machine."""

from collections.abc import Sequence

from msgspec.structs import replace

from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.screens.rule_choices import draw_next_arena
from riftrune.modes.versus.rules.state import Entrant
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ModeServices
from riftrune.sim.rng import Rng


def local_driver(
    services: ModeServices, rules: ArenaSetup, participants: Sequence[Participant], seed: int
) -> LocalDriver:
    catalog, rng = services.catalog, Rng(seed)
    entrants = tuple(
        Entrant(weapon=each.weapon or rng.pick(list(catalog.weapons)), team=each.team)
        for each in participants
    )
    setup = replace(rules, entrants=entrants, seed=seed)
    draw_next_arena(services, services.roster, setup)
    return LocalDriver(services, setup, new_match(catalog, setup), participants)
