"""The screen on which an arena is painted."""

from collections.abc import Callable
from typing import Final

import pygame

from riftrune.content.layout_rules import load_violations
from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.keyboard_layout import typed_letter
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import WIDTH, Frame, Grade, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, MUTED, PANEL
from riftrune.modes.arena.screens.editor import marks, shapes, status_panel
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.modes.arena.screens.editor.edits import Edits, Stroke
from riftrune.modes.arena.screens.editor.grid import grid_of
from riftrune.modes.arena.screens.editor.menu import BESIDE_MENU, MENU_RECT, EditorMenu
from riftrune.modes.arena.screens.editor.preview import Preview, TileView
from riftrune.modes.arena.screens.editor.saving import put_away
from riftrune.modes.arena.screens.editor.toolbox import TOOLBOX_WIDTH, Toolbox
from riftrune.modes.arena.screens.editor.trial import TrialScreen
from riftrune.presentation import palette
from riftrune.presentation.style import plain_style
from riftrune.screens.dialog import ChoiceDialog
from riftrune.screens.screen import ModeServices, Screen
from riftrune.sim import buttons
from riftrune.sim.geometry import Vector
from riftrune.sim.units import FPS

_TOOLBOX: Final = MENU_RECT._replace(width=TOOLBOX_WIDTH)
_STATUS: Final = MENU_RECT._replace(left=WIDTH - 262, width=250)
AREA: Final = Rect(_TOOLBOX.right + 8, 16, _STATUS.left - _TOOLBOX.right - 16, 616)
_VEIL: Final = fade(palette.BACKGROUND, 0.88)
_MOUSE_EVENTS: Final = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
_WITH_TWO_ENDS: Final = ("line", "rectangle", "ellipse")
_PROMPTS: Final[list[tuple[Action, str]]] = [
    ("confirm", "paint"),
    ("x", "brushes"),
    ("select", "tool"),
    ("y", "pick"),
    ("tab_left", "undo"),
    ("tab_right", "redo"),
    ("start", "try"),
    ("back", "menu"),
]


