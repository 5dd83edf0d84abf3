"""The entry points of the Arena's screens."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Final

from riftrune.modes.arena.presets import RuleSet
from riftrune.modes.arena.screens.bracket.screen import BracketScreen
from riftrune.modes.arena.screens.local_match import local_driver
from riftrune.modes.arena.screens.match import MatchScreen
from riftrune.modes.arena.screens.options import LOBBY
from riftrune.modes.arena.screens.rule_choices import arena_rules
from riftrune.screens import menu_pictures
from riftrune.screens.couch_lobby import CouchLobby
from riftrune.screens.roster import Participant, Roster
from riftrune.screens.screen import ModeServices
from riftrune.screens.screens_spec import MenuEntry, OnlineScreens, QuickStart, ScreensSpec


def start_match(
    services: ModeServices,
    participants: Sequence[Participant],
    seed: int | None = None,
    rules: RuleSet | None = None,
) -> None:
    """Without `rules`, those chosen in the lobby count."""
    chosen, router = secrets.randbits(63) if seed is None else seed, services.router
    router.when_loaded(lambda: router.go_home(_local_match(services, participants, chosen, rules)))


def _local_match(
    services: ModeServices, participants: Sequence[Participant], seed: int, rules: RuleSet | None
) -> MatchScreen:
    setup = arena_rules(services, services.roster, participants, rules)
    driver = local_driver(services, setup, participants, seed)
    return MatchScreen(services, driver, partial(start_match, services, participants, rules=rules))


def _open_lobby(services: ModeServices) -> None:
    roster, start = services.roster, partial(start_match, services)
    roster.first_bot = "normal" if services.home.progress.count("wins") else "beginner"
    title = services.tr("lobby.title")
    services.router.go_home(CouchLobby(services, title, LOBBY, roster, start, needs_opponents=True))


def _open_ladder(services: ModeServices) -> None:
    from riftrune.modes.arena.screens.ladder.screen import LadderScreen  # late: for a quick start

    services.router.push(LadderScreen(services))


def _open_bracket(services: ModeServices) -> None:
    services.router.push(BracketScreen(services))


def _open_editor(services: ModeServices) -> None:
    from riftrune.modes.arena.screens.editor.browser import ArenaBrowser  # late: it needs tomlkit

    services.router.push(ArenaBrowser(services))


def _quick_start(services: ModeServices, options: QuickStart) -> None:
    services.roster.arena = options.arena or Roster.arena
    services.roster.seat_bots(options.bots)
    participants = services.roster.participants([0])
    # An agent may be of any strength, so for achievements it counts as a Beginner.
    agents = [
        Participant(seat, agent.weapon, "beginner", agent=agent)
        for seat, agent in enumerate(options.agents, start=len(participants))
    ]
    start_match(services, participants + agents, options.seed, RuleSet())


SPEC: Final = ScreensSpec(
    _open_lobby,
    _quick_start,
    takes_agents=True,
    online=OnlineScreens(LOBBY, MatchScreen),
    menu_entries=[
        MenuEntry("ladder", _open_ladder, menu_pictures.rungs),
        MenuEntry("bracket", _open_bracket, menu_pictures.tree),
        MenuEntry("editor", _open_editor, menu_pictures.painting),
    ],
)
