"""What the online lobby must know of each mode."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from msgspec import to_builtins

from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import Setup
from riftrune.modes.arena.screens import options as arena_options
from riftrune.modes.arena.screens.match import MatchScreen
from riftrune.modes.coop.screens.loadouts import own_loadout
from riftrune.modes.survival.screens import options
from riftrune.modes.survival.screens.run import RunScreen
from riftrune.modes.tavern.screens import options as tavern_options
from riftrune.modes.tavern.screens import roles
from riftrune.modes.tavern.screens.run import TavernRun
from riftrune.presentation.palette import Identity
from riftrune.screens.drivers import Driver
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Roster


class Roles(NamedTuple):
    chosen: Callable[[Game, int], str]  # by the person in a seat
    row: Callable[[Game, int], Row]
    completing: Callable[[Sequence[str], int], list[str]]  # for this many bots, beside these


class OnlineMode(NamedTuple):
    rules: Callable[[Game, Roster], Setup]  # from the host's choices
    host_rows: Callable[[Game, Roster, int], list[Row]]  # with this many people in the lobby
    guest_rows: Callable[[Game, Any], list[Row]]  # from the rules
    draw_preview: Callable[[Game, Painter, Rect, Any, Sequence[Identity]], None]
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
        lambda game, roster: MODE_SPECS["survival"].online_rules,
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
