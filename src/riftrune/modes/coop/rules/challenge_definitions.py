"""The definition of a challenge: a feat in Survival, and what it unlocks for both co-op modes."""

from collections.abc import Iterator
from typing import Annotated, Any, Final, Literal

from msgspec import Struct, field, structs

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.definitions import (
    FIRST_ULTIMATE,
    AbilityId,
    CardFeat,
    LargeCount,
    SkillId,
)
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import NAMED, Catalog, PlaceOf, Section
from riftrune.sim.definitions.moves import Element

MAX_DEPTH: Final = 5

DepthLevel = Annotated[int, Number(0, MAX_DEPTH)]
Feat = Literal[
    CardFeat,
    "waves",
    "wins",
    "damage",
    "damage_taken",
    "swings",
    "charged",
    "ultimates",
    "reactions",
    "tiles",
    "nodes",
    "pickups",
    "falls",
    "landslide",
    "perfect_streak",
    "unhurt",
    "flawless_bosses",
    "elites",
    "guards",
    "thieves",
    "chests",
    "shrines",
    "anvils",
    "trials",
    "seals",
    "skills",
    "boons",
    "epic_boons",
    "duo_boons",
]

# The feats that are also counted for each spell, element and so on.
FEATS_BY_SUBJECT: Final[dict[str, tuple[Feat, ...]]] = {
    "spell": ("casts", "damage"),
    "element": ("casts", "damage"),
    "skill": ("damage",),
    "reaction": ("reactions",),
    "enemy": ("kills",),
}
_FEAT_OF_DIFFERENT: Final = {"spell": "casts", "reaction": "reactions", "enemy": "kills"}


class Reward(Struct, frozen=True, kw_only=True):
    character: Annotated[str, Id("character")] = ""
    skill: SkillId = ""
    boon: Annotated[str, Id("boon")] = ""
    card: Annotated[str, Id("card")] = ""
    ultimate: AbilityId = ""


class Challenge(Definition, frozen=True, kw_only=True):
    """Reach `at_least` of a feat, in a run that meets the conditions or in all such runs."""

    feat: Feat
    at_least: LargeCount
    unlocks: Reward
    over_all_runs: bool = False
    after: Annotated[str, Id("challenge")] = ""  # only runs after the one that meets it count
    # Only the part of the feat that concerns one of these counts.
    spell: Annotated[str, Id("spell")] = ""
    element: Element | None = None
    skill: SkillId = ""
    reaction: Annotated[str, Id("reaction")] = ""
    enemy: Annotated[str, Id("enemy")] = ""
    # Counts with how many of these the feat was done at all.
    different: Literal["spell", "reaction", "enemy", "character", "weapon"] | None = None
    # The conditions.
    character: Annotated[str, Id("character")] = ""
    weapon: Annotated[str, Id("weapon")] = ""
    depth: DepthLevel = 0  # or deeper
    at_most: dict[Feat, LargeCount] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if sum(map(bool, structs.astuple(self.unlocks))) != 1:
            raise ValueError(f"unlocks: expected one of {', '.join(Reward.__struct_fields__)}")
        narrowing = [key for key in (*FEATS_BY_SUBJECT, "different") if getattr(self, key)]
        if len(narrowing) > 1:
            raise ValueError(f"{narrowing[1]}: does not go with '{narrowing[0]}'")
        if self.subject and self.feat not in (feats := FEATS_BY_SUBJECT[narrowing[0]]):
            raise ValueError(f"{narrowing[0]}: goes only with the feat {' or '.join(feats)}")
        if self.feat != (feat := _FEAT_OF_DIFFERENT.get(self.different or "", self.feat)):
            raise ValueError(f"different: '{self.different}' goes only with the feat {feat}")
        if self.different in ("character", "weapon") and not self.over_all_runs:
            raise ValueError(f"different: '{self.different}' needs over_all_runs = true")

    @property
    def subject(self) -> str:
        """As in "element.fire", or empty."""
        keys = (key for key in FEATS_BY_SUBJECT if getattr(self, key))
        return next((f"{key}.{getattr(self, key)}" for key in keys), "")

    @property
    def reward(self) -> str:
        """As in "skill.gale" or "ultimate.nova"."""
        return next(f"{kind}.{name}" for kind, name in structs.asdict(self.unlocks).items() if name)

    @property
    def has_conditions(self) -> bool:
        return bool(self.character or self.weapon or self.depth or self.at_most or self.after)


def _check_challenges(catalog: Catalog, place_of: PlaceOf) -> None:
    for challenge in catalog[CHALLENGES].values():
        place, ultimate = place_of("challenge", challenge.id), challenge.unlocks.ultimate
        if ultimate and ultimate not in catalog.ultimates:
            raise place.at("unlocks", "ultimate").error("is an ability, but no Ultimate")
        if ultimate == FIRST_ULTIMATE:
            raise place.at("unlocks", "ultimate").error("every profile begins with it")
        if challenge.character and challenge.character == challenge.unlocks.character:
            raise place.at("character").error("is locked until this very challenge is met")
        if _waits_for_itself(catalog, challenge):
            raise place.at("after").error("leads back to this challenge, so it could never open")


def _waits_for_itself(catalog: Catalog, challenge: Challenge) -> bool:
    known, earlier = catalog[CHALLENGES], challenge
    for _ in known:
        if not earlier.after:
            return False
        if (earlier := known[earlier.after]) is challenge:
            return True
    return False


def _challenges_for_cards(entries: dict[str, dict[str, Any]]) -> Iterator[tuple[Challenge, str]]:
    """A Card's `earned_by` is short for a challenge."""
    for card in entries["card"].values():
        name = f"card_{card.id}"
        if (goal := card.earned_by) and name not in entries["challenge"]:
            reward = Reward(card=card.id)
            implied = Challenge(id=name, feat=goal.feat, at_least=goal.at_least, unlocks=reward)
            yield implied, f"card.{card.id}"


CHALLENGES: Final[Section[Challenge]] = Section(
    "challenge",
    Challenge,
    "challenges",
    check=_check_challenges,
    implied=_challenges_for_cards,
    most_added=512,
    labels=NAMED,
)
