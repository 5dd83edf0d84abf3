"""Draws the loot on the floor, for the local players who may take it."""

from collections.abc import Collection
from functools import lru_cache
from math import sin

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import fog
from riftrune.modes.tavern.rules.heroes.state import Find, band_of
from riftrune.modes.tavern.view import items
from riftrune.presentation.hud import badges
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World


def shown(world: World, players: Collection[int], floor: int) -> list[Find]:
    """The loot on a floor that one of the players may take and has had in sight."""
    room = world.state.floors[floor]
    top, bottom = room.top * TILE, (room.top + room.height) * TILE
    return [
        find
        for find in band_of(world).finds
        if top <= find.y < bottom
        and find.owner in (NOBODY, *players)
        and fog.is_explored(world, (find.x, find.y))
    ]


def paint(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    players: Collection[int],
    floor: int,
    clock: float,
) -> None:
    looks, piles, is_shared = vfx.style.looks, dict[tuple[int, int], int](), len(players) > 1
    for find in shown(world, players, floor):
        if not vfx.sees(find.x / PX, find.y / PX, 0):
            continue
        # Each hero has a find of their own in a cache. They lie side by side.
        place = piles[find.x, find.y] = piles.get((find.x, find.y), -1) + 1
        x = find.x / PX + 28 * ((place + 1) // 2) * (-1) ** place
        y = find.y / PX - 2.5 * sin(clock / 14 + find.x + place)
        kind = world.catalog.items[find.item.id]
        canvas.extend(_drawing(items.badge_id(kind), items.color_of(kind), kind.tier), x, y)
        if is_shared and find.owner != NOBODY:
            identity = looks[find.owner].identity
            canvas.emblem(x, y + 19, 4, identity.shape, identity.primary, BLACK, 1)


@lru_cache(maxsize=64)
def _drawing(badge: str, color: Color, tier: int) -> Canvas:
    canvas = Canvas()
    canvas.glow(0, 0, 34, fade(BLACK, 1.1))
    canvas.glow(0, 0, 30, additive(color, 0.7))
    canvas.line(0, 0, 0, -34 - 20 * tier, additive(color, 0.55), 9, 0, 1, CLEAR)
    badges.medallion(canvas, 0, 0, 28, badge, color)
    return canvas
