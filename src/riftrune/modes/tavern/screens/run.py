"""A run of Tavern."""

from collections.abc import Sequence
from typing import Final

import pygame

from riftrune.app.game import Game
from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.render.frame import Point
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.coop.screens.run import CoopRun
from riftrune.modes.coop.view.hud import hotbar
from riftrune.modes.tavern.record import TavernRecord
from riftrune.modes.tavern.rules.heroes.state import band_of
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.screens import routes
from riftrune.modes.tavern.screens.armoury import open_hero
from riftrune.modes.tavern.screens.mouse_input import Cell, TavernMouseInput
from riftrune.modes.tavern.screens.summary import GameOverScreen
from riftrune.modes.tavern.view.view import TavernView
from riftrune.screens.drivers import Driver
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

HINTS: Final = "tavern.hints"
_HINT_HEIGHT: Final = 56


class TavernRun(CoopRun):
    view: TavernView

    def __init__(self, game: Game, driver: Driver, run: str = "") -> None:
        """Online the host saves it. For a guest, each stay is a run of its own."""
        home = game.home
        super().__init__(game, driver, run or driver.resumed_run)
        self.record = TavernRecord(home.progress, self.run, self.earners, not driver.is_in_charge)
        self.view.shows_hints = True
        self.view.learned_hints.update(home.progress.marks(HINTS))
        if driver.is_in_charge:
            self.start_autosaving(str(tavern_of(self.world).setup.seed))
        self._desk = TavernMouseInput(game.hub)

    def observe(self, world: World, events: Sequence[Event]) -> None:
        if world.state.tick % FPS == 0 and self.earners:
            self.game.home.progress.add("seconds")
        self.follow(world, events)

    def new_summary(self) -> GameOverScreen:
        return GameOverScreen(self.game, self)

    def open_hub(self) -> None:
        routes.open_inn(self.game)

    def close(self) -> None:
        for topic in self.view.learned_hints:
            self.game.home.progress.mark(HINTS, topic)
        super().close()

    def own_pages(self) -> list[Row]:
        game = self.game
        return [Row(game.words("run.hero"), lambda: open_hero(game, self.world, self.asker()))]

    def draw(self, pen: Painter) -> None:
        self.draw_line(pen, hotbar.bar_height(pen.scale) + _HINT_HEIGHT * pen.scale)

    def take(self, event: pygame.Event) -> bool:
        self._desk.take(event, self._cell_at)
        return super().take(event)

    def read_devices(self, player: int, world: World, devices: Sequence[Device]) -> int:
        bits = super().read_devices(player, world, devices)
        if KEYBOARD_1 not in devices:
            return bits
        return self._desk.add_to(bits, band_of(world).heroes[player].menu)

    def _cell_at(self, pixel: Point) -> Cell | None:
        if self.desk_player is None:
            return None
        return self.view.cell_at(self.desk_player, self.game.pointer.to_logical(pixel))
