"""The entry points of Survival's screens, and the routes between them."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from msgspec import to_builtins
from msgspec.structs import replace

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop import challenges
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.coop.screens.hub import HubContent, open_hub, open_party_lobby
from riftrune.modes.coop.screens.loadout import TABS, draw_loadout, own_loadout, party_lobby
from riftrune.modes.coop.screens.run import RunScreen
from riftrune.modes.coop.screens.summary import GOLD, seed_name
from riftrune.modes.coop.view.challenge_text import reward_name
from riftrune.modes.survival import records
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.survival.screens import camp, character_choice
from riftrune.modes.survival.screens.boss_list import BossList, encounter_name
from riftrune.modes.survival.screens.camp import RunConfig
from riftrune.modes.survival.screens.character_picker import CHARACTER_CHOICE
from riftrune.modes.survival.screens.depths import depth_row, draw_rule_icons, fixed_depth_row
from riftrune.modes.survival.screens.pages import open_loadout
from riftrune.modes.survival.screens.run import SurvivalRun
from riftrune.profile.career import seeds
from riftrune.profile.saves import SaveHeader
from riftrune.screens.drivers import Driver, LocalDriver
from riftrune.screens.lobby import line_up
from riftrune.screens.roster import Participant
from riftrune.screens.screen import LobbyServices, ModeServices, PlayServices, ProfileServices
from riftrune.screens.screens_spec import (
    HelpPage,
    LobbyOptions,
    OnlineScreens,
    QuickStart,
    ScreensSpec,
)
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

_MODE: Final = "survival"


def start_run(
    services: ModeServices, config: RunConfig, participants: Sequence[Participant]
) -> None:
    catalog, seed = services.catalog, config.seed or seeds.random_seed()
    loadout, rng = _loadout(services), Rng(seeds.number_of(seed))
    if seeds.is_daily(seed):  # the same offers are open to everyone
        loadout = replace(loadout, locked=())
    setup = SurvivalSetup(
        entrants=tuple(
            SurvivalEntrant(
                weapon=each.weapon or rng.pick(list(catalog.weapons)),
                loadout=loadout,
                character=each.role or character_choice.chosen(services, each.seat),
            )
            for each in participants
        ),
        seed=seeds.number_of(seed),
        depth=_chosen_depth(services) if config.depth is None else config.depth,
        wave=config.boss_wave or 1,
        boss_mode=bool(config.boss_wave),
    )

    def enter() -> None:
        world = new_run(catalog, setup)
        services.router.go_home(_local_screen(services, world, participants, config, seed))

    services.router.when_loaded(enter, _MODE)


def _loadout(services: ProfileServices) -> Loadout:
    """With the skills and boons that the profile has not unlocked yet."""
    locked = challenges.locked(services.home.progress, services.home.mods.catalog)
    return replace(own_loadout(services), locked=tuple(locked)).within(services.catalog)


def _chosen_depth(services: ProfileServices) -> int:
    return records.chosen_depth(services.home.progress)


def _open_camp(services: ModeServices) -> None:
    tr = services.tr
    if news := challenges.settle(services.home.progress, services.home.mods.catalog):
        names = ", ".join(reward_name(tr, challenge) for challenge in news)
        services.toasts.show(tr("summary.unlocked", count=len(news)), names, GOLD)
    rows = camp.CampRows(services, partial(_open_lobby, services))
    loadout, resumed = partial(open_loadout, services), partial(_resumed_screen, services)
    panels = camp.draw_save, camp.draw_best
    tabs = *TABS, "challenges", "records"
    open_hub(services, HubContent(_MODE, rows, tabs, loadout, resumed, *panels))


def _open_boss_list(services: ModeServices, wave: int = 0) -> None:
    services.router.preload(_MODE)
    open_lobby = partial(_open_lobby, services)
    services.router.go_home(BossList(services, services.catalog, wave, open_lobby))


def _open_lobby(services: ModeServices, config: RunConfig) -> None:
    tr, (seed, boss_wave, depth) = services.tr, config
    if boss_wave:
        title = f"{tr('bosses.title')} · {encounter_name(tr, services.catalog, boss_wave)}"
    else:
        title = seed_name(tr, seed) if seed else tr("mode.survival")
    lobby = _LOBBY if depth is None else _lobby_at(depth)
    open_party_lobby(services, title, lobby, partial(start_run, services, config))


def _quick_start(services: ModeServices, options: QuickStart) -> None:
    services.party.seat_bots(options.bots)
    config = RunConfig("" if options.seed is None else str(options.seed), depth=options.depth)
    person, *bots = line_up(services, services.party, [0], CHARACTER_CHOICE)
    start_run(services, config, [person._replace(role=options.character or person.role), *bots])


def _resumed_screen(services: ModeServices, header: SaveHeader, world: World) -> RunScreen:
    participants = [
        Participant(member.seat, entrant.weapon, member.bot, role=entrant.character)
        for member, entrant in zip(header.members, survival_of(world).setup.entrants, strict=True)
    ]
    config = RunConfig(
        header.seed if header.is_seed_chosen else "", 0, survival_of(world).setup.depth
    )
    return _local_screen(services, world, participants, config, header.seed, header.run)


def _local_screen(
    services: ModeServices,
    world: World,
    participants: Sequence[Participant],
    config: RunConfig,
    seed: str,
    run: str = "",
) -> RunScreen:
    driver = LocalDriver(services, survival_of(world).setup, world, participants)
    open_boss_list = partial(_open_boss_list, services, config.boss_wave)
    hooks = partial(SurvivalRun, config=config, seed=seed, open_boss_list=open_boss_list)
    return RunScreen(
        services, driver, hooks, run, partial(start_run, services, config, participants)
    )


def _online_screen(services: PlayServices, driver: Driver) -> RunScreen:
    return RunScreen(services, driver, partial(SurvivalRun, config=RunConfig()))


def _draw_preview(
    services: LobbyServices, painter: Painter, rect: Rect, rules: SurvivalSetup, *_: object
) -> None:
    """The second column of options has one row only, so the loadout spreads beneath it."""
    below = Rect(rect.left - 460, rect.top + 46, rect.width + 460, rect.height - 40)
    draw_loadout(painter, below, services)
    draw_rule_icons(services, painter, rect, rules.depth)


def _lobby_at(depth: int) -> LobbyOptions:
    rules = SurvivalSetup(entrants=(), depth=depth)
    return _lobby_of(_OPTIONS._replace(rules=lambda *_: rules, host_rows=lambda *_: []))


def _lobby_of(options: LobbyOptions) -> LobbyOptions:
    lobby = party_lobby(options, open_loadout, "camp.about_bot")
    return lobby._replace(loadout=lambda services: to_builtins(_loadout(services)))


_OPTIONS: Final = LobbyOptions(
    lambda services, *_: SurvivalSetup(entrants=(), online=True, depth=_chosen_depth(services)),
    _draw_preview,
    host_rows=lambda services, *_: [depth_row(services)],
    guest_rows=lambda services, rules: [fixed_depth_row(services, rules.depth)],
    roles=CHARACTER_CHOICE,
)
_LOBBY: Final = _lobby_of(_OPTIONS)
SPEC: Final = ScreensSpec(
    _open_camp,
    _quick_start,
    fewest_bots=0,
    online=OnlineScreens(_LOBBY, _online_screen),
    help_page=HelpPage(
        ("keep_swinging", "hop", "hotbar", "ultimate", "keys", "mouse", "evolve", "revive"),
        "moves.horde",
    ),
    open_secret=_open_boss_list,
)