class EditorScreen(Screen[ModeServices]):
    def __init__(
        self, services: ModeServices, document: Document, done: Callable[[str], object]
    ) -> None:
        """`done` gets the arena's id, once this screen has closed."""
        super().__init__(services)
        self.document, self._done = document, done
        self._edits, draft = Edits(document.catalog), document.draft
        self.toolbox = Toolbox(services, self._edits, self._edits.symmetry_of(draft.layout))
        self.cursor: Vector = draft.layout.width // 2 - 1, draft.layout.height // 2 - 1
        style = plain_style(0, services.settings)
        self.preview = Preview(document.catalog, style, draft, document.arena.typed_look)
        self.stroke: Stroke | None = None
        self._before = draft  # the stroke
        self._holder: Device | None = None  # whose button has been down since the stroke began
        self._is_dragging = False
        self._is_discarded = False
        self._unsaved_dialog: ChoiceDialog | None = None

    @property
    def view(self) -> TileView:
        return TileView(self.document.draft.layout, AREA)

    def press(self, press: Press) -> None:
        action, toolbox = press.action, self.toolbox
        toolbox.hovered = None
        if action == "select" and not self.stroke:
            toolbox.next_tool()
            self.feedback("switch_tab")
        elif toolbox.focus:
            toolbox.press(action)
        elif action in shapes.STEPS:
            (column, row), (across, down) = self.cursor, shapes.STEPS[action]
            self._move_to(self.view.clamped((column + across, row + down)))
        elif self.stroke and action in ("confirm", "back", "tab_left"):
            self._end_stroke(is_kept=action == "confirm")
        elif action == "confirm":
            self._begin_stroke()
            self._holder = press.device
        elif not self.stroke:
            self._command(action)

    def handle_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and getattr(event, "mod", 0) & (
            pygame.KMOD_CTRL | pygame.KMOD_GUI
        ):
            letter = typed_letter(event)
            if letter in ("z", "y"):
                is_redo = letter == "y" or event.mod & pygame.KMOD_SHIFT
                self.hub.last_used = KEYBOARD_1
                self.press(Press(KEYBOARD_1, "tab_right" if is_redo else "tab_left"))
                return True
        elif event.type == pygame.MOUSEWHEEL:
            if event.y and not self.stroke:
                self.toolbox.focus = None
                self.toolbox.next_brush(-1 if event.y > 0 else 1)
                self.feedback("adjust")
            return True
        elif event.type in _MOUSE_EVENTS:
            return self._on_mouse(event)
        return False

    def tick(self) -> None:
        if self.stroke and self._holder and not self.hub.held_buttons(self._holder) & buttons.B:
            self._holder = None
            # After a tap, a shape waits for a second one at its other end.
            is_shape = self.stroke.tool in _WITH_TWO_ENDS and self.stroke.brush.kind != "spawn"
            if not (is_shape and len(self.stroke.path) == 1):
                self._end_stroke(is_kept=True)
        if self._is_dragging and not self.hub.mouse.held:
            self._end_stroke(is_kept=True)
        self.cursor = self.view.clamped(self.cursor)
        self.tick_covered()

    def tick_covered(self) -> None:
        had_fault = bool(self.document.fault)
        self.document.tick()
        if self.document.fault and not had_fault:
            self.speaker.play("menu_denied")
        if not self.router.top.is_play:
            self.preview.tick(runs_devices="phase" in self.toolbox.settings and not self.stroke)

    def asks_before_quitting(self, quit_game: Callable[[], object]) -> bool:
        """Closing the window again is an answer too."""
        if self.router.top is self._unsaved_dialog or self.document.save():
            return False
        self._ask_to_discard(quit_game)
        return True

    def close(self) -> None:
        """Also when the game ends or crashes."""
        if not self._is_discarded:
            self.document.save()

    def scene(self, between: float) -> Frame:
        top, seconds = self.router.top, (self.services.ticks + between) / FPS
        self.preview.show(self.document.draft)
        pane = self.preview.pane(BESIDE_MENU if isinstance(top, EditorMenu) else AREA, between)
        is_shown = top is self or isinstance(top, EditorMenu)
        grade = Grade(vignette=0) if is_shown else Grade(flash=_VEIL)
        return Frame([pane], Canvas(self.services.record_text), grade, seconds)

    def draw(self, painter: Painter) -> None:
        self._draw_marks(painter.canvas)
        colors = self.preview.colors
        self.toolbox.draw(painter, _TOOLBOX, colors)
        status_panel.draw_status(painter, self.tr, _STATUS, self.document)
        x, color = AREA.left + AREA.width / 2, ACCENT if self.stroke else MUTED
        painter.text(x, 650, self._caption(), 14, color, AREA.width, "center")
        painter.canvas.rect(0, 668, WIDTH, 52, PANEL)
        if self.toolbox.focus:
            self.draw_prompts(
                painter, [("confirm", "choose"), ("select", "tool"), ("back", "back")]
            )
        elif self.stroke:
            self.draw_prompts(painter, [("confirm", "done"), ("back", "cancel_job")])
        else:
            self.draw_prompts(painter, _PROMPTS)

    def _draw_marks(self, canvas: Canvas) -> None:
        layout, view, toolbox = self.document.draft.layout, self.view, self.toolbox
        marks.paint_axes(canvas, view, toolbox.mirror)
        if "phase" in toolbox.settings:
            canvas.extend(marks.phases(layout, AREA, toolbox.brush.cell.device))
        marks.paint_state(canvas, AREA, self.document, self.services.settings)
        if self.stroke and self.stroke.tool != "fill" and self.stroke.brush.kind != "spawn":
            tiles = shapes.tiles_of(self.stroke.tool, layout, self.stroke.path)
            marks.outline(canvas, view, set(tiles), ACCENT)
        if not toolbox.focus:
            (x, y), size = view.clamped(self.cursor), 1 + (toolbox.brush.kind == "spawn")
            x, y = min(x, layout.width - size), min(y, layout.height - size)
            tiles = shapes.tiles_of("rectangle", layout, [(x, y), (x + size - 1, y + size - 1)])
            marks.paint_cursor(canvas, view, layout, toolbox.mirror, tiles)

    def _caption(self) -> str:
        tr, stroke, toolbox = self.tr, self.stroke, self.toolbox
        if stroke and stroke.tool in _WITH_TWO_ENDS and stroke.brush.kind != "spawn":
            (x0, y0), (x1, y1) = stroke.path[0], stroke.path[-1]
            return f"{tr(f'editor.tool.{stroke.tool}')} · {abs(x1 - x0) + 1} × {abs(y1 - y0) + 1}"
        if not self.device.is_pad and self.hub.mouse.position != (0, 0) and not stroke:
            return tr("editor.mouse")
        return f"{tr(f'editor.tool.{toolbox.tool}')} · {tr(f'editor.mirror.{toolbox.mirror}')}"

    def _on_mouse(self, event: pygame.Event) -> bool:
        """The hub sees all but the right button, so that it knows when the left one is let go."""
        at = self.services.pointer.to_logical(event.pos)
        is_inside = self.view.rect.grown(self.view.size).holds(at)
        self.toolbox.hovered = self.toolbox.hovered if _TOOLBOX.holds(at) else None
        if is_inside or self._is_dragging:
            self._move_to(self.view.nearest_tile(at), is_silent=True)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if self._is_dragging:
                self._end_stroke(is_kept=True)
        elif event.type == pygame.MOUSEBUTTONDOWN and is_inside:
            self.hub.last_used, self.toolbox.focus = KEYBOARD_1, None
            if event.button == pygame.BUTTON_RIGHT:
                self.press(Press(KEYBOARD_1, "back" if self.stroke else "y"))
                return True
            if event.button == pygame.BUTTON_LEFT:
                self._is_dragging = True
                if not self.stroke:
                    self._begin_stroke()
        return False

    def _command(self, action: Action) -> None:
        document = self.document
        match action:
            case "x":
                self.toolbox.open()
                self.speaker.play("panel_open")
            case "y":
                cell = grid_of(document.catalog, document.draft.layout)[self.cursor]
                self.toolbox.brush = self._edits.brushes.picked(cell)
                self.feedback("confirm")
            case "tab_left" | "tab_right":
                has_stepped = document.undo() if action == "tab_left" else document.redo()
                self.feedback("switch_tab" if has_stepped else "deny")
                self.cursor = self.view.clamped(self.cursor)
            case "start":
                self._play()
            case "back":
                self.speaker.play("panel_open")
                self.router.push(EditorMenu(self.services, document, self._edits, self._finish))

    def _move_to(self, tile: Vector, is_silent: bool = False) -> None:
        if tile == self.cursor:
            return
        self.cursor = tile
        if not is_silent:
            self.speaker.play("menu_move", semitones=-7)
        if self.stroke:
            self.stroke.path.append(tile)
            self._show_stroke(self.stroke)

    def _begin_stroke(self) -> None:
        toolbox, self._before = self.toolbox, self.document.draft
        self.stroke = Stroke(toolbox.brush, toolbox.tool, toolbox.mirror, [self.cursor])
        self.feedback("adjust")
        self._show_stroke(self.stroke)

    def _show_stroke(self, stroke: Stroke) -> None:
        layout = self._edits.paint(self._before.layout, stroke)
        self.document.show(self._before._replace(layout=layout))

    def _end_stroke(self, is_kept: bool) -> None:
        self.stroke, self._holder, self._is_dragging = None, None, False
        if not is_kept:
            self.document.cancel()
            self.speaker.play("menu_back")
        elif self.document.commit():
            self.speaker.play("menu_confirm", semitones=-12)

    def _play(self) -> None:
        """A rule of design does not stop it; one that the loader enforces does."""
        document = self.document
        if broken := next(load_violations(document.catalog, document.draft.layout), None):
            self.feedback("deny")
            self.services.warn("editor.cannot_play", rule=status_panel.describe(self.tr, broken))
            return
        document.save()
        self.feedback("confirm")
        self.router.push(TrialScreen(self.services, document))

    def _finish(self) -> None:
        self.router.go_back_to(self)
        if arena := put_away(self.services, self.document):
            self.router.pop()
            self._done(arena)
        else:
            self._ask_to_discard(self._discard)

    def _ask_to_discard(self, discard: Callable[[], object]) -> None:
        tr, fault = self.tr, self.document.fault
        choices = [(tr("editor.stay"), lambda: None), (tr("editor.discard"), discard)]
        self._unsaved_dialog = ChoiceDialog(self.services, "editor.unsaved", fault, choices, True)
        self.speaker.play("menu_denied")
        self.router.go_back_to(self, self._unsaved_dialog)

    def _discard(self) -> None:
        self._is_discarded = True
        self.router.pop()
        self._done(self.document.arena.id)
