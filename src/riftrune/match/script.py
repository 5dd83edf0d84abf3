"""Input written as text, such as "R:12 R+down:3 R+right:3 R+B:1"."""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from typing import Final

from riftrune.engine.errors import unknown
from riftrune.sim import buttons
from riftrune.sim.world import World

Script = list[tuple[int, int]]  # what is held, and for how many frames

_BITS_BY_NAME: Final = buttons.BY_NAME | {"none": 0}


def parse_script(text: str) -> Script:
    """Raises ValueError, naming the faulty entry."""
    script = []
    tight = ":".join(part.strip() for part in text.split(":"))
    tight = "+".join(part.strip() for part in tight.split("+"))
    for number, entry in enumerate(re.findall(r"[^\s,;]+", tight), start=1):
        names, _, frames = entry.lower().partition(":")
        if not re.fullmatch(r"[0-9]{1,9}", frames) or not int(frames):
            cause = "expected buttons, a colon and 1 or more frames, such as R+down:3"
            raise ValueError(f"entry {number}, {entry[:40]!r}: {cause}")
        bits = 0
        for name in names.split("+"):
            if name not in _BITS_BY_NAME:
                cause = unknown("button", name, _BITS_BY_NAME)
                raise ValueError(f"entry {number}, {entry[:40]!r}: {cause}")
            bits |= _BITS_BY_NAME[name]
        script.append((bits, int(frames)))
    return script


class ScriptedPlayer:
    """Plays a script, and holds nothing after its end."""

    def __init__(self, script: Script, options: int = 0) -> None:
        held = chain.from_iterable(repeat(bits, frames) for bits, frames in script)
        self._held: Iterator[int] = held
        self._options = options

    def __call__(self, world: World) -> int:
        return next(self._held, 0) | self._options
