"""Words and draws the steps of a combo trial: each move's name and its buttons."""

from collections.abc import Callable
from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT
from riftrune.modes.training.rules.combo_trials import ComboTrial
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.profile.player_options import PlayerOptions
from riftrune.screens.motion_guide import arrows_of
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Move, Spell

SHOULDERS: Final = {"R": "[r]", "L": "[l]", "B": "[l]+[r]"}


class Step(NamedTuple):
    name: str
    buttons: str  # a [name] stands for that button
    color: Color


def steps_of(
    tr: Translator, options: PlayerOptions, catalog: Catalog, trial: ComboTrial
) -> list[Step]:
    """The charge, if there is one, and then the moves."""
    steps = []
    for direction, element in ELEMENT_BY_DIRECTION.items():
        if element == trial.combo.charge:
            name = tr("lab.combo.charge", element=tr.name("element", element))
            keys = f"[l] {buttons.ARROWS[direction]} [y]"
            steps.append(Step(name, keys, icons.element_color(element)))
    return steps + [_step_of(tr, options, catalog, trial.weapon, move) for move in trial.moves]


def _step_of(
    tr: Translator, options: PlayerOptions, catalog: Catalog, weapon: str, move: Move
) -> Step:
    if isinstance(move, Spell):
        arrows = " ".join(arrows_of(options, catalog, move))
        keys = f"{SHOULDERS[move.mode]} {arrows} [b]"
        return Step(tr.name("spell", move.id), keys, icons.element_color(move.element))
    if move.kind == "special":
        return Step(tr.name("special", weapon), "[x]", palette.TEXT)
    if move.kind == "heavy":
        return Step(tr("moves.basic.heavy.name"), tr("lab.combo.hold"), palette.TEXT)
    return Step(tr("lab.combo.light"), "[b]", palette.TEXT)


def draw_steps(
    painter: Painter, rect: Rect, steps: list[Step], done: int, keys: Callable[[str], str]
) -> None:
    """Side by side, or one below the other in a tall `rect`. The first `done` are marked."""
    is_tall = rect.height > rect.width
    width = rect.width if is_tall else rect.width / len(steps)
    height = min(68, rect.height / len(steps)) if is_tall else rect.height
    for index, step in enumerate(steps):
        left, top = rect.left + width * index * (not is_tall), rect.top + height * index * is_tall
        ink = palette.HP_FULL if index < done else step.color
        painter.text(left + width / 2, top + 10, step.name, 14, ink, width - 10, "center", True)
        line = Rect(left + 3, top + 21, width - 6, 26)
        painter.paragraph(line, step.buttons, 16, align="center", keys=keys)
        rule = palette.HP_FULL if index < done else FAINT
        painter.canvas.rect(left + 5, top + 50, width - 10, 2, rule)
