"""Finishes the frame's reactions: their events, their blows, and the surfaces that they leave."""

from typing import Any, Final

import numpy as np
from msgspec.structs import replace

from riftrune.sim import events, spatial, status_sets
from riftrune.sim.combat import health, hits
from riftrune.sim.elements import surfaces
from riftrune.sim.fighter import triggers
from riftrune.sim.rows import FLYING, NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.world import Attack, DueReaction, World

MOST_ARCS: Final = 6  # that are shown for one reaction


def advance(world: World) -> None:
    """A reaction on bodies counts once a frame for each player, however many it was on."""
    due, world.due_reactions = world.due_reactions, []
    reported = []
    for one in due:
        player = health.player_of(world, one.source.body)
        is_repeat = (one.reaction.id, player) in reported
        if not (is_repeat or one.is_known):
            reported.append((one.reaction.id, player))
            world.emit(events.Reacted(player, one.reaction.id, one.shape, tuple(one.tiles or ())))
            triggers.note(world, player, "reaction", (one.shape.x, one.shape.y))
        if one.tiles:
            _disperse_clouds(world, one)
            _strike(world, one, _standing_on(world, one))
        elif not is_repeat:
            _reach_around(world, one, player)


def _disperse_clouds(world: World, due: DueReaction) -> None:
    """A cloud ends with the opaque surface under its centre."""
    catalog = world.catalog
    subjects = (catalog.surfaces[catalog.surface_number[name]] for name in due.reaction.surfaces)
    if any("opaque" in surface.flags for surface in subjects):
        for zone in world.state.zones:
            if zone.opaque and spatial.tile_at(world, zone.shape.x, zone.shape.y) in due.tiles:
                zone.until = world.state.tick


def _standing_on(world: World, due: DueReaction) -> Any:
    near = spatial.rows_in(world, due.shape) if due.reaction.hit else np.zeros(0, np.int64)
    bodies = world.bodies.array
    under = bodies["y"][near] // TILE * world.width + bodies["x"][near] // TILE
    is_reached = np.zeros(len(world.tiles.words), bool)  # `np.isin` takes several times as long
    is_reached[list(due.tiles)] = True
    return near[is_reached[under] & (bodies["traits"][near] & FLYING == 0)]


def _reach_around(world: World, due: DueReaction, player: int) -> None:
    reaction = due.reaction
    circle = replace(due.shape, radius=reaction.radius)
    if reaction.leaves:
        surfaces.lay(world, spatial.tiles_in(world, circle), reaction.leaves, due.source.body)
    if not reaction.hit:
        return
    near = spatial.rows_in(world, circle)
    if reaction.statuses:
        wanted = world.catalog.status_bits(reaction.statuses)
        near = near[status_sets.holders(world.bodies.array[near], wanted) & (near != due.victim)]
        for index in _without_spared(world, due, near)[:MOST_ARCS].tolist():
            body = world.bodies.at[index]
            world.emit(events.Arc(player, (circle.x, circle.y), (body.x, body.y)))
    _strike(world, due, near)


def _strike(world: World, due: DueReaction, victims: Any) -> None:
    if due.reaction.hit and len(victims):
        origin = due.shape.x, due.shape.y
        attack = Attack(due.source, due.reaction.hit, origin, ranged=True, is_reaction=True)
        hits.strike_all(world, attack, _without_spared(world, due, victims))


def _without_spared(world: World, due: DueReaction, rows: Any) -> Any:
    """Friends are struck too, but not their creatures and buildings.

    An ability spares all friends, since most fire without the player's say.
    """
    bodies, use = world.bodies.array, due.source
    is_spared = bodies["team"][rows] == world.bodies.at[use.body].team
    if world.catalog.moves[use.move].kind != "ability" and not surfaces.spares_friends(
        world, use.body
    ):
        is_spared &= bodies["kind"][rows] != NOBODY
    return rows[~is_spared]
