"""Draws one card. All lengths are in the panel's own units."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import text_width
from riftrune.engine.render.colors import Color, additive, fade, from_hex, mix
from riftrune.engine.render.frame import Rect
from riftrune.modes.tavern.view.offers.cards import Card
from riftrune.modes.tavern.view.panel_painter import PanelPainter
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.icons import Icon
from riftrune.presentation.hud.widgets import wrapped

_FACE: Final = from_hex("#08081AF4")
_PAD: Final = 9
_LINE: Final = 1.27
_FOOT: Final = 27
_HEAD, _TALL_HEAD = 64, 112  # the icon lies beside the name, or above it where there is room
_SMALL_TEXT: Final = 10  # before its text gets smaller, a card leaves out all but its first change
_SMALLEST_TEXT: Final = 7.2
_MOST_CHANGES: Final = 3


class Foot(NamedTuple):
    """The card's last line: its price or a verb, and why it cannot be taken."""

    price: str = ""
    icon: Icon | None = None
    refusal: str = ""
    key: str = ""  # that takes the card under the cursor
    verb: str = ""


def has_room_for_tall_head(card: Card, rect: Rect, size: float) -> bool:
    return _body_height(card, rect, size, _MOST_CHANGES) <= rect.height - _TALL_HEAD - _FOOT


def draw(
    page: PanelPainter,
    card: Card,
    rect: Rect,
    size: float,
    is_tall: bool,
    foot: Foot | None,
    cursor: Color | None = None,
) -> None:
    """`size` is that of the text if it fits, and `cursor` its owner's colour if it is on this."""
    canvas, zoom, trim = page.canvas, page.zoom, card.trim or card.icon.color
    is_refused = bool(foot and foot.refusal)
    face = mix(_FACE, fade(trim, _FACE[3]), 0.09 if cursor else 0.025)
    rim = cursor or fade(widgets.DIM if is_refused else trim, 0.6)
    glow = 9 if cursor else 4 * card.is_precious
    canvas.rect(*page.box(rect), face, rim, (2.2 if cursor else 1.1) * zoom, glow, 7 * zoom)
    if foot and not is_tall:
        at, mark = page.at(rect.centre[0], rect.top + rect.height * 0.56), card.icon.color
        icons.draw(
            canvas,
            *at,
            min(rect.width, rect.height * 0.8) * 0.55 * zoom,
            card.icon,
            mix(face, mark, 0.075),
        )
    head = (_tall_head if is_tall else _head)(page, card, rect, trim, bool(cursor), is_refused)
    room = rect.height - head - (_FOOT if foot else _PAD / 2)
    changes = min(_MOST_CHANGES, len(card.changes))
    while _body_height(card, rect, size, changes) > room and size > _SMALLEST_TEXT:
        if size <= _SMALL_TEXT and changes > 1:
            changes -= 1
        else:
            size *= 0.97
    _body(page, card, Rect(rect.left + _PAD, rect.top + head, _room(rect), room), size, is_tall)
    y = rect.top + head + room - (changes + 0.5) * size * _LINE
    _comparison(page, card, Rect(rect.left + _PAD, y, _room(rect), size), changes)
    if foot:
        _foot(page, foot, Rect(rect.left + _PAD, rect.bottom - _FOOT, _room(rect), _FOOT), trim)


def _room(rect: Rect) -> float:
    return rect.width - 2 * _PAD


def _body_height(card: Card, rect: Rect, size: float, changes: int) -> float:
    lines = sum(len(wrapped(part.text, size, _room(rect))) + 0.3 for part in card.paragraphs)
    return (lines + bool(card.compared) + min(changes, len(card.changes))) * size * _LINE


def _medal(page: PanelPainter, card: Card, at: Rect, is_lit: bool, is_refused: bool) -> None:
    (x, y), size = page.at(*at.centre), at.width * page.zoom
    if not is_refused:
        page.canvas.glow(x, y, size * 0.85, additive(card.icon.color, 0.55 if is_lit else 0.25))
    if card.is_precious:
        rays = additive(card.trim or card.icon.color, 0.45)
        page.canvas.star(x, y, size * 0.62, size * 0.3, 6, rays)
    icons.medallion(page.canvas, x, y, size, card.icon, widgets.DIM if is_refused else None)


