"""Draws the tells of enemies' behaviours and of bosses' mechanics, and plays their effects."""

from cmath import phase, rect
from math import pi, sin, tau
from typing import Any, Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, additive, fade
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.foes import behaviours, mechanics, shells
from riftrune.modes.tavern.rules.foes import state as foes
from riftrune.modes.tavern.rules.foes.definitions import Channel, Soak, Ward
from riftrune.modes.tavern.rules.foes.state import Fight
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.view.assaults import mortars
from riftrune.modes.tavern.view.assaults.messages import SOAK_COLOR
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud import icons
from riftrune.presentation.strokes import pale
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, HUNTING, NOBODY
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_MOST_TELLS: Final = 12
_DROP_PX: Final = 380  # from which the blow of a circle falls
_SHARDS: Final = Spray("shard", 22, 8, 50, 9, lift=50, tinted=0)


def _place(world: World, row: int, between: float) -> complex:
    body = world.bodies.at[row]
    moved = complex(body.moved_x, body.moved_y)
    return (complex(body.x, body.y) + moved * (between - 1)) / PX


def _accent(world: World, row: int) -> Color:
    return figure_of(world.catalog, world.catalog.creatures[world.bodies.at[row].kind].id).accent


def paint(
    canvas: Canvas, world: World, floor: int, seen: Any, clock: float, between: float
) -> None:
    """`seen` are the rows of the crowd in the picture."""
    state, bodies = state_of(world), world.bodies
    special = seen[behaviours.kinds_with(world.catalog)[bodies.array["kind"][seen]]]
    for row in special[:_MOST_TELLS].tolist():
        _paint_enemy(canvas, world, row, clock, between)
    if floor == floors.LAND:
        mortars.paint_shells(canvas, world, between)
    for fight in state.foes.fights:
        if floors.of(world, fight.body) == floor and bodies.at[fight.body].traits & ALIVE:
            _paint_fight(canvas, world, fight, clock, between)


def _paint_enemy(canvas: Canvas, world: World, row: int, clock: float, between: float) -> None:
    state, body = state_of(world), world.bodies.at[row]
    if not (behaviour := behaviours.of(world.catalog, body)):
        return
    at, color = _place(world, row, between), _accent(world, row)
    if behaviour.kind == "cover" and world.ai_rows.at[row].behaviour == HUNTING:
        light = additive(color, 0.3)
        canvas.polygon(at.real, at.imag, behaviour.radius / PX, 6, fade(light, 0.12), light, 1.2)
    for healer, patient in state.foes.beams:
        if healer == row and world.bodies.at[patient].traits & ALIVE:
            _paint_beam(canvas, at, _place(world, patient, between), color, clock)
    target = dict(state.foes.focus).get(row, NOBODY)
    if behaviour.kind == "hunt" and target != NOBODY:
        _paint_mark(canvas, at, _place(world, target, between), color, clock)
    elif behaviour.kind == "sap" and target != NOBODY:
        size = 7 + 2 * sin(clock / 2)
        canvas.star(at.real - 4, at.imag - 32, size, 2, 5, pale(color), glow=6, angle=clock / 4)
    elif behaviour.kind == "shell":
        loaded = shells.frames_loaded(world, body, behaviour) / behaviour.frames
        mortars.paint_loading(canvas, at, loaded, color)
    for theft in state.foes.thefts:
        if theft.body == row and behaviour.kind == "steal":
            x, y, left = at.real, at.imag - 46, theft.frames_left / behaviour.frames
            canvas.disc(x, y, 14, fade(BLACK, 0.8))
            canvas.arc(x, y, 14, -pi / 2, tau * left, color, 2.5, 4)
            canvas.text(x, y, str(theft.gold), 11, color, "center", True)


def _paint_beam(canvas: Canvas, start: complex, end: complex, color: Color, clock: float) -> None:
    """With crosses that travel to the patient."""
    canvas.line(start.real, start.imag, end.real, end.imag, additive(color, 0.6), 2, 5)
    for number in range(3):
        at = start + (end - start) * ((clock / 45 + number / 3) % 1)
        canvas.box(at.real, at.imag, 12, 4, pale(color), glow=3)
        canvas.box(at.real, at.imag, 4, 12, pale(color))


def _paint_mark(canvas: Canvas, start: complex, end: complex, color: Color, clock: float) -> None:
    """A thread from the hunter, and brackets around its victim."""
    thread = additive(color, 0.55)
    canvas.line(
        start.real, start.imag, end.real, end.imag, thread, 1.4, dash=12, dash_offset=-clock
    )
    for number in range(4):
        angle = clock / 40 + number * tau / 4
        at = end - 8j + rect(33 + 3 * sin(clock / 6), angle)
        canvas.kite(at.real, at.imag, 8, -3, 13, color, glow=3, angle=angle + pi)


