"""The Arena's options, for the local and the online lobby."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row, cycle
from riftrune.modes.versus.rules.setup import RESPAWN_LIVES, ArenaSetup
from riftrune.presentation.palette import Identity
from riftrune.screens.lobby.bot_rows import bot_rows
from riftrune.screens.roster import TEAMINGS, Roster
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.screens.services import Services
from riftrune.screens.settings.setting_rows import setting_row, shown_value
from riftrune.screens.widgets.minimap import draw_minimap


def arena_rules(services: Services, roster: Roster) -> ArenaSetup:
    settings = services.settings
    return ArenaSetup(
        entrants=(),
        arena=roster.arena,
        best_of=settings.best_of,
        lives=RESPAWN_LIVES if settings.respawn else 1,
        timer_minutes=settings.timer_minutes,
    )


def arena_rows(services: Services, roster: Roster, people: int) -> list[Row]:
    tr = services.tr

    def turn_arena(step: int) -> None:
        roster.arena = cycle(list(services.catalog.arenas), roster.arena, step)

    def turn_teams(step: int) -> None:
        roster.teaming = cycle(TEAMINGS, roster.teaming, step)

    arena, about = tr.name("arena", roster.arena), tr.name("about", roster.arena)
    teaming = tr(f"lobby.teaming.{roster.teaming}")
    return [
        Row(tr("lobby.arena"), None, arena, turn_arena, hint=about),
        *bot_rows(services, roster, people),
        Row(tr("lobby.teams"), None, teaming, turn_teams, hint=tr("lobby.teams_hint")),
        *(setting_row(services, name) for name in ("best_of", "respawn", "timer_minutes")),
    ]


def arena_facts(services: Services, rules: ArenaSetup) -> list[Row]:
    """What a host has chosen, for its guests to read."""
    tr = services.tr
    chosen = {
        "best_of": rules.best_of,
        "respawn": rules.lives > 1,
        "timer_minutes": rules.timer_minutes,
    }
    arena, about = tr.name("arena", rules.arena), tr.name("about", rules.arena)
    return [
        Row(tr("lobby.arena"), value=arena, hint=about),
        *(
            Row(
                tr(f"setting.{name}.label"),
                value=shown_value(tr, name, value),
                hint=tr(f"setting.{name}.hint"),
            )
            for name, value in chosen.items()
        ),
    ]


def draw_arena(
    services: Services,
    painter: Painter,
    rect: Rect,
    rules: ArenaSetup,
    fighters: Sequence[Identity],
) -> None:
    draw_minimap(painter.canvas, rect, services.catalog, rules.arena, fighters)


LOBBY: Final = LobbyOptions(arena_rules, arena_rows, arena_facts, draw_arena)
