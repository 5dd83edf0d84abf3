"""A chest's content as data: a status and an ability that its bearer has for a while."""

from typing import Annotated, Final, Literal

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import FPS, TILE

MOST_USES: Final = 9

ChestId = Annotated[str, Id("chest")]
# "button" is X, in the place of the weapon's special. "end" is when the time runs out.
Trigger = Literal["button", "take", "timer", "swing", "cast", "dodge", "hurt", "end"]


class ChestDef(Definition, frozen=True, kw_only=True):
    """It is lost when its time, its uses or its status end, or with its bearer's life."""

    frames: Annotated[int, Number(1, 60 * FPS)]
    share: Annotated[int, Number(0, 100)] = 10  # of the draws
    status: StatusId | None = None
    ability: Annotated[str, Id("ability")] | None = None
    trigger: Trigger = "button"
    uses: Annotated[int, Number(0, MOST_USES)] = 0  # 0 is any number
    behind: Annotated[int, Number(0, 4, TILE)] = 0  # the ability starts so far behind its bearer

    def __post_init__(self) -> None:
        if not (self.status or self.ability):
            raise ValueError("needs a status, an ability or both")
        if self.uses and not self.ability:
            raise ValueError("uses: needs an ability")

    @property
    def takes_button(self) -> bool:
        return bool(self.ability) and self.trigger == "button"


CHESTS: Final = Section("chest", ChestDef, "chests", most_added=128, labels=DESCRIBED)
