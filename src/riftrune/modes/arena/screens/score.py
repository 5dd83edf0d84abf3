"""The score screen after a match, and the scoreboard above the move list during one."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import ArenaStanding, Tally
from riftrune.presentation import palette
from riftrune.presentation.hud.builds import draw_build
from riftrune.presentation.style import Style
from riftrune.screens.play import PlayScreen
from riftrune.screens.result import ResultButtons, draw_headline
from riftrune.screens.screen import Screen, Ui
from riftrune.sim.units import ONE
from riftrune.sim.world import World

_FIGURES: Final[dict[str, Callable[[ArenaStanding], int]]] = {
    "rounds": lambda standing: standing.rounds_won,
    "kills": lambda standing: standing.tally.kills,
    "damage": lambda standing: standing.tally.damage // ONE,
    "casts": lambda standing: standing.tally.casts,
    "perfects": lambda standing: standing.tally.perfects,
    "dodges": lambda standing: standing.tally.dodges,
    "tiles": lambda standing: standing.tally.tiles,
    "falls": lambda standing: standing.tally.falls,
}
_LABELS_WIDTH: Final = 250
_PITCH: Final = 31
_BUILD_HEIGHT: Final = 75
_GAP = 12


class ScoreScreen(Screen[Ui]):
    def __init__(self, ui: Ui, play: PlayScreen, rematch: Callable[[], object]) -> None:
        super().__init__(ui)
        self.buttons = ResultButtons(self, self._rows)
        self._play = play
        self._rematch = rematch
        self._arena = arena_of(play.world)

    def press(self, press: Press) -> None:
        self.buttons.press(press.action)

    def tick(self) -> None:
        self.buttons.tick()

    def draw(self, painter: Painter) -> None:
        tr, looks, arena = self.tr, self._play.style.looks, self._arena
        winners = [look for player, look in enumerate(looks) if self._has_won(player)]
        names = " + ".join(look.name for look in winners)
        headline = tr("score.win" if len(winners) > 1 else "score.wins", name=names)
        draw_headline(painter, headline, winners[0].identity.primary)
        width = min(300, (1160 - _LABELS_WIDTH) / len(looks))
        left = (WIDTH - _LABELS_WIDTH - width * len(looks)) / 2
        for line, name in enumerate((*_FIGURES, "best_move", "weapon")):
            y = 198 + line * _PITCH + (_BUILD_HEIGHT / 3 if name == "weapon" else 0)
            painter.text(left, y, tr(f"score.{name}"), 16, MUTED, _LABELS_WIDTH - 16)
        for player in range(len(arena.state.standings)):
            area = Rect(left + _LABELS_WIDTH + player * width, 112, width - 10, 432)
            self._draw_column(painter, player, area)
        self.buttons.draw(painter)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "lobby")])

    def _has_won(self, player: int) -> bool:
        return self._arena.teams[player] == self._arena.state.winner

    def _rows(self) -> list[Row]:
        tr = self.tr
        return self._play.driver.result_rows() or [
            Row(tr("score.rematch"), self._rematch),
            Row(tr("prompt.lobby"), partial(self.router.open_mode, "arena")),
            Row(tr("pause.main_menu"), self.router.go_home),
        ]

    def _draw_column(self, painter: Painter, player: int, rect: Rect) -> None:
        look, standings = self._play.style.looks[player], self._arena.state.standings
        x, color, room = rect.left + rect.width / 2, look.identity.primary, rect.width - 20
        has_won = self._has_won(player)
        painter.panel(rect, color if has_won else fade(color, 0.5), has_won)
        painter.canvas.emblem(rect.left + 22, 144, 7, look.identity.shape, color)
        painter.text(x + 10, 144, look.name, 18, color, room - 40, "center", bold=True)
        painter.canvas.line(rect.left + 12, 172, rect.left + rect.width - 12, 172, FAINT, 1)
        count_up = self.buttons.count_up
        for line, (name, figure) in enumerate(_FIGURES.items()):
            value, most = figure(standings[player]), max(map(figure, standings))
            leads, y = value == most > 0 and name != "falls", 198 + line * _PITCH
            if value:
                length = room * count_up * value / most
                painter.canvas.rect(rect.left + 10, y - 13, length, 26, fade(color, 0.12))
            ink = color if leads else palette.TEXT_SECONDARY
            painter.text(x, y, str(round(value * count_up)), 17, ink, room, "center", bold=leads)
        y = 198 + len(_FIGURES) * _PITCH
        painter.text(x, y, self._best_move(standings[player].tally), 16, room=room, align="center")
        world, place = self._play.world, Rect(rect.left + 8, y + 17, rect.width - 16, _BUILD_HEIGHT)
        draw_build(
            painter.canvas, place, self.tr, world.catalog, world.state.fighters[player], color
        )

    def _best_move(self, tally: Tally) -> str:
        catalog, tr = self._play.world.catalog, self.tr
        moves = [move for move in tally.damage_by_move if move in catalog.move_number]
        if not moves:
            return "–"
        best = max(moves, key=tally.damage_by_move.__getitem__)
        best = catalog.node_abilities.get(best, best)
        return tr.name("spell" if best in catalog.spells else "weapon", best.partition(".")[0])


def draw_scoreboard(painter: Painter, rect: Rect, world: World, style: Style) -> None:
    arena = arena_of(world)
    width = (rect.width + _GAP) / len(style.looks) - _GAP
    for player, (look, standing) in enumerate(zip(style.looks, arena.state.standings, strict=True)):
        left, color = rect.left + player * (width + _GAP), look.identity.primary
        painter.panel(Rect(left, rect.top, width, rect.height), color)
        y, pips = rect.top + 26, arena.setup.rounds_to_win
        painter.canvas.emblem(left + 22, y, 7, look.identity.shape, color)
        painter.text(left + 40, y, look.name, 17, color, width - 60 - 18 * pips, bold=True)
        for pip in range(pips):
            fill = color if pip < standing.rounds_won else FAINT
            painter.canvas.polygon(left + width - 4 - 18 * (pips - pip), y, 7.5, 4, fill)
        tally, damage = standing.tally, standing.tally.damage // ONE
        figures = style.tr("score.line", kills=tally.kills, deaths=tally.deaths, damage=damage)
        painter.text(left + 14, rect.top + 60, figures, 14, palette.TEXT_SECONDARY, width - 28)
