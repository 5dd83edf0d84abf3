"""The skills and Cards of the measured players, from `builds.toml`."""

import tomllib
from pathlib import Path
from typing import Final

_BUILDS: Final = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

SKILLS: Final[dict[str, int]] = _BUILDS["skills"]
CARDS: Final[tuple[str, ...]] = tuple(_BUILDS["cards"])
