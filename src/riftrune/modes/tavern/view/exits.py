"""Paints the two exits of a beaten lair, the ring of a hero who is leaving, and the victory."""

from cmath import rect
from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade, shade
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals import exits, recall
from riftrune.modes.tavern.rules.state import Exits
from riftrune.presentation import palette
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.strokes import noise, pale
from riftrune.sim.geometry import Vector
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

HOME: Final = palette.HP_FULL
_ROCKET_FRAMES: Final = 22  # from one to the next
_RISING_FRAMES, _SPARK_FRAMES = 30, 70
_SPARKS: Final = 22


def paint_exits(canvas: Canvas, world: World, ways: Exits, clock: float) -> None:
    size = ease_out(min(1.0, ways.frames / exits.OPENING_FRAMES)) * exits.RADIUS / PX
    x, y = ways.home[0] / PX, ways.home[1] / PX
    canvas.glow(x, y, size * 3, additive(HOME, 0.35))
    canvas.disc(x, y, size, fade(BLACK, 0.9), HOME, 2.5, 8)
    for arm in range(4):
        start = clock / 22 * (1 + arm % 2) + arm * tau / 4
        canvas.arc(x, y, size * (0.92 - 0.07 * arm), start, 1.5, additive(HOME, 0.7), 2, 3)
    icons.draw(canvas, x, y, 30, icons_of(world.catalog)["structure.tavern"])
    if ways.stairs:
        _paint_stairs(
            canvas, ways.stairs, size, icons_of(world.catalog)["stairs_down"].color, clock
        )


def _paint_stairs(canvas: Canvas, at: Vector, size: float, color: Color, clock: float) -> None:
    x, y = at[0] / PX, at[1] / PX
    canvas.glow(x, y, size * 3, additive(color, 0.3))
    canvas.box(x, y, size * 2, size * 2, BLACK, color, 2.5, 8, 3)
    for step in range(5):
        light = (1 - step / 5) * (0.85 + 0.15 * sin(clock / 10 - step))
        width, top = size * (1.8 - 0.24 * step), y + size * (0.74 - 0.36 * step)
        canvas.box(x, top, width, size * 0.3, shade(color, 0.4 * light), shade(color, light), 1)


def paint_leaving(canvas: Canvas, world: World, player: int, x: float, y: float) -> None:
    """A ring that fills while a hero calls for the way home, or stands in an exit."""
    state, floor = tavern_of(world).state, floors.of(world, player)
    ways = state.portals[floor - 1].exits if floor != floors.LAND else None
    if share := state.seats[player].recall_frames / recall.RECALL_FRAMES:
        canvas.line(x, y, x, y - 220 * share, additive(HOME, 0.5 * share), 46, 0, 10, CLEAR)
        canvas.ring(x, y - 8, 110 - 64 * share, additive(HOME, share), 1.5, 4, 12, share * 5)
        canvas.arc(x, y - 8, 40, -pi / 2, tau * share, HOME, 3.5, 6)
    elif ways and ways.steps[player] > 1:
        share = ways.steps[player] / exits.STEP_FRAMES
        canvas.arc(x, y - 8, 48, -pi / 2, tau * share, WHITE, 3.5, 6)
    elif ways and exits.is_descending(ways, player):
        icons.medallion(canvas, x + 26, y - 34, 24, icons_of(world.catalog)["stairs_down"])


def paint_victory(canvas: Canvas, world: World, frames: float) -> None:
    """The dawn, and fireworks above the tavern."""
    home, colors = complex(*world.state.floors[floors.LAND].centre) / PX, list(palette.ELEMENTS)
    dawn = additive(palette.COMBO_ACTIVE, 0.22 * min(1.0, frames / (5 * FPS)))
    canvas.glow(home.real, home.imag, 900, dawn)
    newest = int(frames - 2 * FPS) // _ROCKET_FRAMES
    for rocket in range(
        max(0, newest - (_RISING_FRAMES + _SPARK_FRAMES) // _ROCKET_FRAMES), newest + 1
    ):
        age = frames - 2 * FPS - rocket * _ROCKET_FRAMES
        peak = home + complex(
            (-1) ** rocket * (400 + 230 * noise(rocket)), -170 + 170 * noise(rocket + 50)
        )
        color = pale(icons.element_color(colors[rocket % len(colors)]), 0.2)
        if age < _RISING_FRAMES:
            head, tail = (
                home + (peak - home) * max(0, age - lag) / _RISING_FRAMES for lag in (0, 6)
            )
            canvas.line(head.real, head.imag, tail.real, tail.imag, color, 4, 5, 1, CLEAR)
        elif (spent := (age - _RISING_FRAMES) / _SPARK_FRAMES) < 1:
            _paint_sparks(canvas, peak, spent, color)


def _paint_sparks(canvas: Canvas, middle: complex, spent: float, color: Color) -> None:
    canvas.glow(middle.real, middle.imag, 220, additive(color, 0.3 * (1 - spent)))
    for spark in range(2 * _SPARKS):
        way = rect((170, 100)[spark % 2] * ease_out(spent), spark * pi / _SPARKS)
        head, tail = middle + way + 50j * spent**2, middle + way * 0.7 + 25j * spent**2
        canvas.line(
            head.real, head.imag, tail.real, tail.imag, fade(color, 1 - spent**2), 4, 5, 1, CLEAR
        )
