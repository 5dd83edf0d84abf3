"""What makes a screen's text unreadable."""

from itertools import combinations

import pytest

from riftrune.engine.render.font import CAP_HEIGHT, CHARACTERS, DESCENT
from riftrune.engine.render.frame import HEIGHT, WIDTH
from riftrune.presentation.text.shipped import LANGUAGES

SMALLEST_TEXT = 7
# The quick tests take two of them.
HUD_LANGUAGES = [
    pytest.param(each, marks=() if each in ("en", "de") else pytest.mark.slow) for each in LANGUAGES
]


def faults_in(boxes):
    for box in boxes:
        if box.left < 0 or box.top < 0 or box.right > WIDTH or box.bottom > HEIGHT:
            yield f"{box.text!r} is cut off"
        if box.bottom - box.top < SMALLEST_TEXT * (CAP_HEIGHT + DESCENT):
            yield f"{box.text!r} is tiny"
        if missing := set(box.text) - set(CHARACTERS + " \u00a0○"):
            yield f"the font lacks {missing}"
    for a, b in combinations(boxes, 2):
        across = min(a.right, b.right) - max(a.left, b.left)
        if across > 1 and min(a.bottom, b.bottom) - max(a.top, b.top) > 1:
            yield f"{a.text!r} overlaps {b.text!r}"
