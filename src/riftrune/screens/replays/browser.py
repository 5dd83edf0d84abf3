"""The list of replays. A file is opened only when its row comes into view."""

from datetime import datetime
from functools import partial
from math import pi
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import CLEAR, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import ListCursor, Row, draw_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.style import identities
from riftrune.replay.files import library
from riftrune.replay.files.library import ReplayFile
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.screens.dialog import ChoiceDialog
from riftrune.screens.replays.export_screen import ExportScreen
from riftrune.screens.replays.timeline import clock
from riftrune.screens.screen import HINT_RECT, MARGIN, ProfileServices, Screen, Ui

# Where each column begins, and its width.
_COLUMNS: Final = {
    "date": (112, 196),
    "mode": (324, 150),
    "place": (490, 196),
    "players": (702, 410),
}
_RIGHT: Final = WIDTH - MARGIN - 16
_LIST: Final = Rect(MARGIN, 126, WIDTH - 2 * MARGIN, 468)


class ReplayInfo(NamedTuple):
    """What the list shows of one file."""

    date: float
    fault: str = ""  # the reason why it cannot be played
    mode: str = ""
    place: str = ""
    names: tuple[str, ...] = ()
    frames: int = 0
    is_online: bool = False
    is_complete: bool = True
    is_clip: bool = False


def _read_info(stored: ReplayFile) -> ReplayInfo:
    try:
        replay = Replay(stored.path, quick_scan=True)
    except BadReplayError as error:
        return ReplayInfo(stored.modified, error.reason)
    header = replay.header
    return ReplayInfo(
        header.date,
        mode=header.schema.mode,
        place=header.place,
        names=tuple(replay.names),
        frames=replay.frames,
        is_online=header.online,
        is_complete=replay.is_complete,
        is_clip=header.highlight is not None,
    )


def _title_of(ui: Ui, stored: ReplayFile, entry: ReplayInfo) -> str:
    if entry.fault:
        return _clipped(stored.path.name, 60)
    return f"{_date(ui, entry)} · {_place(ui, entry)} · {clock(entry.frames)}"


def _draw_column_titles(painter: Painter, ui: Ui) -> None:
    for name, (x, room) in _COLUMNS.items():
        painter.text(x, 104, ui.tr(f"replays.column.{name}").upper(), 12, MUTED, room)
    painter.text(_RIGHT, 104, ui.tr("replays.column.length").upper(), 12, MUTED, 84, "right")


