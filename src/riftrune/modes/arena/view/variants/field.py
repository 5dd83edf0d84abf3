"""Paints what the round's variants do in the field, and what they are about to do."""

from collections.abc import Callable, Sequence
from math import atan2, ceil, cos, dist, pi, sin, tau
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade, from_hex, mix
from riftrune.engine.render.frame import Point
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.rules.variants import floors, forces, hazards, horde, loadouts
from riftrune.modes.arena.rules.variants.behaviour import Behaviour, memory_of, standing
from riftrune.modes.arena.rules.variants.rule import behaviours_of
from riftrune.modes.arena.rules.variants.state import VariantActed
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects import summons
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.hud import icons
from riftrune.presentation.strokes import floor_rect, lightning, pale
from riftrune.presentation.view_part import ViewPart
from riftrune.presentation.visibility import is_concealed
from riftrune.sim.combat.targeting import is_decoy
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, NOBODY, Body
from riftrune.sim.units import FPS, ONE, PX, TILE
from riftrune.sim.world import World

RED, AMBER = from_hex("#FF3050"), from_hex("#FFB020")

_OVERHEAD_PX: Final = 98  # above the health bar
_LINK_PX: Final = 13
_CHEVRON_GAP_PX: Final = 192
_DEALT_FRAMES: Final = FPS
_SPARKS: Final = Spray("spark", 10, 7, 22, 2, tinted=0)
_STREAKS: Final = np.random.default_rng(7).random((3, 130))


def place_of(body: Body, between: float) -> Point:
    back = between - 1
    return (body.x + body.moved_x * back) / PX, (body.y + body.moved_y * back) / PX


class Painting:
    """One picture of one modifier. `color` is that of its variant's icon."""

    def __init__(
        self, canvas: Canvas, vfx: VfxSystem, world: World, between: float, variant: str
    ) -> None:
        self.canvas, self.vfx, self.world, self.between = canvas, vfx, world, between
        self.clock = vfx.now + between
        self.color = icons.icons_of(world.catalog)[f"variant.{variant}"].color

    def at(self, player: int) -> Point:
        return place_of(self.world.bodies.at[player], self.between)

    def seen(self) -> list[int]:
        return [p for p, body in standing(self.world) if not is_concealed(self.world, body)]

    def figures(self) -> list[tuple[int, Point]]:
        """The players in sight and their decoys, since a mark on only one would tell them apart."""
        world, bodies = self.world, self.world.bodies.at
        decoys = [z.body for z in world.state.zones if z.body != NOBODY and is_decoy(world, z.body)]
        shown = [index for index in decoys if not is_concealed(world, bodies[index])]
        shown = [index for index in shown if bodies[index].traits & ALIVE]
        return [(bodies[index].owner, self.at(index)) for index in (*self.seen(), *shown)]


