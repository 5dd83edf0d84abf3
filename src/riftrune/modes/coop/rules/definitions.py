"""The content that both co-op modes use: skills, Workshop upgrades and Cards."""

from typing import Annotated, Final, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, NAMED, Catalog, PlaceOf, Section
from riftrune.sim.definitions.moves import Element
from riftrune.sim.units import Count

FIRST_ULTIMATE: Final = "nova"

AbilityId = Annotated[str, Id("ability")]
SkillId = Annotated[str, Id("skill")]
LargeCount = Annotated[int, Number(0, 1_000_000_000)]
Positive = Annotated[int, Number(1, 100_000)]
SkillSlot = Literal["attack", "support"]
CardFeat = Literal[
    "wave",
    "level",
    "kills",
    "bosses",
    "mazes",
    "casts",
    "perfects",
    "hops",
    "revives",
    "evolutions",
]


class Perk(Definition, frozen=True, kw_only=True):
    """The base of skills, upgrades and Cards.

    Its modifiers count once for each level, and its level is the rank of its abilities.
    """

    modifiers: tuple[Modifier, ...] = ()
    abilities: tuple[AbilityId, ...] = ()


class Recipe(Struct, frozen=True, kw_only=True):
    """All that an evolution needs in one run, beside the last level of its base."""

    skills: dict[SkillId, Positive] = field(default_factory=dict)  # levels of partners
    casts: dict[Element, Count] = field(default_factory=dict)
    boon_on: Annotated[str, Id("spell")] | None = None
    falls: Count = 0
    reactions: Count = 0
    perfects: Count = 0
    hops: Count = 0
    elites: Count = 0


class Skill(Perk, frozen=True, kw_only=True):
    """Picked at a level-up. An evolution without a `recipe` needs casts of its element."""

    kind: Literal["attack", "active", "passive", "stat", "evolution"]
    levels: Annotated[int, Number(1, 99)] = 5
    element: Element | None = None
    evolves: SkillId | None = None
    recipe: Recipe | None = None
    supports: bool | None = None  # by default, passive skills and stats do

    def __post_init__(self) -> None:
        if (self.kind == "evolution") != bool(self.evolves and (self.element or self.recipe)):
            cause = "an evolution, and nothing else, has 'evolves' with an 'element' or a 'recipe'"
            raise ValueError(f"evolves: {cause}")
        if self.recipe and not self.evolves:
            raise ValueError("recipe: only an evolution has one")

    @property
    def slot(self) -> SkillSlot:
        """The kind of slot that it fills. An evolution shares its base's."""
        by_kind = self.kind in ("passive", "stat")
        return "support" if (by_kind if self.supports is None else self.supports) else "attack"


class Upgrade(Perk, frozen=True, kw_only=True):
    """Bought in the Workshop. Its levels cost 1, 3, 6, 10... times `cost`."""

    levels: Annotated[int, Number(1, 15)] = 5
    cost: Positive

    def cost_of(self, level: int) -> int:
        return self.cost * level * (level + 1) // 2


class Condition(Struct, frozen=True, kw_only=True):
    feat: CardFeat  # within one run
    at_least: LargeCount


class Card(Perk, frozen=True, kw_only=True):
    """It is earned by the challenge that names it. `earned_by` is short for one."""

    earned_by: Condition | None = None


def _check_evolutions(catalog: Catalog, place_of: PlaceOf) -> None:
    for skill in catalog[SKILLS].values():
        if skill.evolves and catalog[SKILLS][skill.evolves].evolves:
            raise place_of("skill", skill.id).at("evolves").error("is an evolution itself")
        for name, level in skill.recipe.skills.items() if skill.recipe else ():
            place = place_of("skill", skill.id).at("recipe").at("skills").at(name)
            if name in (skill.id, skill.evolves):
                raise place.error("a partner must be another skill")
            if level > (most := catalog[SKILLS][name].levels):
                raise place.error(f"its last level is {most}, found {level}")


def _check_first_ultimate(catalog: Catalog, place_of: PlaceOf) -> None:
    if FIRST_ULTIMATE in catalog.abilities and FIRST_ULTIMATE not in catalog.ultimates:
        cause = "must be 'ultimate', since every profile begins with it"
        raise place_of("ability", FIRST_ULTIMATE).at("trigger").error(cause)


def _card_with_look(card: Card, models: list[Card]) -> Card:
    def gifts(one: Card) -> set[str]:
        return {*one.abilities, *(stat for modifier in one.modifiers for stat in modifier.stats)}

    alike = (model.id for model in models if gifts(model) & gifts(card))
    return replace(card, looks_like=card.looks_like or next(alike, ""))


SKILLS: Final[Section[Skill]] = Section(
    "skill", Skill, "skills", check=_check_evolutions, labels=DESCRIBED
)
UPGRADES: Final = Section("upgrade", Upgrade, "upgrades", labels=NAMED)
CARDS: Final = Section(
    "card",
    Card,
    "cards",
    check=_check_first_ultimate,  # which is equipped beside the Cards
    borrow_look=_card_with_look,
    labels=DESCRIBED,
)
