"""Draws what the house has gained: its extensions, a flag for each resident, and shutters."""

from math import sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, from_hex, shade
from riftrune.engine.render.frame import Point
from riftrune.modes.tavern.rules.town import house, people
from riftrune.modes.tavern.rules.town.state import town_of
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.creatures.rig import RigPose
from riftrune.presentation.hud import icons
from riftrune.sim.world import World

_FLAG_SPAN_PX: Final = 132
_FLAG_PX: Final = 19
_OAK: Final = from_hex("#E0B070")


def paint_extensions(canvas: Canvas, world: World, at: Point, pose: RigPose, tint: Color) -> None:
    """Behind the house, the newest at the back. They share its wounds and its fall."""
    for extension in reversed(town_of(world).extensions):
        figures_of(world.catalog)[f"extension.{extension}"].paint(canvas, at, pose, tint=tint)


def paint_front(canvas: Canvas, world: World, at: Point, clock: float) -> None:
    if not (body := house.body_of(world)).hp:
        return
    for x in (at[0] - 42, at[0] + 42) if body.shield else ():
        for plank in (-1, 0, 1):
            canvas.box(
                x, at[1] + 22 + 7 * plank, 30, 6, shade(_OAK, 0.3), _OAK, 1, angle=plank / 20
            )
    residents, known = people.residents(world), icons.icons_of(world.catalog)
    pitch = min(_FLAG_PX, _FLAG_SPAN_PX / max(1, len(residents)))
    for number, person in enumerate(residents):
        icon = known[f"person.{person.id}"]
        x, y = at[0] + (number - (len(residents) - 1) / 2) * pitch, at[1] - 1
        turn = 0.1 * sin(clock / 25 + number)
        canvas.box(x - 6 * turn, y, 14, 17, shade(icon.color, 0.2), icon.color, 1, angle=turn)
        icons.draw(canvas, x - 6 * turn, y, 10, icon)
