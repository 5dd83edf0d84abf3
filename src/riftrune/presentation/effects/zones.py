"""The default drawings of zones: a telegraph before it lands, and each type of lasting field."""

from math import pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive
from riftrune.presentation.drawing import pale
from riftrune.presentation.effects import common, fire_and_ice, shadow_and_light
from riftrune.presentation.effects.move_visuals import MoveVisual
from riftrune.presentation.effects.one_shots import Drawing, Emitter
from riftrune.sim.effects.fields import Cloud, Decoy, Hazard, HealField, ProximityTrap
from riftrune.sim.effects.on_target import Snare, Summon
from riftrune.sim.effects.travelling import Ring, Rush, Sweep
from riftrune.sim.state import Zone
from riftrune.sim.world import World

# Filling a larger circle would take software GL several milliseconds, so it gets a moving band.
_LARGEST_FILL_PX: Final = 140

_WAKE_PX: Final = 22


def telegraph(canvas: Canvas, m: Emitter, t: float) -> None:
    edge = additive(pale(m.color, 0.4 * t), 0.65 + 0.45 * t)
    fill, front = additive(m.color, 0.1 + 0.1 * t), additive(m.color, 0.8)
    owner = additive(m.tint, 0.75)
    if m.length:
        span = m.length + m.radius
        canvas.box(*m.at(span * t / 2), span * t, 2 * m.radius, fill, angle=m.angle)
        canvas.line(*m.at(span * t, -m.radius), *m.at(span * t, m.radius), front, 2.5, 5)
        canvas.arc(*m.at(m.length), m.radius, m.angle - pi / 2, pi, edge, 1.6)
        for side in (-m.radius, m.radius):
            canvas.line(*m.at(0, side), *m.at(m.length, side), edge, 1.6, 3)
        for arrow in range(1, int(span / 64)):
            canvas.kite(*m.at(arrow * 64 + 20 * t), 10, -6, m.radius, owner, angle=m.angle)
        return
    start, filled = m.angle - m.sweep / 2, m.radius * t
    if m.sweep < tau:
        canvas.pie(m.x, m.y, filled, start, m.sweep, fill, front, 1.5)
        for side in (start, start + m.sweep):
            canvas.line(m.x, m.y, *m.out(m.radius, side), edge, 1.6, 3)
    elif m.radius <= _LARGEST_FILL_PX:
        canvas.disc(m.x, m.y, filled, fill, front, 1.5)
    else:
        canvas.ring(m.x, m.y, max(0.0, filled - 12), fill, min(24.0, filled))
        canvas.ring(m.x, m.y, filled, front, 1.5)
    canvas.arc(m.x, m.y, m.radius, start, m.sweep, edge, 1.8, 4)
    canvas.arc(m.x, m.y, m.radius - 6, start, m.sweep, owner, 2, dash=m.radius * tau / 24)
    if m.sweep >= tau:
        canvas.star(m.x, m.y, 11, 2.5, 4, edge, CLEAR)


def wave(canvas: Canvas, m: Emitter, age: float) -> None:
    start = m.angle - m.sweep / 2
    wake = min(_WAKE_PX, m.radius)
    canvas.arc(m.x, m.y, m.radius - wake / 2, start, m.sweep, additive(m.color, 0.3), wake)
    canvas.arc(m.x, m.y, m.radius - wake, start, m.sweep, additive(m.tint, 0.7), 1.5)
    canvas.arc(m.x, m.y, m.radius, start, m.sweep, additive(pale(m.color), 1.2), 4, 7)


def arm(canvas: Canvas, m: Emitter, age: float) -> None:
    end = m.at(m.length)
    canvas.pie(m.x, m.y, m.length, m.angle - 0.4, 0.4, additive(m.tint, 0.16))
    canvas.line(m.x, m.y, *end, additive(m.color, 0.45), 2 * m.radius, 5)
    canvas.line(m.x, m.y, *end, additive(pale(m.color), 1.2), 3, 6)


def streaks(canvas: Canvas, m: Emitter, age: float) -> None:
    """Behind a runner, who has a bow wave ahead."""
    canvas.arc(m.x, m.y, m.radius + 10, m.angle - 1.1, 2.2, additive(pale(m.color), 1.2), 4, 6)
    for streak in range(5):
        aside, reach = m.radius * (streak / 2 - 1), min(age * 14 + 14, 90 + 30 * m.roll(streak))
        canvas.line(*m.at(0, aside), *m.at(-reach, aside), additive(m.color, 0.9), 5, 0, 1, CLEAR)


def haze(canvas: Canvas, m: Emitter, age: float) -> None:
    """A hazard, which may be a cone."""
    if m.sweep >= tau:
        common.swirl(canvas, m, age)
    else:
        fill, rim = additive(m.color, 0.2), additive(m.color, 0.9)
        canvas.pie(m.x, m.y, m.radius, m.angle - m.sweep / 2, m.sweep, fill, rim, 2)


def jaws(canvas: Canvas, m: Emitter, age: float) -> None:
    """A trap that has not sprung yet."""
    common.field(canvas, m, age)
    size = min(m.radius, 22)
    canvas.star(m.x, m.y, size, size * 0.4, 6, additive(m.color, 0.5), additive(m.tint, 0.9))


_BY_TYPE: Final[dict[type, Drawing]] = {
    Ring: wave,
    Sweep: arm,
    Rush: streaks,
    Hazard: haze,
    ProximityTrap: jaws,
    Snare: jaws,
    Cloud: fire_and_ice.steam,
    HealField: shadow_and_light.heal_field,
    Decoy: common.nothing,  # these two are drawn as bodies
    Summon: common.nothing,
}


def is_brief(world: World, zone: Zone) -> bool:
    """Whether it strikes as it moves, and so must not fade before it has ended."""
    return isinstance(world.catalog.effects[zone.effect], Ring | Sweep | Rush)


def field_drawing(world: World, zone: Zone, visual: MoveVisual) -> Drawing:
    """A move's own drawing fits one type of effect, and a mod may give the move others."""
    kind = type(world.catalog.effects[zone.effect])
    if visual.field and visual.field_type == kind.__struct_config__.tag:
        return visual.field
    return _BY_TYPE.get(kind, common.field)
