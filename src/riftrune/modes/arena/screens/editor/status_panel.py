"""The editor's right panel: the arena's name, and the rules that it breaks."""

from typing import Final

from riftrune.content.layout_rules import BREAKABLE_PERCENT, SPAWN_SPACING_TILES, Violation
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.modes.arena.screens.editor.marks import PROBLEM, paint_badge
from riftrune.presentation import palette
from riftrune.presentation.text.faults import describe_fault

_PADDING: Final = 12
_ENTRY_HEIGHT: Final = 66


def describe(tr: Translator, violation: Violation) -> str:
    first, second = (*violation.numbers, 0, 0)[:2]
    limits = {"percent": BREAKABLE_PERCENT, "tiles": SPAWN_SPACING_TILES}
    key = f"editor.rule.{violation.rule}"
    return tr(key, first=first, second=second, **limits) if tr.get(key) else violation.cause


def draw_status(painter: Painter, tr: Translator, rect: Rect, document: Document) -> None:
    painter.panel(rect)
    left, top, width, _ = rect.grown(-_PADDING)
    layout, broken = document.draft.layout, document.violations
    painter.paragraph(Rect(left, top, width, 44), document.draft.name, 17)
    painter.text(left, top + 58, f"{layout.width} × {layout.height}", 13, MUTED, width)
    painter.canvas.line(left, top + 78, left + width, top + 78, FAINT, 1)
    body = Rect(left, top + 118, width, rect.height - 158)
    if document.fault:
        title, color = tr("editor.unsaved"), palette.COMBO_ERROR
        text = tr("editor.unsaved_hint", detail=describe_fault(tr, document.fault))
        painter.paragraph(body._replace(height=220), text, 13)
    elif broken:
        title, color = tr("editor.problems", count=len(broken)), PROBLEM
        _draw_problems(painter, tr, body, broken)
    else:
        title, color = tr("editor.no_problems"), palette.HP_FULL
        painter.paragraph(body._replace(height=110), tr("editor.no_problems_hint"), 13, MUTED)
    painter.text(left, top + 100, title, 15, color, width, bold=True)


def _draw_problems(painter: Painter, tr: Translator, body: Rect, broken: list[Violation]) -> None:
    height = _ENTRY_HEIGHT * max(1, painter.scale)
    shown = broken[: int(body.height // height)]
    for number, violation in enumerate(shown):
        entry = Rect(body.left + 26, body.top + number * height, body.width - 26, height - 6)
        paint_badge(painter.canvas, body.left + 9, entry.top + entry.height / 2, number + 1)
        painter.paragraph(entry, describe(tr, violation), 13)
    if more := len(broken) - len(shown):
        painter.text(body.right, body.bottom + 6, f"+{more}", 13, PROBLEM, align="right")
