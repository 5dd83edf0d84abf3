"""The moving pictures on the main menu's cards. None needs the content or a mode.

Each is drawn around (0, 0), within 80 pixels to either side and 64 up and down.
"""

from collections.abc import Callable
from itertools import pairwise
from math import atan2, cos, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette

DrawPicture = Callable[[Canvas, float], None]  # with the time in seconds
_PLAYERS: Final = palette.PLAYERS["normal"]
_FIRE: Final = palette.ELEMENTS["fire"]
_GOLD: Final = palette.COMBO_ACTIVE


def duel(canvas: Canvas, seconds: float) -> None:
    _floor(canvas, 7, 5, holes=((3, 0), (4, 0), (1, 4), (2, 4), (2, 3)))
    flight = seconds * 0.7 % 1
    dodge = 26 * sin(flight * tau / 2) ** 4
    _fighter(canvas, -50, 8, 0, -0.1)
    _fighter(canvas, 48, -4 + dodge, 1, tau / 2)
    x, y = -30 + 100 * flight, 6 - 14 * flight
    canvas.line(x, y, max(-32, x - 34), y + 4, _FIRE, 9, 8, 1, CLEAR)
    canvas.disc(x, y, 5, WHITE, _FIRE, 3, 10)


def horde(canvas: Canvas, seconds: float) -> None:
    for number in range(54):
        reach, angle = 1 - (seconds * 0.16 + number * 0.377) % 1 * 0.55, number * 2.4
        ink = fade(palette.DANGER, min(1, (1 - reach) * 9))
        x, y = 76 * reach * cos(angle), 60 * reach * sin(angle)
        canvas.polygon(x, y, 5, 3, BLACK, ink, 1.4, 3, angle + tau / 2)
    canvas.arc(0, 0, 30, seconds * 4, 2, WHITE, 3, 8)
    _fighter(canvas, 0, 0, 0, seconds * 4 + 2)


def dungeon(canvas: Canvas, seconds: float) -> None:
    for a, b in pairwise(((-46, 30), (-46, -36), (44, -36), (44, 26))):
        canvas.line(*a, *b, FAINT, 10)
    for room in ((-46, 30, 58, 54), (-46, -38, 44, 36), (44, -38, 52, 36), (40, 30, 68, 54)):
        canvas.box(*room, palette.BACKGROUND, palette.RUNE_BLUE, 1.4, 3, corner=2)
    canvas.glow(40, 30, 34, additive(palette.GLYPH_TRANSFORM, 0.6))
    canvas.ring(40, 30, 17, palette.SHADOW_OUTLINE, 3, 8, dashes=5, angle=seconds * 2)
    canvas.box(-46, -38, 18, 12, BLACK, _GOLD, 2, 7, corner=2)
    canvas.polygon(44 + 10 * sin(seconds * 2), -38, 8, 3, BLACK, palette.DANGER, 2, 5, tau / 4)
    _fighter(canvas, -52, 30 + 5 * sin(seconds * 2), 0, -0.5)


def globe(canvas: Canvas, seconds: float) -> None:
    canvas.ring(0, 0, 50, palette.RUNE_BLUE, 1.5, 5)
    for y in (-28, 0, 28):
        half = (50**2 - y**2) ** 0.5
        canvas.line(-half, y, half, y, fade(palette.RUNE_BLUE, 0.35), 1)
    spots = (-56, -30), (52, -38), (-36, 44), (58, 30)
    for seat, (x, y) in enumerate(spots):
        canvas.line(0, 0, x, y, _PLAYERS[seat].primary, 1.5, 3, dash=9, dash_offset=seconds * 20)
        _emblem(canvas, x, y, 9, seat)


