"""Draws the replay viewer's controls: the timeline, the prompts, and each player's buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Final, Protocol

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.inputs import bits_of
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Hotspot, Painter, button_prompt, prompt_width
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, PANEL
from riftrune.presentation import palette
from riftrune.presentation.style import Look
from riftrune.presentation.text.numbers import format_duration
from riftrune.screens.replays.presenter import ReplayPresenter
from riftrune.sim import buttons
from riftrune.sim.geometry import BY_AIM_STEP
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, ONE

_BAR: Final = Rect(270, 664, 740, 44)
TIMELINE: Final = Rect(_BAR.left + 150, _BAR.top + 2, _BAR.width - 300, 40)

_PROMPTS: Final = Rect(_BAR.left, _BAR.top - 64, _BAR.width, 60)
_PAD_WIDTH: Final = 179
_PAD_HEIGHT: Final = 74
_DPAD: Final = {
    buttons.UP: (0, -1),
    buttons.DOWN: (0, 1),
    buttons.LEFT: (-1, 0),
    buttons.RIGHT: (1, 0),
}
_FACE: Final = {"x": (0, -1), "b": (0, 1), "y": (-1, 0), "a": (1, 0)}

Prompt = tuple[tuple[Action, ...], str]


class Viewer(Protocol):
    """What the timeline shows and controls of the `ReplayViewer`."""

    presenter: ReplayPresenter
    speed: float
    is_paused: bool
    shows_inputs: bool

    @property
    def marks(self) -> Sequence[tuple[int, int]]: ...
    @property
    def cursor(self) -> int: ...
    @property
    def device(self) -> Device: ...
    @property
    def tr(self) -> Translator: ...
    def key(self, action: Action) -> str: ...
    def press(self, press: Press) -> None: ...
    def scrub(self, share: float) -> None: ...


def clock(frames: int) -> str:
    return format_duration(frames // FPS)


def draw_controls(painter: Painter, viewer: Viewer, timeline: float, prompts: float) -> None:
    """`timeline` and `prompts` are opacities. The pads make way for them."""
    if viewer.shows_inputs:
        looks = viewer.presenter.style.looks
        bottom = _BAR.top + _BAR.height - (_BAR.height + 6) * timeline
        top = bottom - (_PROMPTS.height + 4) * prompts - _PAD_HEIGHT
        inputs = map(bits_of, viewer.presenter.playback.inputs)
        for seat, (look, bits) in enumerate(zip(looks, inputs, strict=True)):
            left = WIDTH / 2 + (seat - len(looks) / 2) * (_PAD_WIDTH + 8) + 4
            _draw_pad(painter, Rect(left, top, _PAD_WIDTH, _PAD_HEIGHT), look, bits)
    for draw_part, opacity in ((_draw_prompts, prompts), (_draw_timeline, timeline)):
        if opacity:
            part = Painter(Canvas(painter.canvas.record_text), painter.scale, painter.seconds)
            part.hotspots = painter.hotspots
            draw_part(part, viewer)
            painter.canvas.extend(part.canvas, opacity=opacity)


def _draw_timeline(painter: Painter, viewer: Viewer) -> None:
    canvas, frames, cursor = painter.canvas, viewer.presenter.playback.frames, viewer.cursor
    left, top, width, height = TIMELINE
    painter.panel(_BAR, ACCENT)
    y, x = top + height / 2 + 2, _BAR.left + 24
    if viewer.is_paused:
        canvas.box(x - 4, y, 5, 16, palette.TEXT)
        canvas.box(x + 4, y, 5, 16, palette.TEXT)
    else:
        canvas.polygon(x - 1, y, 9, 3, ACCENT, glow=4)
    pause = partial(viewer.press, Press(viewer.device, "confirm"))
    painter.hotspots.append(Hotspot(Rect(x - 20, top, 40, height), pause))
    now = f"{clock(cursor)}.{cursor % FPS:02}" if viewer.is_paused else clock(cursor)
    painter.text(left - 16, y, now, 16, room=92, align="right", bold=True)
    painter.text(left + width + 16, y, clock(frames), 16, MUTED, 62)
    speed = f"{viewer.speed}×" if viewer.speed >= 1 else f"1/{round(1 / viewer.speed)}×"
    ink = palette.TEXT_SECONDARY if viewer.speed == 1 else palette.COMBO_ACTIVE
    painter.text(_BAR.left + _BAR.width - 16, y, speed, 16, ink, 48, "right", bold=True)

    pitch = width / max(frames, 1)
    painter.bar(left, y, width, cursor / max(frames, 1), ACCENT)
    for frame, player in viewer.marks:
        x = left + frame * pitch
        if player == NOBODY:
            canvas.line(x, y - 4, x, y + 11, palette.TEXT, 2)
        else:
            identity = viewer.presenter.style.looks[player].identity
            canvas.emblem(x, y - 12, 4.5, identity.shape, identity.primary)
    canvas.disc(left + cursor * pitch, y, 7, WHITE, ACCENT, 1.5, 5)
    painter.hotspots.append(Hotspot(TIMELINE, drag=viewer.scrub))


def _draw_prompts(painter: Painter, viewer: Viewer) -> None:
    """Every key cap can be clicked."""
    painter.canvas.rect(*_PROMPTS, PANEL, FAINT, 1, corner=3)
    is_paused = viewer.is_paused
    lines: tuple[tuple[Prompt, ...], ...] = (
        (
            (("confirm",), "play" if is_paused else "pause"),
            (("left", "right"), "step" if is_paused else "skip"),
            (("down", "up"), "speed"),
            (("tab_left", "tab_right"), "marks"),
        ),
        ((("back",), "back"), (("x",), "inputs"), (("y",), "hud"), (("select",), "from_here")),
    )
    room = (_BAR.width - 24) / len(lines[0])
    size = min(_size_for(painter, viewer, prompt, room - 8) for line in lines for prompt in line)
    for row, line in enumerate(lines):
        y = _PROMPTS.top + 17 + 26 * row
        for column, (actions, name) in enumerate(line):
            x, text = _BAR.left + 14 + column * room, _text(viewer, name)
            for action in actions:
                cap = button_prompt(painter.canvas, x, y, viewer.key(action), size * 1.4) + 3
                reach = cap if len(actions) > 1 else room - 8
                click = partial(viewer.press, Press(viewer.device, action))
                painter.hotspots.append(Hotspot(Rect(x, y - 13, reach, 26), click))
                x += cap
            painter.canvas.text(x + 4, y, text, size, palette.TEXT_SECONDARY)


def _text(viewer: Viewer, name: str) -> str:
    return viewer.tr(f"replays.deck.{name}")


def _size_for(painter: Painter, viewer: Viewer, prompt: Prompt, room: float) -> float:
    actions, name = prompt
    caps = sum(prompt_width(viewer.key(action), 1.4) for action in actions)
    return min(13 * painter.scale, 17, (room - 10) / (caps + text_width(_text(viewer, name), 1)))


def _draw_pad(painter: Painter, rect: Rect, look: Look, bits: int) -> None:
    canvas, color = painter.canvas, look.identity.primary
    left, top, width, _ = rect
    middle, y = left + width / 2, top + 47
    canvas.rect(*rect, PANEL, fade(color, 0.6), 1, corner=14)
    name = look.name if len(look.name) <= 14 else look.name[:13] + "…"
    painter.text(middle, top + 13, name, 11, color, width - 80, "center", bold=True)

    def button(bit: int, x: float, y: float, size: tuple[float, float], label: str = "") -> None:
        is_down = bool(bits & bit)
        corner = min(size) / 2 if label else 2
        canvas.box(x, y, *size, color if is_down else FAINT, glow=4 * is_down, corner=corner)
        canvas.text(x, y, label, 10, BLACK if is_down else MUTED, "center", bold=True)

    button(buttons.L | buttons.LT, left + 22, top + 13, (28, 14), "L")
    button(buttons.R | buttons.RT, left + width - 22, top + 13, (28, 14), "R")
    for bit, (dx, dy) in _DPAD.items():
        button(bit, left + 40 + 13 * dx, y + 13 * dy, (12, 12))
    for name, (dx, dy) in _FACE.items():
        x = left + width - 42 + 16 * dx
        button(buttons.BY_NAME[name], x, y + 14 * dy, (16, 16), name.upper())
    canvas.ring(middle - 2, y, 13, FAINT, 1.5)
    dx, dy = BY_AIM_STEP[buttons.aim_step(bits)] if bits & buttons.AIMING else (0, 0)
    canvas.disc(middle - 2 + 10 * dx / ONE, y + 10 * dy / ONE, 5, color if dx or dy else FAINT)
