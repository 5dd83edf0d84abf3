"""Effects that hurt: areas and projectiles."""

from typing import Final, Literal

from msgspec.structs import replace

from riftrune.content.effects.placing import ahead, reach_of, show, sized, toward_target, until_wall
from riftrune.sim import blows, health, projectiles, space, terrain
from riftrune.sim.blows import Attack, Outcome
from riftrune.sim.definitions import Blow, Effect
from riftrune.sim.geometry import Shape, length
from riftrune.sim.rows import NOBODY, WALL, Impact, Shot
from riftrune.sim.sources import sheet_of
from riftrune.sim.state import Use
from riftrune.sim.units import TILE, Count, Degrees, Length, Speed
from riftrune.sim.world import World

# Tiles break outward in a ripple, this many frames later for each tile of distance.
RIPPLE_FRAMES: Final = 3
_OWN_GROUND: Final = TILE * 3 // 4
_ALL_BLOCK_HP: Final = 1 << 50


class Area(Effect, frozen=True, kw_only=True, tag="area"):
    """Hits the foes in a circle, a cone, or a line if it has a `length`."""

    blow: Blow
    radius: Length
    length: Length = 0
    cone_degrees: Degrees = 360
    offset: Length = 0  # ahead of the user; with a `range`, used when nothing is locked
    range: Length = 0  # lands on the locked target, at most this far away
    targets: Count = 0  # the nearest so many; 0 for all
    passes: Literal["nothing", "ledges", "walls"] = "nothing"
    ranged: bool = False
    breaks_tiles: bool = False
    spares_retreat: bool = False  # leaves the user's own tile, and a lane back from it

    def shape(self, world: World, use: Use) -> Shape:
        x, y = (
            toward_target(use, self.range, self.offset) if self.range else ahead(use, self.offset)
        )
        if not self.length:
            radius = (sized if self.range else reach_of)(world, use, self.radius)
            return Shape(x, y, radius, use.dx, use.dy, 0, self.cone_degrees)
        # The round end counts toward the length, and nothing behind the start is hit.
        span = max(0, reach_of(world, use, self.length) - self.radius)
        if self.passes == "nothing":
            span = until_wall(world, use, span)
        return Shape(x, y, self.radius, use.dx, use.dy, span, 180)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        show(world, use, shape)
        attack = Attack(use, self.blow, (shape.x, shape.y), self.ranged)
        for target in self._victims(world, use, shape):
            blows.strike(world, attack, target)
        player = health.player_of(world, use.body)
        if self.breaks_tiles:
            self._break_tiles(world, use, shape, player)
        elif not (self.targets and self.ranged):
            damage = blows.damage_of(world, use, self.blow)
            terrain.damage_blocks(world, space.tiles_in(world, shape, TILE // 2), damage, player)

    def _victims(self, world: World, use: Use, shape: Shape) -> list[int]:
        bodies = world.bodies.at
        foes = space.foes_in(world, shape, bodies[use.body].team)
        victims = [foe for foe in foes if health.is_exposed(world, bodies[foe])]
        if self.passes != "walls":
            level = space.ABOVE_ALL if self.passes == "ledges" else use.level
            origin = shape.x, shape.y
            victims = [
                victim
                for victim in victims
                if space.is_clear(world, origin, (bodies[victim].x, bodies[victim].y), WALL, level)
            ]
        if not self.targets:
            return victims
        is_weapon = world.catalog.moves[use.move].kind != "spell"
        pierce = sheet_of(world, use.body).value("weapon_pierce") if is_weapon else 0
        return victims[: self.targets + pierce]

    def _break_tiles(self, world: World, use: Use, shape: Shape, player: int) -> None:
        terrain.damage_blocks(world, space.tiles_in(world, shape, TILE // 2), _ALL_BLOCK_HP, player)
        spared = []
        if self.spares_retreat:
            lane = Shape(use.x, use.y, _OWN_GROUND, -use.dx, -use.dy, shape.radius)
            user = world.bodies.at[use.body]  # a hit may have moved them since the start
            spared = space.tiles_in(world, lane)
            spared += space.tiles_in(world, Shape(user.x, user.y, _OWN_GROUND))
        for tile in space.tiles_in(world, shape):
            if tile not in spared:
                x, y = space.centre_of(world, tile)
                delay = length(x - shape.x, y - shape.y) * RIPPLE_FRAMES // TILE
                terrain.break_ground(world, tile, player, delay)


class Projectile(Effect, frozen=True, kw_only=True, tag="projectile"):
    blow: Blow
    speed: Speed
    range: Length
    radius: Length

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a projectile must move")

    def shape(self, world: World, use: Use) -> Shape:
        return Shape(use.x, use.y, self.radius, use.dx, use.dy, reach_of(world, use, self.range))

    def run(self, world: World, use: Use, shape: Shape) -> None:
        projectiles.fire(world, self, use, shape, self.speed)

    def impact(self, world: World, shot: Shot, impact: Impact) -> bool:
        use = projectiles.use_of(shot)
        if impact.body != NOBODY:
            # A shot pushes the way that it flew, wherever it grazes.
            victim = world.bodies.at[impact.body]
            behind = victim.x - shot.dx, victim.y - shot.dy
            attack = Attack(use, self.blow, behind, ranged=True)
            if blows.strike(world, attack, impact.body) is Outcome.REFLECTED:
                shot.owner, shot.team, shot.range_left = impact.body, victim.team, self.range
                shot.dx, shot.dy = -shot.dx, -shot.dy
                return True
        elif impact.tile != NOBODY:
            damage = blows.damage_of(world, use, self.blow)
            terrain.damage_blocks(world, [impact.tile], damage, health.player_of(world, shot.owner))
        show(world, use, self._splash(world, use, shot, impact.body))
        return False

    def _splash(self, world: World, use: Use, shot: Shot, struck: int) -> Shape:
        """A weapon with splash hurts the other foes near its shot for half."""
        is_weapon = world.catalog.moves[use.move].kind != "spell"
        radius = sheet_of(world, use.body).value("weapon_splash") if is_weapon else 0
        shape = Shape(shot.x, shot.y, max(radius, shot.radius), shot.dx, shot.dy)
        if radius:
            half = replace(self.blow, damage=self.blow.damage // 2)
            for other in space.foes_in(world, shape, shot.team):
                if other != struck:
                    blows.strike(world, Attack(use, half, (shot.x, shot.y), ranged=True), other)
        return shape