def _draw_summary(
    painter: Painter, ui: Ui, rect: Rect, entry: ReplayInfo, is_kept: bool, is_focused: bool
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
        mode = tr("replays.clip") if entry.is_clip else tr.name("mode", entry.mode)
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


def _date(ui: Ui, entry: ReplayInfo) -> str:
    year, month, day, time = datetime.fromtimestamp(entry.date).strftime("%Y %m %d %H:%M").split()
    return ui.tr("replays.date", year=year, month=month, day=day, time=time)


def _place(ui: Ui, entry: ReplayInfo) -> str:
    return _clipped(ui.tr.name("arena", entry.place), 24)


def _clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


class ReplayBrowser(Screen[ProfileServices]):
    backdrop_brightness = 0.1

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.files = library.stored_replays(services.home.folder)
        self.cursor = ListCursor(services.feedback)
        self._own_names = set(library.own_names(services.home.folder))
        self._entries: dict[Path, ReplayInfo] = {}

    def entry(self, stored: ReplayFile) -> ReplayInfo:
        if stored.path not in self._entries:
            self._entries[stored.path] = _read_info(stored)
        return self._entries[stored.path]

    def press(self, press: Press) -> None:
        if press.action == "back":
            self.leave()
        elif self.files:
            last, page = len(self.files) - 1, self._rows_shown
            match press.action:
                case "up" | "down":
                    self.cursor.step(press.action == "down", len(self.files))
                case "left" | "tab_left":
                    self.cursor.focus(max(0, self.cursor.index - page))
                case "right" | "tab_right":
                    self.cursor.focus(min(last, self.cursor.index + page))
                case "confirm" | "start":
                    self._watch()
                case "x":
                    self._toggle_kept(self.cursor.index)
                case "y":
                    self._export()
                case "select":
                    self._ask_to_delete()

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.replays"))
        if not self.files:
            painter.paragraph(Rect(240, 260, 800, 160), tr("replays.none"), 20, MUTED, "center")
            self.draw_prompts(painter, [("back", "back")])
            return
        _draw_column_titles(painter, self.services)
        shown = self._rows_shown
        visible = self.cursor.scroll(len(self.files), shown)
        pitch = _LIST.height / shown
        for index in visible:
            top = _LIST.top + (index - visible.start) * pitch
            self._draw_row(painter, index, _LIST._replace(top=top, height=pitch))
        self._draw_scroll_bar(painter, shown)
        painter.paragraph(HINT_RECT, self._hint(), 15, palette.TEXT_SECONDARY)
        keep = "unkeep" if self.files[self.cursor.index].is_kept else "keep"
        prompts: list[tuple[Action, str]] = [("confirm", "watch"), ("x", keep), ("y", "export")]
        self.draw_prompts(painter, [*prompts, ("select", "delete"), ("back", "back")])

    @property
    def _rows_shown(self) -> int:
        return 10 if self.services.settings.text_size <= 110 else 8

    def _click(self, index: int) -> None:
        """Hovering chooses nothing, or the way down to the prompts would cross other rows."""
        if index == self.cursor.index:
            self._watch()
        self.cursor.focus(index)

    def _opened(self) -> Replay | None:
        stored = self.files[self.cursor.index]
        try:
            replay = Replay(stored.path)
        except BadReplayError as error:
            self._entries[stored.path] = ReplayInfo(stored.modified, error.reason)
            self.speaker.play("menu_denied")
            return None
        self.speaker.play("menu_confirm")
        return replay

    def _watch(self) -> None:
        if replay := self._opened():
            self.router.watch_replay(replay)

    def _export(self) -> None:
        if replay := self._opened():
            self.router.push(ExportScreen(self.services, self._title(), replay.path))

    def _toggle_kept(self, index: int) -> None:
        stored = self.files[index]
        try:
            self.files[index] = library.set_kept(stored, not stored.is_kept)
        except OSError as error:
            self.services.warn("replays.unchanged", file=stored.path.name, detail=error.strerror)
        else:
            self.speaker.play("menu_back" if stored.is_kept else "menu_confirm")

    def _ask_to_delete(self) -> None:
        tr = self.tr
        self.speaker.play("menu_confirm")
        choices = (tr("prompt.cancel_job"), lambda: None), (tr("prompt.delete"), self._delete)
        dialog = ChoiceDialog(self.services, "replays.delete", self._title(), choices, deletes=True)
        self.router.push(dialog)

    def _delete(self) -> None:
        path = self.files[self.cursor.index].path
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.services.warn("replays.unchanged", file=path.name, detail=error.strerror)
        else:
            del self.files[self.cursor.index]
            self.cursor.index = max(0, min(self.cursor.index, len(self.files) - 1))

    def _title(self) -> str:
        stored = self.files[self.cursor.index]
        return _title_of(self.services, stored, self.entry(stored))

    def _hint(self) -> str:
        tr, stored = self.tr, self.files[self.cursor.index]
        entry = self.entry(stored)
        megabytes = tr.decimal(max(0.1, stored.size / 1e6))
        size = tr("replays.size", megabytes=megabytes)
        facts = f"{self.cursor.index + 1}/{len(self.files)} · {size} · "
        if not entry.is_complete:
            facts += tr("replays.cut") + " "
        limits = {"count": library.MAX_FILES, "gigabytes": library.MAX_BYTES // 10**9}
        expires = not stored.is_kept and stored.path.name in self._own_names
        return facts + tr("replays.passing" if expires else "replays.kept", **limits)

    def _draw_row(self, painter: Painter, index: int, rect: Rect) -> None:
        stored, is_focused = self.files[index], index == self.cursor.index
        if index % 2:
            painter.canvas.rect(*rect, fade(FAINT, 0.16))
        draw_row(painter, self.feedback, Row(""), rect, 16, ACCENT if is_focused else None)
        _draw_summary(painter, self.services, rect, self.entry(stored), stored.is_kept, is_focused)
        painter.hotspots.append(Hotspot(rect, partial(self._click, index)))
        painter.hotspots.append(Hotspot(rect._replace(width=46), partial(self._toggle_kept, index)))

    def _draw_scroll_bar(self, painter: Painter, shown: int) -> None:
        if len(self.files) <= shown:
            return
        track = Rect(WIDTH - MARGIN + 4, _LIST.top, 28, _LIST.height)
        x, pitch = track.left + track.width / 2, track.height / len(self.files)
        top = track.top + self.cursor.top * pitch
        painter.canvas.line(x, track.top, x, track.top + track.height, FAINT, 3)
        painter.canvas.line(x, top, x, top + shown * pitch, ACCENT, 4, 4)
        above = track._replace(height=top - track.top)
        painter.hotspots.append(Hotspot(track, partial(self.press, Press(self.device, "right"))))
        painter.hotspots.append(Hotspot(above, partial(self.press, Press(self.device, "left"))))
