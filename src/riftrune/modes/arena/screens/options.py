"""The Arena's options in the local and the online lobby, and the minimap beside them."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.colors import BLACK
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.rules.state import RESPAWN_LIVES, ArenaSetup
from riftrune.presentation.floor.thumbnail import paint_thumbnail, thumbnail_point
from riftrune.presentation.palette import PlayerColors
from riftrune.screens.lobby import bot_rows
from riftrune.screens.roster import TEAMINGS, Roster
from riftrune.screens.screen import LobbyServices
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.screens.settings.screen import setting_row, setting_text_row


def arena_rules(services: LobbyServices, roster: Roster) -> ArenaSetup:
    settings = services.settings
    return ArenaSetup(
        entrants=(),
        arena=roster.arena,
        best_of=settings.best_of,
        lives=RESPAWN_LIVES if settings.respawn else 1,
        timer_minutes=settings.timer_minutes,
    )


def _host_rows(services: LobbyServices, roster: Roster, people: int) -> list[Row]:
    tr = services.tr

    def cycle_arena(step: int) -> None:
        roster.arena = cycle(list(services.catalog.arenas), roster.arena, step)

    def cycle_teams(step: int) -> None:
        roster.teaming = cycle(TEAMINGS, roster.teaming, step)

    arena, about = tr.name("arena", roster.arena), tr.name("about_arena", roster.arena)
    teaming = tr(f"lobby.teaming.{roster.teaming}")
    return [
        Row(tr("lobby.arena"), None, arena, cycle_arena, hint=about),
        *bot_rows(services, roster, people),
        Row(tr("lobby.teams"), None, teaming, cycle_teams, hint=tr("lobby.teams_hint")),
        *(setting_row(services, name) for name in ("best_of", "respawn", "timer_minutes")),
    ]


def _guest_rows(services: LobbyServices, rules: ArenaSetup) -> list[Row]:
    """What a host has chosen, for its guests to read."""
    tr = services.tr
    chosen = {
        "best_of": rules.best_of,
        "respawn": rules.lives > 1,
        "timer_minutes": rules.timer_minutes,
    }
    arena, about = tr.name("arena", rules.arena), tr.name("about_arena", rules.arena)
    settings = (setting_text_row(tr, name, value) for name, value in chosen.items())
    return [Row(tr("lobby.arena"), value=arena, hint=about), *settings]


def _draw_minimap(
    services: LobbyServices,
    painter: Painter,
    rect: Rect,
    rules: ArenaSetup,
    fighters: Sequence[PlayerColors],
) -> None:
    canvas, layout = painter.canvas, services.catalog.arenas[rules.arena]
    paint_thumbnail(canvas, services.catalog, layout, rect)
    for spawn, identity in zip(layout.spawns, fighters, strict=False):
        at = thumbnail_point(layout, rect, spawn)
        canvas.emblem(*at, 5, identity.shape, BLACK, identity.primary, 2, 5)


LOBBY: Final = LobbyOptions(arena_rules, _draw_minimap, _host_rows, _guest_rows)
