"""Starts the visual effects for gold, for building and for the defences at work."""

from functools import partial
from math import atan2
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes.gold_state import GoldBanked, GoldDropped, GoldTaken
from riftrune.modes.tavern.rules.town import people
from riftrune.modes.tavern.rules.town import state as town
from riftrune.modes.tavern.rules.town.definitions import PEOPLE, WARES
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.view.town import coins
from riftrune.modes.tavern.view.town.coins import GOLD
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.strokes import in_pixels
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE
from riftrune.sim.world import World

BANKING_FRAMES: Final = 80
_DOOR: Final = 0, TILE
_CHIPS: Final = Spray("shard", 3, 3, 30, 6, lift=20, tinted=0)
_SPARKS: Final = Spray("ember", 24, 1.8, 60, 7, lift=90, fills=True, tinted=0)


def play(vfx: CoopVfxSystem, world: World, event: Event) -> None:
    match event:
        case GoldTaken(player, amount, at):
            body = world.bodies.at[player]
            x, y = in_pixels((body.x, body.y))
            flight = partial(coins.flying, (x, y - 8), min(8, 1 + amount // 2), 22)
            vfx.highlight(flight, _emitter(vfx, at), 26)
            vfx.highlight(partial(_amount, amount), _emitter(vfx, at, 13), 40)
        case GoldBanked(player, amount):
            door = floors.from_tavern(world, _DOOR, 1)
            flight = partial(coins.flying, in_pixels(door), min(28, 4 + amount // 6), 70)
            vfx.highlight(flight, _emitter(vfx, _home_of(world, player)), BANKING_FRAMES * 3 // 4)
            vfx.highlight(coins.seal, _emitter(vfx, door), BANKING_FRAMES)
        case GoldDropped(_, _, at):
            vfx.spray(_CHIPS._replace(number=18, speed=5, lift=50), _emitter(vfx, at))
        case town.Bought(player, ware):
            _play_purchase(vfx, world, player, ware)
        case town.HouseGrew():
            emitter = _emitter(vfx, floors.from_tavern(world, (0, -1)), 190)
            vfx.highlight("shockwave", emitter, 50)
            vfx.spray(_SPARKS._replace(number=70), emitter._replace(radius=140))
        case town.Rescued(person):
            at = people.stall_of(world, world.catalog[PEOPLE][person])
            vfx.play("beacon", _emitter(vfx, at), 60)
        case town.DefenceEvent():
            _play_defence(vfx, world, event)


def _emitter(vfx: CoopVfxSystem, at: Vector, radius: float = 16) -> Emitter:
    return Emitter(*in_pixels(at), GOLD, GOLD, vfx.rng.getrandbits(10), radius)


def _home_of(world: World, player: int) -> Vector:
    body = world.bodies.at[player]
    return (body.x, body.y) if floors.is_home(world, player) else floors.doorstep(world, player)


def _amount(amount: int, canvas: Canvas, e: Emitter, t: float) -> None:
    opacity = min(1.0, 3 - 3 * t)
    color, rim = fade(e.color, opacity), fade(BLACK, opacity)
    canvas.text(e.x, e.y - 14 - 22 * t, f"+{amount}", e.radius, color, "center", True, rim=rim)


def _thrown(goal: Point, canvas: Canvas, e: Emitter, t: float) -> None:
    """A torch, from a raider to the defence that it attacks."""
    x, y = e.x + (goal[0] - e.x) * t, e.y + (goal[1] - e.y) * t - 70 * t * (1 - t)
    angle = atan2(goal[1] - e.y, goal[0] - e.x) + 9 * t
    canvas.glow(x, y, 14, additive(palette.RIFT_ORANGE, 0.7))
    canvas.kite(x, y, 5, 10, 5, palette.RIFT_ORANGE, angle=angle)


def _play_purchase(vfx: CoopVfxSystem, world: World, player: int, name: str) -> None:
    ware, body = world.catalog[WARES][name], world.bodies.at[player]
    x, y = in_pixels(people.stall_of(world, world.catalog[PEOPLE][ware.seller]))
    vfx.highlight(partial(coins.flying, (x, y - 16), 6, 26), _emitter(vfx, (body.x, body.y)), 30)
    if not (ware.item or ware.gear or ware.service in ("invest", "repair_defences")):
        is_on_house = bool(ware.service and not ware.slot)
        at = floors.from_tavern(world, (0, 0)) if is_on_house else (body.x, body.y)
        color = icons_of(world.catalog)[f"ware.{name}"].color
        vfx.spray(_SPARKS, _emitter(vfx, at, 80 if is_on_house else 24)._replace(color=color))


def _play_defence(vfx: CoopVfxSystem, world: World, event: town.DefenceEvent) -> None:
    plot, figure = PLOTS[event.plot], figures_of(world.catalog)[f"building.{event.building}"]
    emitter = _emitter(vfx, plot.at(world), 90 if plot.kind == "gate" else 44)
    if not vfx.sees(emitter.x, emitter.y):
        return
    rubble = emitter._replace(color=figure.color)
    match event:
        case town.DefenceHurt(origin=origin) if plot.kind == "tower":
            vfx.play(partial(_thrown, (emitter.x, emitter.y - 20)), _emitter(vfx, origin), 16)
            vfx.spray(_CHIPS, rubble)
        case town.DefenceHurt(origin=origin):
            vfx.spray(_CHIPS, _emitter(vfx, origin)._replace(color=figure.color))
        case town.DefenceFell() | town.DefenceRemoved():
            vfx.play("dust", rubble, 40)
            vfx.spray(_CHIPS._replace(number=30, frames=70, lift=60, fills=True), rubble)
        case _:
            vfx.play("shockwave", emitter._replace(color=figure.accent), 26)
            vfx.spray(_SPARKS, emitter._replace(color=figure.accent))
