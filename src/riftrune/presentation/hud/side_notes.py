"""A titled note for one player, next to their card."""

from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene

_WIDTH: Final = 250
_PAD: Final = 6
_GAP: Final = 3
_LINE: Final = 1.3
_LARGEST_TEXT: Final = 13.0
_NOTICES_HEIGHT: Final = 48  # two lines under the top bar


class Note(NamedTuple):
    player: int
    title: str
    text: str
    is_docked: bool = False  # in the place of the spell guide, if it fits there
    tab_height: float = 0  # to keep clear at the top of the card's inner side


def draw(canvas: Canvas, scene: Scene, note: Note) -> Rect:
    """Returns the room that it took."""
    seat = scene.layout.seats[note.player]
    card, lines = seat.card, _lines(scene, note, seat.card.width - 2 * _PAD)
    if note.is_docked and (height := _height(scene, lines)) <= seat.room.height:
        return _draw_lines(canvas, scene, note.player, seat.docked(height), lines)
    lines = _lines(scene, note, _WIDTH)
    width = min(_WIDTH, max(text_width(line, _size(scene)) for line in lines)) + 2 * _PAD
    height = _height(scene, lines)
    left = card.right + _GAP if card.left < WIDTH / 2 else card.left - _GAP - width
    under_notices = scene.layout.clear.top + _NOTICES_HEIGHT * scene.layout.scale
    top = max(card.top + note.tab_height, under_notices)
    if top + height > HEIGHT:
        top = card.top - _GAP - height
    return _draw_lines(canvas, scene, note.player, Rect(left, top, width, height), lines)


def _size(scene: Scene) -> float:
    return min(_LARGEST_TEXT, 12 * scene.layout.scale)


def _lines(scene: Scene, note: Note, room: float) -> list[str]:
    return [note.title, *widgets.wrapped(note.text, _size(scene), room)]


def _height(scene: Scene, lines: list[str]) -> float:
    return len(lines) * _size(scene) * _LINE + 2 * _PAD


def _draw_lines(canvas: Canvas, scene: Scene, player: int, rect: Rect, lines: list[str]) -> Rect:
    color, size, room = scene.color_of(player), _size(scene), rect.width - 2 * _PAD
    widgets.plate(canvas, rect, color)
    for number, line in enumerate(lines):
        y, ink = rect.top + _PAD + (number + 0.5) * size * _LINE, palette.TEXT if number else color
        widgets.write(canvas, rect.left + _PAD, y, line, size, room, ink, bold=not number)
    return rect
