"""The `frame` case: all that one frame costs in the worst scene of each mode.

The scenes are those of `arena`, `horde` and `tavern`, drawn as in `render`. Each frame also takes
the deepest rollback, as an online guest's does at worst.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from statistics import median, median_low
from time import perf_counter
from typing import Final, NamedTuple

from riftrune.devtools.bench import horde, simulation
from riftrune.devtools.bench.drawing import players_picture, prepared_view
from riftrune.devtools.bench.timing import milliseconds, summary
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.inputs import Input
from riftrune.engine.render.offscreen import Offscreen
from riftrune.match.session import ROLLBACK_FRAMES
from riftrune.match.setup import mode_of, setup_of
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.view import view_spec
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.units import FPS
from riftrune.sim.world import World, step

_FRAMES: Final = 300
_PARTS: Final = ("tick", "sound", "build", "draw", "rollback")

# For each frame: the world, and what gives its inputs.
Scene = Iterator[tuple[World, Callable[[], Sequence[Input]]]]


class _Sample(NamedTuple):
    seconds: list[float]  # of each part
    world_scale: int


def bench_frame(count: int | None) -> dict[str, float]:
    """The first figures are those of the slowest mode, beside the length of a frame."""
    warm_up(crowds=True)
    picture = players_picture(frames := count or _FRAMES)
    scenes = {"arena": arena_scene(), "survival": _survival_scene(), "tavern": _tavern_scene()}
    by_mode = {mode: frame_costs(picture, scene, frames) for mode, scene in scenes.items()}
    picture.close()
    slowest = max(by_mode.values(), key=lambda costs: costs["median_ms"])
    figures = {name: slowest[name] for name in ("median_ms", "p99_ms", "baseline_ms")}
    for mode, costs in by_mode.items():
        figures[f"{mode}_ms"] = costs.pop("median_ms")
        figures |= {f"{mode}_{name}": costs[name] for name in costs if name != "baseline_ms"}
    return figures


def frame_costs(picture: Offscreen, scene: Scene, frames: int) -> dict[str, float]:
    """The whole frame, the same without its rollback, and the median of each part."""
    samples = list(islice(_samples(picture, scene), frames))
    times = [sample.seconds for sample in samples]
    parts = zip(_PARTS, zip(*times, strict=True), strict=True)
    return {
        **summary([sum(seconds) for seconds in times], 1000 / FPS),
        "offline_ms": milliseconds(median(sum(seconds[:-1]) for seconds in times)),
        **{f"{part}_ms": milliseconds(median(seconds)) for part, seconds in parts},
        "scale": median_low(sample.world_scale for sample in samples),
    }


def arena_scene() -> Scene:
    for session in simulation.fights():
        while simulation.is_full_fight(session.world):
            yield session.world, session.poll


def _survival_scene() -> Scene:
    world = horde.crowded_world(horde.ENEMIES)
    while True:
        horde.top_up(world, horde.ENEMIES)
        yield world, partial(horde.inputs_for, world)


def _tavern_scene() -> Scene:
    session = simulation.scattered_party(1)
    while True:
        simulation.heal_all(session.world)
        yield session.world, session.poll


def _samples(picture: Offscreen, scene: Scene) -> Iterator[_Sample]:
    shown, speaker = None, AudioSystem(SOUND_BANK)  # not started: mixing is another process's work
    for world, poll in scene:
        if world is not shown:
            shown, view = world, prepared_view(picture, world)
            soundtrack = view_spec(mode_of(setup_of(world))).soundtrack
            director = Director(speaker, soundtrack, range(len(world.state.fighters)))
            director.hear(world, (), Listener(*view.hearing()))  # which loads the sounds
        scale, marks = picture.renderer.auto_scale.scale, [perf_counter()]
        events = step(world, inputs := poll())
        marks.append(perf_counter())
        director.hear(world, events, Listener(*view.hearing()))
        marks.append(perf_counter())
        view.observe(world, events)
        view.pass_time(world)
        frame = view.frame(world)
        marks.append(perf_counter())
        picture.draw(frame)
        marks.append(perf_counter())
        seconds = [end - start for start, end in pairwise(marks)]
        yield _Sample([*seconds, _time_rollback(world, inputs)], scale)


def _time_rollback(world: World, held: Sequence[Input]) -> float:
    """A restore and 8 ticks with their snapshots. Afterwards the world is as it was."""
    before, start = world.snapshot(), perf_counter()
    world.restore(before)
    for _ in range(ROLLBACK_FRAMES):
        step(world, held)
        world.snapshot()
    seconds = perf_counter() - start
    world.restore(before)
    return seconds
