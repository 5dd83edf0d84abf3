"""The tutorial's lessons, as a list of tasks that each count something the player must do."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeVar

from riftrune.sim import buttons, events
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
    spell: str = ""  # whose motion is shown


def _each(kind: type[E], counts: Callable[[E], bool] = lambda event: True) -> Counter:
    return lambda world: sum(isinstance(e, kind) and counts(e) for e in world.events)


def _own(kind: type[E], counts: Callable[[E], bool] = lambda event: True) -> Counter:
    return _each(kind, lambda event: getattr(event, "player", None) == PUPIL and counts(event))


def _draws_motion(world: World) -> int:
    """Any way of casting a fireball counts too, since assist and mirroring change the motion."""
    input_state = world.state.fighters[PUPIL].input_state
    drawn = tuple(s.direction for s in input_state.strokes if s.direction in buttons.CARDINALS)
    if input_state.right_frames and drawn[-2:] == world.catalog.spells["fireball"].directions:
        return 1
    return _own(events.Cast, lambda cast: cast.spell == "fireball")(world)


TASKS: Final = (
    Task(1, "move", _each(MarkReached), 2, marks=((1, 9), (-2, 6))),
    Task(1, "dodge", _own(events.Dodge), 2),
    Task(2, "lock", _own(events.Locked)),
    Task(2, "switch", _own(events.Locked, lambda lock: lock.previous != NOBODY), 2),
    Task(3, "attack", _own(events.Hit, lambda hit: hit.move.endswith(".light")), 3),
    Task(3, "heavy", _own(events.Hit, lambda hit: hit.move.endswith(".heavy"))),
    Task(4, "motion", _draws_motion, spell="fireball"),
    Task(5, "fireball", _own(events.Hit, lambda hit: hit.move == "fireball"), 2, spell="fireball"),
    Task(5, "any_spell", _own(events.Cast, lambda cast: cast.spell != "fireball")),
    Task(6, "mix", _own(events.Cast, lambda c: c.spell == "plasma_bolt"), spell="plasma_bolt"),
    Task(7, "panel", lambda world: world.state.fighters[PUPIL].is_crafting),
    Task(7, "node", lambda world: bool(world.state.fighters[PUPIL].nodes)),
    Task(7, "close", lambda world: not world.state.fighters[PUPIL].is_crafting),
    Task(8, "watch", lambda world: not world.state.next_tile_due),
    Task(8, "stomp", _own(events.TileDestroyed), spell="earth_stomp"),
    Task(9, "fight", _each(events.Death, lambda death: death.body == DUMMY)),
)
LESSONS: Final = TASKS[-1].lesson


def first_task_of(lesson: int) -> int:
    """The index in TASKS; past their end for a lesson after the last."""
    return next((index for index, task in enumerate(TASKS) if task.lesson >= lesson), len(TASKS))
