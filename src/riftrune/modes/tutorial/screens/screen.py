"""The tutorial's screen: it shows the current task, and highlights what the task refers to."""

from collections.abc import Sequence
from math import atan2, cos, hypot, sin
from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.colors import CLEAR, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, GLASS, MUTED
from riftrune.modes.tutorial.rules.lessons import DUMMY, LESSONS, PUPIL
from riftrune.modes.tutorial.rules.mode import TaskDone, new_tutorial, tutorial_of
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.view import HudPart
from riftrune.registry import DEFAULT_MODE
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.lobby import BaseLobby
from riftrune.screens.motion_guide import arrows_of, draw_motion_guide
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Participant
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, PlayServices
from riftrune.sim.events import Event
from riftrune.sim.world import World

_BAND: Final = Rect(260, 604, 760, 104)
_POINTS_AT: Final[dict[str, HudPart]] = {
    "dodge": "weapon",
    "attack": "health",
    "heavy": "weapon",
    "special": "weapon",
    "basic_spell": "slots",
    "any_spell": "slots",
    "mix": "slots",
    "panel": "materials",
    "node": "panel",
    "stomp": "materials",
    "charge": "ingredient",
    "bridge": "ingredient",
    "fight": "health",
}


class TutorialScreen(PlayScreen):
    """It begins where the player last stopped, or from the start once it has been finished."""

    dummy_name = "tutorial.dummy"

    def __init__(self, services: PlayServices) -> None:
        saved = services.home.progress.choice("tutorial_lesson")
        lesson = next((number for number in range(1, LESSONS + 1) if str(number) == saved), 1)
        participants = Participant(PUPIL), Participant(DUMMY, bot="beginner")
        world = new_tutorial(built_in_catalog(), lesson)
        setup = tutorial_of(world).setup
        driver = LocalDriver(services, setup, world, participants, is_recorded=False)
        super().__init__(services, driver)
        self.view.hide_score()
        self.tutorial = tutorial_of(self.world)
        self._lesson = lesson

    @property
    def view_mode(self) -> str:
        return "tutorial"

    def observe(self, world: World, events: Sequence[Event]) -> None:
        if TaskDone() in events:
            self.speaker.play("menu_join")
        if self.tutorial.is_over:
            self._finish("finished")
        elif self._lesson != self.tutorial.task.lesson:
            self._lesson = self.tutorial.task.lesson
            self.services.home.progress.choose("tutorial_lesson", str(self._lesson))
            self.services.save_soon()

    def exit_rows(self) -> list[Row]:
        tr = self.tr
        return [
            Row(tr("tutorial.skip_lesson"), self._skip_lesson),
            Row(tr("tutorial.skip"), lambda: self._finish("skipped")),
            Row(tr("pause.main_menu"), self.router.go_home),
        ]

    def draw(self, painter: Painter) -> None:
        tr, task, state = self.tr, self.tutorial.task, self.tutorial.state
        is_done = self.tutorial.is_task_done
        color = palette.HP_FULL if is_done else ACCENT
        left, top, width, height = _BAND
        if not is_done:
            self._highlight_target(painter)
        painter.canvas.rect(*_BAND, GLASS, corner=3)  # a second layer, since it must be read
        painter.panel(_BAND, color, lit=True)
        title = f"{task.lesson}/{LESSONS} {tr(f'tutorial.lesson.{task.lesson}').upper()}"
        painter.text(left + 18, top + 18, title, 13, color, 400, bold=True)
        for pip in range(task.times):
            fill = palette.HP_FULL if pip < state.done else FAINT
            painter.canvas.polygon(left + 450 + pip * 20, top + 18, 7, 4, fill)
        skip = Rect(left + width - 236, top + 3, 220, 30)
        painter.paragraph(skip, tr("tutorial.menu"), 12, MUTED, "right", self.key_name)
        spell = self.world.catalog.example_spell(task.example)
        arrows = arrows_of(self.player_options(), self.world.catalog, spell) if spell else ""
        assisted = "_assist" if arrows and self.player_options().combo_assist else ""
        sentence = tr(f"tutorial.task.{task.id}{assisted}", motion="\u00a0".join(arrows))
        if self.tutorial.has_failed:
            sentence, arrows = tr("tutorial.again"), ""
        place = Rect(left + 18, top + 34, width - 36, height - 40)
        painter.paragraph(place, sentence, 18, keys=self.key_name)
        if spell and arrows:
            ink = icons.element_color(self.world.state.fighters[PUPIL].charge or spell.element)
            draw_motion_guide(painter, Rect(left + width + 12, top, height, height), arrows, ink)

    def _highlight_target(self, painter: Painter) -> None:
        beat = sin(painter.seconds * 6)
        gold = fade(palette.COMBO_ACTIVE, 0.8 + 0.2 * beat)
        if part := _POINTS_AT.get(self.tutorial.task.id):
            is_open = self.world.state.fighters[PUPIL].is_crafting
            part = "materials" if part == "panel" and not is_open else part
            left, top, width, height = self.view.hud_rect(PUPIL, part)
            place = left - 5, top - 5, width + 10, height + 10
            painter.canvas.rect(*place, CLEAR, gold, 2, 6, corner=5)
        if mark := self.tutorial.mark(self.world):
            body = self.world.bodies.at[PUPIL]
            x, y = self.view.to_screen(PUPIL, mark)
            from_x, from_y = self.view.to_screen(PUPIL, (body.x, body.y))
            painter.canvas.ring(x, y, 30 + 3 * beat, gold, 3, 8, dashes=8, angle=painter.seconds)
            angle = atan2(y - from_y, x - from_x)
            first = 44 + int(painter.seconds * 50) % 36
            for along in range(first, int(hypot(x - from_x, y - from_y)) - 40, 36):
                at = from_x + along * cos(angle), from_y + along * sin(angle)
                painter.canvas.kite(*at, 12, -4, 18, gold, angle=angle, glow=4)

    def _skip_lesson(self) -> None:
        self.tutorial.skip_lesson()
        self.router.pop()

    def _finish(self, how: str) -> None:
        self.services.home.progress.mark("tutorial", how)
        self.services.home.progress.choose("tutorial_lesson", "1")
        if how == "finished":
            self.speaker.play("achievement")
            title, text = self.tr("tutorial.finished"), self.tr("tutorial.next")
            self.services.toasts.show(title, text, palette.HP_FULL)
        self.router.open_mode(DEFAULT_MODE)
        if how == "finished" and isinstance(lobby := self.router.top, BaseLobby):
            lobby.ignore_presses(INPUT_LOCKOUT_TICKS)
