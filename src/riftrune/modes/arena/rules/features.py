"""The parts of play that a goal or a variant can need or take away."""

from typing import Literal

# "health" is having more than one hit takes. "damage" is that running out of it knocks out.
# "floor" is ground that lasts for the whole round.
Feature = Literal["magic", "weapons", "health", "damage", "floor"]
