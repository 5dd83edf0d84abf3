"""The definition of a boon, which changes one spell or one reaction for the rest of a run."""

from typing import Annotated, Final

from riftrune.engine.files.schema import Id
from riftrune.modes.coop.rules.definitions import Perk
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.definitions.moves import Element

BoonId = Annotated[str, Id("boon")]
RARITIES: Final = "common", "rare", "epic"  # of the ranks 1 to 3


class Boon(Perk, frozen=True, kw_only=True):
    """It has a `spell`, or it is a duo boon of two `elements`."""

    spell: Annotated[str, Id("spell")] = ""
    elements: tuple[Element, ...] = ()


BOONS: Final = Section("boon", Boon, "boons", labels=DESCRIBED)
