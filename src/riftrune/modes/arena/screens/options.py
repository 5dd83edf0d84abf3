"""The Arena's options in the local and the online lobby, and the minimap beside them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, mix
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.rules.state import RESPAWN_LIVES, ArenaSetup
from riftrune.presentation import palette
from riftrune.presentation.palette import PlayerColors
from riftrune.screens.lobby import bot_rows
from riftrune.screens.roster import TEAMINGS, Roster
from riftrune.screens.screen import LobbyServices
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.screens.settings.screen import setting_row, setting_text_row
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Symbol
from riftrune.sim.units import TILE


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
    cell = min(rect.width / layout.width, rect.height / layout.height)
    x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
    canvas.extend(_tiles(services.catalog, rules.arena, cell), x, y)
    for (dx, dy), identity in zip(layout.spawns, fighters, strict=False):
        at = x + dx * cell / TILE, y + dy * cell / TILE
        canvas.emblem(*at, 5, identity.shape, BLACK, identity.primary, 2, 5)


@lru_cache(maxsize=8)
def _tiles(catalog: Catalog, arena: str, cell: float) -> Canvas:
    layout, canvas = catalog.arenas[arena], Canvas()
    left, top = -layout.width * cell / 2, -layout.height * cell / 2
    for row, line in enumerate(layout.lines):
        column = 0
        for char, run in groupby(line):
            length = len(list(run))
            color = _color(catalog, catalog.symbols[char])
            canvas.rect(left + column * cell, top + row * cell, length * cell, cell - 0.6, color)
            column += length
    canvas.rect(left, top, -2 * left, -2 * top, CLEAR, palette.WALL_CIRCUIT, 1.2, 4)
    return canvas


def _color(catalog: Catalog, symbol: Symbol) -> Color:
    if symbol.block:
        return mix(palette.WALL, WHITE, 0.55)
    if "footing" not in catalog.tiles[catalog.tile_number[symbol.ground]].flags:
        return mix(palette.HOLE, palette.RIFT_ORANGE, 0.07)
    return mix(palette.WALL, palette.RUNE_BLUE, 0.04 + 0.3 * symbol.level)


LOBBY: Final = LobbyOptions(arena_rules, _draw_minimap, _host_rows, _guest_rows)
