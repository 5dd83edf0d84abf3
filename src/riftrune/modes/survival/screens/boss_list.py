"""Boss mode's list of every boss and maze. Fighting one here earns nothing."""

from collections.abc import Callable

from riftrune.engine.input.menu import Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.screens.pages import GridItem, ItemGrid, medallion
from riftrune.modes.coop.view.skill_text import StatLine
from riftrune.modes.survival.rules import boss_fight
from riftrune.modes.survival.rules.definitions import last_wave_of
from riftrune.modes.survival.rules.mode import BOSS_MODE_LEVELS_PERCENT, phase_of
from riftrune.modes.survival.screens.camp import RunConfig
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud.icons import icons_of
from riftrune.screens.screen import MARGIN, Screen, Ui
from riftrune.sim.definitions.catalog import Catalog


class BossList(Screen[Ui]):
    def __init__(
        self, ui: Ui, catalog: Catalog, wave: int, open_lobby: Callable[[RunConfig], None]
    ) -> None:
        """The cursor starts on `wave`, or else on the first boss."""
        super().__init__(ui)
        self._open_lobby = open_lobby
        self._catalog = catalog
        waves = range(1, last_wave_of(self._catalog) + 1)
        special = [number for number in waves if phase_of(number) != "wave"]
        self.waves = sorted(special, key=lambda number: phase_of(number) != "boss")
        self.grid = ItemGrid(ui.feedback, 5, self._items, self._fight, self._picture)
        self.grid.index = self.waves.index(wave) if wave in self.waves else 0

    def press(self, press: Press) -> None:
        self.grid.press(press.action)
        if press.action in ("confirm", "start"):
            self._fight()
        super().press(press)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("bosses.title"))
        self.grid.draw(painter, Rect(MARGIN, 96, 1160, 498))
        self.draw_hint(painter, tr("bosses.no_earnings"))
        self.draw_prompts(painter, [("confirm", "fight"), ("back", "back")])

    def _fight(self) -> None:
        self.speaker.play("menu_confirm")
        self._open_lobby(RunConfig(boss_wave=self.waves[self.grid.index], depth=0))

    def _items(self) -> list[GridItem]:
        return [self._item(wave) for wave in self.waves]

    def _item(self, wave: int) -> GridItem:
        tr, boss = self.tr, boss_of(self._catalog, wave)
        return GridItem(
            boss or "maze",
            icons_of(self._catalog)[f"boss.{boss}" if boss else "maze"],
            encounter_name(tr, self._catalog, wave),
            tr("camp.wave", wave=wave),
            tr.name("about_boss", boss) if boss else tr("bosses.about_maze"),
            [StatLine(tr("bosses.levels"), str(wave * BOSS_MODE_LEVELS_PERCENT // 100))],
        )

    def _picture(self, canvas: Canvas, x: float, y: float, size: float, item: GridItem) -> None:
        if item.id in self._catalog[BOSSES]:
            portrait(canvas, x, y, size, figure_of(self._catalog, item.id), self.services.ticks)
        else:
            medallion(canvas, x, y, size * 0.8, item)


def boss_of(catalog: Catalog, wave: int) -> str | None:
    return boss_fight.boss_of(catalog, wave).id if boss_fight.is_due(wave) else None


def encounter_name(tr: Translator, catalog: Catalog, wave: int) -> str:
    boss = boss_of(catalog, wave)
    return tr.name("boss", boss) if boss else tr("bosses.maze", number=wave // 10 + 1)
