"""Draws the lab's input history, motion feedback, frame meter and damage numbers."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from riftrune.engine.render.colors import BLACK, WHITE, Color, fade, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter, button_prompt
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, PANEL
from riftrune.modes.training.rules.coach import SHOWN_BITS, Held
from riftrune.modes.training.rules.meter import STRIP_FRAMES, Meter, Phase
from riftrune.modes.training.screens import hud
from riftrune.modes.training.screens.hud import PHASE_COLORS, LabControls
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.layout import GAP, MARGIN, TUTORIAL_BAND, lay_out
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import Move
from riftrune.sim.motions.explanations import CAST_KINDS
from riftrune.sim.units import ONE

_FEEDBACK: Final = Rect(260, 604, 760, 104)
_SHORTCUTS: Final = Rect(MARGIN, 604, 240, 104)
_NUMBERS: Final = Rect(WIDTH - MARGIN - 240, 604, 240, 104)
_HISTORY_WIDTH: Final = 150
_CELL: Final = 9
_CELL_HEIGHT: Final = 18
_MOST_FRAMES: Final = 99
_BUTTONS: Final = ("l", "r", "b", "a", "x", "y", "lt", "rt")
_MOST_BUTTONS: Final = 3


def draw(painter: Painter, lab: LabControls) -> None:
    options, meter = lab.session.options, lab.session.meter
    painter.panel(_SHORTCUTS)
    hud.draw_shortcuts(painter, lab, _SHORTCUTS)
    _draw_motion_feedback(painter, lab, 56 if options.is_on("meter") else _FEEDBACK.height)
    if options.is_on("meter"):
        for row in (0, 1):
            top = _FEEDBACK.top + 58 + row * (_CELL_HEIGHT + 3)
            _draw_strip(painter, [phases[row] for phases in meter.strip], _FEEDBACK.left + 20, top)
        _draw_numbers(painter, lab.style.tr, meter)
    if options.is_on("history"):
        _draw_history(painter, lab)


def _draw_motion_feedback(painter: Painter, lab: LabControls, height: float) -> None:
    tr, findings = lab.style.tr, lab.session.coach.findings
    lines, color = [tr("lab.finding.none")], MUTED
    if findings:
        lines = hud.finding_texts(tr, lab.world.catalog, findings)
        color = palette.HP_FULL if findings[0].kind in CAST_KINDS else palette.HP_CRITICAL
        if findings[0].kind == "perfect":
            color = palette.COMBO_ACTIVE
    painter.panel(_FEEDBACK, color if findings else FAINT, lit=bool(findings))
    ink = mix(color, WHITE, 0.35) if findings else color
    (left, top, width, _), pitch = _FEEDBACK, (height - 4) / len(lines)
    for index, line in enumerate(lines):
        area = Rect(left + 20, top + 3 + index * pitch, width - 40, pitch)
        painter.paragraph(area, line, 17, ink, "center", hud.keys_of(lab))


def _draw_strip(painter: Painter, phases: Sequence[Phase], left: float, top: float) -> None:
    """Draw a cell for each frame and each phase's length. Active frames count as recovery."""
    canvas, cell = painter.canvas, 0
    canvas.rect(left, top, STRIP_FRAMES * _CELL - 1, _CELL_HEIGHT, fade(FAINT, 0.45))
    for phase, group in groupby(phases, lambda own: "recovery" if own == "active" else own):
        run = list(group)
        if phase != "free":
            for index, own in enumerate(run, start=cell):
                canvas.rect(left + index * _CELL, top, _CELL - 1, _CELL_HEIGHT, PHASE_COLORS[own])
            if len(run) > 2:
                label, y = str(len(run)), top + _CELL_HEIGHT / 2
                end, width = left + (cell + len(run)) * _CELL - 1, len(label) * _CELL - 1
                canvas.rect(end - width, top, width, _CELL_HEIGHT, PHASE_COLORS[run[-1]])
                canvas.text(end - width / 2, y, label, 12, BLACK, "center", bold=True)
        cell += len(run)


