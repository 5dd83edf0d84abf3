"""What the online lobby must know of each mode."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from msgspec import to_builtins

from riftrune.match.kits import KITS, Setup
from riftrune.ui.coop.loadouts import own_loadout
from riftrune.ui.drivers import Driver
from riftrune.ui.game import Game
from riftrune.ui.roster import Roster
from riftrune.ui.screens import arena_options
from riftrune.ui.screens.match import MatchScreen
from riftrune.ui.screens.play import PlayScreen
from riftrune.ui.survival import options
from riftrune.ui.survival.run import RunScreen
from riftrune.ui.tavern import options as tavern_options
from riftrune.ui.tavern import roles
from riftrune.ui.tavern.run import TavernRun
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view.gl.frame import Rect
from riftrune.view.palette import Identity


class Roles(NamedTuple):
    chosen: Callable[[Game, int], str]  # by the person in a seat
    row: Callable[[Game, int], Row]
    completing: Callable[[Sequence[str], int], list[str]]  # for this many bots, beside these


class OnlineMode(NamedTuple):
    rules: Callable[[Game, Roster], Setup]  # from the host's choices
    host_rows: Callable[[Game, Roster, int], list[Row]]  # with this many people in the lobby
    guest_rows: Callable[[Game, Any], list[Row]]  # from the rules
    draw_preview: Callable[[Game, Pen, Rect, Any, Sequence[Identity]], None]
    new_screen: Callable[[Game, Driver], PlayScreen]
    loadout: Callable[[Game, int], object] = lambda game, seat: None  # as plain data
    roles: Roles | None = None


ONLINE_MODES: Final = {
    "arena": OnlineMode(
        arena_options.arena_rules,
        arena_options.arena_rows,
        arena_options.arena_facts,
        arena_options.draw_arena,
        MatchScreen,
    ),
    "survival": OnlineMode(
        lambda game, roster: KITS["survival"].online_rules,
        options.party_rows,
        lambda game, rules: options.loadout_rows(game),
        options.draw_preview,
        RunScreen,
        lambda game, seat: to_builtins(own_loadout(game)),
    ),
    "tavern": OnlineMode(
        lambda game, roster: tavern_options.rules_of(game, online=True),
        tavern_options.party_rows,
        tavern_options.facts,
        tavern_options.draw_preview,
        TavernRun,
        lambda game, seat: to_builtins(own_loadout(game)),
        Roles(roles.chosen, roles.row, roles.completing),
    ),
}
