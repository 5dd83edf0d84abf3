"""Shows, beneath a fighter, the elements whose cast would set one of their duo boons off."""

from math import pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, fade
from riftrune.engine.render.frame import Point
from riftrune.modes.survival.rules.builds import duos
from riftrune.modes.survival.rules.state import Survivor
from riftrune.presentation.hud import icons
from riftrune.presentation.palette import ELEMENTS
from riftrune.presentation.strokes import pale
from riftrune.sim.world import World

BELOW_PX: Final = 44
PITCH_PX: Final = 26
RADIUS_PX: Final = 11


def paint(canvas: Canvas, world: World, survivor: Survivor, player: int, at: Point) -> None:
    """Each element's ring runs down with the time that is left."""
    awaited = duos.awaited(world, survivor, player) if survivor.recent_elements else {}
    for place, element in enumerate(sorted(awaited)):
        x, y = at[0] + PITCH_PX * (place - (len(awaited) - 1) / 2), at[1] + BELOW_PX
        sweep, color = tau * awaited[element] / duos.PAIRING_FRAMES, pale(ELEMENTS[element], 0.3)
        canvas.disc(x, y, RADIUS_PX, fade(BLACK, 0.8))
        canvas.arc(x, y, RADIUS_PX, -pi / 2, sweep, color, 1.6, 2)
        icons.draw(canvas, x, y, 13, icons.icons_of(world.catalog)[element], color)
