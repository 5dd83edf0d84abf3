"""What makes a screen's text unreadable."""

from itertools import combinations

from riftrune.engine.render.font import CAP_HEIGHT, CHARACTERS, DESCENT
from riftrune.engine.render.frame import HEIGHT, WIDTH

SMALLEST_TEXT = 7


def faults_in(boxes):
    for box in boxes:
        if box.left < 0 or box.top < 0 or box.right > WIDTH or box.bottom > HEIGHT:
            yield f"{box.text!r} is cut off"
        if box.bottom - box.top < SMALLEST_TEXT * (CAP_HEIGHT + DESCENT):
            yield f"{box.text!r} is tiny"
        if missing := set(box.text) - set(CHARACTERS + " ○"):
            yield f"the font lacks {missing}"
    for a, b in combinations(boxes, 2):
        across = min(a.right, b.right) - max(a.left, b.left)
        if across > 1 and min(a.bottom, b.bottom) - max(a.top, b.top) > 1:
            yield f"{a.text!r} overlaps {b.text!r}"
