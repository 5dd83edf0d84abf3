"""The modifiers that move fighters and shots: sliding, wind, bounces, chains and swaps."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.modes.arena.rules.variants import modifiers
from riftrune.modes.arena.rules.variants.behaviour import (
    Behaviour,
    foreseen,
    fought_frames,
    memory_of,
    players_who,
    shove,
    standing,
)
from riftrune.sim import spatial
from riftrune.sim.combat import health
from riftrune.sim.combat.knockback import LONGEST_PUSH
from riftrune.sim.geometry import BY_DEGREE, Vector, along, direction, gap_between, length
from riftrune.sim.kernels.bodies import PUSH_SHARE
from riftrune.sim.rows import NOBODY, SLIPPERY, WALL, Body
from riftrune.sim.units import PX, TILE, scale
from riftrune.sim.world import World

SLOWEST_SLIDE: Final = PX // 4
SHORTEST_BOUNCE: Final = TILE * 3 // 4  # a push with less left stops at a wall
STRONGEST_PULL: Final = 7 * PX  # of a chain, in a frame
TAUT: Final = TILE // 2  # a chain that is stretched by this much rattles
RATTLE_FRAMES: Final = 20


class SlideRule(Behaviour[modifiers.Slide]):
    def respawned(self, world: World, player: int) -> None:
        memory_of(world).bearers[player].velocity = 0, 0

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        bearers, frames = memory_of(world).bearers, self.modifier.frames
        for player, body in standing(world):
            (x, y), step = bearers[player].velocity, (body.step_x, body.step_y)
            if body.pause_frames:
                continue
            if not spatial.flags_at(world, body.x, body.y) & SLIPPERY:
                bearers[player].velocity = step
                continue
            x, y = x + scale(step[0] - x, 1, frames), y + scale(step[1] - y, 1, frames)
            if length(x - step[0], y - step[1]) < SLOWEST_SLIDE:
                x, y = step
            bearers[player].velocity = x, y
            shove(body, x - step[0], y - step[1])


class Gust(NamedTuple):
    way: Vector
    age: int  # negative during its warning


class WindRule(Behaviour[modifiers.Wind]):
    def gust(self, world: World) -> Gust | None:
        """The one that blows or is announced. It comes at the end of each period."""
        wind = self.modifier
        number, frame = divmod(fought_frames(world), wind.every_frames)
        age = frame - (wind.every_frames - wind.frames)
        if age < -wind.warning_frames:
            return None
        return Gust(BY_DEGREE[45 * foreseen(world, number).between(0, 7)], age)

    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        if not (gust := self.gust(world)):
            return
        if gust.age in (0, -self.modifier.warning_frames):
            self.report(world, "warn" if gust.age else "act")
        for player, body in standing(world) if gust.age >= 0 else ():
            if not world.state.fighters[player].edge_frames:
                shove(body, *along((0, 0), gust.way, self.modifier.speed))


def _bounced(world: World, at: Vector, way: Vector, reach: int, level: int) -> Vector:
    """The signs that turn `way` off a wall or a ledge within `reach`. (1, 1) if there is none."""

    def is_blocked(x: int, y: int) -> bool:
        return not spatial.is_clear(world, at, (x, y), WALL, level) or _is_solid(world, x, y, level)

    x, y = along(at, way, reach)
    if not is_blocked(x, y):
        return 1, 1
    across, down = is_blocked(x, at[1]), is_blocked(at[0], y)
    return (-1, -1) if across == down else (-1, 1) if across else (1, -1)


def _is_solid(world: World, x: int, y: int, level: int) -> bool:
    tile = world.tiles.at[spatial.tile_at(world, x, y)]
    return bool(tile.flags & WALL) or tile.level > level


class KnockbackRule(Behaviour[modifiers.Knockback]):
    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        for _, body in standing(world):
            left = length(body.push_x, body.push_y)
            if left < SHORTEST_BOUNCE or body.pause_frames:
                continue
            at, way = (body.x, body.y), direction(body.push_x, body.push_y)
            signs = _bounced(world, at, way, body.radius + left // PUSH_SHARE, body.level)
            if signs != (1, 1):
                body.push_x, body.push_y = body.push_x * signs[0], body.push_y * signs[1]
                self.report(world, "act", along(at, way, body.radius))

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for player in dict.fromkeys(players_who(world, "hit")):
            body = world.bodies.at[player]
            if body.hitstun_frames and (push := length(body.push_x, body.push_y)):
                push = max(self.modifier.least, scale(push, self.modifier.factor))
                way = direction(body.push_x, body.push_y)
                body.push_x, body.push_y = along((0, 0), way, min(push, LONGEST_PUSH))


class RicochetRule(Behaviour[modifiers.Ricochet]):
    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        for index in range(world.state.shot_count):
            shot = world.shots.at[index]
            if shot.age == 1:
                shot.range_left += self.modifier.extra_range
            at = shot.x, shot.y
            signs = _bounced(world, at, (shot.dx, shot.dy), shot.speed + PX, shot.level)
            if signs != (1, 1):
                shot.dx, shot.dy, shot.struck = shot.dx * signs[0], shot.dy * signs[1], 0
                self.report(world, "act", at)


class ChainRule(Behaviour[modifiers.Chain]):
    def begin_round(self, world: World) -> None:
        """Link those who stand in a ring, and take up the slack."""
        bearers, players = memory_of(world).bearers, [player for player, _ in standing(world)]
        ends = players[1:] + players[:1] * (len(players) > 2)
        links = dict(zip(players, ends, strict=False))
        for player, bearer in enumerate(bearers):
            other = links.get(player, NOBODY)
            if other != NOBODY:
                gap = gap_between(world.bodies.at[player], world.bodies.at[other])
                shortest = gap if other != bearer.chained_to else min(gap, bearer.chain_length)
                bearer.chain_length = max(self.modifier.length, shortest)
            bearer.chained_to = other

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        self.begin_round(world)
        for player, bearer in enumerate(memory_of(world).bearers):
            if bearer.chained_to != NOBODY:
                ends = world.bodies.at[player], world.bodies.at[bearer.chained_to]
                # What is far beyond its length, as after a teleport, is paid out.
                stretch = gap_between(*ends) - bearer.chain_length
                bearer.chain_length += max(0, stretch - self.modifier.length)
                self._pull(world, *ends, stretch)

    def _pull(self, world: World, one: Body, other: Body, stretch: int) -> None:
        if stretch <= 0:
            return
        way = direction(other.x - one.x, other.y - one.y)
        x, y = along((0, 0), way, min(STRONGEST_PULL, stretch // 8))
        shove(one, x, y)
        shove(other, -x, -y)
        if stretch > TAUT and fought_frames(world) % RATTLE_FRAMES == 0:
            self.report(world, "act", ((one.x + other.x) // 2, (one.y + other.y) // 2))


class SwapRule(Behaviour[modifiers.Swap]):
    def frames_left(self, world: World) -> int:
        return self.modifier.every_frames - fought_frames(world) % self.modifier.every_frames

    def moves(self, world: World) -> list[tuple[int, int]]:
        """Each player, with the one whose place they will take. Nobody is sent over an edge."""
        fighters, number = world.state.fighters, fought_frames(world) // self.modifier.every_frames
        players = [player for player, _ in standing(world) if not fighters[player].edge_frames]
        order = [p for p in foreseen(world, number).shuffled(range(len(fighters))) if p in players]
        return list(zip(order, order[1:] + order[:1], strict=True)) if len(order) > 1 else []

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        left, bodies = self.frames_left(world), world.bodies.at
        if left == self.modifier.warning_frames and self.moves(world):
            self.report(world, "warn")
        elif left == 1:
            places = [(one, (bodies[other].x, bodies[other].y)) for one, other in self.moves(world)]
            for player, at in places:
                health.place(world, bodies[player], at)
                self.report(world, "act", at)
