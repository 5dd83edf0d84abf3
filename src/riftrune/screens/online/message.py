"""Says why a connection did not come about, or why it ended."""

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.presentation import palette
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, Screen, Ui


class MessageScreen(Screen):
    def __init__(self, ui: Ui, reason: str, /, **values: object) -> None:
        super().__init__(ui)
        self.reason = reason
        self._text = ui.tr(f"online.error.{reason}", **values)[:300]
        ui.speaker.play("menu_denied")

    def press(self, press: Press) -> None:
        if self.age >= INPUT_LOCKOUT_TICKS // 2 and press.action in ("confirm", "back", "start"):
            self.leave()

    def draw(self, painter: Painter) -> None:
        painter.panel(Rect(240, 210, 800, 280), palette.HP_MEDIUM, lit=True)
        painter.canvas.text(WIDTH / 2, 266, "⚠", 48, palette.HP_MEDIUM, "center", glow=5)
        painter.paragraph(Rect(272, 312, 736, 156), self._text, 20, align="center")
        self.draw_prompts(painter, [("confirm", "next")])
