"""The tutorial's lessons, as a list of tasks that each count something the player must do."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeVar

from riftrune.sim import buttons, events
from riftrune.sim.definitions.moves import Example
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

PUPIL, DUMMY = 0, 1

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


TASKS: Final = (
    Task(1, "move", _each(MarkReached), 2, marks=((1, 9), (-2, 6))),
    Task(1, "dodge", _own(events.Dodge), 2),
    Task(2, "lock", _own(events.Locked)),
    Task(2, "switch", _own(events.Locked, lambda lock: lock.previous != NOBODY), 2),
    Task(3, "attack", _own(events.Hit, lambda hit: hit.move.endswith(".light")), 3),
    Task(3, "heavy", _own(events.Hit, lambda hit: hit.move.endswith(".heavy"))),
    Task(4, "motion", _draws_motion, example="basic"),
    Task(5, "basic_spell", _hits_with_basic_spell, 2, example="basic"),
    Task(5, "any_spell", _casts_another_spell),
    Task(6, "mix", _casts("mix"), example="mix"),
    Task(7, "panel", lambda world: world.state.fighters[PUPIL].is_crafting),
    Task(7, "node", lambda world: bool(world.state.fighters[PUPIL].nodes)),
    Task(7, "close", lambda world: not world.state.fighters[PUPIL].is_crafting),
    Task(8, "watch", lambda world: not world.state.next_tile_due),
    Task(8, "stomp", _own(events.TileDestroyed), example="terrain"),
    Task(9, "fight", _each(events.Death, lambda death: death.body == DUMMY)),
)
LESSONS: Final = TASKS[-1].lesson


def first_task_of(lesson: int) -> int:
    """The index in TASKS; past their end for a lesson after the last."""
    return next((index for index, task in enumerate(TASKS) if task.lesson >= lesson), len(TASKS))
