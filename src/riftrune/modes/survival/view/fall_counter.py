"""Counts the present streak of falls, at the edge of the HUD."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from math import exp
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.survival.rules.floor.falls import STREAK_PAUSE_FRAMES, STREAK_STEPS
from riftrune.modes.survival.rules.floor.state import StreakReached
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.presentation.hud import fading, widgets
from riftrune.presentation.hud.layout import MARGIN, Scene
from riftrune.presentation.palette import COMBO_ACTIVE, RIFT_ORANGE, SLOT_EMPTY
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim import events

LEAST_SHOWN: Final = 10

_LINGER_FRAMES: Final = 50
_WIDTH, _HEIGHT = 170, 92
_MOST_SCALE: Final = 1.2  # it is large at any text size


class FallCounter:
    def __init__(self) -> None:
        self.heat = 0.0  # from 0 to 1: how many are falling
        self._shown = 0.0
        self._since_step = 1 << 20

    def observe(self, state: SurvivalState, happened: Sequence[events.Event]) -> None:
        streak, fell = state.floor.streak, 0
        self._since_step += 1
        for event in happened:
            if isinstance(event, events.CrowdFell):
                fell += event.count
            elif isinstance(event, StreakReached):
                self._since_step = 0
        self.heat = min(1.0, self.heat * 0.985 + fell / 120)
        self._shown = min(streak, self._shown + max(1.0, (streak - self._shown) / 4))

    def draw(self, canvas: Canvas, scene: Scene, taken: list[Rect]) -> None:
        """Appends the room that it took."""
        state = survival_of(scene.world).state
        idle = state.frames - state.floor.streak_frame
        opacity = min(1.0, (STREAK_PAUSE_FRAMES + _LINGER_FRAMES - idle) / 20)
        if self._shown < LEAST_SHOWN or opacity <= 0 or state.fight.maze:
            return
        taken.append(rect := _rect_of(scene))
        opacity *= fading.opacity(rect, scene.figures)
        fading.draw(canvas, opacity, partial(self._draw, scene, rect))

    def _draw(self, scene: Scene, rect: Rect, canvas: Canvas) -> None:
        """The number grows and turns gold, and leaps whenever the bar beneath it is full."""
        count, scale, tr = int(self._shown), rect.width / _WIDTH, scene.style.tr
        grandeur, leap = min(1.0, count / STREAK_STEPS[-2]) ** 0.5, exp(-self._since_step / 9)
        color, x = mix(RIFT_ORANGE, COMBO_ACTIVE, grandeur), rect.centre[0]
        canvas.glow(*rect.centre, rect.height * 1.1, fade(BLACK, 1.7), 1.6)
        size, y = (30 + 20 * grandeur) * (1 + 0.3 * leap) * scale, rect.top + 33 * scale
        text = str(count) if count < 10_000 else abbreviated(tr, count)
        core = mix(color, WHITE, 0.55 + 0.45 * leap)
        canvas.text(x, y, text, size, core, "center", True, glow=2 + 2 * leap, rim=color)
        word, y = tr("horde_hud.falls"), rect.top + 73 * scale
        widgets.write(canvas, x, y, word, 14 * scale, rect.width, color, "center", True)
        step = bisect(STREAK_STEPS, count)
        last, coming = (0, *STREAK_STEPS)[step], (*STREAK_STEPS, count + 1)[step]
        bar = Rect(rect.left + 20, rect.bottom - 6, rect.width - 40, 4)
        canvas.rect(*bar, SLOT_EMPTY)
        widgets.bar(canvas, bar, (count + 1 - last) / (coming + 1 - last), color, 4)


def _rect_of(scene: Scene) -> Rect:
    """The top right corner. If cards fill that side, the foot of the field beside them."""
    scale, clear = min(scene.layout.scale, _MOST_SCALE), scene.layout.clear
    width, height = _WIDTH * scale, _HEIGHT * scale
    if any(seat.card.left > WIDTH / 2 for seat in scene.layout.seats.values()):
        return Rect(clear.right - width, clear.bottom - height, width, height)
    return Rect(WIDTH - MARGIN - width, clear.top, width, height)
