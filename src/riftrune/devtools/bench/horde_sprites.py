"""The baseline of `bench horde`: a sprite for each enemy and shot, and a spatial grid.

It starts from the same positions, and does the part of the tick that every such game needs:
chasing, keeping apart, knockback, walls, contact damage and shots. It has no path finding, gaits,
attacks, statuses or skills.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Final

from pygame import Rect, Vector2
from pygame.sprite import Group, Sprite

from riftrune.sim.rows import FIRST_OF_CROWD, HORDE, WALL, Body, Shot
from riftrune.sim.units import ONE, PX, TILE
from riftrune.sim.world import World

CELL: Final = TILE // PX
PLAYER_RADIUS: Final = 12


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
