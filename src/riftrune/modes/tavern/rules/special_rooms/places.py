"""A special room in play: its definition, its state and its tiles together."""

from collections.abc import Iterator
from typing import NamedTuple

from riftrune.modes.tavern.rules.special_rooms import spells
from riftrune.modes.tavern.rules.special_rooms.definitions import (
    SpecialDef,
    SpellStep,
    Step,
    Strike,
)
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.rules.special_rooms.state import Special
from riftrune.modes.tavern.rules.state import Dungeon, PlacedRoom, Portal, TavernState
from riftrune.sim import spatial
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.world import World


class SpecialRoom(NamedTuple):
    world: World
    portal: Portal
    dungeon: Dungeon
    state: Special
    rules: SpecialDef
    area: PlacedRoom

    @property
    def step(self) -> Step | None:
        """The one to do now."""
        done = len(self.state.done_ticks)
        return self.rules.steps[done] if done < len(self.rules.steps) else None

    @property
    def tiles(self) -> list[int]:
        area, width = self.area, self.world.width
        rows = range(area.top, area.top + area.height)
        return [row * width + area.left + column for row in rows for column in range(area.width)]

    @property
    def open_tiles(self) -> list[tuple[int, int]]:
        """The tiles of the current step that are still to do, each after its place in `marks`."""
        tiles = self.area.markers[self.step.marker] if self.step else ()
        return [(number, tile) for number, tile in enumerate(tiles) if not self.state.marks[number]]

    @property
    def entrances(self) -> list[tuple[int, int]]:
        """For each doorway, the tile just inside it and the step from there to the next."""
        world, steps = self.world, (1, -1, self.world.width, -self.world.width)
        return [
            (doorway + step, step)
            for doorway in self.area.doorways
            for step in steps
            if self.area.holds(*spatial.centre_of(world, doorway + step))
        ]

    @property
    def threshold(self) -> Vector:
        """The ground two tiles inside its door, which is past the bars of a fight."""
        places = (spatial.centre_of(self.world, tile + step) for tile, step in self.entrances)
        return next((at for at in places if spatial.is_walkable(self.world, *at)), self.area.centre)

    def middle_of(self, marker: str) -> Vector:
        """The centre of the marker's tile that is nearest to the middle of them all."""
        centres = [spatial.centre_of(self.world, tile) for tile in self.area.markers[marker]]
        x, y = (sum(parts) // len(centres) for parts in zip(*centres, strict=True))
        return min(centres, key=lambda centre: distance_between(centre, (x, y)))

    def holds(self, row: int) -> bool:
        body = self.world.bodies.at[row]
        return self.area.holds(body.x, body.y)

    def line_of(self, step: SpellStep) -> tuple[Vector, Vector]:
        """From where its spell is cast, and toward what."""
        if isinstance(step, Strike) and not (step.aim or step.burns):
            aim = spatial.centre_of(self.world, self.open_tiles[0][1])
        else:
            aim = self.middle_of(step.aim or step.marker)
        return self.middle_of(step.stand), aim

    def solution_of(self, step: SpellStep) -> spells.Solution | None:
        return spells.solution_for(self.world.catalog, step, distance_between(*self.line_of(step)))


def rooms_behind(world: World, portal: Portal) -> Iterator[SpecialRoom]:
    """A replay may hold one that today's content lacks, which is left out."""
    if dungeon := portal.dungeon:
        for state in dungeon.specials.placed:
            if rules := world.catalog[SPECIALS].get(state.id):
                yield SpecialRoom(world, portal, dungeon, state, rules, dungeon.rooms[state.room])


def rooms_on(world: World, floor: int) -> Iterator[SpecialRoom]:
    for portal in world.mode_state(TavernState).portals:
        if portal.floor == floor:
            yield from rooms_behind(world, portal)


def room_named(world: World, floor: int, special: str) -> SpecialRoom | None:
    return next((room for room in rooms_on(world, floor) if room.state.id == special), None)
