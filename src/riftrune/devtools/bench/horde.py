"""The real Survival tick in a thick crowd, beside the same scene made of `pygame.sprite` objects.

Every kind of enemy presses in on one player, who walks in a circle and swings. Half of the shots
are the player's, and pierce; the others are the horde's. Chasms open, swallow them and grow
back, and pools of every element lie under them. What dies or ends is replaced between ticks,
outside the timing.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from time import perf_counter
from typing import Any, Final

from msgspec.structs import replace
from pygame import Rect, Vector2
from pygame.sprite import Group, Sprite

from riftrune.content.loader import built_in_catalog
from riftrune.devtools import builds
from riftrune.devtools.bench.timing import milliseconds, summary
from riftrune.match.session import ROLLBACK_FRAMES
from riftrune.modes.survival.rules.definitions import last_wave_of
from riftrune.modes.survival.rules.enemies import waves
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.setup import (
    MAX_SCENE,
    SurvivalEntrant,
    SurvivalSetup,
)
from riftrune.sim import buttons, spatial, terrain
from riftrune.sim.combat.effect_hooks import hooks_of
from riftrune.sim.crowd import spawns
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import BY_DEGREE, Shape, along
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rows import FIRST_OF_CROWD, HORDE, WALL, Body, Shot
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS, ONE, PX, TILE
from riftrune.sim.world import World, step

ENEMIES: Final = 5000
SHOTS: Final = 1000
CLOSING_IN_FRAMES: Final = 3 * FPS
ROUNDS: Final = 12  # of samples; the baseline's lie between them, so that both meet the same load
ROUND_FRAMES: Final = 40
BASELINE_ROUND_FRAMES: Final = 2
FLOOR_FRAMES: Final = 30
LEG_FRAMES: Final = 20
_CIRCLE: Final = tuple(buttons.ARROWS)
CELL: Final = TILE // PX
PLAYER_RADIUS: Final = 12


def bench_horde(count: int | None) -> dict[str, float]:

    warm_up(crowds=True)
    enemies = min(count or ENEMIES, MAX_SCENE)
    world = crowded_world(enemies)
    sprites = SpriteHorde(world)
    samples, rollbacks, baselines = [], [], []
    for _ in range(ROUNDS):
        for _ in range(ROUND_FRAMES):
            top_up(world, enemies)
            inputs, start = inputs_for(world), perf_counter()
            step(world, inputs)
            samples.append(perf_counter() - start)
        rollbacks.append(_time_rollback(world))
        for _ in range(BASELINE_ROUND_FRAMES if enemies <= 2 * ENEMIES else 1):
            start = perf_counter()
            sprites.tick()
            baselines.append(perf_counter() - start)
            sprites.top_up()
    figures = summary(samples, milliseconds(median(baselines)))
    return figures | {"rollback_ms": milliseconds(median(rollbacks)), "enemies": enemies}


def crowded_world(enemies: int) -> World:
    catalog = built_in_catalog()
    kinds = waves.roster(catalog, len(catalog.enemies))
    shares = sum(kind.share for kind in kinds)
    scene = {kind.id: enemies * kind.share // shares for kind in kinds}
    scene[kinds[0].id] += enemies - sum(scene.values())
    player = SurvivalEntrant(skills=dict(builds.SKILLS), hp=1_000_000 * ONE, picks_itself=True)
    wave = last_wave_of(catalog) - 1
    setup = SurvivalSetup(
        entrants=(player,), wave=wave, skip_countdown=True, scene=scene, spawns=False
    )
    world = new_run(catalog, setup)
    for _ in range(CLOSING_IN_FRAMES):
        top_up(world, enemies)
        step(world, inputs_for(world))
    return world


def inputs_for(world: World) -> list[int]:
    way = _CIRCLE[world.state.tick // LEG_FRAMES % len(_CIRCLE)]
    return [way | buttons.B | buttons.AUTO_LOCK]


def top_up(world: World, enemies: int) -> None:
    state, player = world.state, world.bodies.at[0]
    kinds = list(survival_of(world).setup.scene)
    while state.crowd_count < enemies:
        at = spawns.free_place(world, (player.x, player.y), 6 * TILE, 24 * TILE)
        missing = min(enemies - state.crowd_count, 8)
        spawns.spawn(world, state.rng.pick(kinds[:3]), at or (player.x, player.y), missing, TILE)
    if state.tick % FLOOR_FRAMES == 0:
        _change_floor(world, state.tick // FLOOR_FRAMES)
    players_shots = int((world.shots.array["owner"][: state.shot_count] == 0).sum())
    while state.shot_count < SHOTS:
        index = state.rng.between(FIRST_OF_CROWD, state.body_count - 1)
        if (body := world.bodies.at[index]).traits:
            is_players = players_shots < SHOTS // 2
            players_shots += is_players
            number = world.catalog.move_number["firebolt" if is_players else "turret_shot"]
            use = MoveInstance(index, number, body.x, body.y, *state.rng.pick(BY_DEGREE), 0)
            _fire(world, replace(use, body=0) if is_players else use)


def _change_floor(world: World, turn: int) -> None:
    """In turn, a fissure as Rift Fissure tears it, and the surface of each element."""
    player, way = world.bodies.at[0], world.state.rng.pick(BY_DEGREE)
    at = along((player.x, player.y), way, world.state.rng.between(6 * TILE, 14 * TILE))
    laid = [one.surface for one in world.catalog.elements.values() if one.surface]
    if number := turn % (len(laid) + 1):
        surfaces.lay(world, spatial.tiles_in(world, Shape(*at, 3 * TILE)), laid[number - 1], 0)
        return
    for tile in spatial.tiles_in(world, Shape(*at, TILE * 3 // 2, -way[1], way[0], 12 * TILE)):
        terrain.break_ground(world, tile, 0)


def _fire(world: World, use: MoveInstance) -> None:
    first, (effect,) = world.state.shot_count, world.catalog.moves[use.move].effects
    hooks_of(effect).run(world, use, hooks_of(effect).shape(world, use))
    fired = world.shots.array[first : world.state.shot_count]
    if use.body == 0:
        # Shots that a crowd stopped at once could never number a thousand.
        fired["pierce"], fired["range_left"], fired["damage"] = 1000, 30 * TILE, ONE


def _time_rollback(world: World) -> float:
    """A restore, and 8 ticks with their snapshots."""
    before = world.snapshot()
    start = perf_counter()
    world.restore(before)
    for _ in range(ROLLBACK_FRAMES):
        step(world, inputs_for(world))
        before = world.snapshot()
    return perf_counter() - start


class EnemySprite(Sprite):
    def __init__(self, body: Body) -> None:
        super().__init__()
        self.position = Vector2(body.x, body.y) / PX
        self.radius, self.speed, self.hp = body.radius / PX, body.speed / PX, body.max_hp / ONE
        self.knockback = Vector2()
        self.box = self.rect = Rect(0, 0, 2 * self.radius, 2 * self.radius)

    def update(self, horde: "SpriteHorde") -> None:
        position, move = self.position, self.knockback / 5
        self.knockback -= move
        to_player = horde.player - position
        if distance := to_player.length():
            move += to_player * (self.speed / distance)
        if distance < self.radius + PLAYER_RADIUS:
            horde.player_damage += 1
        for other in horde.near(position):
            if other is not self:
                gap, room = position.distance_to(other.position), self.radius + other.radius
                if 0 < gap < room:
                    move += (position - other.position) * ((room - gap) / gap / 2)
        if not horde.is_wall(position.x + move.x, position.y):
            position.x += move.x
        if not horde.is_wall(position.x, position.y + move.y):
            position.y += move.y
        self.box.center = int(position.x), int(position.y)


class Bullet(Sprite):
    def __init__(self, shot: Shot) -> None:
        super().__init__()
        self.start = Vector2(shot.x, shot.y) / PX
        self.velocity = Vector2(shot.dx, shot.dy) * (shot.speed / PX / ONE)
        self.radius, self.is_hostile = shot.radius / PX, shot.team == HORDE
        self.frames = shot.range_left // shot.speed + 1
        self.box = self.rect = Rect(0, 0, 2 * self.radius, 2 * self.radius)
        self.reset()

    def reset(self) -> None:
        self.position, self.frames_left = self.start.copy(), self.frames
        self.struck: set[EnemySprite] = set()

    def update(self, horde: "SpriteHorde") -> None:
        position = self.position
        position += self.velocity
        self.box.center = int(position.x), int(position.y)
        self.frames_left -= 1
        if not self.frames_left or horde.is_wall(position.x, position.y):
            self.kill()
        elif not self.is_hostile:
            for enemy in horde.near(position):
                touches = position.distance_to(enemy.position) < self.radius + enemy.radius
                if touches and enemy not in self.struck:
                    self.struck.add(enemy)
                    enemy.hp -= 1
                    enemy.knockback = self.velocity * 1.4
                    if enemy.hp <= 0:
                        enemy.kill()
        elif position.distance_to(horde.player) < self.radius + PLAYER_RADIUS:
            horde.player_damage += 1
            self.kill()


class SpriteHorde:
    """The baseline: a sprite for each enemy and shot, and a spatial grid.

    It starts from the same positions, and does only what every such game needs: chasing, keeping
    apart, knockback, walls, contact damage and shots.
    """

    def __init__(self, world: World) -> None:
        bodies = [world.bodies.at[i] for i in range(FIRST_OF_CROWD, world.state.body_count)]
        self._all_enemies = [EnemySprite(body) for body in bodies if body.traits]
        self._all_bullets = [Bullet(world.shots.at[i]) for i in range(world.state.shot_count)]
        self.enemies: Any = Group(self._all_enemies)
        self.bullets: Any = Group(self._all_bullets)
        self.player = Vector2(world.bodies.at[0].x, world.bodies.at[0].y) / PX
        self.player_damage = 0
        walled = (world.tiles.array["flags"] & WALL).nonzero()[0].tolist()
        self._walls = {divmod(tile, world.width) for tile in walled}
        self._grid: dict[tuple[int, int], list[EnemySprite]] = {}

    def tick(self) -> None:
        grid = self._grid = defaultdict(list)
        for enemy in self.enemies:
            grid[int(enemy.position.x) // CELL, int(enemy.position.y) // CELL].append(enemy)
        self.enemies.update(self)
        self.bullets.update(self)

    def top_up(self) -> None:
        for bullet in self._all_bullets:
            if not bullet.alive():
                bullet.reset()
        self.enemies.add(self._all_enemies)
        self.bullets.add(self._all_bullets)

    def near(self, position: Vector2) -> Iterator[EnemySprite]:
        column, row = int(position.x) // CELL, int(position.y) // CELL
        for x in (column - 1, column, column + 1):
            for y in (row - 1, row, row + 1):
                yield from self._grid.get((x, y), ())

    def is_wall(self, x: float, y: float) -> bool:
        return (int(y) // CELL, int(x) // CELL) in self._walls
