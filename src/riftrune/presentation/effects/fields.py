"""The default drawing for each type of field effect, used if a move has none of its own."""

from math import tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive
from riftrune.presentation.effects import common, fire_and_ice, shadow_and_light
from riftrune.presentation.effects.marks import Drawing, Mark
from riftrune.presentation.effects.move_visuals import MoveVisual
from riftrune.presentation.strokes import hot
from riftrune.sim.effects.fields import Cloud, Decoy, HealField
from riftrune.sim.effects.hazards import Hazard, Trap
from riftrune.sim.effects.on_target import Snare, Summon
from riftrune.sim.effects.travelling import Ring, Rush, Sweep
from riftrune.sim.state import Zone
from riftrune.sim.world import World

_WAKE_PX: Final = 22


def wave(canvas: Canvas, m: Mark, age: float) -> None:
    start = m.angle - m.sweep / 2
    wake = min(_WAKE_PX, m.radius)
    canvas.arc(m.x, m.y, m.radius - wake / 2, start, m.sweep, additive(m.color, 0.3), wake)
    canvas.arc(m.x, m.y, m.radius - wake, start, m.sweep, additive(m.tint, 0.7), 1.5)
    canvas.arc(m.x, m.y, m.radius, start, m.sweep, additive(hot(m.color), 1.2), 4, 7)


def arm(canvas: Canvas, m: Mark, age: float) -> None:
    end = m.at(m.length)
    canvas.pie(m.x, m.y, m.length, m.angle - 0.4, 0.4, additive(m.tint, 0.16))
    canvas.line(m.x, m.y, *end, additive(m.color, 0.45), 2 * m.radius, 5)
    canvas.line(m.x, m.y, *end, additive(hot(m.color), 1.2), 3, 6)


def streaks(canvas: Canvas, m: Mark, age: float) -> None:
    """Behind a runner, who has a bow wave ahead."""
    canvas.arc(m.x, m.y, m.radius + 10, m.angle - 1.1, 2.2, additive(hot(m.color), 1.2), 4, 6)
    for streak in range(5):
        aside, reach = m.radius * (streak / 2 - 1), min(age * 14 + 14, 90 + 30 * m.roll(streak))
        canvas.line(*m.at(0, aside), *m.at(-reach, aside), additive(m.color, 0.9), 5, 0, 1, CLEAR)


def haze(canvas: Canvas, m: Mark, age: float) -> None:
    """A hazard, which may be a cone."""
    if m.sweep >= tau:
        common.swirl(canvas, m, age)
    else:
        fill, rim = additive(m.color, 0.2), additive(m.color, 0.9)
        canvas.pie(m.x, m.y, m.radius, m.angle - m.sweep / 2, m.sweep, fill, rim, 2)


def jaws(canvas: Canvas, m: Mark, age: float) -> None:
    """A trap that has not sprung yet."""
    common.field(canvas, m, age)
    size = min(m.radius, 22)
    canvas.star(m.x, m.y, size, size * 0.4, 6, additive(m.color, 0.5), additive(m.tint, 0.9))


_BY_TYPE: Final[dict[type, Drawing]] = {
    Ring: wave,
    Sweep: arm,
    Rush: streaks,
    Hazard: haze,
    Trap: jaws,
    Snare: jaws,
    Cloud: fire_and_ice.steam,
    HealField: shadow_and_light.heal_field,
    Decoy: common.nothing,  # these two are drawn as bodies
    Summon: common.nothing,
}


def is_brief(world: World, zone: Zone) -> bool:
    """Whether it strikes as it moves, and so must not fade before it has ended."""
    return isinstance(world.catalog.effects[zone.effect], Ring | Sweep | Rush)


def drawing_of(world: World, zone: Zone, visual: MoveVisual) -> Drawing:
    """A move's own drawing fits one type of effect, and a mod may give the move others."""
    kind = type(world.catalog.effects[zone.effect])
    if visual.field and visual.field_type == kind.__struct_config__.tag:
        return visual.field
    return _BY_TYPE.get(kind, common.field)
