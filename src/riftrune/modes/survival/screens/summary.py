"""The end of a run: how far it went, what dealt the damage, and what it earned."""

from functools import partial
from typing import TYPE_CHECKING, Final

from riftrune.app.game import Game
from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.key_cap import button_prompt, prompt_width
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.rows import Row, cycle
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.coop.screens.summary import GOLD, MIDDLE, RIGHT, RunSummary
from riftrune.modes.coop.screens.wording import seed_name
from riftrune.modes.survival.record import figures_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.screens import damage_chart, routes
from riftrune.modes.survival.screens.wording import encounter_name
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.screens.screen import MARGIN
from riftrune.sim.definitions.base import look_of

if TYPE_CHECKING:
    from riftrune.modes.survival.screens.run import RunScreen

_FIGURES: Final = ("wave", "seconds", "level", "kills", "bosses", "mazes", "casts", "hops")
_MOST_CARDS: Final = 5


class SummaryScreen(RunSummary):
    def __init__(self, game: Game, run: "RunScreen") -> None:
        super().__init__(game, run.record)
        self._run = run
        self._state = survival_of(run.world).state
        seated = [n for n, survivor in enumerate(self._state.survivors) if survivor.has_arrived]
        self._players = seated or [0]
        self.player = next((own for own in run.people if own in seated), self._players[0])

    def press(self, press: Press) -> None:
        if press.action in ("tab_left", "tab_right"):
            self._show(cycle(self._players, self.player, 1 if press.action == "tab_right" else -1))
        super().press(press)

    def rows(self) -> list[Row]:
        game, words, run = self.game, self.game.words, self._run
        back = Row(words("prompt.camp"), partial(routes.open_camp, game))
        if wave := run.quest.boss_wave:
            back = Row(words("bosses.title"), partial(routes.open_boss_list, game, wave))
        return run.driver.ways_on() or [
            Row(words("summary.again"), partial(routes.start_run, game, run.contenders, run.quest)),
            back,
            Row(words("pause.main_menu"), game.go_home),
        ]

    def draw(self, pen: Painter) -> None:
        words, run, player = self.game.words, self._run, self.player
        self.draw_headline(
            pen, self._headline(), GOLD if self._state.is_won else palette.RIFT_ORANGE
        )
        figures = figures_of(run.world, player)
        self.draw_figures(pen, {name: figures[name] for name in _FIGURES}, player in run.people)
        place, color = MIDDLE, run.style.looks[player].identity.primary
        pen.panel(place, color, lit=True)
        head = Rect(place.left + 18, place.top + 4, place.width - 36, 48)
        self._draw_owner(pen, head)
        bars = Rect(head.left, place.top + 58, head.width, place.height - 68)
        damage_chart.draw_damage(pen, bars, words, run.world, player, self.counted)
        self._draw_earnings(pen)
        self.draw_buttons(pen)
        self.draw_prompts(pen, [("confirm", "choose"), ("back", "back")])
        if not (run.quest.boss_wave or run.driver.is_online):
            pen.text(WIDTH - MARGIN, 692, seed_name(words, run.seed), 14, MUTED, 480, "right")

    def _show(self, player: int) -> None:
        if player != self.player:
            self.player = player
            self.game.speaker.play("menu_move", semitones=-5)

    def _draw_owner(self, pen: Painter, rect: Rect) -> None:
        """Whose chart it is, and how to see the others'."""
        looks, words, y = self._run.style.looks, self.game.words, rect.top + rect.height / 2
        look, title, x = looks[self.player], words("summary.damage"), rect.left + rect.width
        if len(self._players) > 1:
            title = words("summary.damage_of", name=look.name)
            x -= prompt_width(self.key("tab_right"), 22)
            button_prompt(pen.canvas, x, y, self.key("tab_right"), 22, MUTED)
            for player in reversed(self._players):
                x -= 30
                color, shape = looks[player].identity.primary, looks[player].identity.shape
                ink = color if player == self.player else fade(color, 0.3)
                pen.canvas.emblem(x + 15, y, 8, shape, ink)
                pen.hotspots.append(Hotspot(Rect(x, y - 20, 30, 40), partial(self._show, player)))
            x -= prompt_width(self.key("tab_left"), 22)
            button_prompt(pen.canvas, x, y, self.key("tab_left"), 22, MUTED)
        pen.text(rect.left, y, title, 17, look.identity.primary, x - rect.left - 12, bold=True)

    def _headline(self) -> str:
        words, state, run = self.game.words, self._state, self._run
        if run.quest.boss_wave:
            name = encounter_name(words, run.world.catalog, run.quest.boss_wave)
            return words("summary.beaten" if state.is_won else "summary.unbeaten", name=name)
        how = "won" if state.is_won else "fallen" if state.phase == "game_over" else "given_up"
        return words(f"summary.{how}", wave=state.wave)

    def _draw_earnings(self, pen: Painter) -> None:
        words, record, (left, top, width, _) = self.game.words, self._run.record, RIGHT
        x, room = left + width / 2, width - 28
        self.draw_shards(pen)
        cards = record.new_cards
        if not cards:
            text = words("bosses.no_earnings" if self._run.quest.boss_wave else "summary.no_cards")
            pen.paragraph(Rect(left + 14, top + 206, room, 230), text, 15, MUTED, "center")
            return
        pen.text(x, top + 220, words("summary.cards", count=len(cards)), 15, GOLD, room, "center")
        for number, card in enumerate(cards):
            look = look_of(self.game.catalog.cards, card)
            if len(cards) <= _MOST_CARDS:
                y = top + 260 + number * 40
                badges.medallion(pen.canvas, left + 36, y, 36, look)
                pen.text(left + 64, y, words.name("card", card), 16, room=width - 78)
            elif number < _MOST_CARDS * 4:
                line, column = divmod(number, _MOST_CARDS)
                badges.medallion(
                    pen.canvas, left + 40 + column * 50, top + 266 + line * 48, 44, look
                )
