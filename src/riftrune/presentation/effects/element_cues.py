"""Starts the visual effects of charged moves, of reactions, and of shots that clash."""

from collections.abc import Sequence
from math import atan2, dist
from typing import Final

from riftrune.engine.render.colors import WHITE, fade
from riftrune.engine.render.frame import Point
from riftrune.presentation.drawings.emitter import Emitter, emitter_of
from riftrune.presentation.drawings.formulas import COLORS
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.effects.reaction_looks import reaction_look
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.feedback import FLASH_GAP_FRAMES
from riftrune.presentation.palette import NEUTRAL
from riftrune.presentation.strokes import TILE_PX
from riftrune.sim import events
from riftrune.sim.units import PX
from riftrune.sim.world import World

MOST_TILES: Final = 40  # of one reaction that get its drawing
BURST_PX: Final = 60, 84  # its least and greatest radius

_WAVE_PX: Final = 28  # a frame, from the burst outward
_LONGEST_DELAY_FRAMES: Final = 12
_FLASH_FRAMES: Final = 14
_CLASH_GAP_FRAMES: Final = 4
_CLASH_SPARKS: Final = Spray("spark", 16, 11, 24, 2.2, tinted=0.5)


def play_charges(vfx: VfxSystem, world: World, happened: Sequence[events.Event]) -> None:
    """Plays the element's burst over that of each charged move, unless it would hide a reaction."""
    reacting = [event.player for event in happened if isinstance(event, events.Reacted)]
    for event in happened:
        if isinstance(event, events.Burst) and event.charge and event.player not in reacting:
            move = world.catalog.move_number[event.move]
            _, color, tint = vfx.look_and_colors(world, event.player, move, event.charge)
            if (element := vfx.looks.of_element.get(event.charge)) and element.burst:
                emitter = emitter_of(event.shape, color, tint, vfx.rng.getrandbits(10))
                vfx.play(element.burst, emitter, element.frames)


def play_reaction(vfx: VfxSystem, world: World, event: events.Reacted) -> None:
    """Each kind plays at most three times a second, since abilities set some off without pause."""
    catalog, look = world.catalog, reaction_look(vfx.looks, event.reaction)
    number = catalog.reaction_number.get(event.reaction)
    color = look.color or (None if number is None else COLORS.get(catalog.reactions[number].by[0]))
    whole = emitter_of(event.shape, color or NEUTRAL, vfx.tint_of(event.player), 0)
    is_seen = vfx.sees(whole.x, whole.y, whole.radius + BURST_PX[1])
    if not (is_seen and vfx.is_due(f"reaction.{event.reaction}", FLASH_GAP_FRAMES)):
        return
    tiles = event.tiles[:: len(event.tiles) // MOST_TILES + 1]
    spots = [_centre_of(world, index) for index in tiles]
    # The middle of a bent pool may lie outside it.
    x, y = min(spots, key=lambda spot: dist(spot, whole[:2]), default=whole[:2])
    radius = min(max(whole.radius, BURST_PX[0]), BURST_PX[1])
    burst = whole._replace(x=x, y=y, radius=radius, length=0, seed=vfx.rng.getrandbits(10))
    if look.tile:
        for spot in spots:
            delay = min(int(dist(spot, (x, y)) / _WAVE_PX), _LONGEST_DELAY_FRAMES)
            seed = vfx.rng.getrandbits(10)
            on_tile = Emitter(*spot, burst.color, burst.tint, seed, TILE_PX / 2, burst.angle)
            vfx.on_tiles.add(look.tile, on_tile, vfx.now + delay, look.frames * 3 // 4)
    if look.burst:
        vfx.play(look.burst, burst, look.frames)
    for spray in look.sprays:
        vfx.spray(spray, burst)
    if look.flash and vfx.is_due("reaction flash", FLASH_GAP_FRAMES):
        light = fade(burst.color, look.flash * vfx.style.settings.flashes / 100)
        vfx.leave("flash", burst._replace(color=light, radius=2.2 * radius), _FLASH_FRAMES)


def play_clash(vfx: VfxSystem, world: World, event: events.Clashed) -> None:
    """It has the first player's colour and the other's as its tint, and points away from them."""
    x, y = event.at[0] / PX, event.at[1] / PX
    if not (vfx.sees(x, y) and vfx.is_due("clash", _CLASH_GAP_FRAMES)):
        return
    angle = 0.0
    for player, way in ((event.other, -1), (event.player, 1)):
        if world.fighter_of(player):
            body = world.bodies.at[player]
            angle = atan2((event.at[1] - body.y) * way, (event.at[0] - body.x) * way)
    colors = vfx.tint_of(event.player), vfx.tint_of(event.other)
    emitter = Emitter(x, y, *colors, vfx.rng.getrandbits(10), 46, angle)
    vfx.play("clash_won" if event.is_won else "clash_even", emitter, 20)
    sparks = _CLASH_SPARKS._replace(spread=1.0, tinted=1) if event.is_won else _CLASH_SPARKS
    vfx.spray(sparks, emitter._replace(color=WHITE))


def _centre_of(world: World, index: int) -> Point:
    row, column = divmod(index, world.width)
    return (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX
