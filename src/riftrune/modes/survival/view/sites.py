"""Draws the sites in the field, and starts the effects of their events."""

from collections.abc import Sequence
from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade
from riftrune.modes.coop.view.cues import RISING
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.sites import rule, tasks
from riftrune.modes.survival.rules.sites import state as happened
from riftrune.modes.survival.rules.sites.definitions import SITES, SiteDef
from riftrune.modes.survival.rules.sites.state import Site, SiteEvent
from riftrune.presentation import palette
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.effects.site_looks import site_look
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.presentation.strokes import in_pixels, pale
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

LAST_SECONDS: Final = 8  # of a site that is about to vanish
_REACH_PX: Final = 280
_RISE_FRAMES: Final = 24
_WALL_TOP_PX: Final = 11
_UNLIT: Final = fade(palette.NEUTRAL, 0.55)
_ASHES: Final = Spray("shard", 14, 3, 40, 8, lift=30, tinted=0)


def icon_of(catalog: Catalog, site: str, element: str) -> Icon:
    """A site that an element wakes shows that element."""
    return icons_of(catalog)[element or f"site.{site}"]


def shown_sites(world: World) -> list[tuple[Site, SiteDef]]:
    """A replay may hold a site that today's content lacks."""
    known = world.catalog[SITES]
    placed = rule.visible(world, survival_of(world).state)
    return [(site, known[site.id]) for site in placed if site.id in known]


def time_share(site: Site, site_def: SiteDef) -> float | None:
    """What is left of its clock, if it has one."""
    if not rule.is_of_pair(site_def):
        return None
    whole = site_def.task.frames if site.is_awake and site_def.task else site_def.lasts_frames
    return min(1.0, site.frames_left / whole)


def paint(canvas: Canvas, vfx: CoopVfxSystem, world: World, clock: float) -> None:
    for site, site_def in shown_sites(world):
        icon, (x, y) = icon_of(world.catalog, site.id, site.element), in_pixels(site.at)
        if site.checkpoint:
            _paint_checkpoint(canvas, *in_pixels(site.checkpoint), icon, clock)
        if site.champion != NOBODY:
            body = world.bodies.at[site.champion]
            rise = 3 * body.radius / PX + 44 + 3 * sin(clock / 8)
            icons.medallion(canvas, body.x / PX, body.y / PX - rise, 26, icon)
        if vfx.sees(x, y, _REACH_PX):
            _paint_site(canvas, vfx, world, site, site_def, clock)


def _paint_site(
    canvas: Canvas, vfx: CoopVfxSystem, world: World, site: Site, site_def: SiteDef, clock: float
) -> None:
    icon, (x, y) = icon_of(world.catalog, site.id, site.element), in_pixels(site.at)
    share, angle = min(1.0, site.progress / max(1, site.needed)), 0.0
    if site.tiles:
        y, angle = y - _WALL_TOP_PX, pi / 2 * (site.tiles[-1] - site.tiles[0] >= world.width)
    else:
        canvas.glow(x, y - 14, 66, fade(BLACK, 1.15))
    if rule.is_of_pair(site_def):
        _paint_circle(canvas, world, site, site_def, icon.color, clock)
    if site_def.kind == "chest":
        fresh = min(1.0, site.age_frames / rule.DROP_FRAMES)
        y -= 260 * fresh * (1 - fresh) + 14 * site.is_flying
        share = min(1.0, 3 * (1 - site.frames_left / rule.LID_FRAMES)) if site.is_awake else 0.0
    if body := site_look(vfx.looks, site.id).body:
        age = clock + 1 + 17 * site.number
        emitter = Emitter(x, y, icon.color, WHITE, site.number, site_def.radius / PX, angle)
        # The length of the playing is chosen so that its `t` is the share.
        vfx.drawings.paint(canvas, [body.instance(emitter, -age, age / max(share, 1e-4))], 0)
    if site.element:
        icons.medallion(canvas, x, y - (0 if site.tiles else 62 + 3 * sin(clock / 16)), 34, icon)


