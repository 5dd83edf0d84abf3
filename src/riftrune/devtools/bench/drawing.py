"""The `render` case: four Master bots fight, and each tick is drawn at low quality in 720p.

Then the crowd of the `horde` case is drawn, for the figures whose names begin with `horde_`,
and for those with `tavern_` a screen split among four heroes on four floors.
"""

from collections.abc import Iterator, Sequence
from itertools import count as seeds
from itertools import cycle, islice
from random import Random
from statistics import median, median_low
from time import perf_counter
from typing import Final, NamedTuple

import pygame

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.bench import horde
from riftrune.devtools.bench.simulation import heal_all, scattered_party
from riftrune.devtools.bench.timing import summary
from riftrune.engine.render.frame import HEIGHT, WIDTH, Frame, Sprites
from riftrune.engine.render.offscreen import Offscreen
from riftrune.engine.render.quality import AUTO_SCALE, SCALE_DOWN_FRAMES, AutoScale
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.scenario import start_scenario
from riftrune.match.setup import mode_of, setup_of
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.spec import ArenaPlayer, ArenaScenario
from riftrune.presentation.style import plain_style
from riftrune.presentation.view import View, view_spec
from riftrune.sim.events import Event
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.world import World, step

_FRAMES: Final = 1200
_HORDE_FRAMES: Final = 150
_TAVERN_FRAMES: Final = 300
_SPRITE_SIDE: Final = 32
_SETTLING_FRAMES: Final = SCALE_DOWN_FRAMES + 1


class _Sample(NamedTuple):
    build_seconds: float
    draw_seconds: float
    draw_calls: int
    quads: int
    world_scale: int


def bench_render(count: int | None) -> dict[str, float]:
    """`median_ms` is the CPU time to build a frame; `frame_ms` adds drawing all of it."""
    warm_up()
    picture = players_picture(frames := count or _FRAMES)
    samples = list(
        islice(_fights(picture, -(-frames // len(built_in_catalog().plain_arenas))), frames)
    )
    crowded = list(islice(_crowd(picture), min(frames, _HORDE_FRAMES)))
    split = list(islice(_split(picture), min(frames, _TAVERN_FRAMES)))
    picture.close()
    return _figures(samples) | _named("horde", crowded) | _named("tavern", split)


def players_picture(frames: int) -> Offscreen:
    """Low quality in 720p, with the automatic scale: what a player without a graphics card gets."""
    picture = Offscreen(quality="low", is_live=True)
    if frames > SCALE_DOWN_FRAMES:  # fewer could not move it
        picture.renderer.world_scale = AUTO_SCALE
    return picture


def _named(scene: str, samples: Sequence[_Sample]) -> dict[str, float]:
    figures = {f"{scene}_{name}": value for name, value in _figures(samples).items()}
    return {f"{scene}_ms": figures.pop(f"{scene}_median_ms"), **figures}


def _figures(samples: Sequence[_Sample]) -> dict[str, float]:
    quads = int(median(sample.quads for sample in samples))
    whole = summary([sample.build_seconds + sample.draw_seconds for sample in samples], 0)
    return {
        **summary([sample.build_seconds for sample in samples], _blit_ms(quads)),
        "frame_ms": whole["median_ms"],
        "frame_p99_ms": whole["p99_ms"],
        "draw_calls": max(sample.draw_calls for sample in samples),
        "quads": quads,
        "scale": median_low(sample.world_scale for sample in samples),
    }


def _fights(picture: Offscreen, frames_each: int) -> Iterator[_Sample]:
    catalog = built_in_catalog()
    players = tuple(ArenaPlayer(bot="master", weapon=w) for w in list(catalog.weapons)[:4])
    for seed, arena in zip(seeds(1), cycle(catalog.plain_arenas)):
        scenario = ArenaScenario(
            ticks=1, player=players, arena=arena, seed=seed, skip_countdown=True
        )
        session = start_scenario(scenario, catalog)
        world = session.world
        view = prepared_view(picture, world)
        while world.state.tick < frames_each and arena_of(world).state.phase == "combat":
            yield _sample(picture, view, world, session.tick())


def _crowd(picture: Offscreen) -> Iterator[_Sample]:
    warm_up(crowds=True)
    world = horde.crowded_world(horde.ENEMIES)
    view = prepared_view(picture, world)
    while True:
        horde.top_up(world, horde.ENEMIES)
        yield _sample(picture, view, world, step(world, horde.inputs_for(world)))


def _split(picture: Offscreen) -> Iterator[_Sample]:
    session = scattered_party(1)
    world = session.world
    view = prepared_view(picture, world)
    while True:
        heal_all(world)
        yield _sample(picture, view, world, session.tick())


def prepared_view(picture: Offscreen, world: World) -> View:
    """With the floor baked and the scale settled, as the game has them after the countdown."""
    spec = view_spec(mode := mode_of(setup_of(world)))
    spec.prepare(world.catalog)
    MODE_SPECS[mode].warm_up()  # again, now with the picture's kernels
    view = spec.new_view(world, plain_style(len(world.state.fighters)), False)
    view.cheap = True
    renderer, first = picture.renderer, view.frame(world)
    renderer.auto_scale = AutoScale()
    for _ in range(_SETTLING_FRAMES if renderer.world_scale == AUTO_SCALE else 1):
        picture.draw(first)
    return view


def _sample(picture: Offscreen, view: View, world: World, events: Sequence[Event]) -> _Sample:
    began = perf_counter()
    view.observe(world, events)
    view.pass_time(world)
    frame = view.frame(world)
    built = perf_counter()
    scale = picture.renderer.auto_scale.scale
    picture.draw(frame)
    drawn = perf_counter()
    return _Sample(built - began, drawn - built, picture.renderer.draw_calls, _quads(frame), scale)


def _quads(frame: Frame) -> int:
    parts = [part for pane in frame.panes for part in (pane.world, pane.backdrop, *pane.layers)]
    parts.append(frame.overlay)
    return sum(len(part.records if isinstance(part, Sprites) else part) for part in parts if part)


def _blit_ms(sprites: int) -> float:
    """The baseline: clear a surface, and blit as many ready-made translucent sprites onto it."""
    screen = pygame.Surface((WIDTH, HEIGHT), depth=32)
    sprite = pygame.Surface((_SPRITE_SIDE, _SPRITE_SIDE), pygame.SRCALPHA)
    pygame.draw.ellipse(sprite, (0, 212, 255, 160), sprite.get_rect())
    rng = Random(1)
    places = [(rng.randrange(WIDTH), rng.randrange(HEIGHT)) for _ in range(sprites)]
    seconds = []
    for shift in range(100):
        began = perf_counter()
        screen.fill((10, 10, 18))
        screen.blits([(sprite, (x + shift, y)) for x, y in places], doreturn=False)
        seconds.append(perf_counter() - began)
    return median(seconds) * 1000
