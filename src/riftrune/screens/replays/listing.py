"""What the list of replays shows of each file."""

from datetime import datetime
from math import pi
from typing import Final, NamedTuple

from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.style import identities
from riftrune.replay.files.library import Stored
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.screens.replays.timeline import clock
from riftrune.screens.screen import MARGIN, Ui

# Where each column begins, and its width.
_COLUMNS: Final = {
    "date": (112, 196),
    "mode": (324, 150),
    "place": (490, 196),
    "players": (702, 410),
}
_RIGHT: Final = WIDTH - MARGIN - 16


class Entry(NamedTuple):
    date: float
    fault: str = ""  # the reason why it cannot be played
    mode: str = ""
    place: str = ""
    names: tuple[str, ...] = ()
    frames: int = 0
    is_online: bool = False
    is_complete: bool = True


def read_entry(stored: Stored) -> Entry:
    try:
        replay = Replay(stored.path, quick_scan=True)
    except BadReplayError as error:
        return Entry(stored.modified, error.reason)
    header = replay.header
    return Entry(
        header.date,
        mode=header.schema.mode,
        place=header.place,
        names=tuple(replay.names),
        frames=replay.frames,
        is_online=header.online,
        is_complete=replay.is_complete,
    )


def title_of(ui: Ui, stored: Stored, entry: Entry) -> str:
    if entry.fault:
        return _clipped(stored.path.name, 60)
    return f"{_date(ui, entry)} · {_place(ui, entry)} · {clock(entry.frames)}"


def draw_column_titles(painter: Painter, ui: Ui) -> None:
    for name, (x, room) in _COLUMNS.items():
        painter.text(x, 104, ui.tr(f"replays.column.{name}").upper(), 12, MUTED, room)
    painter.text(_RIGHT, 104, ui.tr("replays.column.length").upper(), 12, MUTED, 84, "right")


def draw(
    painter: Painter, ui: Ui, rect: Rect, entry: Entry, is_kept: bool, is_focused: bool
) -> None:
    tr, y, gold = ui.tr, rect.top + rect.height / 2, palette.COMBO_ACTIVE
    fill, rim = (gold, gold) if is_kept else (CLEAR, MUTED if is_focused else FAINT)
    painter.canvas.star(rect.left + 26, y, 10, 4.5, 5, fill, rim, 1.2, 4 * is_kept, -pi / 2)
    ink = palette.TEXT if is_focused else palette.TEXT_SECONDARY
    cells = {"date": _date(ui, entry)}
    if entry.fault:
        x = _COLUMNS["mode"][0]
        reason = tr(f"replays.fault.{entry.fault}")
        painter.text(x, y, f"⚠ {reason}", 15, palette.HP_MEDIUM, _RIGHT - x)
    else:
        mode = tr.name("mode", entry.mode)
        cells["mode"] = tr("replays.online", mode=mode) if entry.is_online else mode
        cells["place"] = _place(ui, entry)
        length_ink = ink if entry.is_complete else palette.HP_MEDIUM
        painter.text(_RIGHT, y, clock(entry.frames), 16, length_ink, 84, "right")
        _draw_players(painter, ui, entry.names, y)
    for name, text in cells.items():
        x, room = _COLUMNS[name]
        painter.text(x, y, text, 16, ink, room, bold=is_focused and name == "date")


def _draw_players(painter: Painter, ui: Ui, names: tuple[str, ...], y: float) -> None:
    """Draws two names per line."""
    left, width = _COLUMNS["players"]
    lines = (len(names) + 1) // 2
    for seat, (name, identity) in enumerate(zip(names, identities(ui.settings), strict=False)):
        x = left + seat % 2 * width / 2
        line = y + (seat // 2 - (lines - 1) / 2) * (9 + 9 * painter.scale)
        painter.canvas.emblem(x + 5, line, 4.5, identity.shape, identity.primary)
        painter.text(x + 17, line, _clipped(name, 20), 13, identity.primary, width / 2 - 26)


def _date(ui: Ui, entry: Entry) -> str:
    return datetime.fromtimestamp(entry.date).strftime(ui.tr("replays.date"))


def _place(ui: Ui, entry: Entry) -> str:
    return _clipped(ui.tr.name("arena", entry.place), 24)


def _clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
