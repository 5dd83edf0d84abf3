"""Chat and pings during a match: the latest lines, and what Select and a button send."""

from dataclasses import dataclass
from math import hypot
from typing import Final

import pygame
from pygame.event import Event

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter, button_prompt
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online.messages import MapPing, Phrase, PingKind
from riftrune.presentation.hud import fading, pings
from riftrune.presentation.hud.layout import GAP, MARGIN
from riftrune.presentation.hud.markers import figure_rect
from riftrune.presentation.palette import PlayerColors
from riftrune.screens.online.chat import ChatScreen, SelectHold, is_chat_key
from riftrune.screens.online.chat_log import ChatLog
from riftrune.screens.play import PlayOverlay, PlayScreen
from riftrune.sim import buttons
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import PX

_COOP_PHRASES: Final[dict[int, Phrase]] = {
    buttons.UP: "yes",
    buttons.DOWN: "no",
    buttons.LEFT: "help",
    buttons.RIGHT: "thanks",
}
_VERSUS_PHRASES: Final[dict[int, Phrase]] = {
    buttons.UP: "nice",
    buttons.DOWN: "sorry",
    buttons.LEFT: "good_game",
    buttons.RIGHT: "again",
}
_PINGS: Final[dict[int, PingKind]] = {buttons.B: "look", buttons.A: "come", buttons.X: "enemy"}
_OPENS_CHAT: Final = buttons.Y
_ALL_BUTTONS: Final = sum(buttons.BY_NAME.values()) | buttons.DIRECTIONS << buttons.WALK_SHIFT
_AHEAD_PX: Final = 160
_FEED_LINES: Final = 3
_FEED_HEIGHT: Final = 128


@dataclass
class _Chord:
    hold: SelectHold
    is_armed: bool = False  # for a phrase; a stick that still walks must not send one


