"""Before a bracket's duel: each of the two claims a pad, picks a weapon and gets ready."""

from collections.abc import Callable
from functools import partial
from math import sin
from typing import Final

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Row, cycle, press_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.match.session import START_DELAY_TICKS
from riftrune.modes.arena.screens import tally
from riftrune.modes.arena.screens.bracket.duel import start_duel
from riftrune.modes.arena.screens.bracket.store import BracketStore, round_name
from riftrune.presentation import palette
from riftrune.presentation.style import Look
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant
from riftrune.screens.screen import MARGIN, ModeServices, Screen, Ui
from riftrune.screens.seat_cards import SeatCard

_CARDS: Final = Rect(230, 170, 300, 300), Rect(750, 170, 300, 300)


class NextDuelScreen(Screen[ModeServices]):
    """The upper side takes seat 1, and the lower seat 2. Their profiles come along."""

    def __init__(
        self,
        services: ModeServices,
        store: BracketStore,
        back: Callable[[], object],
        under: Screen[Ui],
    ) -> None:
        super().__init__(services)
        self.ready: set[int] = set()
        self._store, self._back, self._under = store, back, under
        self._round, self._places = store.now.upcoming()[0]
        self._entries = [store.now.entries[place] for place in self._places]
        known, usual = services.catalog.weapons, services.roster.weapons[0]
        self._weapons = [one.weapon if one.weapon in known else usual for one in self._entries]
        self._people = [seat for seat, entry in enumerate(self._entries) if not entry.bot]
        self._seating = services.hub.seating
        self._seating.clear()
        self._ready_ticks = 0
        for seat, entry in enumerate(self._entries):
            services.home.profiles.pick(seat, services.home.profiles.get(entry.profile))

    @property
    def participants(self) -> list[Participant]:
        return [
            Participant(seat, "" if entry.bot else self._weapons[seat], entry.bot, name=entry.name)
            for seat, entry in enumerate(self._entries)
        ]

    @property
    def caller(self) -> int | None:
        """The seat whose turn it is to claim a device."""
        return next((seat for seat in self._people if seat not in self._seating.seated), None)

    def press(self, press: Press) -> None:
        seat, action = self._seating.seat_of(press.device), press.action
        if seat is None:
            self._press_unseated(press.device, action)
        elif action in ("confirm", "start"):
            self._get_ready(seat)
        elif action == "back":
            self.speaker.play("menu_back")
            if seat not in self.ready:
                self._seating.leave(seat)
            self.ready.discard(seat)
        else:
            press_row(self.feedback, self._weapon_row(seat), action)

    def tick(self) -> None:
        for seat in self._seating.orphans:
            self._seating.leave(seat)
            self.ready.discard(seat)
        self._ready_ticks = self._ready_ticks + 1 if self.ready == set(self._people) else 0
        if self._ready_ticks == START_DELAY_TICKS * (1 if self._people else 2):
            bracket = self._store.now
            for seat in self._people:
                bracket = bracket.with_weapon(self._places[seat], self._weapons[seat])
            self._store.put(bracket)
            match = start_duel(self.services, self._store, self.participants, self._back)
            self.router.go_back_to(self._under, match)

    def draw(self, painter: Painter) -> None:
        tr, everyone = self.tr, self.participants
        self.draw_title(painter, round_name(tr, self._store.now, self._round))
        versus, gold = tr("bracket.versus"), palette.COMBO_ACTIVE
        painter.canvas.text(WIDTH / 2, 320, versus, 64, gold, "center", bold=True, glow=8)
        for who, look in zip(everyone, style_of(self.services, everyone).looks, strict=True):
            self._draw_card(SeatCard(painter, self.services, _CARDS[who.seat], None), who, look)
            tally.draw_on_card(self.services, painter, _CARDS[who.seat], who)
        if later := self._store.now.upcoming()[1:]:
            first, second = (self._store.now.entries[place].name for place in later[0][1])
            text = tr("bracket.then", first=first, second=second)
            painter.text(WIDTH / 2, 540, text, 18, MUTED, 1100, "center")
        if self._ready_ticks and self._people:
            painter.bar(MARGIN, 668, 1160, self._ready_ticks / START_DELAY_TICKS, palette.HP_FULL)
        verb = "ready" if self.caller is None else "join"
        prompts: list[tuple[Action, str]] = [("confirm", verb)] if self._people else []
        self.draw_prompts(painter, [*prompts, ("back", "back")])

    def _draw_card(self, card: SeatCard, who: Participant, look: Look) -> None:
        painter, seat = card.painter, who.seat
        if seat in self._seating.seated:
            painter.hotspots.append(Hotspot(card.rect, partial(self._get_ready, seat)))
            card.draw_person(who, look, self._weapon_row(seat), True, seat in self.ready)
        elif seat == self.caller:
            ink = fade(look.identity.primary, 0.8 + 0.2 * sin(painter.seconds * 6))
            card.draw_waiting(who, look, self.tr("bracket.claim"), ink)
            join = partial(self._press_unseated, KEYBOARD_1, "confirm")
            painter.hotspots.append(Hotspot(card.rect, join))
        else:
            card.draw_waiting(who, look, "" if who.bot else self.tr("bracket.wait"), MUTED)

    def _press_unseated(self, device: Device, action: Action) -> None:
        if action == "back":
            self._seating.clear()
            self.leave()
        elif action in ("confirm", "start") and self.caller is not None:
            self._seating.join(device, self.caller)
            self.speaker.play("menu_join")
            self.hub.rumble(device, 60, 12)

    def _get_ready(self, seat: int) -> None:
        self.ready.add(seat)
        self.speaker.play("menu_confirm")

    def _weapon_row(self, seat: int) -> Row:
        def adjust(step: int) -> None:
            self._weapons[seat] = cycle(list(self.services.catalog.weapons), weapon, step)
            self.ready.discard(seat)

        weapon = self._weapons[seat]
        return Row("", value=self.tr.name("weapon", weapon), adjust=adjust)
