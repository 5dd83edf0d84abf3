"""Draws what is built in the world: the tavern, portals, stairs, traps and torches."""

from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.render import sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, shade
from riftrune.engine.render.frame import Point, Sprites
from riftrune.engine.render.memoized import memoized
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import traps
from riftrune.modes.tavern.rules.mode import FALLEN_FRAMES, tavern_of
from riftrune.modes.tavern.rules.state import Dungeon, Portal
from riftrune.modes.tavern.view import portal_marks
from riftrune.modes.tavern.view.scenery import Scenery
from riftrune.modes.tavern.view.town import house as town_house
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import Figure, RigPose
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons
from riftrune.presentation.palette import DANGER
from riftrune.presentation.strokes import pale, rune
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, Body
from riftrune.sim.units import PX
from riftrune.sim.world import World

_REACH_PX: Final = 300
_RISE_FRAMES: Final = 45
_HURT_FRAMES: Final = 12
_KERB: Final = from_hex("#4A3A28")

_TORCH: Final = ParametricDrawing(__file__, "torch")


def trap_icon(catalog: Catalog, tile: str) -> icons.Icon:
    return icons.icons_of(catalog)[f"tile.{tile}"]


def figure_for(catalog: Catalog, portal: Portal) -> Figure:
    return figure_of(catalog, "red_portal" if portal.is_red else "portal")


def paint_grounds(canvas: Canvas, world: World, vfx: CoopVfxSystem, clock: float) -> None:
    """The tavern's yard, in which roles change and wands refill, and the portals' circles."""
    x, y = (part / PX for part in world.state.floors[0].centre)
    tavern, radius = figure_of(world.catalog, "tavern"), floors.HOME_RANGE / PX
    if vfx.sees(x, y, _REACH_PX):
        is_lit = world.bodies.at[tavern_of(world).state.tavern].traits & ALIVE
        light = additive(tavern.color, 1.0 if is_lit else 0.3)
        canvas.glow(x, y + 20, _REACH_PX, fade(light, 0.5 + 0.02 * sin(clock / 9)))
        canvas.ring(x, y, radius, _KERB, 6, dashes=56)  # a kerb: light would be a telegraph
        canvas.glow(x, y + 52, 44, fade(BLACK, 0.9), 2.8)
    for portal in tavern_of(world).state.portals:
        x, y = portal.at[0] / PX, portal.at[1] / PX
        if portal.stage != "gone" and vfx.sees(x, y, _REACH_PX):
            color = portal_marks.color_of(world.catalog, portal)
            radius = 82 * portal_marks.scale_of(portal)
            canvas.glow(x, y, radius * 2.1, (*additive(color, 0.36)[:3], 0.8))
            portal_marks.paint_ground(canvas, world.catalog, portal, clock)
            canvas.ring(x, y, radius, additive(color, 0.5), 1.2, 3)
            for number in range(8):
                angle = number * tau / 8 + clock / 400
                at = x + (radius + 14) * cos(angle), y + (radius + 14) * sin(angle)
                rune(canvas, *at, 6, angle + pi / 2, number, additive(color, 0.8))


def paint_portals(
    canvas: Canvas, world: World, vfx: CoopVfxSystem, clock: float, defenders_sent: dict[int, int]
) -> None:
    """`defenders_sent` is when each portal last sent out defenders."""
    for portal in tavern_of(world).state.portals:
        if portal.stage != "gone" and vfx.sees(portal.at[0] / PX, portal.at[1] / PX, _REACH_PX):
            since = clock - defenders_sent.get(portal.floor, -_RISE_FRAMES)
            _paint_portal(canvas, world, vfx, portal, clock, since)


def around_the_tavern(
    world: World, vfx: CoopVfxSystem, crowd: Sprites, clock: float
) -> list[Canvas | Sprites]:
    """The crowd behind it, the tavern, and the crowd before it."""
    x, y = (part / PX for part in world.state.floors[0].centre)
    if not vfx.sees(x, y, _REACH_PX):
        return [crowd]
    house, is_behind = Canvas(), crowd.records[:, sprites.Y] < y
    _paint_tavern(house, world, (x, y), clock)
    behind, before = (crowd._replace(records=crowd.records[s]) for s in (is_behind, ~is_behind))
    return [behind, house, before]


def crumbling(figure: Figure, portal: Portal, canvas: Canvas, e: Emitter, t: float) -> None:
    pose, scale = RigPose(death=t, states={"open": 1.0}), portal_marks.scale_of(portal)
    figure.paint(canvas, (e.x, e.y), pose, scale)


def _hurt(world: World, body: Body) -> float:
    return max(0.0, 1 - (world.state.tick - body.hurt_tick) / _HURT_FRAMES) * (body.hurt_tick > 0)