def _paint_fight(canvas: Canvas, world: World, fight: Fight, clock: float, between: float) -> None:
    catalog, at = world.catalog, _place(world, fight.body, between)
    radius, accent = world.bodies.at[fight.body].radius / PX * 2.7, _accent(world, fight.body)
    for row in fight.pylons:
        if world.bodies.at[row].traits & ALIVE:
            start, light = _place(world, row, between), additive(_accent(world, row), 0.7)
            end = at + rect(radius, phase(start - at))
            ends = start.real, start.imag, end.real, end.imag
            canvas.line(*ends, light, 2.5, 5, dash=22, dash_offset=-2 * clock)
    if fight.pylons:
        _paint_shell(canvas, at, radius, accent, clock)
    if (element := mechanics.ward_element(catalog, fight)) and mechanics.find(catalog, fight, Ward):
        _paint_shell(canvas, at, radius, icons.element_color(element), clock)
        for number in range(fight.ward_hits):
            spot = at + rect(radius, clock / 50 + number * tau / fight.ward_hits)
            canvas.disc(spot.real, spot.imag, 19, BLACK, icons.element_color(element), 2, 6)
            icons.draw(canvas, spot.real, spot.imag, 26, icons.icons_of(catalog)[element])
    if fight.channel_frames and (channel := mechanics.find(catalog, fight, Channel)):
        left = mechanics.channel_left(world, fight, channel) / ONE
        _paint_channel(canvas, at, radius, left, fight.channel_frames / channel.frames, clock)
    if fight.circles and (soak := mechanics.find(catalog, fight, Soak)):
        for x, y in fight.circles:
            left = max(0.0, fight.circle_frames - between) / soak.frames
            _paint_circle(canvas, complex(x, y) / PX, soak.radius / PX, left, accent, clock)


def _paint_shell(canvas: Canvas, at: complex, radius: float, color: Color, clock: float) -> None:
    light = additive(color, 0.85)
    canvas.polygon(at.real, at.imag, radius, 6, fade(light, 0.07), light, 2.5, 6, clock / 120)


def _paint_channel(
    canvas: Canvas, at: complex, radius: float, left: float, time: float, clock: float
) -> None:
    """Power streams in. The bar is the damage still needed, and the ring closes as time ends."""
    light = additive(palette.DANGER, 0.8)
    canvas.ring(at.real, at.imag, radius * (0.6 + 2.2 * time), light, 2.5, 5, 18, clock / 60)
    for number in range(10):
        life, angle = (clock / 36 + number * 0.37) % 1, number * tau / 10
        spot = at + rect(radius * (2.4 - 1.7 * life), angle)
        canvas.kite(spot.real, spot.imag, 8, 26, 6, fade(light, sin(life * pi)), angle=angle + pi)
    x, y = at.real, at.imag + radius + 10
    canvas.box(x, y, 126, 14, BLACK, WHITE, 1.2, corner=3)
    canvas.box(x - 60 * (1 - left), y, 120 * left, 8, palette.COMBO_ACTIVE, glow=4)


def _paint_circle(
    canvas: Canvas, at: complex, radius: float, left: float, accent: Color, clock: float
) -> None:
    """Green, with arrows that lead in, unlike every mark that is to be avoided."""
    x, y, light = at.real, at.imag, additive(SOAK_COLOR)
    canvas.disc(x, y, radius, fade(light, 0.08), fade(light, 0.6), 1.5)
    canvas.arc(x, y, radius, -pi / 2, tau * left, light, 4, 6)
    for number in range(6):
        life, angle = clock / 40 % 1, number * tau / 6
        spot = at + rect(radius + 34 - 24 * life, angle)
        canvas.kite(spot.real, spot.imag, 11, -4, 18, fade(light, sin(life * pi)), angle=angle + pi)
    top = y - _DROP_PX * left**0.6 - 20
    canvas.line(x, y, x, top, additive(accent, 0.25), 2, dash=14)
    canvas.glow(x, top, 54, additive(accent, 0.5))
    canvas.kite(x, top, 20, 44, 28, fade(BLACK, 0.7), pale(accent), 2.5, 6, pi / 2)


def play(vfx: CoopVfxSystem, world: World, event: Event) -> bool:
    """Start an event's effects. Returns whether it was one of the foes' own."""
    match event:
        case foes.EnemyActed(_, "steal" | "recover" | "escape" | "reveal" as act, at):
            emitter = emitter_at(vfx, at, palette.COMBO_ACTIVE, NOBODY, 60)
            vfx.play("smoke" if act == "escape" else "shockwave", emitter, 26)
        case foes.EnemyActed(enemy, "shell", at):
            emitter = emitter_at(vfx, at, figure_of(world.catalog, enemy).accent, NOBODY, 50)
            vfx.play("smoke", emitter, 30)
            vfx.play("shockwave", emitter, 18)
        case foes.EnemyActed(enemy, "shell_hit", at):
            emitter = emitter_at(vfx, at, figure_of(world.catalog, enemy).accent, NOBODY, 100)
            vfx.play("fire_burst", emitter, 30)
            vfx.spray(_SHARDS, emitter._replace(radius=40))
        case foes.PhaseBegan(boss, body):
            at = world.bodies.at[body].x, world.bodies.at[body].y
            color = figure_of(world.catalog, boss).accent
            vfx.play("shockwave", emitter_at(vfx, at, color, NOBODY, 320), 44)
        case foes.MechanicEnded(boss, _, kind, is_answered, at):
            is_blast = not is_answered and kind in ("soak", "channel")
            color = palette.DANGER if is_blast else figure_of(world.catalog, boss).accent
            emitter = emitter_at(vfx, at, color, NOBODY, 420 if is_blast else 110)
            vfx.play("nova" if is_blast else "shockwave", emitter, 40)
            vfx.spray(_SHARDS, emitter._replace(radius=40))
        case _:
            return False
    return True