def _paint_circle(
    canvas: Canvas, world: World, site: Site, site_def: SiteDef, color: Color, clock: float
) -> None:
    """Where to stand: dashed and cornered, so that it is not taken for an attack's mark."""
    (x, y), task = in_pixels(site.at), site_def.task if site.is_awake else None
    radius = (task.radius if task and task.goal in tasks.IN_CIRCLE else site_def.radius) / PX
    radius *= min(1.0, 0.2 + site.age_frames / _RISE_FRAMES)
    is_late = site.frames_left < LAST_SECONDS * FPS
    light = 0.6 + 0.3 * sin(clock / 6) if is_late else 0.85
    canvas.line(x, y - 20, x, y - 250, additive(color, 0.22 * light), 22, 0, 4, CLEAR)
    canvas.ring(x, y, radius, additive(color, light), 1.6, 4, int(radius / 5), clock / 200)
    for corner in range(4):
        turn = corner * tau / 4 + pi / 4
        spot = Emitter(x, y).out(radius + 9, turn)
        canvas.kite(*spot, 8, -2, 12, fade(color, light), angle=turn + pi)
    if site.progress:
        sweep = tau * min(1.0, site.progress / site.needed)
        canvas.arc(x, y, radius - 6, -pi / 2, sweep, pale(color, 0.5), 4, 6)
    if task and task.goal == "elements":
        for number, element in enumerate(elements := world.catalog.elements):
            spot = Emitter(x, y).out(radius, -pi / 2 + number * tau / len(elements))
            icon, is_cast = icons_of(world.catalog)[element], element in site.elements_cast
            icons.medallion(canvas, *spot, 34 if is_cast else 22, icon, None if is_cast else _UNLIT)


def _paint_checkpoint(canvas: Canvas, x: float, y: float, icon: Icon, clock: float) -> None:
    radius = tasks.CHECKPOINT_RADIUS / PX
    canvas.line(x, y, x, y - 220, additive(icon.color, 0.3), 26, 0, 4, CLEAR)
    canvas.polygon(x, y, radius, 6, additive(icon.color, 0.1), icon.color, 3, 8, clock / 60)
    canvas.ring(x, y, radius * (1 - clock / 40 % 1), additive(icon.color, 0.5), 1.5)
    icons.medallion(canvas, x, y, 32, icon)


def play_cues(vfx: CoopVfxSystem, world: World, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, SiteEvent):
            _play_cue(vfx, world, event)


def _play_cue(vfx: CoopVfxSystem, world: World, event: SiteEvent) -> None:
    color = icon_of(world.catalog, event.site, event.element).color
    emitter = emitter_at(vfx, event.at, color, NOBODY, 120)._replace(tint=pale(color, 0.6))
    close, is_chest = emitter._replace(radius=26), event.kind == "chest"
    match event:
        case happened.SiteAppeared() | happened.ChestCarried():
            vfx.play("beacon", emitter, 44)
            vfx.spray(RISING, close)
        case happened.SiteProgressed():
            vfx.play("shockwave", emitter._replace(radius=56), 16)
        case happened.SiteWoke() if not is_chest:
            vfx.play("shockwave", emitter._replace(radius=260), 36)
            vfx.spray(RISING, close)
        case happened.SiteWoke() | happened.SiteCompleted():
            # A chest bursts as its lid opens, before the cards cover it.
            if is_chest == isinstance(event, happened.SiteWoke):
                look = site_look(vfx.looks, event.site)
                if look.burst:
                    vfx.play(look.burst, emitter, look.frames)
                for spray in look.sprays:
                    vfx.spray(spray, close)
        case _:
            vfx.play("implosion", emitter._replace(radius=70), 26)
            vfx.spray(_ASHES, close._replace(color=palette.NEUTRAL))
