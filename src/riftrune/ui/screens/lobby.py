"""Where players join, pick a weapon and set up the match. Each has a cursor of their own."""

from collections.abc import Callable
from functools import partial
from typing import Final, get_args

from riftrune.bots.levels import BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.devices.device import KEYBOARD_1, Device
from riftrune.devices.hub import Change
from riftrune.devices.menu import Action, Press
from riftrune.ui import routes
from riftrune.ui.game import Game
from riftrune.ui.looks import style_of
from riftrune.ui.roster import SEATS, TEAMINGS, Contender, has_opponents
from riftrune.ui.screen import HINT_PLACE, MARGIN, Screen
from riftrune.ui.screens import seat_cards
from riftrune.ui.screens.setting_rows import setting_row
from riftrune.ui.widgets.minimap import draw_minimap
from riftrune.ui.widgets.pen import Hotspot, Pen
from riftrune.ui.widgets.rows import Row, cycle, draw_row, work_row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect
from riftrune.view.style import Look

# A moment for a slower friend to join, or for somebody to think again.
START_DELAY_TICKS: Final = 40
ON_CARD: Final = -1
_BOT_CHOICES: Final[tuple[BotLevel | None, ...]] = (None, *get_args(BotLevel))


class LobbyScreen(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.ready: set[int] = set()
        self.cursors = [ON_CARD] * SEATS  # or the index of an option
        self._catalog = built_in_catalog()
        self._seating = game.hub.seating
        self._ready_ticks = 0
        game.roster.first_bot = "normal" if game.home.progress.count("wins") else "beginner"

    @property
    def contenders(self) -> list[Contender]:
        return self.game.roster.contenders(self._seating.seated)

    def press(self, press: Press) -> None:
        seat, action = self._seating.seat_of(press.device), press.action
        if seat is None:
            self._press_unseated(press.device, action)
        elif action == "back":
            self._step_back(seat)
        elif action == "start" or (action == "confirm" and self.cursors[seat] == ON_CARD):
            self._get_ready(seat)
        elif action == "select":
            self.ready.discard(seat)
            routes.open_moves(self.game)
        elif action in ("up", "down"):
            places = range(ON_CARD, len(self._options()))
            self.cursors[seat] = cycle(places, self.cursors[seat], 1 if action == "down" else -1)
            self.ready.discard(seat)
            self.game.speaker.play("menu_move")
        else:
            work_row(self.game.speaker, self._row_of(seat), action)

    def notice(self, change: Change) -> None:
        self._ready_ticks = 0

    def tick(self) -> None:
        for seat in self._seating.orphans:
            self._leave(seat)
        all_ready = self.ready and self.ready == set(self._seating.seated)
        is_go = all_ready and has_opponents(self.contenders)
        self._ready_ticks = self._ready_ticks + 1 if is_go else 0
        if self._ready_ticks == START_DELAY_TICKS:
            routes.start_match(self.game, self.contenders)

    def draw(self, pen: Pen) -> None:
        game, contenders = self.game, self.contenders
        looks = style_of(game, contenders).looks
        by_seat = {each.seat: (each, look) for each, look in zip(contenders, looks, strict=True)}
        self.draw_title(pen, game.words("lobby.title"))
        for seat in range(SEATS):
            self._draw_card(pen, seat, Rect(MARGIN + seat * 295, 88, 275, 300), by_seat.get(seat))
        self._draw_options(pen, {seat: look for seat, (_, look) in by_seat.items()})
        fighters = [look.identity for look in looks] if self._seating.seated else []
        draw_minimap(
            pen.canvas, Rect(1036, 414, 172, 172), self._catalog, game.roster.arena, fighters
        )
        pen.paragraph(HINT_PLACE, self._hint(), 16, palette.TEXT_SECONDARY)
        if self._ready_ticks:
            pen.bar(MARGIN, 668, 1160, self._ready_ticks / START_DELAY_TICKS, palette.HP_FULL)
        self._draw_own_prompts(pen)

    def _draw_own_prompts(self, pen: Pen) -> None:
        seat = self._seating.seat_of(self.device)
        if seat is None:
            self.draw_prompts(pen, [("confirm", "join"), ("back", "back")])
        else:
            ready: Action = "confirm" if self.cursors[seat] == ON_CARD else "start"
            self.draw_prompts(pen, [(ready, "ready"), ("back", "back"), ("select", "moves")])

    def _press_unseated(self, device: Device, action: Action) -> None:
        if action == "back" and not (self._seating.seated and device.is_pad):
            self.leave()
        elif action in ("confirm", "start", "x", "y"):
            seat = self._seating.join(device)
            self.game.speaker.play("menu_denied" if seat is None else "menu_join")
            self.game.hub.rumble(device, 40, 8)

    def _get_ready(self, seat: int) -> None:
        self.cursors[seat] = ON_CARD
        self.ready.add(seat)
        self.game.speaker.play("menu_confirm")

    def _step_back(self, seat: int) -> None:
        self.game.speaker.play("menu_back")
        if seat in self.ready:
            self.ready.remove(seat)
        elif self.cursors[seat] != ON_CARD:
            self.cursors[seat] = ON_CARD
        else:
            self._leave(seat)

    def _leave(self, seat: int) -> None:
        self._seating.leave(seat)
        self.ready.clear()
        self.cursors[seat] = ON_CARD

    def _row_of(self, seat: int) -> Row:
        cursor = self.cursors[seat]
        return self._weapon_row(seat) if cursor == ON_CARD else self._options()[cursor]

    def _weapon_row(self, seat: int) -> Row:
        weapons, words = self.game.roster.weapons, self.game.words

        def adjust(step: int) -> None:
            weapons[seat] = cycle(list(self._catalog.weapons), weapons[seat], step)
            self.ready.discard(seat)

        name, about = words.name("weapon", weapons[seat]), words.name("about", weapons[seat])
        return Row("", value=name, adjust=adjust, hint=about)

    def _options(self) -> list[Row]:
        game, roster, words = self.game, self.game.roster, self.game.words

        def turn_arena(step: int) -> None:
            roster.arena = cycle(list(self._catalog.arenas), roster.arena, step)

        def turn_teams(step: int) -> None:
            roster.teaming = cycle(TEAMINGS, roster.teaming, step)

        arena, about = words.name("arena", roster.arena), words.name("about", roster.arena)
        teaming = words(f"lobby.teaming.{roster.teaming}")
        return [
            Row(words("lobby.arena"), None, arena, turn_arena, hint=about),
            *(self._bot_row(number) for number in range(SEATS - 1)),
            Row(words("lobby.teams"), None, teaming, turn_teams, hint=words("lobby.teams_hint")),
            *(setting_row(game, name) for name in ("best_of", "respawn", "timer_minutes")),
        ]

    def _bot_row(self, number: int) -> Row:
        roster, words, people = self.game.roster, self.game.words, len(self._seating.seated)
        bots = roster.bots(people)

        def adjust(step: int) -> None:
            bots[number] = cycle(_BOT_CHOICES, bots[number], step)
            roster.chosen_bots = bots

        level = bots[number]
        has_no_seat = people + sum(map(bool, bots[:number])) >= SEATS
        return Row(
            words("lobby.bot", number=number + 1),
            value=words.name("level", level) if level else words("value.off"),
            adjust=adjust,
            hint=words(f"lobby.about_bot.{'no_seat' if has_no_seat else level or 'off'}"),
            dimmed=has_no_seat,
        )

    def _hint(self) -> str:
        seat = self._seating.seat_of(self.device)
        if self.ready and not has_opponents(self.contenders):
            return self.game.words("lobby.no_opponent")
        return self.game.words("lobby.join_hint") if seat is None else self._row_of(seat).hint

    def _draw_card(
        self, pen: Pen, seat: int, rect: Rect, taken: tuple[Contender, Look] | None
    ) -> None:
        device = self._seating.seated.get(seat)
        click: Callable[[], None] = partial(self._press_unseated, KEYBOARD_1, "confirm")
        pen.hotspots.append(Hotspot(rect, partial(self._get_ready, seat) if device else click))
        if taken is None:
            seat_cards.draw_free(pen, self.game, rect, seat)
        elif device is None:
            seat_cards.draw_bot(pen, self.game, rect, *taken)
        else:
            row, focused = self._weapon_row(seat), self.cursors[seat] == ON_CARD
            seat_cards.draw_person(pen, self.game, rect, *taken, row, focused, seat in self.ready)

    def _draw_options(self, pen: Pen, looks: dict[int, Look]) -> None:
        pen.panel(Rect(MARGIN, 402, 1160, 196))
        for index, row in enumerate(self._options()):
            column, line = divmod(index, 4)
            rect = Rect(MARGIN + 22 + column * 482, 408 + line * 46, 462, 46)
            here = [looks[s].identity for s in self._seating.seated if self.cursors[s] == index]
            draw_row(pen, self.game.speaker, row, rect, 17, here[0].primary if here else None)
            for place, identity in enumerate(here):
                y = rect.top + 23 + 11 * (place - (len(here) - 1) / 2)
                pen.canvas.emblem(rect.left - 11, y, 4, identity.shape, identity.primary)
