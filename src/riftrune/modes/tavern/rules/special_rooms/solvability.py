"""Refuses a special room that cannot be solved, by doing its steps on its drawn grid."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place
from riftrune.modes.tavern.rules.dungeons.definitions import DOOR, EXIT
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.special_rooms import spells
from riftrune.modes.tavern.rules.special_rooms.definitions import (
    FIXTURE,
    Cross,
    Fight,
    Reach,
    React,
    RoomReward,
    SpecialDef,
    SpellStep,
    Step,
    Strike,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.elements import Reaction
from riftrune.sim.effects.attacks import SPLIT_DEGREES, Area
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees, distance_between
from riftrune.sim.units import FPS, PX, TILE, scale

REACH: Final = TILE * 9 // 8  # from a hero to the middle of a tile that they have reached
STRIKE_MARGIN: Final = TILE * 3 // 4  # from a move's shape to the middle of a tile that it hits
_SIDES: Final = (1, 0), (-1, 0), (0, 1), (0, -1)
_AROUND: Final = *_SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)


def markers_of(special: SpecialDef) -> list[str]:
    """All that its rules need."""
    named = [special.counter] if special.deals else []
    for step in special.steps:
        named += [step.marker, *step.surfaces, *step.opens, step.pays_at or step.marker]
        if isinstance(step, SpellStep):
            named += [step.stand, step.aim or step.marker]
    return named


def check(catalog: Catalog, special: SpecialDef, place: Place) -> None:
    room = catalog[ROOMS].get(special.id)
    if not room or room.kind != "special":
        raise place.error(f'needs a [room.{special.id}] with kind = "special"')
    for cell in room.legend:
        if cell.block == FIXTURE and not cell.marker:
            raise place.error(
                f"its room's {cell.char!r} is a fixture, which needs a marker to show"
            )
    plan = _Plan(catalog, special)
    for marker in markers_of(special):
        if marker not in plan.markers:
            raise place.error(f"{unknown('marker', marker, plan.markers)} in its room's grid")
    for doorway in plan.doorways:
        plan = _Plan(catalog, special, doorway)
        for number, step in enumerate(special.steps):
            try:
                plan.solve(step)
            except ValueError as fault:
                raise place.at("steps", number).error(f"cannot be solved: {fault}") from None
        if special.deals and not plan.is_beside_the_way(plan.middle_of(special.counter)):
            raise place.at("counter").error("cannot be reached, so nobody can buy its deals")


def _point(tile: Vector) -> Vector:
    return tile[0] * TILE + TILE // 2, tile[1] * TILE + TILE // 2


def _named(tile: Vector) -> str:
    return f"row {tile[1] + 1}, column {tile[0] + 1}"


def _gap(first: Vector, second: Vector) -> int:
    return distance_between(_point(first), _point(second))


def _line(start: Vector, end: Vector) -> list[Vector]:
    """The tiles between two, without those."""
    (x, y), (end_x, end_y) = _point(start), _point(end)
    steps = max(1, 4 * _gap(start, end) // TILE)
    points = ((x + (end_x - x) * n // steps, y + (end_y - y) * n // steps) for n in range(steps))
    tiles = dict.fromkeys((x // TILE, y // TILE) for x, y in points)
    return [tile for tile in tiles if tile not in (start, end)]


def _spread(
    first: Iterable[Vector], steps: Iterable[Vector], leads_on: Callable[[Vector], bool]
) -> dict[Vector, int]:
    """Each tile that can be got to, with the number of steps to it."""
    found = dict.fromkeys(first, 0)
    for x, y in (queue := list(found)):
        for tile in ((x + across, y + down) for across, down in steps):
            if tile not in found and leads_on(tile):
                found[tile] = found[x, y] + 1
                queue.append(tile)
    return found


@lru_cache(maxsize=256)  # each load of a mod checks the built-in rooms again
def _ways_from(doorway: Vector, free: frozenset[Vector]) -> dict[Vector, int]:
    return _spread([doorway], _SIDES, free.__contains__)


class _Plan:
    """A room's grid, as far as its steps have changed it. Methods raise ValueError."""

    def __init__(self, catalog: Catalog, special: SpecialDef, doorway: Vector = (0, 0)) -> None:
        self._catalog, self._doorway = catalog, doorway
        # A mod may take away the spells that the game's own rooms count on, and must still load.
        self._needs_spell = f"special.{special.id}" not in catalog.built_in_files
        self.markers: dict[str, list[Vector]] = {}
        self.doorways: list[Vector] = []
        self._ground: set[Vector] = set()  # like the next two, only for lookups
        self._holes: set[Vector] = set()
        self._blocks: set[Vector] = set()  # that cannot be broken
        room = catalog[ROOMS][special.id]
        cells, kinds, numbers = room.cells, catalog.tiles, catalog.tile_number
        for y, line in enumerate(room.lines):
            for x, char in enumerate(line):
                if char == EXIT:
                    self.doorways.append((x, y))
                elif char == DOOR:
                    self._ground.add((x, y))
                elif cell := cells.get(char):
                    flags = kinds[numbers[cell.ground]].flags
                    if "wall" not in flags:
                        (self._ground if "footing" in flags else self._holes).add((x, y))
                    if cell.block and not kinds[numbers[cell.block]].hp:
                        self._blocks.add((x, y))
                    if cell.marker:
                        self.markers.setdefault(cell.marker, []).append((x, y))

    def middle_of(self, marker: str) -> Vector:
        points = [_point(tile) for tile in self.markers[marker]]
        x, y = (sum(parts) // len(points) for parts in zip(*points, strict=True))
        return min(self.markers[marker], key=lambda tile: distance_between(_point(tile), (x, y)))

    def is_beside_the_way(self, tile: Vector, bridged: Iterable[Vector] = ()) -> bool:
        ways = self._ways(bridged)
        return any((tile[0] + x, tile[1] + y) in ways for x, y in ((0, 0), *_SIDES))

    def solve(self, step: Step) -> None:
        self._check_surfaces(step)
        if isinstance(step, Reach):
            self._reach(step)
        elif isinstance(step, Fight):
            self._fight(step)
        elif isinstance(step, SpellStep):
            self._cast(step)
        for tile in (tile for marker in step.opens for tile in self.markers[marker]):
            self._blocks.discard(tile)
            self._ground.add(tile)
        if isinstance(step, Cross):
            self._reach(step, cause="has no way back; name a path over the hole in `opens`")
        is_paid = step.reward != RoomReward()
        if is_paid and not self.is_beside_the_way(
            at := self.middle_of(step.pays_at or step.marker)
        ):
            raise ValueError(f"its reward would lie out of reach, at {_named(at)}")

    def _ways(self, bridged: Iterable[Vector] = ()) -> dict[Vector, int]:
        return _ways_from(self._doorway, frozenset(self._ground.union(bridged) - self._blocks))

    def _check_surfaces(self, step: Step) -> None:
        catalog = self._catalog
        for marker, name in step.surfaces.items():
            is_bridge = catalog.surfaces[catalog.surface_number[name]].is_bridge
            for tile in self.markers[marker]:
                if is_bridge == (tile in self._ground):
                    raise ValueError(f"{name} cannot lie on {_named(tile)}")

    def _reach(
        self, step: Step, bridged: Iterable[Vector] = (), cause: str = "cannot be reached"
    ) -> None:
        tiles = self.markers[step.marker]
        for tile in tiles:
            if not self.is_beside_the_way(tile, bridged):
                raise ValueError(f"{_named(tile)} {cause}")
        # No tour is shorter than the sum of the shortest links that join all its tiles.
        joined, left, way = tiles[:1], tiles[1:], 0
        while left and step.limit_frames:
            gap, tile = min((_gap(one, other), other) for one in joined for other in left)
            way, joined = way + max(0, gap - 2 * REACH), [*joined, tile]
            left.remove(tile)
        speed = scale(self._catalog.stats["move_speed"].base, PX // FPS)
        if (frames := way // max(1, speed)) > step.limit_frames:
            raise ValueError(
                f"the run takes {frames * 1000 // FPS} ms at least, more than `seconds`"
            )

    def _fight(self, step: Fight) -> None:
        ways = self._ways()
        for tile in self.markers[step.marker]:
            if tile not in ways:
                raise ValueError(f"the enemies at {_named(tile)} cannot be reached")
        x, y = self._doorway
        if not any(ways.get((x + 2 * across, y + 2 * down)) == 2 for across, down in _SIDES):
            raise ValueError(f"its bars need two tiles of ground inside {_named(self._doorway)}")

    def _cast(self, step: SpellStep) -> None:
        stand, aim = self.middle_of(step.stand), self.middle_of(step.aim or step.marker)
        if stand not in self._ways():
            raise ValueError(f"the place to stand, at {_named(stand)}, cannot be reached")
        burnt = self.markers[step.marker] if isinstance(step, Strike) and step.burns else []
        for tile in _line(stand, aim):
            if not (self._is_open(tile) or tile in burnt):
                raise ValueError(f"{_named(tile)} stops a spell from {step.stand!r}")
        if not spells.element_for(self._catalog, step):
            what = f"lays {step.bridge}" if isinstance(step, Cross) else "sets off its reaction"
            raise ValueError(f"no element {what}")
        solution = spells.solution_for(self._catalog, step, _gap(stand, aim))
        if not solution and self._needs_spell:
            raise ValueError(f"no spell reaches from {_named(stand)} to {_named(aim)}")
        if isinstance(step, Cross):
            self._reach(step, [*_line(stand, aim), aim], "cannot be reached over the bridge")
        elif isinstance(step, React):
            self._react(step, aim)
        elif solution:
            self._strike(step, solution, stand, aim)

    def _is_open(self, tile: Vector) -> bool:
        return (tile in self._ground or tile in self._holes) and tile not in self._blocks

    def _surfaces_of(self, step: Step) -> dict[Vector, str]:
        listed = step.surfaces.items()
        return {tile: name for marker, name in listed for tile in self.markers[marker]}

    def _react(self, step: React, aim: Vector) -> None:
        reaction = self._catalog.reactions[self._catalog.reaction_number[step.reaction]]
        if not reaction.surfaces or reaction.splits:
            raise ValueError(f"{reaction.id} changes no surface, so it takes place on no tile")
        lying, needs = self._surfaces_of(step), " or ".join(reaction.surfaces)
        if lying.get(aim) not in reaction.surfaces:
            raise ValueError(f"{reaction.id} needs {needs} at {_named(aim)}; list it in `surfaces`")
        reached = _spread([aim], _AROUND, lambda tile: lying.get(tile) in reaction.surfaces)
        tiles = self.markers[step.marker]
        missed = [
            t for t in tiles if reached.get(t, reaction.spread_tiles + 1) > reaction.spread_tiles
        ]
        if missed and not (step.any_tile and len(missed) < len(tiles)):
            raise ValueError(
                f"{reaction.id} does not spread from {_named(aim)} to {_named(missed[0])}"
            )

    def _strike(self, step: Strike, solution: spells.Solution, stand: Vector, aim: Vector) -> None:
        """Each tile has to be in line from the stand, or catch fire from one that is."""
        tiles = self.markers[step.marker]
        if step.burns:
            hit = list(_spread([aim], _AROUND, tiles.__contains__))
            self._blocks.difference_update(hit)
        elif reaction := self._splitter(step, solution, aim):
            bearing = degrees(aim[0] - stand[0], aim[1] - stand[1])
            turns = [0, *(SPLIT_DEGREES * (n // 2 + 1) * (-1) ** n for n in range(reaction.splits))]
            hit = [t for t in tiles if any(self._is_lit(aim, bearing + turn, t) for turn in turns)]
        else:
            hit = [tile for tile in tiles if self._can_be_hit(step, stand, tile)]
            frames = (len(tiles) - 1) * solution.spell.cooldown_frames
            if 0 < step.limit_frames < frames:
                raise ValueError(
                    f"a cast at each tile takes {frames * 1000 // FPS} ms, more than `seconds`"
                )
        if missed := [tile for tile in tiles if tile not in hit]:
            raise ValueError(f"{step.element} does not get to {_named(missed[0])}")

    def _splitter(self, step: Strike, solution: spells.Solution, aim: Vector) -> Reaction | None:
        catalog, effect = self._catalog, solution.spell.effects[0]
        lying = self._surfaces_of(step).get(aim)
        if not (lying and isinstance(effect, Area) and effect.length):
            return None
        reaction = catalog.surface_reactions.get((step.element, catalog.surface_number[lying]))
        return reaction if reaction and reaction.splits else None

    def _is_lit(self, start: Vector, bearing: int, tile: Vector) -> bool:
        end = along(_point(start), BY_DEGREE[bearing % 360], _gap(start, tile))
        is_in_line = distance_between(end, _point(tile)) <= STRIKE_MARGIN
        return is_in_line and all(map(self._is_open, _line(start, tile)))

    def _can_be_hit(self, step: Strike, stand: Vector, tile: Vector) -> bool:
        is_in_reach = spells.solution_for(self._catalog, step, _gap(stand, tile))
        return bool(is_in_reach) and all(map(self._is_open, _line(stand, tile)))
