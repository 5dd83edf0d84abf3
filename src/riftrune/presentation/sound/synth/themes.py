"""Every theme. The main one is rendered on the first start, and the others when they are due."""

from dataclasses import replace
from types import ModuleType
from typing import Final

from riftrune.presentation.sound.synth import (
    chase_score,
    daybreak_score,
    nightdrive_score,
    score,
    titan_score,
    undertow_score,
    vigil_score,
    wyrm_score,
)
from riftrune.presentation.sound.synth.theme import Theme


def _theme_in(parts: ModuleType) -> Theme:
    return Theme(
        *(parts.SCALE, parts.CHORDS, parts.CLEAN_ARPEGGIO, parts.LEAD, parts.RHYTHM_GUITAR),
        *(parts.BASS, parts.BREAK, parts.CYMBALS, parts.SOLO, parts.SWEEPS),
        *(parts.DOUBLE_KICK, parts.SHAKER, parts.ORCHESTRA_HITS),
    )


MAIN: Final = replace(
    _theme_in(score),
    ballad=score.MENU_MELODY,
    war_drums=score.WAR_DRUMS,
    pulse=score.PULSE,
    horns=score.HORNS,
    clock=score.CLOCK,
    tiptoe=score.TIPTOE,
    footsteps=score.FOOTSTEPS,
)
OTHERS: Final = {
    "chase": _theme_in(chase_score),
    "titan": _theme_in(titan_score),
    "vigil": vigil_score.THEME,
    "daybreak": daybreak_score.THEME,
    "undertow": undertow_score.THEME,
    "nightdrive": nightdrive_score.THEME,
    "wyrm": wyrm_score.THEME,
}
