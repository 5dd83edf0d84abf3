"""Draws the strip beyond the spell guide: how to charge an element, or what the charge will do."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, spell_guide, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.spell_guide import GuideState
from riftrune.sim.state import Fighter

_GAP: Final = 3
_PAD: Final = 6
_LEGEND: Final = 19
_MOST_LINES: Final = 3
_SMALLEST_TEXT: Final = 8
_LEAST_HEIGHT: Final = 36


def place_of(scene: Scene, fighter: Fighter, state: GuideState) -> Rect | None:
    """None if there is nothing to say, or no room."""
    is_due = state.page == "L" or (state.page == "R" and fighter.charge)
    if not (is_due and state.is_shown(scene) and scene.style.settings.spell_guide == "names"):
        return None
    seat, taken = scene.layout.seats[fighter.index], state.height(scene, fighter.index) + _GAP
    height = min(_LEGEND + 8 + 18 * scene.layout.scale, seat.room.height - taken)
    if height < _LEAST_HEIGHT:
        return None
    both = seat.docked(taken + height)
    return both._replace(top=both.top + taken * (seat.room.top > seat.card.top), height=height)


def draw(canvas: Canvas, scene: Scene, fighter: Fighter, state: GuideState, rect: Rect) -> None:
    def face(blank: Canvas) -> None:
        color = icons.element_color(fighter.charge) if fighter.charge else widgets.VIOLET
        blank.rect(*rect, GLASS, fade(color, 0.35), 1.0, corner=2)
        (_draw_how if state.page == "L" else _draw_effect)(blank, scene, fighter, rect)

    drawing = scene.drawings.get(
        ("charge", fighter.index), (state.page, fighter.charge, rect), face
    )
    canvas.extend(drawing, opacity=state.opacity)


def _draw_how(canvas: Canvas, scene: Scene, fighter: Fighter, rect: Rect) -> None:
    text, head = scene.style.tr("hud.guide.charge"), rect.height - _LEGEND - 4
    parts = widgets.with_keys(text, scene.style.looks[fighter.index].label)
    at, size = (rect.left + rect.width / 2, rect.top + 1 + head / 2), 11 * scene.layout.scale
    widgets.phrase(canvas, *at, parts, min(size, head / 1.6), rect.width - 2 * _PAD)
    legend = Rect(rect.left, rect.top + head, rect.width, _LEGEND)
    spell_guide.draw_legend(canvas, scene, legend, fighter.charge)


def _draw_effect(canvas: Canvas, scene: Scene, fighter: Fighter, rect: Rect) -> None:
    y, left = rect.top + rect.height / 2, rect.left + 32
    icons.draw(canvas, rect.left + 16, y, 20, scene.icons[fighter.charge])
    text, room = scene.style.tr.name("about_element", fighter.charge), rect.right - left - _PAD
    size = 11 * scene.layout.scale
    while (
        size > _SMALLEST_TEXT and len(widgets.wrapped(text, size, room)) * size * 1.2 > rect.height
    ):
        size -= 0.5
    lines = widgets.wrapped(text, size, room)[:_MOST_LINES]
    for index, line in enumerate(lines):
        line_y = y + (index - (len(lines) - 1) / 2) * size * 1.15
        widgets.write(canvas, left, line_y, line, size, room, palette.TEXT)
