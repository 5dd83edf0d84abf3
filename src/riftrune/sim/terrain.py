"""Changes to the tile grid: its floors, ground, blocks and surfaces, and their timers."""

from collections.abc import Iterable

import numpy as np

from riftrune.sim import events, rows
from riftrune.sim.definitions.base import flag_bits
from riftrune.sim.definitions.elements import Surface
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
    samples, cells = new_table(Tile, len(chars)), catalog.cells_of(layout)
    for number, char in enumerate(chars.tolist()):
        symbol, tile = cells.get(chr(char)), samples.at[number]
        tile.breaker = tile.break_move = NOBODY
        tile.level = symbol.level if symbol else 0
        tile.ground = catalog.tile_number[symbol.ground if symbol else layout.edge]
        _set_block(world, tile, symbol.block if symbol else None)
    grid = world.tiles.words.reshape(-1, world.width, words_in(Tile))
    area = grid[top - 1 : top + floor.height + 1, left - 1 : left + floor.width + 1]
    area[:] = samples.words[picks].reshape(area.shape)
    world.ground_is_stale = world.walls_are_stale = True
    return floor


def fill_with(world: World, kind_id: str) -> None:
    """Make every tile of the grid one of that kind."""
    sample = new_table(Tile, 1)
    sample.at[0].ground, sample.at[0].breaker = world.catalog.tile_number[kind_id], NOBODY
    _set_block(world, sample.at[0], None)
    world.tiles.words[:] = sample.words[0]
    world.ground_is_stale = world.walls_are_stale = True


def break_ground(
    world: World, index: int, breaker: int, extra_frames: int = 0, move: int = NOBODY
) -> None:
    """Crack a tile if it can break and nothing stands on it. Of two cracks, the sooner counts.

    The `move` gets the credit for those of the crowd who fall there.
    """
    tile = world.tiles.at[index]
    kind = world.catalog.tiles[tile.ground]
    if kind.breaks_into and tile.block == NOBODY:
        set_ground(world, index, kind.breaks_into, breaker, extra_frames)
        tile.break_move = move
    elif "crumbling" in kind.flags:
        frames = kind.lasts_frames + extra_frames
        if world.state.tick + frames < tile.ground_due:
            tile.ground_due, tile.breaker, tile.break_move = _schedule(world, frames), breaker, move


def break_ground_in(
    world: World, index: int, breaker: int, frames: int, move: int = NOBODY
) -> None:
    """Like `break_ground`, but the tile is gone after `frames`, whatever its kind."""
    catalog = world.catalog
    kind = catalog.tiles[world.tiles.at[index].ground]
    cracked = catalog.tiles[catalog.tile_number[kind.breaks_into or kind.id]]
    break_ground(world, index, breaker, frames - cracked.lasts_frames, move)


def set_ground(world: World, index: int, kind_id: str, breaker: int, extra_frames: int = 0) -> None:
    tile = world.tiles.at[index]
    before = tile.flags
    tile.ground, tile.breaker = world.catalog.tile_number[kind_id], breaker
    kind = world.catalog.tiles[tile.ground]
    tile.ground_due = _schedule(world, kind.lasts_frames + extra_frames) if kind.then else 0
    if tile.surface_due and not _fits(world, tile, world.catalog.surfaces[tile.surface]):
        tile.surface = tile.surface_due = tile.surface_owner = 0
    if kind.closes_into and world.closes_holes and not kind.then:
        tile.ground_due = _schedule(world, kind.closes_frames)
    _refresh(world, tile)

    at = centre_of(world, index)
    if before & rows.FOOTING and not tile.flags & rows.FOOTING:
        tile.level = 0
        _set_block(world, tile, None)
        world.emit(events.TileDestroyed(breaker, at))
        if world.pays_for_tiles and (fighter := world.fighter_of(breaker)):
            fighter.materials += 1
    elif tile.flags & ~before & rows.FOOTING:
        world.emit(events.TileRebuilt(NOBODY, at))
    elif tile.flags & ~before & rows.CRUMBLING:
        world.emit(events.TileCracked(breaker, at))


def swap_ground(world: World, index: int, kind_id: str) -> None:
    """Like `set_ground`, for ground that moves: nothing breaks, so nothing is reported."""
    reported = len(world.events)
    set_ground(world, index, kind_id, NOBODY)
    del world.events[reported:]


def surface_for(world: World, tile: Tile, surface_id: str | None) -> str | None:
    """That surface if it can lie on the tile, or else the one that stands in for it, or None."""
    catalog = world.catalog
    surface = catalog.surfaces[catalog.surface_number[surface_id]] if surface_id else None
    for name in (surface.id, surface.over_holes) if surface else ():
        if name and _fits(world, tile, catalog.surfaces[catalog.surface_number[name]]):
            return name
    return None


