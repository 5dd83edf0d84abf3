"""An animated direction pad that shows a spell's motion in a loop."""

from itertools import pairwise
from math import cos, sin

from riftrune.engine.render.colors import WHITE, Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT
from riftrune.presentation.hud import icons
from riftrune.profile.player_options import PlayerOptions
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell, directions_of
from riftrune.sim.motions import assist

_STEPS_A_SECOND = 3.5
_REST_STEPS = 2


def arrows_of(options: PlayerOptions, catalog: Catalog, spell: Spell) -> str:
    """The arrows that cast `spell` under these options. None, if it is on no assist arrow."""
    if not options.combo_assist:
        return spell.motion
    choices = assist.usable(catalog, options.assist_spells)
    return buttons.ARROWS.get(assist.direction_of(spell, choices), "")


def draw_motion_guide(painter: Painter, rect: Rect, arrows: str, color: Color) -> None:
    x, y, reach = rect.left + rect.width / 2, rect.top + rect.height / 2, rect.width * 0.31
    directions = directions_of(arrows)
    drawn = painter.seconds * _STEPS_A_SECOND % (len(directions) + _REST_STEPS)

    def place(direction: int) -> complex:
        angle = icons.heading(direction)
        return complex(x + reach * cos(angle), y + reach * sin(angle))

    painter.panel(rect, color)
    for direction in {*buttons.CARDINALS, *directions}:
        at, is_lit = place(direction), direction in directions[: int(drawn)]
        icons.arrow(painter.canvas, at.real, at.imag, 22, direction, color if is_lit else FAINT)
    thumb = complex(x, y)
    for step, (start, end) in enumerate(pairwise([thumb, *map(place, directions)])):
        if drawn > step:
            thumb = start + (end - start) * min(1, drawn - step)
            painter.canvas.line(start.real, start.imag, thumb.real, thumb.imag, color, 2, 5)
    painter.canvas.disc(thumb.real, thumb.imag, 5, WHITE, glow=6)
