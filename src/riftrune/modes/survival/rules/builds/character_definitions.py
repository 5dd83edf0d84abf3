"""The definition of a character: a figure, a first skill and rules that bend the game."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.definitions import AbilityId, Perk, SkillId
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.statuses import StatusId

MOST_RULES: Final = 8
MOST_CHARGES: Final = 12

CharacterId = Annotated[str, Id("character")]
# A condition holds on each frame for a while. An occasion happens, and is counted.
Condition = Literal[
    "moving",
    "standing",
    "hopping",
    "attacking",
    "drawing",
    "uncharged",
    "wounded",
    "beside_hole",
    "beside_boss",
]
Occasion = Literal["cast", "swing", "spell_hit"]
CONDITIONS: Final = frozenset(get_args(Condition))


class Rule(Struct, frozen=True, kw_only=True):
    """What a character does by itself, and when."""

    when: Literal[Condition, Occasion]
    after: Annotated[int, Number(1, 3600)] = 1  # frames of a condition, or occasions
    stores: Annotated[int, Number(1, 20)] = 1  # uses that wait for the ability's cooldown
    needs: StatusId | None = None
    magic: Annotated[int, Number(0, 480)] = 0  # that it costs
    status: StatusId | None = None
    ability: AbilityId | None = None
    charges: tuple[Element, ...] = ()  # the next of these, in turn

    def __post_init__(self) -> None:
        if not (self.status or self.ability or self.charges):
            raise ValueError("a rule needs a 'status', an 'ability' or 'charges'")
        if len(self.charges) > MOST_CHARGES:
            raise ValueError(f"charges: expected at most {MOST_CHARGES}")
        if self.stores > 1 and self.when in CONDITIONS:
            raise ValueError(f"stores: {self.when!r} is a condition, and is not counted")


class Character(Perk, frozen=True, kw_only=True):
    skill: SkillId  # to start with
    rules: tuple[Rule, ...] = ()
    levels_per_rank: Annotated[int, Number(1, 1000)] = 10  # of the party, for its abilities
    # Magic is paid with health: this share of full health for a full meter.
    health_for_magic_percent: Annotated[int, Number(0, 400)] = 0

    def __post_init__(self) -> None:
        if len(self.rules) > MOST_RULES:
            raise ValueError(f"rules: expected at most {MOST_RULES}, found {len(self.rules)}")

    @property
    def all_abilities(self) -> tuple[str, ...]:
        return *self.abilities, *(rule.ability for rule in self.rules if rule.ability)


def _check(catalog: Catalog, place_of: PlaceOf) -> None:
    for character in catalog[CHARACTERS].values():
        place = place_of("character", character.id)
        if catalog.entries["skill"][character.skill].evolves:
            raise place.at("skill").error("is an evolution, which nobody can start with")
        for name in (rule.ability for rule in character.rules if rule.ability):
            if catalog.abilities[name].trigger != "item":
                cause = f"the ability {name!r} needs trigger = 'item', or it also fires by itself"
                raise place.at("rules").error(cause)


CHARACTERS: Final[Section[Character]] = Section(
    "character",
    Character,
    "characters",
    check=_check,
    most_added=64,
    labels=(*DESCRIBED, "price_description"),
)
