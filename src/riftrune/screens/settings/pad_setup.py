"""Asks for each input of a pad in turn, and stores the answers for the pad's model.

It needs no working button: it reads raw inputs, and waiting skips a step or leaves.
"""

from collections.abc import Collection
from typing import Final

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Press
from riftrune.engine.input.names import STICK_AXES, parse_raw
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT_SECONDARY
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange
from riftrune.screens.screen import MARGIN, ProfileServices, Screen
from riftrune.sim.units import FPS

STEP_TICKS: Final = 10 * FPS
SETTLE_TICKS: Final = 6  # after a release, in which a stick may spring back

# Without these, no menu could be worked.
REQUIRED: Final = ("dpad_up", "dpad_down", "dpad_left", "dpad_right", "south", "east")
STEPS: Final = (
    *REQUIRED,
    *("west", "north", "left_shoulder", "right_shoulder", "start", "back"),
    *("left_trigger", "right_trigger", *STICK_AXES),
)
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


class PadSetupScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, pad: Device | None = None) -> None:
        """Without a `pad`, it is for the first that presses something."""
        super().__init__(services)
        self.pad = pad
        self.layout: dict[str, str] = {}
        self._steps_left = list(STEPS)
        self._ticks_left = STEP_TICKS
        # One press may send a button and an axis, so nothing counts until it has been let go.
        self._last_raw = ""
        self._settle_ticks = 0
        services.hub.captures_raw = True

    @property
    def step(self) -> str:
        """The input that is asked for, if any."""
        return self._steps_left[0] if self.pad and self._steps_left else ""

    def close(self) -> None:
        self.hub.captures_raw = False

    def press(self, press: Press) -> None:
        if press.action == "confirm" and self._may_skip:
            self._skip()
        super().press(press)

    def handle_change(self, change: InputChange) -> None:
        if change.kind == "unplugged" and change.device == self.pad:
            self._give_up()
        elif change.kind == "raw_press" and self.pad in (None, change.device):
            if self._settle_ticks:
                return
            self._last_raw, self._settle_ticks = change.raw, SETTLE_TICKS
            if self.pad is None:
                self.pad, self._ticks_left = change.device, STEP_TICKS
                self.speaker.play("menu_join")
            elif self.step:
                self._answer(change.raw)

    def tick(self) -> None:
        if self._settle_ticks:
            is_held = self.pad and self.hub.is_down(self.pad, self._last_raw)
            self._settle_ticks = SETTLE_TICKS if is_held else self._settle_ticks - 1
        self._ticks_left -= 1
        if not self._steps_left:
            if not (self._settle_ticks and self._ticks_left):
                self._save()
        elif self._ticks_left == 0:
            self._settle_ticks = 0  # what is still held is stuck
            if self._may_skip:
                self._skip()
            else:
                self._give_up()

    def draw(self, painter: Painter) -> None:
        tr, x = self.tr, WIDTH / 2
        self.draw_title(painter, tr("pad_setup.title"))
        painter.panel(Rect(MARGIN, 88, 1160, 506))
        if self.pad:
            number = min(len(STEPS), len(STEPS) - len(self._steps_left) + 1)
            where = tr("pad_setup.progress", pad=self.pad.name, step=number, steps=len(STEPS))
            painter.text(x, 122, where, 17, MUTED, 1100, "center")
        _draw_pad(painter, x, 330, self.step, self.layout)
        request = f"step.{self.step}" if self.step else "let_go" if self.pad else "pick"
        painter.text(x, 494, tr(f"pad_setup.{request}"), 28, palette.TEXT, 1100, "center", True)
        painter.bar(x - 280, 556, 560, self._ticks_left / STEP_TICKS, ACCENT)
        hint = "pad_setup.skip_hint" if self._may_skip else "pad_setup.cancel_hint"
        text = tr(hint, seconds=-(-self._ticks_left // FPS))
        self.draw_hint(painter, text)
        self.draw_prompts(painter, [("back", "back")])

    @property
    def device(self) -> Device:
        """Pads cannot operate this screen, so its prompts are the keyboard's."""
        return KEYBOARD_1

    @property
    def _may_skip(self) -> bool:
        return self.step not in ("", *REQUIRED)

    def _answer(self, raw: str) -> None:
        step = self.step
        is_used = raw in self.layout.values()
        if raw == self.layout.get("south") and self._may_skip:
            self._skip()
        elif raw == self.layout.get("east"):
            self._undo()
        elif is_used or (step in STICK_AXES and not self._is_free_axis(raw)):
            self.speaker.play("menu_denied")
        else:
            self.layout[step] = raw
            self._advance(1)
            self.speaker.play("menu_confirm")

    def _is_free_axis(self, raw: str) -> bool:
        """A stick needs an axis of which neither direction is bound yet."""
        taken = {parts[:2] for used in self.layout.values() if (parts := parse_raw(used))}
        parts = parse_raw(raw)
        return parts is not None and parts[0] == "axis" and parts[:2] not in taken

    def _skip(self) -> None:
        """A stick that is missing lacks both of its axes."""
        self._advance(2 if self.step in STICK_AXES[::2] else 1)
        self.speaker.play("menu_move")

    def _undo(self) -> None:
        """Ask again for the last input that was set, and for all that were skipped since."""
        last, _ = self.layout.popitem()
        self._steps_left, self._ticks_left = list(STEPS[STEPS.index(last) :]), STEP_TICKS
        self.speaker.play("menu_back")

    def _advance(self, steps: int) -> None:
        del self._steps_left[:steps]
        self._ticks_left = STEP_TICKS

    def _save(self) -> None:
        pad, home = self.pad, self.services.home
        assert pad is not None
        home.controls = home.controls.with_layout(pad.model, self.layout)
        self.services.save_soon()
        self.speaker.play("menu_join")
        self.services.toasts.show(pad.name, self.tr("pad_setup.saved"), ACCENT)
        self.router.pop()

    def _give_up(self) -> None:
        self.services.toasts.show(self.tr("pad_setup.title"), self.tr("pad_setup.unchanged"), MUTED)
        self.leave()


def _draw_pad(painter: Painter, x: float, y: float, lit: str, bound: Collection[str]) -> None:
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