def _paint_portal(
    canvas: Canvas, world: World, vfx: CoopVfxSystem, portal: Portal, clock: float, since: float
) -> None:
    figure, scale = figure_for(world.catalog, portal), portal_marks.scale_of(portal)
    pose, flash = RigPose(clock / figure.period, states={"open": 1.0}), 0.0
    if portal.stage == "sealed":
        body = world.bodies.at[portal.body]
        hurt, lost = min(1.0, _hurt(world, body)), 1 - body.hp / max(1, body.max_hp)
        attack = 0.8 + 1.2 * since / _RISE_FRAMES if since < _RISE_FRAMES else 0.0
        pose = pose._replace(attack=attack, states={"cracked": lost, "hurt": hurt * sin(clock * 2)})
        flash = 0.25 * hurt * vfx.style.settings.flashes / 100
        if body.born:
            scale *= ease_out(max(0.05, (world.state.tick - body.born) / _RISE_FRAMES))
    elif portal.stage == "closing":
        pose = pose._replace(states={"open": min(1.0, portal.closing_frames / _RISE_FRAMES)})
    figure.paint(canvas, (portal.at[0] / PX, portal.at[1] / PX), pose, scale, flash=flash)


def _paint_tavern(canvas: Canvas, world: World, at: Point, clock: float) -> None:
    state, figure = tavern_of(world).state, figure_of(world.catalog, "tavern")
    body = world.bodies.at[state.tavern]
    share, hurt = body.hp / max(1, body.max_hp), min(1.0, _hurt(world, body))
    states = {
        "battered": float(share < 0.7),
        "burning": float(share < 0.35),
        "barricaded": float(state.phase == "invasion"),
        "hurt": hurt * sin(clock * 2),
    }
    fallen = {"fallen": state.phase_frames / FALLEN_FRAMES, "game_over": 1.0}.get(state.phase, 0.0)
    # It never falls wholly apart: its wreck stays in the picture.
    pose = RigPose(clock / figure.period, states=states, death=0.62 * fallen)
    tint = 1 - 0.4 * fallen, 1 - 0.6 * fallen, 1 - 0.6 * fallen, 1
    town_house.paint_extensions(canvas, world, at, pose, tint)
    figure.paint(canvas, at, pose, tint=tint)
    town_house.paint_front(canvas, world, at, clock)


def paint_dungeon(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    dungeon: Dungeon,
    scenery: Scenery,
    clock: float,
) -> None:
    canvas.extend(scenery.still)
    if len(scenery.torches):
        _TORCH.paint_rows(canvas, scenery.torches, clock, *scenery.light, *pale(scenery.light))
    if vfx.sees(x := dungeon.stairs[0] / PX, y := dungeon.stairs[1] / PX):
        color = icons.icons_of(world.catalog)["stairs"].color
        canvas.ring(x, y, 42, additive(color, 0.8), 1.6, 4, 10, clock / 90)
        _paint_stairs(canvas, x, y, color)
    for number, (x, y) in scenery.traps:
        trap = dungeon.traps[number]
        icon = trap_icon(world.catalog, world.catalog.tiles[world.tiles.at[trap.tile].ground].id)
        is_spent = trap.frames > traps.TRAP_WARNING_FRAMES
        _paint_trap(canvas, x, y, icon, is_spent)
        if trap.frames and not is_spent:
            emitter = Emitter(x, y, icon.color, DANGER, radius=traps.TRAP_RADIUS / PX)
            share = trap.frames / traps.TRAP_WARNING_FRAMES
            vfx.drawings["low_warning"].paint(canvas, emitter, share)


@memoized
def _paint_stairs(canvas: Canvas, x: float, y: float, color: Color) -> None:
    canvas.glow(x, y, 110, additive(color, 0.3))
    for step in range(5):
        tread, edge = shade(color, 0.12 + 0.1 * step), shade(color, 0.5 + 0.12 * step)
        canvas.box(x, y + 20 - 10 * step, 52 - 5 * step, 9, tread, edge, 1)
    canvas.line(x, y - 20, x, y - 110, additive(color, 0.4), 30, 6, 44, CLEAR)


@memoized
def _paint_trap(canvas: Canvas, x: float, y: float, icon: icons.Icon, is_spent: bool) -> None:
    rim = fade(DANGER, 0.25 if is_spent else 0.8)
    canvas.box(x, y, 28, 28, fade(BLACK, 0.75), rim, 1.3, 0 if is_spent else 3, 3)
    icons.draw(canvas, x, y, 18, icon, shade(icon.color, 0.3 if is_spent else 0.9))
