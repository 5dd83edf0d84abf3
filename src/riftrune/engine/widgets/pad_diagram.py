"""A drawing of a standard pad, with one input lit."""

from collections.abc import Collection
from typing import Final

from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT_SECONDARY

# Each input's centre relative to the pad's, its width and height, and the radius of its corners.
_PARTS: Final = {
    "left_trigger": (-170, -148, 70, 24, 10),
    "right_trigger": (170, -148, 70, 24, 10),
    "left_shoulder": (-170, -118, 120, 22, 10),
    "right_shoulder": (170, -118, 120, 22, 10),
    "dpad_up": (-180, -50, 32, 36, 4),
    "dpad_down": (-180, 22, 32, 36, 4),
    "dpad_left": (-216, -14, 36, 32, 4),
    "dpad_right": (-144, -14, 36, 32, 4),
    "north": (180, -56, 40, 40, 20),
    "south": (180, 28, 40, 40, 20),
    "west": (138, -14, 40, 40, 20),
    "east": (222, -14, 40, 40, 20),
    "back": (-36, -40, 46, 18, 9),
    "start": (36, -40, 46, 18, 9),
    "left_stick": (-66, 48, 64, 64, 32),
    "right_stick": (66, 48, 64, 64, 32),
}
_STICK_ARROWS: Final = {"_x": "→", "_y": "↓"}


def draw_pad(painter: Painter, x: float, y: float, lit: str, bound: Collection[str]) -> None:
    """Highlight the input `lit`, and fill those in `bound`. Names are as in a `PadLayout`."""
    canvas = painter.canvas
    canvas.box(x, y, 560, 200, fade(BLACK, 0.7), MUTED, 2, 0, 96)
    for name, (dx, dy, width, height, corner) in _PARTS.items():
        is_lit, is_bound = lit.startswith(name), name in bound or f"{name}_x" in bound
        rim = ACCENT if is_lit else TEXT_SECONDARY if is_bound else FAINT
        fill = fade(rim, 0.6 if is_lit else 0.25 * is_bound)
        canvas.box(x + dx, y + dy, width, height, fill, rim, 2, 12 * is_lit, corner)
        if is_lit and (arrow := _STICK_ARROWS.get(lit.removeprefix(name))):
            canvas.text(x + dx, y + dy, arrow, 40, WHITE, "center", bold=True)
