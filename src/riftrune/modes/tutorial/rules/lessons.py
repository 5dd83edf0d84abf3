"""The tutorial's lessons, as a list of tasks that each count something the player must do."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeVar

from riftrune.modes.tutorial.rules import gap
from riftrune.sim import buttons, events, spatial
from riftrune.sim.definitions.moves import Example
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

PUPIL, DUMMY = 0, 1
CHARGE: Final = "ice"  # the element that bridges the gap

_DEMONSTRATION: Final = ((0, 6), (1, 6), (0, 7), (1, 7))

E = TypeVar("E", bound=Event)
Counter = Callable[[World], int]  # how often it was done in this frame


class MarkReached(Event, frozen=True):
    pass


class Task(NamedTuple):
    lesson: int  # from 1
    id: str
    count: Counter
    times: int = 1
    marks: tuple[Vector, ...] = ()  # to walk to, in tiles from the centre
    example: Example | None = None  # of the spell whose motion is shown
    has_failed: Callable[[World], bool] = lambda world: False  # besides by a fall
    steps_back: int = 0  # to the task with which another try begins
    praise_frames: int = FPS


def _each(kind: type[E], counts: Callable[[E], bool] = lambda event: True) -> Counter:
    return lambda world: sum(isinstance(e, kind) and counts(e) for e in world.events)


def _own(kind: type[E], counts: Callable[[E], bool] = lambda event: True) -> Counter:
    return _each(kind, lambda event: getattr(event, "player", None) == PUPIL and counts(event))


def _is_example(world: World, move: str, example: Example) -> bool:
    spell = world.catalog.example_spell(example)
    return spell is not None and spell.id == move


def _casts(example: Example) -> Counter:
    return lambda world: _own(events.Cast, lambda c: _is_example(world, c.spell, example))(world)


def _hits_with_basic_spell(world: World) -> int:
    return _own(events.Hit, lambda hit: _is_example(world, hit.move, "basic"))(world)


def _casts_another_spell(world: World) -> int:
    return _own(events.Cast)(world) - _casts("basic")(world)


def _draws_motion(world: World) -> int:
    """Any way of casting the spell counts too, since assist and mirroring change the motion."""
    input_state = world.state.fighters[PUPIL].input_state
    drawn = tuple(s.direction for s in input_state.strokes if s.direction in buttons.CARDINALS)
    spell = world.catalog.example_spell("basic")
    if spell and input_state.right_frames and drawn[-2:] == spell.directions:
        return 1
    return _casts("basic")(world)


def demonstration_tiles(world: World) -> list[int]:
    """Those that crack by themselves, for the pupil to watch."""
    floor = world.state.floors[0]
    return [spatial.tile_at(world, *floor.from_centre(at, TILE)) for at in _DEMONSTRATION]


def _has_watched(world: World) -> bool:
    return not any(world.tiles.at[index].ground_due for index in demonstration_tiles(world))


def _lacks_a_second_foe(world: World) -> bool:
    bodies, team = world.bodies.at, world.bodies.at[DUMMY].team
    foes = (bodies[index] for index in range(world.state.body_count))
    return sum(bool(body.traits & ALIVE) and body.team == team for body in foes) < 2


def _lands_special(world: World) -> int:
    """A pupil who has found the forge may hold a weapon whose special hits nobody."""
    special = world.catalog.weapons[world.state.fighters[PUPIL].weapon].special
    if any(effect.hit_def for effect in special.effects):
        return _own(events.Hit, lambda hit: hit.move == special.id)(world)
    return _own(events.Swing, lambda swing: swing.attack == "special")(world)


def _casts_in_mode_b(world: World) -> int:
    return _own(events.Cast, lambda cast: world.catalog.spells[cast.spell].mode == "B")(world)


def _is_charged(world: World) -> bool:
    return world.state.fighters[PUPIL].charge == CHARGE


def _has_wasted_the_charge(world: World) -> bool:
    pupil = world.state.fighters[PUPIL]
    return not (pupil.charge or pupil.action or world.state.shot_count)


def _drops_dummy_by_reaction(world: World) -> bool:
    dummy = world.bodies.at[DUMMY]
    return bool(_own(events.Reacted)(world)) and not spatial.is_walkable(world, dummy.x, dummy.y)


TASKS: Final = (
    Task(1, "move", _each(MarkReached), 2, marks=((1, 9), (-2, 6))),
    Task(1, "dodge", _own(events.Dodge), 2),
    Task(2, "lock", _own(events.Locked)),
    Task(
        2,
        "switch",
        _own(events.Locked, lambda lock: lock.previous != NOBODY),
        has_failed=_lacks_a_second_foe,
    ),
    Task(3, "attack", _own(events.Hit, lambda hit: hit.move.endswith(".light")), 3),
    Task(3, "heavy", _own(events.Hit, lambda hit: hit.move.endswith(".heavy"))),
    Task(3, "special", _lands_special),
    Task(4, "motion", _draws_motion, example="basic"),
    Task(5, "basic_spell", _hits_with_basic_spell, example="basic"),
    Task(5, "any_spell", _casts_another_spell),
    Task(6, "mix", _casts("mix"), example="mix"),
    Task(6, "great", _casts_in_mode_b, example="great", praise_frames=3 * FPS // 2),
    Task(7, "panel", lambda world: world.state.fighters[PUPIL].is_crafting),
    Task(7, "node", lambda world: bool(world.state.fighters[PUPIL].nodes)),
    Task(7, "close", lambda world: not world.state.fighters[PUPIL].is_crafting),
    Task(8, "watch", _has_watched),
    Task(8, "stomp", _own(events.TileDestroyed), example="terrain"),
    Task(9, "get_back", _own(events.Recovered)),
    Task(10, "charge", _is_charged),
    Task(
        10,
        "bridge",
        gap.is_bridged,
        example="basic",
        has_failed=_has_wasted_the_charge,
        steps_back=1,
    ),
    Task(
        10,
        "melt",
        _drops_dummy_by_reaction,
        example="basic",
        has_failed=lambda world: not gap.is_bridged(world),
        steps_back=2,
        praise_frames=5 * FPS // 2,
    ),
    Task(11, "cancel", _own(events.Cancelled), example="basic", praise_frames=3 * FPS // 2),
    Task(11, "burst", _own(events.BurstOut), praise_frames=3 * FPS // 2),
    Task(12, "fight", _each(events.Death, lambda death: death.body == DUMMY)),
)
LESSONS: Final = TASKS[-1].lesson


def first_task_of(lesson: int) -> int:
    """The index in TASKS; past their end for a lesson after the last."""
    return next((index for index, task in enumerate(TASKS) if task.lesson >= lesson), len(TASKS))
