"""Draws what a fighter's hands hold: a charged element, a mode's sign, or a spell that winds up."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.figures.body import MODE_COLORS
from riftrune.presentation.palette import ELEMENTS
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_MODE_CORNERS: Final = {"R": 3, "L": 4, "B": 6}
_SIGN_PX: Final = 10
_CHARGE_PX: Final = 5.5  # the radius of an element at a hand
_CLEAR_PX: Final = 23  # that it keeps from the figure's middle, so as not to hide it
_SPENDING_PX: Final = 3  # that it grows by in the wind-up of the move that spends it

_MODE_SIGN: Final = ParametricDrawing(__file__, "mode_sign")
_GATHERING: Final = ParametricDrawing(__file__, "gathering")


def paint_hands(
    canvas: Canvas,
    world: World,
    fighter: Fighter,
    middle_x: float,
    hands: tuple[Point, Point],
    windup: float,
    clock: float,
) -> None:
    """`hands` are the weapon's and the free one. `windup` runs from 0 to 1."""
    looks, free = looks_of(world.catalog), hands[1]
    use = fighter.action.instance if windup and fighter.action else None
    spent = use.charge if use else ""
    if use and not spent and (color := looks.of_move[use.move].color):
        _GATHERING.paint(canvas, *free, windup, *color)
    elif not use and (mode := active_mode(fighter)):
        _MODE_SIGN.paint(canvas, *free, _SIGN_PX, _MODE_CORNERS[mode], clock, *MODE_COLORS[mode])
    if element := spent or fighter.charge:
        drawing, growth = looks.drawings[f"{element}_in_hand"], _SPENDING_PX * windup * bool(spent)
        for side, (x, y) in zip((-1, 1), sorted(hands), strict=True):
            x = middle_x + side * max(_CLEAR_PX, side * (x - middle_x))
            emitter = Emitter(x, y, ELEMENTS[element], radius=_CHARGE_PX + growth)
            drawing.paint(canvas, emitter, clock / FPS)
