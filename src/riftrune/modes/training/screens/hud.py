"""Draws the lab's shortcuts, legend, state banner and trial, and words its sentences.

A [name] in a sentence stands for that button.
"""

from collections.abc import Callable, Sequence
from typing import Final, Protocol

from riftrune.engine.render.colors import WHITE, Color, fade, from_hex, mix
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.training.rules.combo_trials import ComboTrial
from riftrune.modes.training.rules.meter import Phase
from riftrune.modes.training.rules.mode import PUPIL
from riftrune.modes.training.rules.trials import PERFECT, Trial
from riftrune.modes.training.screens.combo_steps import SHOULDERS, draw_steps, steps_of
from riftrune.modes.training.screens.sessions import RECORDING_FRAMES, LabSession, Practice
from riftrune.modes.training.screens.shortcuts import Command
from riftrune.modes.training.view import hit_boxes
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.style import Style
from riftrune.profile.player_options import PlayerOptions
from riftrune.screens.motion_guide import arrows_of, draw_motion_guide
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.motions.explanations import Finding
from riftrune.sim.units import FPS
from riftrune.sim.world import World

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
_COMBO: Final = Rect(300, 12, 680, 92)
_STATE: Final = Rect(WIDTH / 2 - 250, 556, 500, 40)
_ABOVE_A_HOTBAR: Final = 500


class LabControls(Protocol):
    """What the lab's menu and overlays use of the `LabScreen`."""

    session: LabSession
    practice: Practice | None  # the session, unless it is a replay that was taken over
    world: World
    style: Style
    is_frozen: bool
    wait_ticks: int

    @property
    def notice(self) -> str: ...
    @property
    def shows_frame_data(self) -> bool: ...
    def rank_of(self, trial: str) -> int: ...
    def run_command(self, command: Command) -> None: ...
    def mend_floor(self) -> None: ...
    def player_options(self) -> PlayerOptions: ...
    def options_row(self) -> Row: ...