def motion(canvas: Canvas, seconds: float) -> None:
    """Down, forward, and the spell that comes of it."""
    step = int(seconds * 1.6) % 4
    for number, (x, y) in enumerate(((-34, 26), (-8, 0), (-34, -26), (-60, 0))):
        ink = ACCENT if number < min(2, step + 1) else MUTED
        canvas.box(x, y, 24, 24, BLACK, ink, 1.5, 5 * (ink == ACCENT), corner=4)
        canvas.polygon(x, y, 6, 3, ink, angle=atan2(y, x + 34))
    canvas.disc(28, 0, 13, BLACK, _FIRE if step > 1 else MUTED, 2, 7 * (step > 1))
    if step > 1:
        canvas.disc(46 + 30 * (seconds * 0.8 % 0.5) * 2, 0, 5, WHITE, _FIRE, 3, 10)


def dummy(canvas: Canvas, seconds: float) -> None:
    for radius in (24, 15, 6):
        canvas.ring(34, -14, radius, palette.RIFT_ORANGE, 2, 4)
    _fighter(canvas, -30, -14, 0, 0.6 * sin(seconds * 5))
    for frame in range(16):
        color = palette.HP_FULL if frame < 5 else palette.DANGER if frame < 8 else ACCENT
        canvas.box(-68 + frame * 9, 42, 6, 16, color if frame <= seconds * 9 % 20 else FAINT)


def elements(canvas: Canvas, seconds: float) -> None:
    for number, (element, color) in enumerate(palette.ELEMENTS.items()):
        angle = seconds * 0.4 + number * tau / 6
        ink = palette.SHADOW_OUTLINE if element == "shadow" else color
        x, y = 50 * cos(angle), 46 * sin(angle)
        canvas.polygon(x, y, 13, 3 + number % 4, CLEAR, ink, 1.8, 7, angle * 2)
    _fighter(canvas, 0, 0, 0, -tau / 8)


def playback(canvas: Canvas, seconds: float) -> None:
    canvas.box(0, -12, 132, 84, BLACK, MUTED, 1.5, corner=5)
    canvas.polygon(0, -12, 24, 3, fade(ACCENT, 0.2), ACCENT, 2, 8)
    x = -66 + 132 * (seconds * 0.15 % 1)
    canvas.line(-66, 48, 66, 48, FAINT, 4)
    canvas.line(-66, 48, x, 48, ACCENT, 4, 4)
    canvas.disc(x, 48, 5, WHITE)


def medals(canvas: Canvas, seconds: float) -> None:
    for x, y, radius, ink in ((-54, 16, 18, ACCENT), (54, 16, 18, _FIRE), (0, -4, 32, _GOLD)):
        canvas.polygon(x, y, radius * 1.2, 6, BLACK, ink, 2, 6, tau / 4)
        turn = 0.2 * sin(seconds * 2) - tau / 4
        canvas.star(x, y, radius * 0.7, radius * 0.3, 5, ink, glow=5, angle=turn)


def exhibit(canvas: Canvas, seconds: float) -> None:
    canvas.glow(0, 46, 22, additive(palette.RUNE_VIOLET, 0.9), 3.2)
    canvas.line(-46, 46, 46, 46, palette.SHADOW_OUTLINE, 2, 6)
    y = -10 + 4 * sin(seconds * 2)
    canvas.star(0, y, 44, 24, 7, BLACK, palette.DANGER, 2, 8, seconds * 0.4)
    canvas.disc(0, y, 11, BLACK, _GOLD, 2, 6)
    canvas.disc(4 * cos(seconds), y, 4, _GOLD)


def blocks(canvas: Canvas, seconds: float) -> None:
    for x, y in ((-34, -8), (-34, 34), (8, 34)):
        canvas.box(x, y, 36, 36, BLACK, palette.RUNE_BLUE, 1.8, 4, corner=3)
    away = 12 + 12 * cos(seconds * 2)
    canvas.box(8 + away, -8 - away, 36, 36, BLACK, palette.HP_FULL, 2, 8, 3, away / 60)


