"""Sets the scene for each task, plays the dummy, and moves on when a task is done."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tutorial.rules import gap, lessons
from riftrune.modes.tutorial.rules.lessons import MarkReached, Task, first_task_of
from riftrune.modes.versus.rules import rounds
from riftrune.modes.versus.rules.state import Entrant, VersusSetup, VersusState
from riftrune.sim import buttons, terrain
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.fighter import magic
from riftrune.sim.frame import advance_play
from riftrune.sim.geometry import BY_BUTTONS, Vector, dot, length
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

RETRY_FRAMES: Final = 3 * FPS // 2
MARK_RADIUS: Final = TILE

_SETUP: Final = VersusSetup(
    entrants=(
        Entrant(at=(-3 * TILE, 9 * TILE), facing=(ONE, 0)),
        Entrant(at=(4 * TILE, 9 * TILE), facing=(-ONE, 0)),
    ),
    skip_countdown=True,
)
_SECOND_DUMMY_AT: Final = (1, 5)
_GENTLE: Final = (Modifier(("weapon_damage",), mult=ONE // 4),)
_DUMMY_SWING_FRAMES: Final = 3 * FPS // 2
# For the burst, the dummy attacks in the first part of each period. The rest is time to read.
_ASSAULT_FRAMES: Final = 100
_ASSAULT_PERIOD: Final = 3 * FPS
_ASSAULT_GAP: Final = TILE * 5 // 4
# These lessons begin on a new floor; the others go on from where the pupil stands.
_FRESH_LESSONS: Final = (3, 4, 8, 9, 10, 11, 12)
_LESSONS_AT_THE_GAP: Final = (9, 10)
_TASKS_ON_THE_BRIDGE: Final = ("bridge", "melt")


class TutorialState(VersusState):
    task: int = 0  # an index of TASKS; past their end once all is learned
    done: int = 0
    wait_frames: int = 0  # until the next task, or until another try


class TaskDone(Event, frozen=True):
    pass


def new_tutorial(catalog: Catalog, lesson: int = 1) -> World:
    tutorial = Tutorial(_SETUP)
    world = rounds.new_world(catalog, tutorial)
    tutorial.go_to(world, first_task_of(lesson))
    return world


def tutorial_of(world: World) -> "Tutorial":
    assert isinstance(world.mode, Tutorial)
    return world.mode


class Tutorial(rounds.VersusMode):
    """The second input is the sparring partner's, and is heard in the last lesson only."""

    state: TutorialState

    def __init__(self, setup: VersusSetup) -> None:
        super().__init__(setup, TutorialState)

    @property
    def is_over(self) -> bool:
        return self.state.task == len(lessons.TASKS)

    @property
    def task(self) -> Task:
        return lessons.TASKS[min(self.state.task, len(lessons.TASKS) - 1)]

    @property
    def is_task_done(self) -> bool:
        return self.state.done >= self.task.times

    @property
    def has_failed(self) -> bool:
        """Whether another try is about to begin."""
        return self.state.wait_frames > 0 and not self.is_task_done

    def mark(self, world: World) -> Vector | None:
        """Where the pupil is to walk."""
        marks = self.task.marks[self.state.done :]
        return world.state.floors[0].from_centre(marks[0], TILE) if marks else None

    def skip_lesson(self) -> None:
        self.state.task = first_task_of(self.task.lesson + 1) - 1
        self.state.done, self.state.wait_frames = self.task.times, 1

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        state, lesson = self.state, self.task.lesson
        state.phase_frames += 1
        if self.is_over:
            return
        pupil = inputs[lessons.PUPIL] & ~buttons.AUTO_LOCK if lesson <= 2 else inputs[lessons.PUPIL]
        partner = inputs[lessons.DUMMY] if lesson == lessons.LESSONS else self._dummy_input(world)
        if self.task.example:  # so that the spell finds the dummy
            pupil |= buttons.AUTO_LOCK
        advance_play(world, [pupil, partner])
        if lesson < lessons.LESSONS:
            self._top_up(world)
        if self.task.id in _TASKS_ON_THE_BRIDGE:
            gap.keep_bridge(world)
        if not (self.is_task_done or self.has_failed):
            self._count_progress(world)
        if state.wait_frames:
            state.wait_frames -= 1
            if not state.wait_frames:
                self._next_task(world)
        elif _someone_fell(world) or self.task.has_failed(world):
            state.wait_frames = RETRY_FRAMES

    def go_to(self, world: World, task: int, fresh: bool = False) -> None:
        self.state.task, self.state.done = task, 0
        if self.is_over:
            return
        lesson = self.task.lesson
        begins_lesson = task == first_task_of(lesson)
        if fresh or (begins_lesson and lesson in _FRESH_LESSONS):
            rounds.begin_round(world)
            if lesson in _LESSONS_AT_THE_GAP:
                gap.cut(world)
        fighters = world.state.fighters
        fighters[lessons.DUMMY].modifiers = _GENTLE if lesson < lessons.LESSONS else ()
        stat_sources.refresh(world, lessons.DUMMY)
        if lesson == 2 and (fresh or begins_lesson):
            fighters[lessons.PUPIL].target = NOBODY
            at = world.state.floors[0].from_centre(_SECOND_DUMMY_AT, TILE)
            dummy = world.bodies.at[lessons.DUMMY]
            health.spawn_body(world, dummy.team, lessons.DUMMY, at, (0, ONE), dummy.max_hp)
        if lesson == 7 and begins_lesson:
            fighters[lessons.PUPIL].nodes, fighters[lessons.PUPIL].node_choices = {}, {}
        if self.task.id == "melt":  # or its wounds would let a push carry it to the far bank
            health.heal(world, lessons.DUMMY, world.bodies.at[lessons.DUMMY].max_hp)
        if self.task.id == "watch":
            for tile in lessons.demonstration_tiles(world):
                terrain.break_ground(world, tile, NOBODY, extra_frames=2 * FPS)

    def _next_task(self, world: World) -> None:
        if self.is_task_done:
            self.go_to(world, self.state.task + 1, fresh=_someone_fell(world))
        else:
            self.go_to(world, self.state.task - self.task.steps_back, fresh=True)

    def _count_progress(self, world: World) -> None:
        body, mark = world.bodies.at[lessons.PUPIL], self.mark(world)
        if mark and length(mark[0] - body.x, mark[1] - body.y) < MARK_RADIUS:
            world.emit(MarkReached())
        self.state.done += self.task.count(world)
        if self.is_task_done:
            self.state.done, self.state.wait_frames = self.task.times, self.task.praise_frames
            world.emit(TaskDone())

    def _dummy_input(self, world: World) -> int:
        if self.task.id in _TASKS_ON_THE_BRIDGE and gap.is_bridged(world):
            return gap.step_onto_bridge(world, world.bodies.at[lessons.DUMMY])
        if self.task.id == "burst" and not self.is_task_done:
            return _assault(world)
        swings = self.task.lesson == 3 and world.state.tick % _DUMMY_SWING_FRAMES == 0
        return buttons.B if swings else 0

    def _top_up(self, world: World) -> None:
        """Nobody runs out of health, magic or materials while they learn."""
        for index in range(world.state.body_count):
            body = world.bodies.at[index]
            if body.traits & ALIVE and 2 * body.hp < body.max_hp:
                health.heal(world, index, body.max_hp)
        pupil = world.state.fighters[lessons.PUPIL]
        if pupil.magic < FULL_MAGIC // 2:
            pupil.magic = FULL_MAGIC // 2
        if self.task.id in ("cancel", "burst") and not self.is_task_done:
            magic.refill(world, pupil, FULL_MAGIC)
        if self.task.id in ("special", "get_back"):  # so that a miss costs no wait
            pupil.special_cooldown = pupil.edge_cooldown = 0
        if self.task.lesson == 7 and not pupil.nodes:
            cost = world.catalog.weapons[pupil.weapon].nodes[0].cost
            pupil.materials = max(pupil.materials, cost)


def _assault(world: World) -> int:
    """The buttons with which the dummy walks up to the pupil and strikes again and again."""
    dummy, pupil = world.bodies.at[lessons.DUMMY], world.bodies.at[lessons.PUPIL]
    toward, tick = (pupil.x - dummy.x, pupil.y - dummy.y), world.state.tick
    if length(*toward) > _ASSAULT_GAP:
        return max(BY_BUTTONS, key=lambda bits: dot(BY_BUTTONS[bits], toward))
    strikes = tick % _ASSAULT_PERIOD < _ASSAULT_FRAMES and tick % 2
    return buttons.AUTO_LOCK | buttons.B * strikes


def _someone_fell(world: World) -> bool:
    return not all(
        world.bodies.at[player].traits & ALIVE for player in (lessons.PUPIL, lessons.DUMMY)
    )
