"""What a move's element does to the floor that it touches: reactions, and its own surface."""

from typing import Final

from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.definitions.elements import TRIGGERS, Reaction
from riftrune.sim.elements import charges, surfaces
from riftrune.sim.geometry import Shape, Vector, distance_between
from riftrune.sim.kernels import surfaces as surface_kernels
from riftrune.sim.rows import CRUMBLING, Tile
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import DueReaction, World

MARGIN: Final = TILE * 2 // 5  # a tile is touched if its centre is this near to the shape
MOST_TILES: Final = 400  # that one reaction spreads to


def touch(
    world: World, use: MoveInstance, shape: Shape, leaves: bool = False, known: int = 0
) -> int:
    """React with the surfaces in a shape. With `leaves` or a charge, lay the element's on the rest.

    `known` and the result have a bit for each reaction that this use has already reported.
    """
    catalog, trigger = world.catalog, charges.trigger_of(world, use)
    element = catalog.elements.get(trigger) if leaves or use.charge else None
    laid = element.surface if element else None
    has_subject = world.state.tick < world.state.surfaces_until or trigger in catalog.menders
    if not (trigger and (laid or has_subject)):
        return known
    if not (tiles := _tiles_touched(world, shape, "" if laid else trigger)):
        return known
    touched: dict[str, list[int]] = {}  # by the reaction's id, or "" for none
    for index in tiles:
        reaction = reaction_on(world, world.tiles.at[index], trigger)
        touched.setdefault(reaction.id if reaction else "", []).append(index)
    for name, indices in touched.items():
        number = catalog.reaction_number[name] if name else 0
        if name and not catalog.reactions[number].splits:
            is_known = bool(known >> number & 1)
            known |= (
                _react(world, use, shape, catalog.reactions[number], indices, is_known) << number
            )
    if laid:
        surfaces.lay(world, touched.get("", ()), laid, use.body)
    return known


def reaction_on(world: World, tile: Tile, trigger: str) -> Reaction | None:
    """The reaction that a trigger would set off on a tile now."""
    catalog = world.catalog
    is_settled = tile.surface_due and surfaces.age_of(world, tile) >= surfaces.SETTLING_FRAMES
    if is_settled and (reaction := catalog.surface_reactions.get((trigger, tile.surface))):
        return reaction
    if tile.flags & CRUMBLING and catalog.tiles[tile.ground].mends_into:
        return catalog.menders.get(trigger)
    return None


def split_of(world: World, use: MoveInstance, beam: Shape) -> tuple[Reaction, Vector] | None:
    """The reaction that splits a beam, and the nearest place beyond its user where it does."""
    if world.state.tick >= world.state.surfaces_until:
        return None
    trigger, found = charges.trigger_of(world, use), []
    for index in _tiles_touched(world, beam, trigger) if trigger else ():
        reaction = reaction_on(world, world.tiles.at[index], trigger)
        if reaction and reaction.splits and not surfaces.is_own_ground(world, use.body, index):
            found.append((reaction, spatial.centre_of(world, index)))
    return min(found, key=lambda one: distance_between(one[1], (beam.x, beam.y)), default=None)


def _tiles_touched(world: World, shape: Shape, trigger: str) -> list[int]:
    """Those in sight of the shape's origin: all, or only those on which a trigger may react."""
    wanted = 1 << TRIGGERS.index(trigger) if trigger else 0
    count = surface_kernels.tiles_touched(
        world.tiles.array,
        world.width,
        shape.packed(),
        MARGIN,
        world.surface_triggers,
        wanted,
        world.found,
    )
    indices: list[int] = world.found[:count].tolist() if count else []
    return indices


def _react(
    world: World,
    use: MoveInstance,
    shape: Shape,
    reaction: Reaction,
    touched: list[int],
    is_known: bool,
) -> bool:
    """Change the tiles, and leave the blow and the event for later. False if none changed."""
    player = health.player_of(world, use.body)
    indices = _spread(world, touched, reaction, charges.trigger_of(world, use))
    indices = [index for index in indices if not _drops_user(world, use, reaction, index)]
    for index in indices:
        tile = world.tiles.at[index]
        terrain.set_surface(world, index, terrain.surface_for(world, tile, reaction.leaves), player)
        if reaction.ground == "break":
            terrain.break_ground_in(world, index, player, reaction.break_frames, use.move)
        elif reaction.ground == "mend" and (whole := world.catalog.tiles[tile.ground].mends_into):
            terrain.set_ground(world, index, whole, player)
    if indices:
        area = _circle_around(world, indices, shape)
        world.due_reactions.append(DueReaction(reaction, use, area, indices, is_known=is_known))
    return bool(indices)


def _drops_user(world: World, use: MoveInstance, reaction: Reaction, index: int) -> bool:
    """Nobody's own move takes the ground from under their feet."""
    surface = surfaces.surface_of(world, world.tiles.at[index])
    takes_footing = reaction.ground == "break" or (surface and surface.is_bridge)
    return bool(takes_footing) and surfaces.is_own_ground(world, use.body, index)


def _spread(world: World, touched: list[int], reaction: Reaction, trigger: str) -> list[int]:
    """The touched tiles, and those joined to them that react alike, also by their corners."""
    reached, edge, width = dict.fromkeys(touched), touched, world.width
    steps = [row + column for row in (-width, 0, width) for column in (-1, 0, 1)]
    for _ in range(reaction.spread_tiles):
        beside = dict.fromkeys(index + step for index in edge for step in steps)
        edge = [
            index
            for index in beside
            if index not in reached
            and 0 <= index < len(world.tiles.words)
            and reaction_on(world, world.tiles.at[index], trigger) is reaction
        ]
        edge = edge[: max(0, MOST_TILES - len(reached))]
        if not edge:
            break
        reached |= dict.fromkeys(edge)
    return list(reached)


def _circle_around(world: World, indices: list[int], cause: Shape) -> Shape:
    centres = [spatial.centre_of(world, index) for index in indices]
    middle = sum(x for x, _ in centres) // len(centres), sum(y for _, y in centres) // len(centres)
    radius = max(distance_between(middle, centre) for centre in centres) + TILE * 3 // 4
    return Shape(*middle, radius, cause.dx, cause.dy)
