"""Draws the loot on the floor, for the local players who may take it."""

from collections.abc import Collection
from functools import lru_cache
from math import sin

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import fog
from riftrune.modes.tavern.rules.heroes.state import GroundItem, party_of
from riftrune.modes.tavern.view import items
from riftrune.presentation.hud import badges
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World


def shown(world: World, players: Collection[int], floor: int) -> list[GroundItem]:
    """The loot on a floor that one of the players may take and has had in sight."""
    room = world.state.floors[floor]
    top, bottom = room.top * TILE, (room.top + room.height) * TILE
    return [
        ground_item
        for ground_item in party_of(world).ground_items
        if top <= ground_item.y < bottom
        and ground_item.owner in (NOBODY, *players)
        and fog.is_explored(world, (ground_item.x, ground_item.y))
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
    for ground_item in shown(world, players, floor):
        if not vfx.sees(ground_item.x / PX, ground_item.y / PX, 0):
            continue
        # Each hero has a ground item of their own in a cache. They lie side by side.
        place = piles[ground_item.x, ground_item.y] = (
            piles.get((ground_item.x, ground_item.y), -1) + 1
        )
        x = ground_item.x / PX + 28 * ((place + 1) // 2) * (-1) ** place
        y = ground_item.y / PX - 2.5 * sin(clock / 14 + ground_item.x + place)
        kind = world.catalog.items[ground_item.item.id]
        canvas.extend(_drawing(items.badge_id(kind), items.color_of(kind), kind.tier), x, y)
        if is_shared and ground_item.owner != NOBODY:
            identity = looks[ground_item.owner].identity
            canvas.emblem(x, y + 19, 4, identity.shape, identity.primary, BLACK, 1)


@lru_cache(maxsize=64)
def _drawing(badge: str, color: Color, tier: int) -> Canvas:
    canvas = Canvas()
    canvas.glow(0, 0, 34, fade(BLACK, 1.1))
    canvas.glow(0, 0, 30, additive(color, 0.7))
    canvas.line(0, 0, 0, -34 - 20 * tier, additive(color, 0.55), 9, 0, 1, CLEAR)
    badges.medallion(canvas, 0, 0, 28, badge, color)
    return canvas
