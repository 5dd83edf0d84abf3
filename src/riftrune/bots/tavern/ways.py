"""Finding the way on a floor: through doors, and round walls and chasms."""

from riftrune.sim import quarries
from riftrune.sim.geometry import BY_BUTTONS, Vector, dot
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.kernels.crowd.rows import Quarry
from riftrune.sim.rows import Body, Table, new_ints, words_in
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World


class Ways:
    def __init__(self, world: World) -> None:
        cells = len(world.tiles.words)
        self.steps = new_ints(cells)  # from each tile to the last goal
        self._queue = new_ints(cells)
        self._goal = Table(Quarry, new_ints(words_in(Quarry)))
        self._known: object = None

    def toward(self, world: World, body: Body, goal: Vector) -> int:
        """The direction buttons that lead there."""
        free = quarries.clearance(world)
        if (wanted := (goal[0] // TILE, goal[1] // TILE, world.state.tick // FPS)) != self._known:
            self._known = wanted
            self._goal.at[0].x, self._goal.at[0].y = goal
            flow.spread(free, world.width, self._goal.array, 1, self.steps, self._queue)
        way = self._next(world, body, goal)
        return max(BY_BUTTONS, key=lambda bits: dot(BY_BUTTONS[bits], way))

    def _next(self, world: World, body: Body, goal: Vector) -> Vector:
        """From tile to tile, and across a corner only if both its sides are free."""
        steps, column, row = self.steps, body.x // TILE, body.y // TILE
        here, width = row * world.width + column, world.width
        if steps[here] <= 1 or steps[here] == flow.UNREACHED:
            return goal[0] - body.x, goal[1] - body.y
        sides = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        sides += [
            (x, y)
            for x in (1, -1)
            for y in (1, -1)
            if max(steps[here + x], steps[here + y * width]) < flow.UNREACHED
        ]
        x, y = min(sides, key=lambda side: steps[here + side[0] + side[1] * width])
        return (column + x) * TILE + TILE // 2 - body.x, (row + y) * TILE + TILE // 2 - body.y
