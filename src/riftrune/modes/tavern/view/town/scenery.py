"""Draws the stalls, the quest board, the plots and the defences on them."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade, from_hex, shade
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.rules.town import defences, people
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS, PEOPLE
from riftrune.modes.tavern.rules.town.plots import GATE_TILES, PLOTS, Plot
from riftrune.modes.tavern.rules.town.state import (
    Defence,
    DefenceBuilt,
    DefenceHurt,
    TownFired,
    config_of,
    town_of,
)
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.creatures.rig import Figure, RigPose
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons
from riftrune.presentation.strokes import TILE_PX, in_pixels, noise
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.world import World

_BEATS: Final = 24  # pictures of an idle loop, which are kept
_RISE_FRAMES: Final = 30
_FIRE_FRAMES: Final = 24
_HURT_FRAMES: Final = 10
_STONE, _STONE_RIM = from_hex("#16130F"), from_hex("#5A4C38")
_INVITING: Final = from_hex("#C8A050")


@lru_cache(maxsize=1024)
def _picture(figure: Figure, beat: int, states: tuple[str, ...]) -> Canvas:
    canvas = Canvas()
    figure.paint(canvas, (0, 0), RigPose(beat / _BEATS, states=dict.fromkeys(states, 1.0)))
    return canvas


def _idle(figure: Figure, clock: float, states: tuple[str, ...] = ()) -> Canvas:
    return _picture(figure, int(clock / figure.period * _BEATS) % _BEATS, states)


@lru_cache(maxsize=32)
def _rubble(figure: Figure, reach: float) -> Canvas:
    canvas = Canvas()
    canvas.glow(0, 2, reach * 1.5, fade(BLACK, 0.9))
    for n in range(int(reach / 2.5)):
        x, y, size = reach * noise(n), reach * 0.5 * noise(n + 40), 12 + 6 * noise(n + 80)
        fill, rim = shade(figure.color, 0.12), shade(figure.color, 0.55)
        canvas.box(x, y, size, 5, fill, rim, 1, angle=2 * noise(n + 120))
    return canvas


@lru_cache(maxsize=16)
def _empty_plot(icon: icons.Icon, is_affordable: bool) -> Canvas:
    """A foundation stone. Its sign is lit while the treasury can pay for something on it."""
    canvas, color = Canvas(), _INVITING if is_affordable else _STONE_RIM
    canvas.box(0, 0, 34, 30, _STONE, _STONE_RIM, 1.2, corner=5)
    for x, y in (-17, -15), (17, -15), (-17, 15), (17, 15):
        canvas.line(x, y, x, y - 7, color, 2)
    icons.draw(canvas, 0, 0, 17, icon, color)
    return canvas


def _posts(plot: Plot, at: Point) -> list[Point]:
    """Where its figure stands: once, or on each tile of a gate from the top down."""
    if plot.kind != "gate":
        return [at]
    x, y = map(abs, roads.offset(plot.road, 0, 1))
    steps = ((n - (GATE_TILES - 1) / 2) * TILE_PX for n in range(GATE_TILES))
    return [(at[0] + x * step, at[1] + y * step) for step in steps]


class TownScenery:
    def __init__(self, vfx: CoopVfxSystem) -> None:
        self._vfx = vfx
        # When each last happened, by place.
        self._built: dict[Vector, int] = {}
        self._fired: dict[Vector, int] = {}
        self._hurt: dict[Vector, int] = {}

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        for event in happened:
            match event:
                case DefenceBuilt(plot):
                    self._built[PLOTS[plot].at(world)] = self._vfx.now
                case DefenceHurt(plot):
                    self._hurt[PLOTS[plot].at(world)] = self._vfx.now
                case TownFired(_, at):
                    self._fired[at] = self._vfx.now

    def paint(self, canvas: Canvas, world: World, clock: float) -> None:
        self._paint_stalls(canvas, world, clock)
        built, known = (
            {one.plot: one for one in town_of(world).defences},
            icons.icons_of(world.catalog),
        )
        affordable = {
            one.plot
            for one in world.catalog[BUILDINGS].values()
            if one.ranks[0].price <= gold.treasury(world) and not one.needs
        }
        for number, plot in enumerate(PLOTS):
            if not self._vfx.sees(*(at := in_pixels(plot.at(world)))):
                continue
            if defence := built.get(number):
                self._paint_defence(canvas, world, defence, clock)
            else:
                canvas.extend(_empty_plot(known[f"plot_{plot.kind}"], plot.kind in affordable), *at)

    def _paint_stalls(self, canvas: Canvas, world: World, clock: float) -> None:
        figures, is_open = figures_of(world.catalog), not state_of(world).is_over
        clock *= is_open or state_of(world).phase == "won"
        board = in_pixels(floors.from_tavern(world, config_of(world).board_at, 1))
        if self._vfx.sees(*board):
            canvas.extend(_idle(figures["town.tavern"], clock), *board)
            if town_of(world).notices and len(town_of(world).quests) < config_of(world).most_quests:
                x, y, color = (
                    board[0],
                    board[1] - 88 + 3 * sin(clock / 12),
                    figures["town.tavern"].accent,
                )
                canvas.glow(x, y + 4, 18, additive(color, 0.5))
                canvas.text(x, y + 4, "!", 22, color, "center", True)
        for person in world.catalog[PEOPLE].values():
            if not self._vfx.sees(*(at := in_pixels(people.stall_of(world, person)))):
                continue
            if people.is_resident(world, person.id):
                canvas.extend(_idle(figures[f"person.{person.id}"], clock), *at)
            else:  # a bare counter tells that someone is missing
                canvas.box(*at, 68, 20, _STONE, shade(_STONE_RIM, 0.7), 1.2)
                canvas.line(at[0] - 33, at[1] - 10, at[0] - 31, at[1] - 44, _STONE_RIM, 2)
                canvas.line(at[0] + 33, at[1] - 10, at[0] + 25, at[1] - 30, _STONE_RIM, 2)

    def _paint_defence(self, canvas: Canvas, world: World, defence: Defence, clock: float) -> None:
        figure, plot = (
            figures_of(world.catalog)[f"building.{defence.building}"],
            PLOTS[defence.plot],
        )
        posts, share = (
            _posts(plot, in_pixels(defence.at)),
            defence.hp / defences.rank_of(world, defence).hp,
        )
        if not defence.hp:
            for post in posts:
                canvas.extend(_rubble(figure, 12 if posts[1:] else 24), *post)
            return
        ranks = tuple(f"rank_{rank}" for rank in range(2, defence.rank + 1))
        built, fired, hurt = (
            max(0.0, clock - times.get(defence.at, -_RISE_FRAMES))
            for times in (self._built, self._fired, self._hurt)
        )
        # A gate's posts crack one by one.
        cracked = ceil(len(posts) * (1 - share)) if posts[1:] else int(share < 0.6)
        shake = 2 * noise(int(clock)) * (hurt < _HURT_FRAMES)
        for number, (x, y) in enumerate(posts):
            states = ranks + ("battered",) * (number * 3 % len(posts) < cracked)
            if built < _RISE_FRAMES or (fired < _FIRE_FRAMES and "attack" in figure.clips):
                attack = 1 + fired / _FIRE_FRAMES if fired < _FIRE_FRAMES else 0.0
                pose = RigPose(
                    clock / figure.period, attack=attack, states=dict.fromkeys(states, 1)
                )
                size = ease_out(min(1.0, max(0.05, built / _RISE_FRAMES)))
                figure.paint(canvas, (x + shake, y), pose, size)
            else:
                canvas.extend(_idle(figure, clock, states), x + shake, y)
