"""The content sections for enemies' behaviours and for bosses' phases."""

from itertools import pairwise
from typing import Annotated, ClassVar, Final, Literal

from msgspec import Struct

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Number
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import Catalog, PlaceOf, Section
from riftrune.sim.definitions.creatures import AttackId, EnemyId
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import ONE, TILE, Amount, Count, Frames, Length, Share

MOST_PHASES: Final = 6
MOST_AT_ONCE: Final = 4  # pylons, or circles to stand in

Few = Annotated[int, Number(1, MOST_AT_ONCE)]
Duration = Annotated[int, Number(30, 3600)]
BehaviourKind = Literal["cover", "heal", "sap", "steal", "disguise", "hunt", "shell"]

# The keys that each kind needs.
_NEEDS: Final[dict[BehaviourKind, tuple[str, ...]]] = {
    "cover": ("radius", "status"),
    "heal": ("radius", "share", "frames"),
    "sap": ("radius", "share", "damage"),
    "steal": ("share", "frames"),
    "disguise": ("radius",),
    "hunt": (),
    "shell": ("frames", "damage"),
}


class Behaviour(Definition, frozen=True, kw_only=True):
    """What the enemy of the same id does beyond its gait and its attack."""

    kind: BehaviourKind
    radius: Length = 0
    share: Share = 0
    frames: Frames = 0
    damage: Amount = 0
    status: StatusId | None = None
    gold: Count = 0  # that it drops

    def __post_init__(self) -> None:
        for key in _NEEDS[self.kind]:
            if not getattr(self, key):
                raise ValueError(f"{key}: a behaviour of the kind {self.kind!r} needs it")


class Mechanic(Struct, frozen=True, kw_only=True, tag_field="type"):
    """A task that a boss sets the party."""

    kind: ClassVar[str]

    first_frames: Frames = 0  # after its phase begins
    every_frames: Frames = 0  # 0 for only once


class Pylons(Mechanic, frozen=True, kw_only=True, tag="pylons"):
    """Enemies around the middle of the room. The boss has `status` until all are destroyed."""

    kind = "pylons"

    enemy: EnemyId
    count: Few  # for one hero, and one more for each further hero
    distance: Annotated[int, Number(2, 20, TILE)]
    status: StatusId
    stagger: StatusId


class Ward(Mechanic, frozen=True, kw_only=True, tag="ward"):
    """The boss has `status` until it is hit with an element, which changes each time."""

    kind = "ward"

    elements: tuple[Element, ...]
    hits: Annotated[int, Number(1, 8)] = 1  # for one hero, and one more for two further heroes
    frames: Duration  # after which it ends by itself
    status: StatusId
    stagger: StatusId

    def __post_init__(self) -> None:
        if not self.elements:
            raise ValueError("elements: expected at least one")


class Soak(Mechanic, frozen=True, kw_only=True, tag="soak"):
    """A blow that the heroes in a circle share and throw back. In an empty one it is worse."""

    kind = "soak"

    count: Few = 1  # but no more than there are heroes
    radius: Annotated[int, Number(1, 4, TILE)]
    distance: Annotated[int, Number(0, 20, TILE)]  # from the middle of the room
    frames: Duration
    damage: Amount
    returns: Share = 0  # of the boss's health
    miss_damage: Amount = 0  # to each hero in the room
    tavern_damage: Amount = 0  # if it is missed on the land


class Curse(Mechanic, frozen=True, kw_only=True, tag="curse"):
    """A status on the hero whom the boss hunts, which healing and shields lift."""

    kind = "curse"

    status: StatusId
    healing: Share  # of the hero's health


class Channel(Mechanic, frozen=True, kw_only=True, tag="channel"):
    """The boss stands still, and strikes the whole room unless it loses `share` in time."""

    kind = "channel"

    frames: Duration
    share: Share
    stagger: StatusId
    damage: Amount = 0
    tavern_damage: Amount = 0


class Minions(Mechanic, frozen=True, kw_only=True, tag="minions"):
    """Enemies beside the boss, unless `most` are hunting on its floor."""

    kind = "minions"

    enemies: tuple[EnemyId, ...]
    most: Annotated[int, Number(1, 30)] = 6


class Phase(Struct, frozen=True, kw_only=True):
    below: Share = ONE  # of the boss's health
    moves: tuple[AttackId, ...] = ()  # of the boss's own; none stands for all
    mechanics: tuple[Mechanic, ...] = ()

    def __post_init__(self) -> None:
        kinds = {mechanic.kind for mechanic in self.mechanics}
        if len(kinds) < len(self.mechanics):
            raise ValueError("mechanics: a type is listed twice")


class Encounter(Definition, frozen=True, kw_only=True):
    """The phases of the boss with the same id."""

    phases: tuple[Phase, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.phases) <= MOST_PHASES:
            raise ValueError(f"phases: expected 1 to {MOST_PHASES}, found {len(self.phases)}")
        shares = [phase.below for phase in self.phases]
        if shares[0] != ONE or any(later >= first for first, later in pairwise(shares)):
            raise ValueError("phases: the first has no 'below', and each later one a lower one")


def _check_behaviours(catalog: Catalog, place_of: PlaceOf) -> None:
    for name, behaviour in catalog[BEHAVIOURS].items():
        place = place_of("behaviour", name)
        if not (enemy := catalog.enemies.get(name)):
            raise place.error(unknown("enemy", name, catalog.enemies), unknown_id=name)
        if behaviour.kind in ("sap", "steal") and not enemy.attack:
            raise place.at("kind").error("is only for an enemy with an attack")
        if behaviour.kind == "disguise" and "steady" not in enemy.traits:
            raise place.at("kind").error("is only for an enemy with the trait 'steady'")


def _check_encounters(catalog: Catalog, place_of: PlaceOf) -> None:
    for name, encounter in catalog[ENCOUNTERS].items():
        place = place_of("encounter", name)
        if not (boss := catalog[BOSSES].get(name)):
            raise place.error(unknown("boss", name, catalog[BOSSES]), unknown_id=name)
        own = [move.attack for move in boss.moves]
        for attack in (attack for phase in encounter.phases for attack in phase.moves):
            if attack not in own:
                raise place.at("phases").error(unknown("move of this boss", attack, own))


BEHAVIOURS: Final[Section[Behaviour]] = Section(
    "behaviour", Behaviour, "behaviours", describes="creatures", check=_check_behaviours
)
ENCOUNTERS: Final[Section[Encounter]] = Section(
    "encounter", Encounter, "encounters", describes="creatures", check=_check_encounters
)


def is_mortar(catalog: Catalog, enemy: str) -> bool:
    """Whether it shells the tavern from afar."""
    return enemy in catalog[BEHAVIOURS] and catalog[BEHAVIOURS][enemy].kind == "shell"