def _head(
    page: PanelPainter, card: Card, rect: Rect, trim: Color, is_lit: bool, is_refused: bool
) -> float:
    _medal(page, card, Rect(rect.left + _PAD, rect.top + 9, 46, 46), is_lit, is_refused)
    left, room = rect.left + 63, rect.width - 63 - _PAD + 2
    names = _name_lines(card.name, 13.5, room)
    rows = [(card.ribbon.upper(), 9.5, trim, True)] * bool(card.ribbon)
    rows += [(name, 13.5 if len(names) == 1 else 12, palette.TEXT, True) for name in names]
    rows += [(card.details, 9.5, palette.TEXT_SECONDARY, False)] * bool(card.details)
    y = rect.top + 32 - sum(row[1] for row in rows) * 0.6
    for text, size, color, is_bold in rows:
        page.write(left, y + size * 0.6, text, size, room, color, bold=is_bold)
        y += size * 1.2
    return _HEAD


def _tall_head(
    page: PanelPainter, card: Card, rect: Rect, trim: Color, is_lit: bool, is_refused: bool
) -> float:
    x, top, room = rect.centre[0], rect.top, _room(rect)
    page.write(x, top + 11, card.ribbon.upper(), 9.5, room, trim, "center", True)
    _medal(page, card, Rect(x - 27, top + 21, 54, 54), is_lit, is_refused)
    y = top + (87 if card.details else 93)
    page.write(x, y, card.name, 15, room, palette.TEXT, "center", True)
    page.write(x, top + 103, card.details, 9.5, room, palette.TEXT_SECONDARY, "center")
    return _TALL_HEAD


def _name_lines(name: str, size: float, room: float) -> Sequence[str]:
    """A long name is broken at the space nearest to its middle."""
    spaces = [place for place, letter in enumerate(name) if letter == " "]
    if text_width(name, size * 0.9) <= room or not spaces:
        return [name]
    at = min(spaces, key=lambda place: abs(2 * place - len(name)))
    return name[:at], name[at + 1 :]


def _body(page: PanelPainter, card: Card, rect: Rect, size: float, is_centred: bool) -> None:
    x, y = rect.centre[0] if is_centred else rect.left, rect.top + size * _LINE / 2
    for text, color in card.paragraphs:
        for line in wrapped(text, size, rect.width):
            page.write(x, y, line, size, rect.width, color, "center" if is_centred else "left")
            y += size * _LINE
        y += 0.3 * size * _LINE


def _comparison(page: PanelPainter, card: Card, row: Rect, count: int) -> None:
    left, y, room, size = row
    small = min(size, 10.5)
    if card.compared:
        top = y - size * _LINE / 2
        page.canvas.line(*page.at(left, top), *page.at(row.right, top), fade(widgets.DIM, 0.5), 1)
        page.write(left, y, card.compared, small, room, palette.TEXT_SECONDARY)
    for label, before, after, is_gain in card.changes[:count]:
        y += size * _LINE
        color = palette.HP_FULL if is_gain else palette.COMBO_ERROR
        text = f"{before} {'▲' if is_gain else '▼'} {after}"
        taken = page.write(row.right, y, text, size, room * 0.5, color, "right", True)
        page.write(left, y, label, small, room - taken - 4, palette.TEXT_SECONDARY)


def _foot(page: PanelPainter, foot: Foot, rect: Rect, trim: Color) -> None:
    (x, y), zoom, taken = rect.centre, page.zoom, 0.0
    if foot.icon:
        color = palette.COMBO_ERROR if foot.refusal else foot.icon.color
        icons.draw(page.canvas, *page.at(rect.left + 7, y), 15 * zoom, foot.icon)
        taken = 22 + page.write(rect.left + 18, y, foot.price, 14, 56, color, bold=True)
    x, room = x + taken / 2, rect.width - taken
    if foot.refusal:
        lines = _name_lines(foot.refusal, 11, room)
        size = 11 if len(lines) == 1 else 9.5
        for number, line in enumerate(lines):
            at = y + (number - (len(lines) - 1) / 2) * size * 1.15
            page.write(x, at, line, size, room, palette.COMBO_ERROR, "center")
    elif foot.key:
        parts: list[str | widgets.Key] = [widgets.Key(foot.key), *filter(None, [foot.verb])]
        color = widgets.paler(trim, 0.5)
        widgets.phrase(page.canvas, *page.at(x, y), parts, 12 * zoom, room * zoom, color)
