"""Draws the lab's shortcuts, colour legend, state banner and trial task."""

from typing import Final

from riftrune.engine.render.colors import WHITE, Color, fade, from_hex, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.training.rules.meter import Phase
from riftrune.modes.training.rules.trials import PERFECT, Trial
from riftrune.modes.training.screens import wording
from riftrune.modes.training.screens.controls import LabControls
from riftrune.modes.training.screens.practice import TAPE_FRAMES
from riftrune.modes.training.view import hit_boxes
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.screens.widgets.motion_guide import arrows_of, draw_motion_guide
from riftrune.sim.units import FPS

PHASE_COLORS: Final[dict[Phase, Color]] = {
    "startup": from_hex("#2FD6A0"),
    "active": hit_boxes.ATTACK,
    "recovery": from_hex("#4D9BFF"),
    "dodge": WHITE,
    "pause": MUTED,
    "stun": from_hex("#FFD83D"),
}
_BOX_COLORS: Final = {
    "body": hit_boxes.BODY,
    "guard": hit_boxes.GUARD,
    "untouchable": hit_boxes.UNTOUCHABLE,
    "attack": hit_boxes.ATTACK,
    "warning": hit_boxes.WARNING,
    "field": hit_boxes.FIELD,
}
_TRIAL: Final = Rect(300, 12, 588, 84)
_STATE: Final = Rect(WIDTH / 2 - 250, 556, 500, 40)
_ABOVE_A_HOTBAR: Final = 500


def draw(painter: Painter, lab: LabControls) -> None:
    if lab.practice and lab.practice.trial:
        _draw_trial(painter, lab, lab.practice.trial)
    if state := _state_of(lab):
        name, color = state
        place = _STATE if lab.has_instruments else _STATE._replace(top=_ABOVE_A_HOTBAR)
        left = TAPE_FRAMES - len(lab.practice.tape) if lab.practice else 0
        text = lab.style.tr(f"lab.state.{name}", seconds=-(-left // FPS))
        painter.panel(place, color, lit=True)
        inside = Rect(place.left + 12, place.top + 2, place.width - 24, place.height - 4)
        ink = mix(color, WHITE, 0.35)
        painter.paragraph(inside, text, 16, ink, "center", wording.keys_of(lab))


def draw_shortcuts(
    painter: Painter, lab: LabControls, rect: Rect, is_complete: bool = False
) -> None:
    practice = lab.practice
    if practice and practice.trial:
        names = ["reset", "show", "next", "menu"]
    else:
        names = ["reset", "save", "record", "trials"] if practice else ["reset", "save", "menu"]
    if lab.has_instruments:
        names.insert(1, "step")
    if is_complete:
        names.insert(1, "freeze")
    margin, size = (22, 16) if is_complete else (6, min(12, 12.5 / painter.scale))
    pitch = min(64, (rect.height - 2 * margin) / len(names))
    for index, name in enumerate(names):
        top = rect.top + margin + index * pitch
        line = Rect(rect.left + margin + 4, top, rect.width - 2 * margin - 8, pitch)
        text = lab.style.tr(f"lab.shortcut.{name}")
        painter.paragraph(line, text, size, palette.TEXT_SECONDARY, keys=wording.keys_of(lab))


def draw_legend(painter: Painter, tr: Translator, rect: Rect) -> None:
    entries = [(f"lab.box.{name}", color) for name, color in _BOX_COLORS.items()]
    entries += [(f"lab.phase.{name}", color) for name, color in PHASE_COLORS.items()]
    for index, (key, color) in enumerate(entries):
        is_box = index < len(_BOX_COLORS)
        x, y = rect.left + 36, rect.top + 30 + index * 33 + 18 * (not is_box)
        if is_box:
            painter.canvas.disc(x, y, 9, fade(color, 0.25), color)
        else:
            painter.canvas.box(x, y, 9, 18, color)
        painter.text(x + 24, y, tr(key), 15, palette.TEXT_SECONDARY, rect.width - 80)


def _state_of(lab: LabControls) -> tuple[str, Color] | None:
    practice = lab.practice
    if lab.news:
        return lab.news, palette.COMBO_ACTIVE if lab.news == "perfect" else palette.HP_FULL
    if lab.session.has_ended:
        return "ended", palette.HP_MEDIUM
    if lab.is_frozen:
        return "frozen", ACCENT
    if lab.wait_ticks:
        return "ready", ACCENT
    if practice and practice.is_recording:
        return "recording", palette.HP_CRITICAL
    return ("demonstration", ACCENT) if practice and practice.is_demonstrating else None


def _draw_trial(painter: Painter, lab: LabControls, trial: Trial) -> None:
    tr, spell, spells = lab.style.tr, trial.spell, list(lab.world.catalog.spells)
    left, top, width, height = _TRIAL
    ink, arrows = icons.element_color(spell.element), arrows_of(lab.style.settings, spell)
    painter.panel(_TRIAL, ink, lit=True)
    title = f"{spells.index(spell.id) + 1}/{len(spells)} {tr.name('spell', spell.id).upper()}"
    painter.text(left + 18, top + 21, title, 15, ink, 340, bold=True)
    rank = lab.rank_of(spell.id)
    color = palette.COMBO_ACTIVE if rank >= PERFECT else palette.HP_FULL if rank else FAINT
    painter.text(left + width - 18, top + 21, wording.rank(tr, rank), 14, color, 190, "right")
    goal = tr("lab.goal.hit" if trial.must_hit else "lab.goal.cast")
    place = Rect(left + 18, top + 38, width - 36, height - 42)
    text = f"{goal} {wording.recipe(tr, spell, arrows)}"
    painter.paragraph(place, text, 17, keys=wording.keys_of(lab))
    draw_motion_guide(painter, Rect(left + width + 8, top, height, height), arrows, ink)