def set_lasting_surface(world: World, index: int, surface_id: str) -> None:
    """Lay a surface that fits, and that stays until something changes it."""
    set_surface(world, index, surface_id, NOBODY, rows.LASTING_DUE - world.state.tick)


def set_dormant_surface(world: World, index: int, surface_id: str) -> None:
    """Lay a lasting surface that acts only while the mode keeps `surfaces_until` ahead."""
    until = world.state.surfaces_until
    set_lasting_surface(world, index, surface_id)
    world.state.surfaces_until = until


def set_surface(
    world: World, index: int, surface_id: str | None, owner: int, frames: int = 0
) -> None:
    """Lay a surface that fits, or clear the tile. `owner` counts as the breaker of a bridge.

    It lies for its usual time, unless `frames` gives another.
    """
    tile, state = world.tiles.at[index], world.state
    tile.surface = tile.surface_due = tile.surface_owner = 0
    if surface_id:
        tile.surface, tile.surface_owner = world.catalog.surface_number[surface_id], owner
        tile.surface_due = _schedule(world, frames or world.catalog.surfaces[tile.surface].frames)
        state.surfaces_until = max(state.surfaces_until, tile.surface_due)
    flags = flags_of(world, tile)
    changed = flags ^ tile.flags
    if changed & (rows.FOOTING | rows.CRUMBLING):
        _refresh(world, tile)
    tile.flags = flags
    if changed & ~flags & rows.FOOTING:
        tile.breaker, tile.break_move = owner, NOBODY
        _set_block(world, tile, None)


def flags_of(world: World, tile: Tile) -> int:
    """Those of its ground, its block and its surface together."""
    catalog = world.catalog
    flags = flag_bits(catalog.tiles[tile.ground].flags)
    if tile.block != NOBODY:
        flags |= flag_bits(catalog.tiles[tile.block].flags)
    if tile.surface_due:
        flags |= flag_bits(catalog.surfaces[tile.surface].flags)
    return flags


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
    if not 0 < state.next_tile_due <= state.tick or state.tick % world.tile_frames:
        return
    count, state.next_tile_due = ground.due_tiles(world.tiles.array, state.tick, world.found)
    for index in world.found[:count].tolist():
        tile = world.tiles.at[index]
        if 0 < tile.surface_due <= state.tick:
            following = surface_for(world, tile, world.catalog.surfaces[tile.surface].then)
            set_surface(world, index, following, tile.surface_owner)
        if 0 < tile.block_due <= state.tick:
            kind = world.catalog.tiles[tile.block]
            world.emit(events.BlockHit(NOBODY, centre_of(world, index), kind.id, broke=True))
            _end_block(world, index, kind.then, NOBODY)
        if 0 < tile.ground_due <= state.tick:
            kind = world.catalog.tiles[tile.ground]
            if then := kind.then or kind.closes_into:
                set_ground(world, index, then, tile.breaker)


def _damage_block(world: World, index: int, damage: int, player: int) -> None:
    tile = world.tiles.at[index]
    kind = world.catalog.tiles[tile.block]
    tile.block_hp -= damage
    world.emit(events.BlockHit(player, centre_of(world, index), kind.id, tile.block_hp <= 0))
    if tile.block_hp <= 0:
        _end_block(world, index, kind.breaks_into, player)


def _end_block(world: World, index: int, following: str | None, player: int) -> None:
    tile = world.tiles.at[index]
    surface_id = surface_for(world, tile, world.catalog.tiles[tile.block].leaves)
    _set_block(world, tile, following)
    if surface_id and not following:
        set_surface(world, index, surface_id, player)


def _fits(world: World, tile: Tile, surface: Surface) -> bool:
    """A bridge lies over a hole, and any other surface on ground."""
    ground_flags = flag_bits(world.catalog.tiles[tile.ground].flags)
    if ground_flags & (rows.WALL | rows.ABYSS):
        return False
    return surface.is_bridge != bool(ground_flags & rows.FOOTING)


def _set_block(world: World, tile: Tile, kind_id: str | None, group: int = 0) -> None:
    tile.block, tile.block_hp, tile.block_due, tile.group = NOBODY, 0, 0, group
    if kind_id:
        tile.block = world.catalog.tile_number[kind_id]
        kind = world.catalog.tiles[tile.block]
        tile.block_hp = kind.hp
        tile.block_due = _schedule(world, kind.lasts_frames) if kind.lasts_frames else 0
    _refresh(world, tile)


def _refresh(world: World, tile: Tile) -> None:
    flags = flags_of(world, tile)
    changed, tile.flags, tile.changed_tick = flags ^ tile.flags, flags, world.state.tick
    if changed & (rows.FOOTING | rows.WALL | rows.DOOR):
        world.ground_is_stale = True
        world.walls_are_stale |= changed & (rows.WALL | rows.DOOR) != 0


def _schedule(world: World, frames: int) -> int:
    state = world.state
    due = state.tick + max(1, frames)
    state.next_tile_due = min(state.next_tile_due or due, due)
    return due
