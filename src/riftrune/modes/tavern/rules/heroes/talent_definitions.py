"""The definition of a talent, which a hero chooses on gaining a level."""

from typing import Annotated, Final

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.tavern.rules.heroes.definitions import ItemEffect
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section, ability_texts

TalentId = Annotated[str, Id("talent")]


class Talent(ItemEffect, frozen=True, kw_only=True):
    """One of no role is offered to any hero whose own have run out."""

    role: Annotated[str, Id("role")] | None = None
    subclass: bool = False  # a hero has one at most, and its look is drawn on their figure
    needs: TalentId | None = None
    ranks: Annotated[int, Number(1, 30)] = 1  # its modifiers count once for each
    bot_rating: Annotated[int, Number(0, 10)] = 5

    def __post_init__(self) -> None:
        if self.subclass and (not self.role or self.needs or self.ranks > 1):
            raise ValueError("subclass: needs a 'role', and has no 'needs' or 'ranks'")
        if self.ranks > 1 and (self.powers or self.abilities or self.replaces):
            raise ValueError("ranks: is only for a talent that has nothing but 'modifiers'")


def _check_talents(catalog: Catalog, place_of: PlaceOf) -> None:
    talents = catalog[TALENTS]
    for talent in talents.values():
        place, needed = place_of("talent", talent.id), talent
        for _ in talents:
            if not needed.needs:
                break
            needed = talents[needed.needs]
            if needed is talent:
                raise place.at("needs").error("leads back to it, so nobody could take it")
            if needed.role not in (None, talent.role):
                raise place.at("needs").error(f"{needed.id} is for the role {needed.role}")


TALENTS: Final[Section[Talent]] = Section(
    "talent",
    Talent,
    "talents",
    check=_check_talents,
    labels=DESCRIBED,
    more_texts=lambda talent: ability_texts(talent.replaces.values()),
)