def _draw_numbers(painter: Painter, tr: Translator, meter: Meter) -> None:
    move, advantage = meter.move, meter.advantage
    lead = palette.TEXT if not advantage else ACCENT if advantage > 0 else palette.HP_CRITICAL

    def damage(amount: int) -> str:
        return tr.decimal(amount / ONE) if amount % ONE else str(amount // ONE)

    combo = tr("lab.number.combo", hits=meter.combo_hits)
    tiles: list[tuple[str, str, Color]] = [
        (tr("lab.phase.startup"), _frames_of(move, "startup"), PHASE_COLORS["startup"]),
        (tr("lab.phase.recovery"), _frames_of(move, "recovery"), PHASE_COLORS["recovery"]),
        (tr("lab.number.advantage"), "–" if advantage is None else f"{advantage:+}", lead),
        (tr("lab.number.damage"), damage(meter.damage), palette.TEXT),
        (combo, damage(meter.combo_damage), palette.TEXT),
        (tr("lab.number.best"), damage(meter.best_damage), palette.COMBO_ACTIVE),
    ]
    painter.panel(_NUMBERS)
    for index, (label, value, color) in enumerate(tiles):
        x, y = _NUMBERS.left + 42 + index % 3 * 78, _NUMBERS.top + 16 + index // 3 * 49
        painter.text(x, y, label, min(11, 13 / painter.scale), MUTED, 72, "center")
        painter.text(x, y + 22, value, min(19, 22 / painter.scale), color, 72, "center", bold=True)


def _frames_of(move: Move | None, phase: Phase) -> str:
    if move is None:
        return "–"
    return str(move.startup_frames if phase == "startup" else move.recovery_frames)


def _draw_history(painter: Painter, lab: LabControls) -> None:
    """While time is frozen, the first line is what the next frame will get."""
    canvas, session, size = painter.canvas, lab.session, 13 * painter.scale
    left, top, width, height = _history_rect(painter, lab)
    lines = [Held(session.held & SHOWN_BITS, 0)] * lab.is_frozen + list(session.coach.history)
    pitch, keys = size * 1.7, hud.keys_of(lab)
    lines = lines[: int((height - 8) // pitch)]
    if not lines:
        return
    canvas.rect(left, top, width, len(lines) * pitch + 8, fade(PANEL, 0.85), FAINT, 1, corner=3)
    for index, (bits, frames) in enumerate(lines):
        y, ink = top + 4 + (index + 0.5) * pitch, palette.TEXT if bits else MUTED
        if frames:
            count = str(min(frames, _MOST_FRAMES))
            canvas.text(left + size * 2, y, count, size, ink if index else ACCENT, "right")
        else:
            canvas.polygon(left + size * 1.4, y, size * 0.45, 3, ACCENT)
        x, way = left + size * 3.3, bits & buttons.DIRECTIONS
        if way in buttons.ARROWS:
            icons.arrow(canvas, x, y, size * 1.35, way, palette.COMBO_ACTIVE)
        else:
            canvas.disc(x, y, 2.5, palette.HP_CRITICAL if way else FAINT)
        x += size * 1.2
        for name in [name for name in _BUTTONS if bits & buttons.BY_NAME[name]][:_MOST_BUTTONS]:
            color = ACCENT if name in ("l", "r") else palette.TEXT
            x += button_prompt(canvas, x, y, keys(name), size * 1.35, color) + 3


def _history_rect(painter: Painter, lab: LabControls) -> Rect:
    """Across from the player's card, whose side holds their spell guide, and between the cards."""
    seats, width = lay_out(lab.style, shows_score=False).seats, _HISTORY_WIDTH * painter.scale
    is_right = seats[lab.session.seat].card.left < WIDTH / 2
    top, bottom = float(MARGIN), TUTORIAL_BAND.top
    for card, _ in seats.values():
        if (card.left > WIDTH / 2) == is_right:
            if card.top == MARGIN:
                top = card.top + card.height + GAP
            else:
                bottom = card.top - GAP
    return Rect(WIDTH - MARGIN - width if is_right else MARGIN, top, width, bottom - top)
