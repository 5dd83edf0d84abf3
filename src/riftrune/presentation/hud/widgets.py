"""Draws the HUD's basic elements: backing plates, bars, pips, and text that shrinks to fit."""

import re
import textwrap
from collections.abc import Callable, Sequence
from math import sin
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Align, Canvas, text_width
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, fade, from_hex, mix
from riftrune.engine.render.font import ADVANCE, fitted, split_columns
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import button_prompt, prompt_width
from riftrune.engine.widgets.theme import GLASS
from riftrune.presentation import palette
from riftrune.presentation.palette import PlayerColors
from riftrune.sim import buttons
from riftrune.sim.rows import Body

PLATE: Final = from_hex("#05050CD8")  # behind a small sign, or in a menu
DIM: Final = from_hex("#62627A")
OUTLINE: Final = fade(BLACK, 0.9)
VIOLET: Final = mix(palette.RUNE_VIOLET, WHITE, 0.3)

_CAP_PER_TEXT: Final = 1.5
_SPACE_PER_TEXT: Final = 0.45


class Key(NamedTuple):
    """A key cap among the words of a `phrase`."""

    label: str


def write(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    size: float,
    room: float,
    color: Color = palette.TEXT,
    align: Align = "left",
    bold: bool = False,
) -> float:
    """Text that shrinks to fit, with a dark outline that keeps it legible over the floor."""
    rim = fade(OUTLINE, color[3])
    return canvas.text(x, y, text, fitted(text, size, room), color, align, bold, rim=rim)


def with_keys(text: str, label: Callable[[int], str]) -> list[str | Key]:
    """The parts of a `phrase`, from a text in which [name] stands for that button."""
    pieces = re.split(r"\[(\w+)\]", text)
    return [
        Key(label(buttons.BY_NAME[piece])) if index % 2 and piece in buttons.BY_NAME else piece
        for index, piece in enumerate(map(str.strip, pieces))
        if piece
    ]


def phrase_width(parts: Sequence[str | Key], size: float) -> float:
    widths = (
        prompt_width(part.label, size * _CAP_PER_TEXT)
        if isinstance(part, Key)
        else text_width(part, size)
        for part in parts
    )
    return sum(widths) + (len(parts) - 1) * size * _SPACE_PER_TEXT


def phrase(
    canvas: Canvas,
    x: float,
    y: float,
    parts: Sequence[str | Key],
    size: float,
    room: float,
    color: Color = palette.TEXT_SECONDARY,
) -> None:
    """Words and key caps in a row, centred on `x`."""
    size = min(size, room / max(1.0, phrase_width(parts, 1.0)))
    x -= phrase_width(parts, size) / 2
    for part in parts:
        if isinstance(part, Key):
            x += button_prompt(canvas, x, y, part.label, size * _CAP_PER_TEXT)
        else:
            x += canvas.text(x, y, part, size, color, rim=fade(OUTLINE, color[3]))
        x += size * _SPACE_PER_TEXT


def plate(canvas: Canvas, rect: Rect, color: Color, fill: Color = GLASS) -> None:
    """A tinted pane with a faint edge and two bright corners."""
    left, top, width, height = rect
    canvas.rect(left, top, width, height, fill, fade(color, 0.28), 1.0, corner=2)
    arm = min(12.0, height / 3)
    for x, y, inward in ((left, top, arm), (left + width, top + height, -arm)):
        canvas.line(x, y, x + inward, y, color, 1.6, glow=4)
        canvas.line(x, y, x, y + inward, color, 1.6, glow=4)


def capsule(canvas: Canvas, rect: Rect) -> None:
    """The tinted background of a top bar, with round ends."""
    canvas.rect(*rect, GLASS, fade(DIM, 0.5), 1.0, corner=rect.height / 2)


def emblem(canvas: Canvas, x: float, y: float, radius: float, identity: PlayerColors) -> None:
    color = identity.primary
    canvas.emblem(x, y, radius, identity.shape, fade(color, 0.3), color, 1.6, 4)


def bar(canvas: Canvas, rect: Rect, share: float, color: Color, glow: float = 0.0) -> None:
    if share > 0:
        left, top, width, height = rect
        width = max(1.0, width * min(share, 1.0))
        canvas.box(left + width / 2, top + height / 2, width, height, color, CLEAR, 1.5, glow)


def pips(
    canvas: Canvas, left: float, y: float, pitch: float, lit: int, count: int, color: Color
) -> None:
    """A row of diamonds, of which the first `lit` are filled."""
    for index in range(count):
        fill, rim = (color, color) if index < lit else (CLEAR, DIM)
        canvas.polygon(left + (index + 0.5) * pitch, y, pitch * 0.36, 4, fill, rim, 1.0)


def health_share(body: Body) -> float:
    return body.hp / max(1, body.max_hp)


def health_color(share: float) -> Color:
    if share > 0.6:
        return palette.HP_FULL
    return palette.HP_MEDIUM if share >= 0.3 else palette.HP_CRITICAL


def paler(color: Color, share: float) -> Color:
    """Nearer to white, and no more opaque."""
    return mix(color, fade(WHITE, color[3]), share)


def pulse(now: int) -> float:
    """Swells from 0.5 to 1 and back, one and a half times a second."""
    return 0.75 + 0.25 * sin(now * 0.157)


def wrapped(text: str, size: float, room: float) -> list[str]:
    most = max(1, int(room / (size * ADVANCE)))
    # `textwrap` counts characters, so a line with wide ones is split once more.
    return [piece for line in textwrap.wrap(text, most) for piece in split_columns(line, most)]
