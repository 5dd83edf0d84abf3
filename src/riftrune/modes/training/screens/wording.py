"""The lab's findings and recipes as sentences. A [name] in one stands for that button."""

from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.text.translator import Translator
from riftrune.modes.training.rules.trials import PERFECT
from riftrune.modes.training.screens.controls import LabControls
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.motions.explanations import Finding

_SHOULDERS: Final = {"R": "[r]", "L": "[l]", "B": "[l]+[r]"}


def keys_of(lab: LabControls) -> Callable[[str], str]:
    """Returns a function from a button's name to its key label. Any other name stays text."""
    label = lab.style.looks[lab.session.seat].label
    return lambda name: label(buttons.BY_NAME[name]) if name in buttons.BY_NAME else name


def frames(tr: Translator, count: int) -> str:
    return tr("lab.frame" if count == 1 else "lab.frames", count=count)


def rank(tr: Translator, reached: int) -> str:
    return tr(f"lab.rank.{min(reached, PERFECT)}")


def recipe(tr: Translator, spell: Spell, arrows: str) -> str:
    return tr("lab.recipe", shoulders=_SHOULDERS[spell.mode], motion=_spaced(arrows))


def report(tr: Translator, catalog: Catalog, findings: Sequence[Finding]) -> list[str]:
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
                "shoulders": _SHOULDERS[spell.mode],
            }
        key = f"lab.finding.{finding.kind}"
        sentences.append(tr(key, frames=frames(tr, finding.frames), **values))
    return sentences


def _spaced(arrows: str) -> str:
    """The font's arrows touch each other."""
    return " ".join("".join(arrows.split()))
