"""Shots in flight: they touch the floor beneath them, and clash with those of other teams."""

from typing import Final

from riftrune.sim import events
from riftrune.sim.combat import health, projectiles
from riftrune.sim.definitions.elements import TRIGGERS
from riftrune.sim.elements import on_floor
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels import shots
from riftrune.sim.rows import NOBODY, Shot
from riftrune.sim.units import TILE
from riftrune.sim.world import DueReaction, World

TRAIL_RADIUS: Final = TILE * 9 // 10


def advance(world: World) -> None:
    """Called before the shots fly."""
    rows, state = world.shots.array, world.state
    if state.shot_count > 1:
        count = shots.find_clashes(rows, state.shot_count, world.found)
        if count:
            _clash(world, world.found[:count].tolist())
    tiles, has_surfaces = world.tiles.array, state.tick <= state.surfaces_until
    near = 0 if world.crowd_falls else TILE  # hundreds of shots look only at what they fly over
    floor = tiles, world.width, has_surfaces, near, world.surface_triggers
    count = shots.over_surfaces(rows, state.shot_count, *floor, world.found)
    for index in world.found[:count].tolist() if count else ():
        shot = world.shots.at[index]
        place = Shape(shot.x, shot.y, max(shot.radius, TRAIL_RADIUS), shot.dx, shot.dy)
        shot.reacted = on_floor.touch(world, projectiles.use_of(shot), place, known=shot.reacted)


def _clash(world: World, pairs: list[int]) -> None:
    """Of two shots that meet, the one of higher rank flies on. Equals end each other."""
    spent = []
    for pair in zip(pairs[::2], pairs[1::2], strict=True):
        (first, winner), (second, loser) = sorted(
            ((index, world.shots.at[index]) for index in pair),
            key=lambda entry: (-entry[1].rank, _seat(world, entry[1])),
        )
        is_won = winner.rank > loser.rank
        spent += [second] if is_won else [first, second]
        at = (winner.x + loser.x) // 2, (winner.y + loser.y) // 2
        players = (health.player_of(world, shot.owner) for shot in (winner, loser))
        world.emit(events.Clashed(next(players), next(players), at, is_won))
        for one, other in ((winner, loser), (loser, winner)):
            meeting = TRIGGERS[one.element], TRIGGERS[other.element]
            if reaction := world.catalog.shot_reactions.get(meeting):
                place = Shape(*at, reaction.radius, one.dx, one.dy)
                world.due_reactions.append(DueReaction(reaction, projectiles.use_of(one), place))
                break
    projectiles.remove(world, sorted(spent))


def _seat(world: World, shot: Shot) -> int:
    """Orders players before creatures."""
    player = health.player_of(world, shot.owner)
    return len(world.state.fighters) if player == NOBODY else player
