"""The entry points of the Tavern's screens, and the routes between them."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace

from riftrune.engine.widgets.menu import Row
from riftrune.modes.coop.screens.hub import HubContent, open_hub, open_party_lobby
from riftrune.modes.coop.screens.loadout import TABS, own_loadout
from riftrune.modes.coop.screens.run import RunScreen
from riftrune.modes.tavern.rules.mode import new_run, tavern_of
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.modes.tavern.screens import inn
from riftrune.modes.tavern.screens.options import LOBBY, rule_rows, rules_of
from riftrune.modes.tavern.screens.pages import open_loadout
from riftrune.modes.tavern.screens.run import TavernRun
from riftrune.presentation.sound.moods import Mood
from riftrune.profile.career import seeds
from riftrune.profile.saves import SaveHeader
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.lobby import line_up
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ModeServices
from riftrune.screens.screens_spec import HelpPage, OnlineScreens, QuickStart, ScreensSpec
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

_MODE: Final = "tavern"


def start_run(
    services: ModeServices,
    participants: Sequence[Participant],
    seed: int | None = None,
    rules: TavernSetup | None = None,
) -> None:
    """Without `rules`, those that were last chosen apply."""
    catalog, loadout = services.catalog, own_loadout(services)
    seed = seeds.number_of(seeds.random_seed()) if seed is None else seed
    rng, weapons = Rng(seed), list(catalog.weapons)
    entrants = tuple(
        TavernEntrant(weapon=each.weapon or rng.pick(weapons), role=each.role, loadout=loadout)
        for each in participants
    )
    setup = replace(rules or rules_of(services), entrants=entrants, seed=seed)

    def enter() -> None:
        services.router.go_home(local_screen(services, new_run(catalog, setup), participants))

    services.router.when_loaded(enter, _MODE)


def local_screen(
    services: ModeServices, world: World, participants: Sequence[Participant], run: str = ""
) -> RunScreen:
    setup = tavern_of(world).setup
    driver = LocalDriver(services, setup, world, participants)
    again = partial(start_run, services, participants, None, setup)
    return RunScreen(services, driver, TavernRun, run, again)


def _open_inn(services: ModeServices) -> None:
    def rows() -> list[Row]:
        tr, start = services.tr, partial(start_run, services)
        open_lobby = partial(open_party_lobby, services, tr("mode.tavern"), LOBBY, start)
        new = Row(tr("camp.new"), open_lobby, hint=tr("inn.hint.new"))
        return [new, *rule_rows(services)]

    loadout, resumed = partial(open_loadout, services), partial(_resumed_screen, services)
    panels, mood = (inn.draw_save, inn.draw_best), Mood(hearth=1.0)
    note, hint = partial(inn.loadout_note, services), inn.loadout_hint(services)
    open_hub(services, HubContent(_MODE, rows, TABS, loadout, resumed, *panels, mood, note, hint))


def _quick_start(services: ModeServices, options: QuickStart) -> None:
    services.party.seat_bots(options.bots)
    start_run(services, line_up(services, services.party, [0], LOBBY.roles), options.seed)


def _resumed_screen(services: ModeServices, header: SaveHeader, world: World) -> RunScreen:
    participants = [
        Participant(member.seat, entrant.weapon, member.bot, role=entrant.role)
        for member, entrant in zip(header.members, tavern_of(world).setup.entrants, strict=True)
    ]
    return local_screen(services, world, participants, header.run)


SPEC: Final = ScreensSpec(
    _open_inn,
    _quick_start,
    fewest_bots=0,
    online=OnlineScreens(LOBBY, partial(RunScreen, new_hooks=TavernRun)),
    help_page=HelpPage(
        ("lock_on", "abilities", "ultimate", "bag", "at_hand", "gates", "role", "desk"),
        "moves.dungeons",
    ),
)