def draw(painter: Painter, lab: LabControls) -> None:
    if lab.practice and isinstance(lab.practice.trial, ComboTrial):
        _draw_combo(painter, lab, lab.practice, lab.practice.trial)
    elif lab.practice and isinstance(lab.practice.trial, Trial):
        _draw_trial(painter, lab, lab.practice.trial)
    if state := _state_of(lab):
        name, color = state
        area = _STATE if lab.shows_frame_data else _STATE._replace(top=_ABOVE_A_HOTBAR)
        left = RECORDING_FRAMES - len(lab.practice.recording) if lab.practice else 0
        text = lab.style.tr(f"lab.state.{name}", seconds=-(-left // FPS))
        painter.panel(area, color, lit=True)
        inside = Rect(area.left + 12, area.top + 2, area.width - 24, area.height - 4)
        ink = mix(color, WHITE, 0.35)
        painter.paragraph(inside, text, 16, ink, "center", keys_of(lab))


def draw_shortcuts(
    painter: Painter, lab: LabControls, rect: Rect, is_complete: bool = False
) -> None:
    practice = lab.practice
    if practice and practice.trial:
        names = ["reset", "show", "next", "menu"]
    else:
        names = ["reset", "save", "record", "trials"] if practice else ["reset", "save", "menu"]
    if lab.shows_frame_data or is_complete:
        names.insert(1, "step")
    if is_complete:
        names.insert(1, "freeze")
    margin, size = (22, 16) if is_complete else (6, min(12, 12.5 / painter.scale))
    pitch = min(64, (rect.height - 2 * margin) / len(names))
    for index, name in enumerate(names):
        top = rect.top + margin + index * pitch
        line = Rect(rect.left + margin + 4, top, rect.width - 2 * margin - 8, pitch)
        text = lab.style.tr(f"lab.shortcut.{name}")
        painter.paragraph(line, text, size, palette.TEXT_SECONDARY, keys=keys_of(lab))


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
    if lab.notice:
        return lab.notice, palette.COMBO_ACTIVE if lab.notice == "perfect" else palette.HP_FULL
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
    ink, arrows = (
        icons.element_color(spell.element),
        arrows_of(lab.player_options(), lab.world.catalog, spell),
    )
    painter.panel(_TRIAL, ink, lit=True)
    title = f"{spells.index(spell.id) + 1}/{len(spells)} {tr.name('spell', spell.id).upper()}"
    painter.text(left + 18, top + 21, title, 15, ink, 340, bold=True)
    rank = lab.rank_of(spell.id)
    color = palette.COMBO_ACTIVE if rank >= PERFECT else palette.HP_FULL if rank else FAINT
    painter.text(left + width - 18, top + 21, rank_text(tr, rank), 14, color, 190, "right")
    goal = tr("lab.goal.hit" if trial.must_hit else "lab.goal.cast")
    area = Rect(left + 18, top + 38, width - 36, height - 42)
    text = f"{goal} {recipe_text(tr, spell, arrows)}"
    painter.paragraph(area, text, 17, keys=keys_of(lab))
    draw_motion_guide(painter, Rect(left + width + 8, top, height, height), arrows, ink)


def _draw_combo(painter: Painter, lab: LabControls, practice: Practice, trial: ComboTrial) -> None:
    tr, ids, (left, top, width, _) = lab.style.tr, practice.trial_ids, _COMBO
    painter.panel(_COMBO, ACCENT, lit=True)
    title = f"{ids.index(trial.id) + 1}/{len(ids)} {tr.name('weapon', trial.weapon).upper()}"
    painter.text(left + 18, top + 17, title, 15, ACCENT, 340, bold=True)
    rank = lab.rank_of(trial.id)
    color = palette.HP_FULL if rank else FAINT
    painter.text(left + width - 18, top + 17, rank_text(tr, rank), 14, color, 190, "right")
    done, charge = practice.attempt.hits, trial.combo.charge
    if charge and (done or lab.world.state.fighters[PUPIL].charge == charge):
        done += 1
    steps = steps_of(tr, lab.player_options(), lab.world.catalog, trial)
    draw_steps(painter, Rect(left + 12, top + 30, width - 24, 54), steps, done, keys_of(lab))


def keys_of(lab: LabControls) -> Callable[[str], str]:
    """Returns a function from a button's name to its key label. Any other name stays text."""
    label = lab.style.looks[lab.session.seat].label
    return lambda name: label(buttons.BY_NAME[name]) if name in buttons.BY_NAME else name


def frames_text(tr: Translator, count: int) -> str:
    return tr("lab.frames", count=count)


def rank_text(tr: Translator, reached: int) -> str:
    return tr(f"lab.rank.{min(reached, PERFECT)}")


def recipe_text(tr: Translator, spell: Spell, arrows: str) -> str:
    return tr("lab.recipe", shoulders=SHOULDERS[spell.mode], motion=_spaced(arrows))


def finding_texts(tr: Translator, catalog: Catalog, findings: Sequence[Finding]) -> list[str]:
    values = {
        "drawn": " ".join(buttons.ARROWS[way] for finding in findings for way in finding.drawn),
        "cast": _spaced(catalog.spells[findings[0].spell].motion) if findings[0].spell else "",
    }
    sentences = []
    for finding in findings:
        if spell := catalog.spells.get(finding.spell):
            values |= {
                "spell": tr.name("spell", spell.id),
                "motion": _spaced(spell.motion),
                "first": buttons.ARROWS[spell.directions[0]],
                "shoulders": SHOULDERS[spell.mode],
            }
        key = f"lab.finding.{finding.kind}"
        sentences.append(tr(key, frames=frames_text(tr, finding.frames), **values))
    return sentences


def _spaced(arrows: str) -> str:
    """The font's arrows touch each other."""
    return " ".join("".join(arrows.split()))
