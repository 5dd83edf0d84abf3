"""Changes to the tile grid: laying a floor, breaking ground, and raising and damaging blocks."""

from collections.abc import Iterable

import numpy as np

from riftrune.sim import events, rows
from riftrune.sim.definitions.base import flag_bits
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.kernels import ground
from riftrune.sim.rows import NOBODY, Tile, new_table, words_in
from riftrune.sim.spatial import centre_of
from riftrune.sim.state import Floor
from riftrune.sim.world import World


def lay_floor(world: World, layout: Layout, left: int = 1, top: int = 1) -> Floor:
    """Write a layout into the grid with its first tile at (left, top), and wall it in."""
    catalog, lines = world.catalog, layout.lines
    floor = Floor(layout.id, left, top, layout.width, layout.height)
    edge = " " * (floor.width + 2)
    text = "".join([edge, *(f" {line} " for line in lines), edge])
    chars, picks = np.unique(np.frombuffer(text.encode("utf-32-le"), "<u4"), return_inverse=True)
    samples = new_table(Tile, len(chars))
    for number, char in enumerate(chars.tolist()):
        symbol, tile = catalog.symbols.get(chr(char)), samples.at[number]
        tile.breaker, tile.level = NOBODY, symbol.level if symbol else 0
        tile.ground = catalog.tile_number[symbol.ground if symbol else layout.edge]
        _set_block(world, tile, symbol.block if symbol else None)
    grid = world.tiles.words.reshape(-1, world.width, words_in(Tile))
    area = grid[top - 1 : top + floor.height + 1, left - 1 : left + floor.width + 1]
    area[:] = samples.words[picks].reshape(area.shape)
    return floor


def break_ground(world: World, index: int, breaker: int, extra_frames: int = 0) -> None:
    """Crack a tile if it can break and nothing stands on it. Of two cracks, the sooner counts."""
    tile = world.tiles.at[index]
    kind = world.catalog.tiles[tile.ground]
    if kind.breaks_into and tile.block == NOBODY:
        set_ground(world, index, kind.breaks_into, breaker, extra_frames)
    elif tile.flags & rows.CRUMBLING:
        frames = kind.lasts_frames + extra_frames
        if world.state.tick + frames < tile.ground_due:
            tile.ground_due, tile.breaker = _schedule(world, frames), breaker


def set_ground(world: World, index: int, kind_id: str, breaker: int, extra_frames: int = 0) -> None:
    tile = world.tiles.at[index]
    before = tile.flags
    tile.ground, tile.breaker = world.catalog.tile_number[kind_id], breaker
    kind = world.catalog.tiles[tile.ground]
    tile.ground_due = _schedule(world, kind.lasts_frames + extra_frames) if kind.then else 0
    _refresh(world, tile)

    at = centre_of(world, index)
    if before & rows.FOOTING and not tile.flags & rows.FOOTING:
        tile.level = 0
        _set_block(world, tile, None)
        world.emit(events.TileDestroyed(breaker, at))
        if fighter := world.fighter_of(breaker):
            fighter.materials += 1
    elif tile.flags & ~before & rows.FOOTING:
        world.emit(events.TileRebuilt(NOBODY, at))
    elif tile.flags & ~before & rows.CRUMBLING:
        world.emit(events.TileCracked(breaker, at))


def raise_blocks(world: World, indices: Iterable[int], kind_id: str) -> None:
    """Put up blocks that share their hit points."""
    group = world.new_id()
    for index in indices:
        _set_block(world, world.tiles.at[index], kind_id, group)


def swing_door(world: World, indices: Iterable[int], kind_id: str | None) -> None:
    """Close or open a door. Paths lead through doors, so the flow fields stay valid."""
    was_stale = world.ground_is_stale
    for index in indices:
        tile = world.tiles.at[index]
        was_stale |= tile.block != NOBODY and not tile.flags & rows.DOOR
        _set_block(world, tile, kind_id)
    world.ground_is_stale = was_stale


def damage_blocks(world: World, indices: Iterable[int], damage: int, player: int) -> None:
    """Hurt the blocks on these tiles, each group of them once."""
    groups_hit = []
    for index in indices:
        tile = world.tiles.at[index]
        if tile.block == NOBODY or not tile.block_hp or tile.group in groups_hit:
            continue
        members = [index]
        if tile.group:
            groups_hit.append(tile.group)
            members = (world.tiles.array["group"] == tile.group).nonzero()[0].tolist()
        for member in members:
            _damage_block(world, member, damage, player)


def advance(world: World) -> None:
    """Change each tile whose timer has run out into its next kind."""
    state = world.state
    if not 0 < state.next_tile_due <= state.tick:
        return
    count, state.next_tile_due = ground.due_tiles(world.tiles.array, state.tick, world.found)
    for index in world.found[:count].tolist():
        tile = world.tiles.at[index]
        if 0 < tile.block_due <= state.tick:
            kind = world.catalog.tiles[tile.block]
            world.emit(events.BlockHit(NOBODY, centre_of(world, index), kind.id, broke=True))
            _set_block(world, tile, kind.then)
        if 0 < tile.ground_due <= state.tick and (then := world.catalog.tiles[tile.ground].then):
            set_ground(world, index, then, tile.breaker)


def _damage_block(world: World, index: int, damage: int, player: int) -> None:
    tile = world.tiles.at[index]
    kind = world.catalog.tiles[tile.block]
    tile.block_hp -= damage
    world.emit(events.BlockHit(player, centre_of(world, index), kind.id, tile.block_hp <= 0))
    if tile.block_hp <= 0:
        _set_block(world, tile, kind.breaks_into)


def _set_block(world: World, tile: Tile, kind_id: str | None, group: int = 0) -> None:
    tile.block, tile.block_hp, tile.block_due, tile.group = NOBODY, 0, 0, group
    if kind_id:
        tile.block = world.catalog.tile_number[kind_id]
        kind = world.catalog.tiles[tile.block]
        tile.block_hp = kind.hp
        tile.block_due = _schedule(world, kind.lasts_frames) if kind.lasts_frames else 0
    _refresh(world, tile)


def _refresh(world: World, tile: Tile) -> None:
    kinds = world.catalog.tiles
    tile.flags = flag_bits(kinds[tile.ground].flags)
    if tile.block != NOBODY:
        tile.flags |= flag_bits(kinds[tile.block].flags)
    tile.changed_tick = world.state.tick
    world.ground_is_stale = True


def _schedule(world: World, frames: int) -> int:
    state = world.state
    due = state.tick + max(1, frames)
    state.next_tile_due = min(state.next_tile_due or due, due)
    return due
