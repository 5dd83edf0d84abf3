"""The definition of a character: a figure, a first skill and a rule that bends the game."""

from typing import Annotated, Final

from riftrune.engine.files.schema import Id
from riftrune.modes.coop.rules.definitions import Perk, SkillId
from riftrune.sim.definitions.catalog import DESCRIBED, Section

CharacterId = Annotated[str, Id("character")]


class Character(Perk, frozen=True, kw_only=True):
    skill: SkillId  # in the place of the mode's first skills


CHARACTERS: Final = Section("character", Character, "characters", labels=DESCRIBED)
