"""A rival as data: a character, their habit, their fight on the ladder, and a boss's phases."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number, Place
from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.arena.rules.goals.definition import GOALS, GoalId
from riftrune.modes.arena.rules.variants.conflicts import fault_in
from riftrune.modes.arena.rules.variants.definition import VariantId, check_attack
from riftrune.sim.combat import builds
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section
from riftrune.sim.definitions.creatures import AttackId
from riftrune.sim.definitions.moves import Element, NodeId, WeaponId
from riftrune.sim.definitions.tiles import ArenaId
from riftrune.sim.units import FPS, ONE, TILE

TOP_RUNG: Final = 10
MOST_TIMES: Final = 20
MOST_PHASES: Final = 5
MOST_VOLLEYS: Final = 8

RivalId = Annotated[str, Id("rival")]
Trigger = Literal[
    "hit",
    "miss",
    "swing",
    "volley",
    "foe_casts",
    "foe_charges",
    "foe_far",
    "hurt",
    "chest",
    "timer",
]
Act = Literal["stand", "spin", "dodge", "special", "cast", "chase", "flee", "fetch"]

_Frames = Annotated[int, Number(FPS // 4, 60 * FPS)]
_Degrees = Annotated[int, Number(-360, 360)]


class Habit(Struct, frozen=True, kw_only=True):
    """After its trigger, the rival does this one thing and neither attacks nor defends."""

    when: Trigger
    does: Act
    frames: Annotated[int, Number(FPS // 2, 10 * FPS)]
    rest_frames: _Frames = 3 * FPS  # from its end until a trigger counts again
    times: Annotated[int, Number(1, MOST_TIMES)] = 1  # that the trigger must happen
    damage_factor: Annotated[int, Number(1, 10, ONE)] = 3 * ONE  # of the hit that catches them
    range: Annotated[int, Number(1, 64, TILE)] = 8 * TILE  # for the triggers about a foe
    element: Element | None = None  # the one that sets off "foe_charges"; any, if none
    below_percent: Annotated[int, Number(1, 100)] = 50  # of their health, for "hurt"
    spell: Annotated[str, Id("spell")] | None = None  # for "cast"
    way: Literal["up", "down", "left", "right"] = "down"  # for "dodge"

    def __post_init__(self) -> None:
        if (self.does == "cast") != bool(self.spell):
            raise ValueError('spell: give one if and only if does = "cast"')


class Volley(Struct, frozen=True, kw_only=True):
    """An attack in waves. Each wave is a fan of `count`, aimed at the nearest foe."""

    attack: AttackId
    waves: Annotated[int, Number(1, 12)] = 1
    every_frames: Annotated[int, Number(6, 2 * FPS)] = FPS // 2
    count: Annotated[int, Number(1, 12)] = 1
    fan_degrees: _Degrees = 0  # between two of a wave
    turn_degrees: _Degrees = 0  # more with each wave


class BossPhase(Struct, frozen=True, kw_only=True):
    """One of a boss's lives."""

    volleys: tuple[Volley, ...]  # in turn
    rest_frames: _Frames = 5 * FPS  # between two volleys
    element: Element | None = None
    floor_radius: Annotated[int, Number(6, 64, TILE)] | None = None  # all beyond it falls away

    def __post_init__(self) -> None:
        if not 1 <= len(self.volleys) <= MOST_VOLLEYS:
            raise ValueError(f"volleys: expected 1 to {MOST_VOLLEYS}, found {len(self.volleys)}")


class RivalDef(Definition, frozen=True, kw_only=True):
    weapon: WeaponId
    element: Element
    habit: Habit
    choices: tuple[NodeId, ...] = ()
    skill: Annotated[int, Number(0, 100)] = 50  # see `blended_profile`; the difficulty adds to it
    modifiers: tuple[Modifier, ...] = ()
    phases: tuple[BossPhase, ...] = ()
    # Their fight.
    rung: Annotated[int, Number(0, TOP_RUNG)] = 0  # 0 appears only in the fights of others
    arena: ArenaId = "crucible"
    goal: GoalId = "last_standing"
    variants: tuple[VariantId, ...] = ()
    chests: bool = False
    lives: Annotated[int, Number(1, 9)] = 2
    allies: tuple[RivalId, ...] = ()  # on the player's side
    partners: tuple[RivalId, ...] = ()  # on the rival's

    def __post_init__(self) -> None:
        if len(self.allies) + len(self.partners) > MAX_PLAYERS - 2:
            raise ValueError(f"allies and partners: at most {MAX_PLAYERS - 2} in all")
        if len(self.phases) > min(self.lives, MOST_PHASES):
            raise ValueError(f"phases: at most {MOST_PHASES}, and no more than lives")
        if self.habit.when == "volley" and not self.phases:
            raise ValueError('habit: when = "volley" needs phases')
        if self.habit.when == "chest" and not self.chests:
            raise ValueError('habit: when = "chest" needs chests = true')


def _check_rivals(catalog: Catalog, place_of: PlaceOf) -> None:
    for rival in catalog[RIVALS].values():
        _check_rival(catalog, rival, place_of("rival", rival.id))


def _check_rival(catalog: Catalog, rival: RivalDef, place: Place) -> None:
    if fault := fault_in(catalog, rival.goal, rival.variants):
        raise place.at("variants").error(fault)
    # A mod may give a weapon other nodes without knowing which built-in rivals carry it.
    if place.at("choices").file != catalog.built_in_files.get(f"rival.{rival.id}"):
        try:
            builds.nodes_up_to(catalog, rival.weapon, rival.choices)
        except ValueError as error:
            raise place.at("choices").error(str(error)) from None
    if rival.phases and not catalog[GOALS][rival.goal].uses_lives:
        raise place.at("goal").error("a rival with phases needs a goal that counts lives")
    for number, phase in enumerate(rival.phases):
        for index, volley in enumerate(phase.volleys):
            at = place.at("phases", number, "volleys", index, "attack")
            check_attack(catalog, volley.attack, at)


RIVALS: Final[Section[RivalDef]] = Section(
    "rival",
    RivalDef,
    "rivals",
    check=_check_rivals,
    most_added=64,
    labels=(*DESCRIBED, "habit_name", "habit_description", "taunt_description"),
)