class MatchChat(PlayOverlay):
    def __init__(self, screen: PlayScreen, log: ChatLog) -> None:
        self._screen, self._log = screen, log
        self._services, self._guest = screen.services, log.guest
        self._has_pings = MODE_SPECS[screen.driver.mode].arrival is not None
        self._phrases = _COOP_PHRASES if self._has_pings else _VERSUS_PHRASES
        self._chords: dict[int, _Chord] = {}  # by player
        self._last_bits: dict[int, int] = {}
        self._spent_bits: dict[int, int] = {}  # they reach the fighter again once released
        self._opener: int | None = None
        self._guest.chat.pings.clear()

    def rows(self) -> list[Row]:
        def show() -> None:
            device = self._screen.router.top.device
            self._screen.router.pop()
            self._open(self._player_of(device))

        return [Row(self._services.tr("chat.title"), show)]

    def press(self, press: Press) -> bool:
        if press.action != "select" or (player := self._player_of(press.device)) is None:
            return False
        self._chords[player] = _Chord(SelectHold(self._screen.hub, press.device))
        return True

    def handle_event(self, event: Event) -> bool:
        player = self._screen.mouse_player
        if is_chat_key(self._services, event):
            self._open(player)
            return True
        if event.type != pygame.MOUSEBUTTONDOWN or player is None or not self._has_pings:
            return False
        chord = self._chords.get(player)
        is_chord = chord and chord.hold.device == KEYBOARD_1 and event.button == pygame.BUTTON_LEFT
        if not (is_chord or event.button == pygame.BUTTON_MIDDLE):
            return False
        if chord:
            chord.hold.is_long = True
        pointer = self._services.pointer.to_logical(event.pos)
        self._ping(player, "look", self._screen.view.to_world(player, pointer))
        return True

    def filter_buttons(self, player: int, bits: int) -> int:
        pressed, self._last_bits[player] = bits & ~self._last_bits.get(player, 0), bits
        spent = self._spent_bits.get(player, 0) & bits
        if chord := self._chords.get(player):
            spent |= self._read_chord(player, chord, bits, pressed)
        self._spent_bits[player] = spent
        return bits & ~(_ALL_BUTTONS if chord and chord.hold.is_long else spent)

    def tick(self) -> None:
        self._follow_pings()
        if self._screen.router.top is not self._screen:
            self._chords, self._opener = {}, None
            return
        self._log.pass_time()
        states = {player: chord.hold.tick() for player, chord in self._chords.items()}
        self._chords = {p: chord for p, chord in self._chords.items() if states[p] == "down"}
        if self._opener is not None:
            self._open(self._opener)
        elif "tapped" in states.values():
            self._screen.open_moves()

    def draw(self, painter: Painter) -> None:
        area, part = self._free_area(), Canvas(self._services.record_text)
        inner, rect = Painter(part, min(painter.scale, 1.25), painter.seconds, True), None
        if holders := [player for player, chord in self._chords.items() if chord.hold.is_long]:
            rect = self._draw_choices(inner, area, holders[0])
        elif (lines := self._log.recent[-_FEED_LINES:]) or self._log.is_warning:
            rect = self._log.draw(inner, area, lines, 12, self._colors())
        if rect:
            painter.canvas.extend(part, opacity=fading.opacity(rect, self._figures()))

    def _read_chord(self, player: int, chord: _Chord, bits: int, pressed: int) -> int:
        """Sends what the buttons stand for, and returns those that it used."""
        direction = bits & buttons.DIRECTIONS
        kinds = _PINGS if self._has_pings else {}
        if chord.is_armed and direction in self._phrases:
            self._guest.chat.say(phrase=self._phrases[direction], seat=player)
            used = direction
        elif used := next((button for button in kinds if pressed & button), 0):
            self._ping(player, kinds[used], self._spot_for(player, kinds[used]))
        elif used := pressed & _OPENS_CHAT:
            self._opener = player
        chord.is_armed = not direction
        chord.hold.is_long |= bool(used)
        return used

    def _spot_for(self, player: int, kind: PingKind) -> Vector:
        """The hero's own place, their target's, or else a place ahead of them."""
        world = self._screen.world
        body, target = world.bodies.at[player], world.state.fighters[player].target
        if kind == "come":
            return body.x, body.y
        if kind == "enemy" and target != NOBODY:
            return world.bodies.at[target].x, world.bodies.at[target].y
        reach = _AHEAD_PX * PX / (hypot(body.face_x, body.face_y) or 1)
        return body.x + round(body.face_x * reach), body.y + round(body.face_y * reach)

    def _ping(self, player: int, kind: PingKind, at: Vector) -> None:
        world = self._screen.world
        body = world.bodies.at[player]
        if floor := next((one for one in world.state.floors if one.holds(body.x, body.y)), None):
            self._guest.chat.ping(MapPing(player, kind, *floor.clamp(at, PX)))

    def _follow_pings(self) -> None:
        screen, view, arrived = self._screen, self._screen.view, self._guest.chat.pings
        for shown in view.pings:
            shown.age_ticks += 1
        view.pings = [shown for shown in view.pings if shown.age_ticks < pings.LIFE_TICKS]
        while arrived:
            if self._is_wanted(ping := arrived.popleft()):
                view.pings = [shown for shown in view.pings if shown.player != ping.seat]
                view.pings.append(pings.ShownPing(ping.seat, ping.kind, (ping.x, ping.y)))
                middle, _, half_width = view.hearing()
                screen.speaker.play("ping", max(-1, min(1, (ping.x - middle) / half_width)) * 0.8)

    def _is_wanted(self, ping: MapPing) -> bool:
        slots = self._guest.match.slots if self._guest.match and self._has_pings else ()
        if ping.seat >= min(len(slots), len(self._screen.style.looks)):
            return False
        is_on = self._services.home.contacts.now.chat
        is_heard = is_on and not self._log.is_muted(slots[ping.seat].owner)
        return is_heard or ping.seat in self._screen.people

    def _player_of(self, device: Device) -> int | None:
        screen = self._screen
        if screen.people and not screen.hub.seating.seated:
            return screen.people[0]
        return next((each for each in screen.people if screen.player_device(each) == device), None)

    def _open(self, player: int | None) -> None:
        self._opener = None
        self._screen.router.push(ChatScreen(self._services, self._log, player, self._colors()))

    def _colors(self) -> list[PlayerColors]:
        return [look.identity for look in self._screen.style.looks]

    def _figures(self) -> list[Rect]:
        view, bodies = self._screen.view, self._screen.world.bodies.at
        living = (p for p in range(len(self._screen.style.looks)) if bodies[p].traits & ALIVE)
        return [figure_rect(view.to_screen(p, (bodies[p].x, bodies[p].y)), 1) for p in living]

    def _free_area(self) -> Rect:
        """The foot of a column of cards that no local player uses, or else the field's corner."""
        layout = self._screen.view.mode.hud.players.layout
        cards = {player: seat.card for player, seat in layout.seats.items()}
        width, height = cards[0].width, _FEED_HEIGHT * min(layout.scale, 1.25)
        for left in (WIDTH - MARGIN - width, MARGIN):
            there = {player: card for player, card in cards.items() if abs(card.left - left) < 1}
            lower = [card.top - GAP for card in there.values() if card.bottom > HEIGHT * 0.6]
            if not any(player in layout.people for player in there):
                return Rect(left, min(lower, default=HEIGHT - MARGIN) - height, width, height)
        return Rect(layout.clear.left + GAP, layout.clear.bottom - GAP - height, width, height)

    def _draw_choices(self, painter: Painter, area: Rect, player: int) -> Rect:
        tr, label = self._services.tr, self._screen.style.looks[player].label
        choices = [(buttons.ARROWS[b], tr(f"chat.phrase.{p}")) for b, p in self._phrases.items()]
        if self._has_pings:
            choices += [(label(b), tr(f"chat.ping.{kind}")) for b, kind in _PINGS.items()]
        choices.append((label(_OPENS_CHAT), tr("chat.title")))
        pitch = area.height / (len(_COOP_PHRASES) + len(_PINGS) + 1)
        rect = area._replace(top=area.bottom - pitch * len(choices), height=pitch * len(choices))
        painter.panel(rect.grown(2))
        for number, (key, text) in enumerate(choices):
            y = rect.top + (number + 0.5) * pitch
            x = rect.left + 12 + button_prompt(painter.canvas, rect.left + 4, y, key, pitch - 1)
            painter.text(x, y, text, 12, room=rect.right - x - 4)
        return rect