class VariantsField(ViewPart):
    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        state = state_of(world)
        for rule in behaviours_of(world) if state.phase == "countdown" else ():
            if isinstance(rule, horde.HordeRule):  # one figure a tick, so that no pack stalls play
                enemies = rule.modifier.enemies
                figure_of(world.catalog, enemies[state.phase_frames % len(enemies)])
        for event in happened:
            if isinstance(event, VariantActed) and event.moment == "act" and event.at:
                color = icons.icons_of(world.catalog)[f"variant.{event.variant}"].color
                emitter = emitter_at(vfx, event.at, color, NOBODY, 44)
                vfx.play("shockwave", emitter, 16)
                vfx.spray(_SPARKS, emitter._replace(radius=10))

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        _paint(_BENEATH, canvas, vfx, world, between)
        for name in memory_of(world).active:
            if (look := status_looks_of(world.catalog).get(f"variant.{name}")) and look.aura:
                painting = Painting(canvas, vfx, world, between, name)
                for player, at in painting.figures():
                    emitter = Emitter(*at, painting.color, vfx.tint_of(player))
                    look.aura.paint(canvas, emitter, painting.clock / FPS)

    def paint_above(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        _paint(_ABOVE, canvas, vfx, world, between)


Painters = dict[type[Behaviour[Any]], Callable[[Painting, Any], None]]


def _paint(
    painters: Painters, canvas: Canvas, vfx: VfxSystem, world: World, between: float
) -> None:
    if state_of(world).phase in ("countdown", "combat"):
        for rule in behaviours_of(world):
            if painter := painters.get(type(rule)):
                painter(Painting(canvas, vfx, world, between, rule.variant), rule)


def _chevrons(canvas: Canvas, x: Any, y: Any, angle: float, color: Color) -> None:
    bulk.kites(canvas, x, y, 26, -13, 50, color, angle=angle)


def _wind(p: Painting, rule: forces.WindRule) -> None:
    if not (gust := rule.gust(p.world)):
        return
    area, wind = floor_rect(p.world.state.floors[0]), rule.modifier
    dx, dy, age = gust.way[0] / ONE, gust.way[1] / ONE, gust.age + p.between
    if (opacity := min(1.0, (age + wind.warning_frames) / 10, (30 - age) / 30)) > 0:
        x, y = np.mgrid[96 : area.width : _CHEVRON_GAP_PX, 96 : area.height : _CHEVRON_GAP_PX]
        lead, light = age % 24 * 1.5 - 18, additive(p.color, 0.5 * opacity)
        x, y = area.left + x.ravel() + dx * lead, area.top + y.ravel() + dy * lead
        _chevrons(p.canvas, x, y, atan2(dy, dx), light)
    if (strength := min(1.0, (age + 12) / 12, (wind.frames - age) / 16)) > 0:
        flown = p.clock * (9 + 9 * _STREAKS[2])
        x = area.left + (_STREAKS[0] * area.width + dx * flown) % area.width
        y = area.top + (_STREAKS[1] * area.height + dy * flown) % area.height
        size, light = 30 + 60 * _STREAKS[2], additive(p.color, 0.55 * strength)
        bulk.kites(p.canvas, x, y, 8, size, 3, light, angle=atan2(dy, dx))


def _wave(p: Painting, rule: floors.WaveRule) -> None:
    """A line at its front, or at the wall that it will come from."""
    floor, front = p.world.state.floors[0], rule.front(p.world)
    if not front.walked or front.ahead > front.half_span:
        return
    dx, dy = front.way[0] / ONE, front.way[1] / ONE
    ahead = max(front.ahead, -front.half_span) / PX
    x, y = floor.centre[0] / PX + dx * ahead, floor.centre[1] / PX + dy * ahead
    half = (floor.height if dx else floor.width) * TILE / PX / 2
    light = additive(p.color, 0.6 + 0.3 * sin(p.clock / 4))
    p.canvas.line(x - dy * half, y - dx * half, x + dy * half, y + dx * half, light, 2, dash=18)
    aside, lead = np.arange(48 - half, half, 116), 14 + p.clock % 24
    xs, ys = x + dy * aside + dx * lead, y + dx * aside + dy * lead
    _chevrons(p.canvas, xs, ys, atan2(dy, dx), fade(light, 0.7))


def _red_light(p: Painting, rule: hazards.RedLightRule) -> None:
    """A stop sign closes in on each fighter, so that the colour is not the only warning."""
    if (age := rule.red_age(p.world)) is None:
        return
    color, wait = AMBER if age < 0 else RED, max(0, -age) / rule.modifier.warning_frames
    area = floor_rect(p.world.state.floors[0])
    p.canvas.rect(*area, additive(color, 0.05 if age < 0 else 0.13))
    for _, at in p.figures():
        fill, rim = fade(color, 0.3 * (age >= 0)), additive(pale(color, 0.2), 1.1 - 0.6 * wait)
        p.canvas.polygon(*at, 36 + 70 * wait, 8, fill, rim, 3, 5, pi / 8)


def _swap(p: Painting, rule: forces.SwapRule) -> None:
    """An arrow in each fighter's colour leads to where they will be."""
    wait = (rule.frames_left(p.world) - p.between) / rule.modifier.warning_frames
    for player, other in rule.moves(p.world) if wait < 1 else ():
        (x, y), (x1, y1), tint = p.at(player), p.at(other), p.vfx.tint_of(player)
        angle, light = atan2(y1 - y, x1 - x), additive(tint, 1.1 - 0.6 * wait)
        dx, dy = -5 * sin(angle), 5 * cos(angle)  # so that two who swap have a lane each
        p.canvas.line(
            x + dx, y + dy, x1 + dx, y1 + dy, light, 2.5, dash=16, dash_offset=p.clock * 2
        )
        tip = x1 + (x - x1) * wait + dx, y1 + (y - y1) * wait + dy
        p.canvas.kite(*tip, 16, -6, 22, light, glow=5, angle=angle)
        p.canvas.ring(x1, y1, 30 + 50 * wait, light, 2.5, 5)


def _chains(p: Painting, rule: forces.ChainRule) -> None:
    players = range(len(p.world.state.fighters))
    for player, bearer in zip(players, memory_of(p.world).bearers, strict=False):
        if bearer.chained_to not in players:
            continue
        (x0, y0), (x1, y1) = p.at(player), p.at(bearer.chained_to)
        span, whole = dist((x0, y0), (x1, y1)), bearer.chain_length / PX
        along = np.linspace(0, 1, int(min(max(span, whole), 2000) / _LINK_PX) + 2)
        sag = 2 * min(90.0, max(0.0, whole - span)) * along * (1 - along)
        x, y = x0 + (x1 - x0) * along, y0 + (y1 - y0) * along + sag
        color = mix(fade(p.color, 0.7), AMBER, min(1.0, max(0.0, span - whole) / 12))
        bulk.discs(p.canvas, x[::2], y[::2], 4.2, CLEAR, color, 1.6)
        bulk.lines(p.canvas, x[:-2:2], y[:-2:2], x[2::2], y[2::2], color, 1.4)


def _own_element(p: Painting, rule: loadouts.OwnElementRule) -> None:
    for player, (x, y) in p.figures():
        if element := p.world.state.fighters[player].charge:
            icon = icons.icons_of(p.world.catalog)[element]
            p.canvas.glow(x, y, 60, additive(icon.color, 0.3))
            for turn in (p.clock / 30, p.clock / 30 + pi):
                icons.draw(p.canvas, x + 38 * cos(turn), y + 30 * sin(turn), 20, icon)


def _creatures(p: Painting, rule: horde.HordeRule) -> None:
    flashes = p.vfx.style.settings.flashes / 100
    for index in horde.creatures(p.world):
        summons.paint(p.canvas, p.world, p.world.bodies.at[index], p.color, p.between, flashes)


def _dealt_weapon(p: Painting, rule: loadouts.DealWeaponsRule) -> None:
    """Over each head, the weapons spin for a second, and the new one stays for another."""
    if not (every := rule.modifier.every_frames) or state_of(p.world).phase != "combat":
        return
    age = (state_of(p.world).phase_frames + _DEALT_FRAMES) % every - _DEALT_FRAMES
    weapons = rule.modifier.weapons or list(p.world.catalog.weapons)
    for player in p.seen() if age < _DEALT_FRAMES else ():
        spun = weapons[(player + age // 6) % len(weapons)]
        name = spun if age < 0 else p.world.state.fighters[player].weapon
        (x, y), icon = p.at(player), icons.icons_of(p.world.catalog)[f"weapon.{name}"]
        color = p.color if age < 0 else p.vfx.tint_of(player)
        icons.medallion(p.canvas, x, y - _OVERHEAD_PX, 32 if age < 0 else 42, icon, color)


def _cloud(p: Painting, rule: hazards.StrikesRule) -> None:
    """It hangs over whoever would be struck next."""
    hunted = rule.candidates(p.world) if rule.modifier.on == "healthiest" else ()
    for player in (player for player, _ in hunted if player in p.seen()):
        x, y = p.at(player)
        y -= _OVERHEAD_PX
        puffs = (-15, 3, 9), (15, 3, 9), (-4, -3, 13), (6, 1, 11)
        for dx, dy, radius in puffs:
            p.canvas.disc(x + dx, y + dy, radius + 1.5, fade(p.color, 0.8), glow=4)
        for dx, dy, radius in puffs:
            p.canvas.disc(x + dx, y + dy, radius, from_hex("#24243C"))
        lightning(p.canvas, (x, y + 4), (x, y + 24), p.color, 1.4, int(p.clock / 5) * 7 + player)


def _bomb(p: Painting, rule: hazards.BombRule) -> None:
    memory = memory_of(p.world)
    if not p.world.fighter_of(memory.carrier):
        return
    (x, ground), canvas = p.at(memory.carrier), p.canvas
    left = max(0, memory.bomb_tick - p.world.state.tick)
    y, is_urgent = ground - _OVERHEAD_PX - 6, left < 3 * FPS
    color = RED if is_urgent else p.color
    radius = 17 + (2.5 * sin(p.clock * (0.8 if left < FPS else 0.3)) if is_urgent else 0)
    canvas.ring(
        x, ground, rule.blast_radius(p.world) / PX, additive(color, 0.7), 2, 0, 14, p.clock / 40
    )
    canvas.glow(x, y, 56, additive(color, 0.5))
    canvas.disc(x, y, radius, mix(BLACK, color, 0.12), fade(color, 0.5), 1.5)
    canvas.arc(x, y, radius, -pi / 2, tau * left / rule.modifier.fuse_frames, color, 3.5, 4)
    canvas.line(x + radius * 0.7, y - radius * 0.7, x + radius + 3, y - radius - 3, color, 3)
    canvas.star(x + radius + 5, y - radius - 5, 9, 3, 5, additive(WHITE), glow=6, angle=p.clock / 2)
    canvas.text(x, y, str(ceil(left / FPS)), 21, WHITE, "center", True)


_BENEATH: Final[Painters] = {
    forces.WindRule: _wind,
    floors.WaveRule: _wave,
    hazards.RedLightRule: _red_light,
    forces.SwapRule: _swap,
    forces.ChainRule: _chains,
    loadouts.OwnElementRule: _own_element,
    horde.HordeRule: _creatures,
}
_ABOVE: Final[Painters] = {
    loadouts.DealWeaponsRule: _dealt_weapon,
    hazards.StrikesRule: _cloud,
    hazards.BombRule: _bomb,
}
