"""Asks for each input of a pad in turn, and stores the answers for the pad's model.

It needs no working button: it reads raw inputs, and waiting skips a step or leaves.
"""

from typing import Final

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Press
from riftrune.engine.input.names import STICK_AXES, parse_raw
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.pad_diagram import draw_pad
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.input.hub import Change
from riftrune.screens.screen import MARGIN, Screen
from riftrune.screens.services import ProfileServices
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

    def handle_change(self, change: Change) -> None:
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
        draw_pad(painter, x, 330, self.step, self.layout)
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
            self._go_on(1)
            self.speaker.play("menu_confirm")

    def _is_free_axis(self, raw: str) -> bool:
        """A stick needs an axis of which neither direction is bound yet."""
        taken = {parts[:2] for used in self.layout.values() if (parts := parse_raw(used))}
        parts = parse_raw(raw)
        return parts is not None and parts[0] == "axis" and parts[:2] not in taken

    def _skip(self) -> None:
        """A stick that is missing lacks both of its axes."""
        self._go_on(2 if self.step in STICK_AXES[::2] else 1)
        self.speaker.play("menu_move")

    def _undo(self) -> None:
        """Ask again for the last input that was set, and for all that were skipped since."""
        last, _ = self.layout.popitem()
        self._steps_left, self._ticks_left = list(STEPS[STEPS.index(last) :]), STEP_TICKS
        self.speaker.play("menu_back")

    def _go_on(self, steps: int) -> None:
        del self._steps_left[:steps]
        self._ticks_left = STEP_TICKS

    def _save(self) -> None:
        pad = self.pad
        assert pad is not None
        self.services.home.controls = self.services.home.controls.with_layout(
            pad.model, self.layout
        )
        self.services.save_soon()
        self.speaker.play("menu_join")
        self.services.toasts.show(pad.name, self.tr("pad_setup.saved"), ACCENT)
        self.router.pop()

    def _give_up(self) -> None:
        self.services.toasts.show(self.tr("pad_setup.title"), self.tr("pad_setup.unchanged"), MUTED)
        self.leave()
