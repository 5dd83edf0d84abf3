"""The chat as a window shows it: the lines that are not muted, and how they are drawn."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color
from riftrune.engine.render.font import ADVANCE
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.online.chat import LOG_LINES
from riftrune.online.guest import Guest
from riftrune.online.messages import ChatLine, sanitize_name
from riftrune.presentation import palette
from riftrune.presentation.hud.widgets import wrapped
from riftrune.presentation.palette import PlayerColors
from riftrune.presentation.style import identities
from riftrune.presentation.text.chat import speaker_label, words_of
from riftrune.screens.screen import ProfileServices
from riftrune.sim.units import FPS

_RECENT_TICKS: Final = 10 * FPS
_WARNING_TICKS: Final = 2 * FPS
_PITCH: Final = 1.3
_EMBLEM_COLUMNS: Final = 2
_INDENT_COLUMNS: Final = 2


class _TextRow(NamedTuple):
    """A line's first row has its speaker's emblem, which no text can imitate."""

    speaker: str
    words: str
    color: Color = MUTED
    emblem: str = ""


class ChatLog:
    def __init__(self, services: ProfileServices, guest: Guest) -> None:
        self.guest = guest
        self._speakers: dict[str, ChatLine] = {}  # the others' latest lines, by key
        self._services = services
        self._contacts = services.home.contacts
        self._lines: deque[ChatLine] = deque(maxlen=LOG_LINES)
        self._ages: deque[int] = deque(maxlen=LOG_LINES)
        self._warning_ticks = 0

    @property
    def lines(self) -> list[ChatLine]:
        return [line for line in self._lines if not self._is_hidden(line)]

    @property
    def recent(self) -> list[ChatLine]:
        pairs = zip(self._lines, self._ages, strict=True)
        return [line for line, age in pairs if age < _RECENT_TICKS and not self._is_hidden(line)]

    @property
    def others(self) -> dict[str, str]:
        """The labels of those who can be muted, by key: who has spoken, and who has a seat."""
        tr, guest = self._services.tr, self.guest
        seated = {
            slot.owner: speaker_label(tr, slot.member, seat, sanitize_name(slot.name))
            for seat, slot in enumerate(guest.lobby.slots if guest.lobby else ())
            if slot.member is not None and slot.member != guest.member
        }
        return {key: self._label_of(line) for key, line in self._speakers.items()} | seated

    @property
    def is_warning(self) -> bool:
        return self._warning_ticks > 0

    def is_muted(self, key: str) -> bool:
        return key in self._contacts.now.muted

    def tick(self) -> None:
        chat, speaker = self.guest.chat, self._services.speaker
        self._warning_ticks -= self.is_warning
        if chat.was_refused:
            chat.was_refused, self._warning_ticks = False, _WARNING_TICKS
            speaker.play("menu_denied")
        while chat.lines:
            line = chat.lines.popleft()
            if line.member != self.guest.member:
                self._speakers = dict([*self._speakers.items(), (line.key, line)][-LOG_LINES:])
            if not self._is_hidden(line):
                self._lines.append(line)
                self._ages.append(0)
                speaker.play("chat")

    def pass_time(self) -> None:
        """Call it while the recent lines show, so that none goes by behind a menu."""
        self._ages = deque((age + 1 for age in self._ages), LOG_LINES)

    def draw(
        self,
        painter: Painter,
        rect: Rect,
        lines: Sequence[ChatLine],
        size: float,
        colors: Sequence[PlayerColors] = (),
    ) -> Rect:
        """Draws as many of the last lines as fit, from the bottom up. Returns their room."""
        size *= painter.scale
        rows = [self._rows_of(line, size, rect.width, colors) for line in lines]
        if self.is_warning:
            warning = wrapped(self._services.tr("chat.too_fast"), size, rect.width - 3 * size)
            rows.append([_TextRow(each, "", palette.HP_MEDIUM) for each in warning])
        pitch, column = size * _PITCH, size * ADVANCE
        shown = list(_last_that_fit(rows, max(1, int(rect.height / pitch))))
        left, own_size = rect.left + _EMBLEM_COLUMNS * column, size / painter.scale
        for number, (speaker, words, color, emblem) in enumerate(shown):
            y = rect.bottom - (number + 0.5) * pitch
            if emblem:
                painter.canvas.emblem(rect.left + column * 0.7, y, size * 0.3, emblem, color)
            taken = painter.text(left, y, speaker, own_size, color, rect.right - left, bold=True)
            x = left + (taken + column if speaker else _INDENT_COLUMNS * column)
            if words:
                painter.text(x, y, words, own_size, palette.TEXT, rect.right - x)
        height = len(shown) * pitch
        return Rect(rect.left, rect.bottom - height, rect.width, height)

    def _label_of(self, line: ChatLine) -> str:
        return speaker_label(self._services.tr, line.member, line.seat, line.name)

    def _is_hidden(self, line: ChatLine) -> bool:
        is_own = line.member == self.guest.member
        return not is_own and (self.is_muted(line.key) or not self._contacts.now.chat)

    def _rows_of(
        self, line: ChatLine, size: float, width: float, colors: Sequence[PlayerColors]
    ) -> list[_TextRow]:
        seats = [*colors, *identities(self._services.settings)[len(colors) :]]
        identity = None if line.seat is None else seats[line.seat]
        color, emblem = (identity.primary, identity.shape) if identity else (MUTED, "circle")
        label, words = (
            f"{self._label_of(line)}:",
            words_of(self._services.tr, line.text, line.phrase),
        )
        room = width - (_EMBLEM_COLUMNS + _INDENT_COLUMNS) * size * ADVANCE
        first, *rest = wrapped(f"{label} {words}", size, room)
        if first.startswith(label):
            beside = first.removeprefix(label).strip()
        else:
            beside, rest = "", wrapped(words, size, room)
        return [_TextRow(label, beside, color, emblem), *(_TextRow("", each) for each in rest)]


def _last_that_fit(lines: Sequence[list[_TextRow]], most_rows: int) -> Iterator[_TextRow]:
    """From the last row to the first. A line never shows without its speaker."""
    free = most_rows
    for rows in reversed(lines):
        if len(rows) > free:
            if free == most_rows:
                *whole, last = rows[:free]
                yield from reversed([*whole, last._replace(words=f"{last.words[:-1]}…")])
            return
        free -= len(rows)
        yield from reversed(rows)
