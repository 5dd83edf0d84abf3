"""The definition of a boon, which changes one spell or one reaction for the rest of a run."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.definitions import AbilityId, Perk
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section
from riftrune.sim.definitions.moves import Element, Growth
from riftrune.sim.units import TILE

BoonId = Annotated[str, Id("boon")]
RARITIES: Final = "common", "rare", "epic", "legendary", "mythic"  # of the ranks from 1
EPIC: Final = 3  # the highest rank at which a new boon is offered
MYTHIC: Final = len(RARITIES)  # further ranks add only damage
TOP_RANK: Final = MYTHIC + 4  # of a spell's boon
MOST_FOLLOW_UPS: Final = 6  # of one boon
MOST_DELAY_FRAMES: Final = 600

_Delay = Annotated[int, Number(0, MOST_DELAY_FRAMES)]
_Turn = Annotated[int, Number(-360, 360)]
_Offset = Annotated[int, Number(-16, 16, TILE)]


class PerRank(Struct, frozen=True, kw_only=True):
    """What each rank after the first adds to a follow-up."""

    count: Annotated[int, Number(0, 4)] = 0
    times: Annotated[int, Number(0, 30)] = 0
    most: Annotated[int, Number(0, 500)] = 0


class FollowUp(Struct, frozen=True, kw_only=True):
    """An ability that a spell sets off. docs/modders/boons.md explains the keys."""

    on: Literal["cast", "impact", "hit", "kill", "pulse", "end", "block", "other_cast"]
    ability: AbilityId | None = None  # without one, the spell that was cast comes again
    of: tuple[AbilityId, ...] = ()  # these set it off, in place of the spell
    of_all: bool = False  # the spell and all the abilities of its boons do
    needs_perfect: bool = False
    from_rank: Annotated[int, Number(1, MYTHIC)] = 1
    most: Annotated[int, Number(1, 1000)] = 1  # for one cast
    gap_frames: _Delay = 0  # at least, between two firings

    at: Literal["place", "end", "along", "rim", "inside", "user"] = "place"
    aim: Literal["ahead", "outward", "user", "nearest", "aim", "walk", "random"] = "ahead"
    offset: _Offset = 0  # along the aim
    turn_degrees: _Turn = 0
    count: Annotated[int, Number(1, 12)] = 1  # copies side by side
    fan_degrees: Annotated[int, Number(0, 360)] = 0  # between two copies; 360 spreads them evenly

    delay_frames: _Delay = 0
    stagger_frames: Annotated[int, Number(0, 60)] = 0  # between two copies
    times: Annotated[int, Number(1, 60)] = 1  # that each copy is used
    every_frames: Annotated[int, Number(2, MOST_DELAY_FRAMES)] = 10
    step: _Offset = 0  # added to `offset` each time
    spin_degrees: _Turn = 0  # added to `turn_degrees` each time

    takes_charge: bool = True
    per_rank: PerRank = PerRank()

    def __post_init__(self) -> None:
        if self.of and self.of_all:
            raise ValueError("give 'of' or 'of_all', not both")

    def amount(self, name: Literal["count", "times", "most"], rank: int) -> int:
        return int(getattr(self, name) + getattr(self.per_rank, name) * (min(rank, MYTHIC) - 1))


class Boon(Perk, frozen=True, kw_only=True):
    """It has a `spell`, or it is a duo boon of two `elements`."""

    spell: Annotated[str, Id("spell")] = ""
    elements: tuple[Element, ...] = ()
    reactions: tuple[Annotated[str, Id("reaction")], ...] = ()  # also set a duo's ability off
    growth: Growth = Growth()  # of the spell, for each rank; its damage also serves all follow-ups
    follow_ups: tuple[FollowUp, ...] = ()

    @property
    def top_rank(self) -> int:
        return TOP_RANK if self.spell else MYTHIC


def _check_boons(catalog: Catalog, place_of: PlaceOf) -> None:
    for boon in catalog[BOONS].values():
        place = place_of("boon", boon.id)
        if boon.elements and (len(boon.elements) != 2 or len(set(boon.elements)) != 2):
            raise place.at("elements").error("expected two different elements")
        if boon.reactions and not boon.elements:
            raise place.at("reactions").error("is for a duo boon, which has 'elements'")
        if not boon.spell and (boon.follow_ups or boon.growth != Growth()):
            raise place.error("'follow_ups' and 'growth' need a 'spell'")
        if len(boon.follow_ups) > MOST_FOLLOW_UPS:
            cause = f"expected up to {MOST_FOLLOW_UPS}, found {len(boon.follow_ups)}"
            raise place.at("follow_ups").error(cause)
        for index, one in enumerate(boon.follow_ups):
            for key, names in (("ability", [one.ability]), ("of", one.of)):
                for name in filter(None, names):
                    if catalog.abilities[name].spell != boon.spell:
                        cause = f'ability.{name} must have spell = "{boon.spell}"'
                        raise place.at("follow_ups", index, key).error(cause)


BOONS: Final[Section[Boon]] = Section("boon", Boon, "boons", check=_check_boons, labels=DESCRIBED)