def sliders(canvas: Canvas, seconds: float) -> None:
    for number, y in enumerate((-36, 0, 36)):
        x = 40 * sin(seconds * 0.8 + number * 2.2)
        canvas.line(-62, y, 62, y, FAINT, 4)
        canvas.line(-62, y, x, y, ACCENT, 4, 4)
        canvas.disc(x, y, 8, BLACK, WHITE, 2, 4)


def name_tags(canvas: Canvas, seconds: float) -> None:
    for seat, player in enumerate(_PLAYERS):
        x, y = 6 * sin(seconds * 1.5 + seat), seat * 31 - 46
        canvas.box(x, y, 128, 25, BLACK, fade(player.primary, 0.6), 1.2, corner=4)
        _emblem(canvas, x - 48, y, 6, seat)
        canvas.line(x - 30, y, x + 16 + seat * 23 % 34, y, player.primary, 4, 3)


def rungs(canvas: Canvas, seconds: float) -> None:
    for step in range(5):
        x, y = step * 30 - 60, 52 - step * 19
        canvas.line(x - 12, y, x + 12, y, palette.RUNE_BLUE, 3, 5)
        if step > 1:
            ink = palette.DANGER if step == 4 else MUTED
            canvas.polygon(x, y - 9 - step * 2, 3 + step * 3, step + 1, BLACK, ink, 2, 5, -tau / 4)
    _fighter(canvas, -30, 16 - 8 * abs(sin(seconds * 3)), 0, -0.7)


def tree(canvas: Canvas, seconds: float) -> None:
    for seat in range(4):
        y, meets = seat * 32 - 48, 32 if seat > 1 else -32
        path = (-50, y), (-20, y), (-20, meets), (14, meets), (14, 0), (40, 0)
        ink: Color = _PLAYERS[seat].primary if seat == int(seconds) % 4 else CLEAR
        for a, b in pairwise(path):
            canvas.line(*a, *b, fade(MUTED, 0.5), 1.2)
            canvas.line(*a, *b, ink, 2.5, 5)
        _emblem(canvas, -62, y, 8, seat)
    canvas.star(58, 0, 17, 8, 5, _GOLD, glow=8, angle=-tau / 4)


def painting(canvas: Canvas, seconds: float) -> None:
    """A cursor that cuts holes, and their mirror images."""
    path = ((0, 1), (1, 1), (2, 1), (2, 2), (2, 3), (1, 3))[: int(seconds * 2) % 6 + 1]
    _floor(canvas, 7, 5, holes=(*path, *((6 - x, y) for x, y in path)))
    canvas.line(0, -62, 0, 62, MUTED, 1, dash=8)
    x, y = path[-1]
    canvas.box((x - 3) * 22, (y - 2) * 22, 26, 26, CLEAR, WHITE, 2, 6, corner=2)


def _floor(canvas: Canvas, columns: int, rows: int, holes: tuple[tuple[int, int], ...]) -> None:
    for column in range(columns):
        for row in range(rows):
            at = (column - columns // 2) * 22, (row - rows // 2) * 22
            if (column, row) in holes:
                canvas.box(*at, 19, 19, palette.HOLE, palette.RIFT_ORANGE, 1, 3)
            else:
                canvas.box(*at, 21, 21, fade(palette.TILE, 0.7), fade(palette.RUNE_BLUE, 0.16), 1)


def _emblem(canvas: Canvas, x: float, y: float, radius: float, seat: int) -> None:
    canvas.emblem(x, y, radius, _PLAYERS[seat].shape, BLACK, _PLAYERS[seat].primary, 2, 6)


def _fighter(canvas: Canvas, x: float, y: float, seat: int, facing: float) -> None:
    hand = x + 17 * cos(facing + 0.6), y + 17 * sin(facing + 0.6)
    canvas.kite(*hand, 22, 4, 6, WHITE, _PLAYERS[seat].primary, 1, 5, facing - 0.3)
    _emblem(canvas, x, y, 12, seat)
