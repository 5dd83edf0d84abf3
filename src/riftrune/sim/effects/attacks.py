"""Effects that hurt: areas and projectiles."""

from typing import Any, Final, Literal

import numpy as np
from msgspec import field
from msgspec.structs import replace

from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, hits, projectiles
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.combat.hits import Outcome
from riftrune.sim.combat.stat_sources import growth_of, potency_of, sheet_of
from riftrune.sim.crowd import aggro
from riftrune.sim.definitions.moves import Effect, HitDef
from riftrune.sim.effects.placement import (
    ahead,
    draw,
    radius_of,
    ragged_tiles,
    reach_of,
    show,
    toward_target,
    until_wall,
)
from riftrune.sim.effects.volleys import PATCH_RADIUS, Volley, is_plain
from riftrune.sim.elements import on_floor
from riftrune.sim.geometry import BY_DEGREE, Shape, along, degrees, length
from riftrune.sim.kernels.shots import LONGEST_HOP
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Impact, Shot
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE, TILE, Count, Degrees, Frames, Length, Share, Speed, scale
from riftrune.sim.world import Attack, DueReaction, World

# Tiles break outward in a ripple, this many frames later for each tile of distance.
RIPPLE_FRAMES: Final = 3
_OWN_GROUND: Final = TILE * 3 // 4
CRATER_GAP: Final = TILE * 5 // 4
ALL_BLOCK_HP: Final = 1 << 50
SPLIT_DEGREES: Final = 25  # between the parts of a beam
SPLIT_DAMAGE: Final = ONE * 3 // 4


class Area(Effect, EffectHooks, frozen=True, kw_only=True, tag="area"):
    """Hits the enemies in a circle, a cone, or a line if it has a `length`."""

    hit: HitDef = field(name="blow")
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

    def shape(self, world: World, use: MoveInstance) -> Shape:
        x, y = toward_target(use, self.range, self.offset)
        if not self.length:
            radius = (radius_of if self.range else reach_of)(world, use, self.radius)
            if self.breaks_tiles and self.range:
                gap = length(x - use.x, y - use.y)
                if (far := self.landing_distance(world, gap, radius)) > gap:
                    x, y = ahead(use, far)
            return Shape(x, y, radius, use.dx, use.dy, 0, self.cone_degrees)
        # The round end counts toward the length, and nothing behind the start is hit.
        radius = radius_of(world, replace(use, perfect=False), self.radius)
        span = max(0, reach_of(world, use, self.length) - radius)
        if self.passes == "nothing":
            span = until_wall(world, use, span)
        return Shape(x, y, radius, use.dx, use.dy, span, 180)

    def landing_distance(self, world: World, wanted: int, radius: int) -> int:
        """In a crowd the lock is on the nearest, which would put a crater under its user."""
        makes_crater = self.breaks_tiles and self.range and world.crowd_falls
        return max(wanted, radius + CRATER_GAP) if makes_crater else wanted

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        show(world, use, shape)
        attack = Attack(use, self.hit, (shape.x, shape.y), self.ranged)
        victims = self._victims(world, use, shape)
        hits.strike_all(world, attack, victims)
        if self.length:
            self._split(world, use, shape, victims)
        move, player = world.catalog.moves[use.move], health.player_of(world, use.body)
        on_floor.touch(world, use, shape, move.leaves_surface)
        # The surface of another element takes the place of breaking the floor.
        if self.breaks_tiles and use.charge in ("", move.element):
            self._break_tiles(world, use, shape, player)
        elif self.hit.staggers and not (self.targets and self.ranged):
            damage = hits.damage_of(world, use, self.hit)
            terrain.damage_blocks(world, spatial.tiles_in(world, shape, TILE // 2), damage, player)

    def _split(self, world: World, use: MoveInstance, beam: Shape, struck: Any) -> None:
        """Where a reaction splits a beam, more beams fan out. Nobody is struck twice."""
        if not (split := on_floor.split_of(world, use, beam)):
            return
        reaction, (x, y) = split
        world.due_reactions.append(DueReaction(reaction, use, Shape(x, y, TILE, use.dx, use.dy)))
        hit = replace(self.hit, damage=scale(self.hit.damage, SPLIT_DAMAGE))
        for number in range(reaction.splits):
            turn = SPLIT_DEGREES * (number // 2 + 1) * (-1) ** number
            dx, dy = BY_DEGREE[(degrees(use.dx, use.dy) + turn) % 360]
            part = replace(use, x=x, y=y, dx=dx, dy=dy)
            shape = self.shape(world, part)
            show(world, part, shape)
            victims = self._victims(world, part, shape)
            victims = victims[~np.isin(victims, struck)]
            struck = np.concatenate((struck, victims))
            hits.strike_all(world, Attack(part, hit, (x, y), ranged=True), victims)

    def _victims(self, world: World, use: MoveInstance, shape: Shape) -> Any:
        level = {"nothing": use.level, "ledges": spatial.ABOVE_ALL, "walls": NOBODY}[self.passes]
        victims = spatial.exposed_in(world, shape, world.bodies.at[use.body].team, level)
        if not self.targets:
            return victims
        move, sheet = world.catalog.moves[use.move], sheet_of(world, use.body)
        most = self.targets + growth_of(world, use, "count")
        if move.is_swing:
            most += sheet.value("weapon_pierce")
        return victims[: sheet.value("spell_targets", most) if move.kind == "spell" else most]

    def _break_tiles(self, world: World, use: MoveInstance, shape: Shape, player: int) -> None:
        blocks = spatial.tiles_in(world, shape, TILE // 2)
        terrain.damage_blocks(world, blocks, ALL_BLOCK_HP, player)
        spared = []
        if self.spares_retreat:
            lane = Shape(use.x, use.y, _OWN_GROUND, -use.dx, -use.dy, shape.radius)
            user = world.bodies.at[use.body]  # a hit may have moved them since the start
            spared = spatial.tiles_in(world, lane)
            spared += spatial.tiles_in(world, Shape(user.x, user.y, _OWN_GROUND))
        for tile in (ragged_tiles if world.crowd_falls else spatial.tiles_in)(world, shape):
            if tile not in spared:
                x, y = spatial.centre_of(world, tile)
                delay = length(x - shape.x, y - shape.y) * RIPPLE_FRAMES // TILE
                terrain.break_ground(world, tile, player, delay, use.move)


class Bolt(Effect, EffectHooks, frozen=True, kw_only=True, tag="bolt"):
    """Leaps to the nearest enemy."""

    hit: HitDef = field(name="blow")
    range: Length

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        start, user = (use.x, use.y), world.bodies.at[use.body]
        for enemy in spatial.nearest_enemies(world, start, self.range, user.team, 1):
            body = world.bodies.at[enemy]
            world.emit(events.Arc(health.player_of(world, use.body), start, (body.x, body.y)))
            hits.strike(world, Attack(use, self.hit, start, ranged=True), enemy)
            on_floor.touch(world, use, Shape(body.x, body.y, TILE // 2))


class Projectile(Effect, EffectHooks, frozen=True, kw_only=True, tag="projectile"):
    hit: HitDef = field(name="blow")
    speed: Speed
    range: Length
    radius: Length
    count: Count = 1
    fan_degrees: Degrees = 0  # between one shot and the next
    pierces: Count = 0  # enemies that it passes through
    splash: Length = 0
    chases: Literal["nobody", "quarry", "user"] = "nobody"
    turn_share: Share = 0  # of its speed, sideways, on each frame
    straight_frames: Frames = 0

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a projectile must move")

    def shape(self, world: World, use: MoveInstance) -> Shape:
        radius = radius_of(world, replace(use, perfect=False), self.radius)
        return Shape(use.x, use.y, radius, use.dx, use.dy, reach_of(world, use, self.range))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        count, path = self.count + growth_of(world, use, "count"), shape
        for number in range(count):
            if count > 1:
                turn = self.fan_degrees * (2 * number + 1 - count) // 2
                dx, dy = BY_DEGREE[(degrees(shape.dx, shape.dy) + turn) % 360]
                path = replace(shape, dx=dx, dy=dy)
            if shot := projectiles.fire(world, self, use, path, self.speed):
                self._arm(world, use, shot)

    def _arm(self, world: World, use: MoveInstance, shot: Shot) -> None:
        shot.turn, shot.straight_frames = self.turn_share, self.straight_frames
        if self.chases == "quarry":
            shot.chases = aggro.any_target_of(world, use.body)
        elif self.chases == "user":
            shot.chases = use.body
        if not self._pierces_at_once(world, use) and (pierce := self._pierce_of(world, use)):
            shot.pierce = pierce
            shot.damage = hits.damage_of(world, use, self.hit)
            shot.potency = potency_of(world, use.body)

    def _pierces_at_once(self, world: World, use: MoveInstance) -> bool:
        """The crowd's kernels know no ruleset, chain or charge: such a shot ends as it hits."""
        return bool(world.ruleset or (world.has_crowd and (self.hit.chains or use.charge)))

    def _pierce_of(self, world: World, use: MoveInstance) -> int:
        kind = world.catalog.moves[use.move].kind
        stat = {"spell": "spell_pierce", "ability": "skill_pierce"}.get(kind, "weapon_pierce")
        return max(0, sheet_of(world, use.body).value(stat, self.pierces))

    def _pierce(self, world: World, use: MoveInstance, shot: Shot, struck: int) -> None:
        """Strike the rest of the shot's line."""
        if most := self._pierce_of(world, use):
            span = until_wall(world, use, max(0, shot.range_left))
            line = Shape(shot.x, shot.y, shot.radius, shot.dx, shot.dy, span, 180)
            draw(world, use, line)
            behind = spatial.exposed_in(world, line, shot.team)
            attack = Attack(use, self.hit, (shot.x, shot.y), ranged=True, is_shot=True)
            hits.strike_all(world, attack, behind[behind != struck][:most])

    def impact(self, world: World, shot: Shot, impact: Impact) -> bool:
        volley = self._volley_of(world, shot) if self.splash and world.crowd_falls else None
        if volley and impact.body == impact.tile == NOBODY:
            volley.add(world, shot, impact)
            return False
        is_of_players = health.player_of(world, shot.owner) != NOBODY
        if impact.body == NOBODY and not (is_of_players or self.splash):
            return False
        use, flies_on = projectiles.use_of(shot), False
        if impact.body != NOBODY:
            # A shot pushes the way that it flew, wherever it grazes.
            victim = world.bodies.at[impact.body]
            behind = victim.x - shot.dx, victim.y - shot.dy
            attack = Attack(use, self.hit, behind, ranged=True, is_shot=True)
            outcome = hits.strike(world, attack, impact.body)
            if outcome is Outcome.REFLECTED:
                self._turn_back(shot, impact.body, victim.team)
                return True
            if self._pierces_at_once(world, use):
                self._pierce(world, use, shot, impact.body)
            elif outcome is not Outcome.BLOCKED and self._passes(world, shot, impact.body):
                shot.pierce, shot.struck = shot.pierce - 1, shot.struck | 1 << impact.body
                flies_on = True
        elif impact.tile != NOBODY and world.tiles.at[impact.tile].block_hp:
            damage = hits.damage_of(world, use, self.hit)
            terrain.damage_blocks(world, [impact.tile], damage, health.player_of(world, shot.owner))
        if volley and not flies_on:
            volley.add(world, shot, impact)
            return False
        burst = self._splash(world, use, shot, impact.body)
        show(world, use, burst)
        # Without a charge, only a shot that missed leaves its surface.
        leaves = impact.body == NOBODY and world.catalog.moves[use.move].leaves_surface
        if impact.tile != NOBODY:  # it has stopped inside the wall
            x, y = along((burst.x, burst.y), (shot.dx, shot.dy), -LONGEST_HOP)
            burst = replace(burst, x=x, y=y)
        patch = replace(burst, radius=max(burst.radius, PATCH_RADIUS))
        shot.reacted = on_floor.touch(world, use, patch, leaves, shot.reacted)
        return flies_on

    def _volley_of(self, world: World, shot: Shot) -> Volley | None:
        if shot.is_charged or shot.perfect:
            return None
        if (key := (shot.owner, shot.effect)) not in world.volleys:
            use, world.volleys[key] = projectiles.use_of(shot), None
            if is_plain(world, use, self.hit):
                half = replace(self.hit, damage=self.hit.damage // 2)
                world.volleys[key] = Volley(world, shot, half, self._splash_radius(world, use))
        volley: Volley | None = world.volleys[key]
        return volley

    def _passes(self, world: World, shot: Shot, body: int) -> bool:
        """The bonuses of a mode with a crowd are for that, so a fireball still bursts on a boss."""
        is_allowed = not world.has_crowd or shot.struck.bit_count() < self.pierces
        return is_allowed and shot.pierce > 0 and body < FIRST_OF_CROWD

    def _turn_back(self, shot: Shot, reflector: int, team: int) -> None:
        if self.chases != "nobody":
            shot.chases = shot.owner if self.chases == "quarry" else reflector
        shot.owner, shot.team, shot.range_left = reflector, team, self.range
        shot.dx, shot.dy, shot.struck = -shot.dx, -shot.dy, 0

    def _splash_radius(self, world: World, use: MoveInstance) -> int:
        move, radius = world.catalog.moves[use.move], self.splash
        if move.is_swing or move.kind == "spell":
            stat = "weapon_splash" if move.is_swing else "spell_splash"
            radius = sheet_of(world, use.body).value(stat, radius)
        return radius_of(world, use, radius) if radius else 0

    def _splash(self, world: World, use: MoveInstance, shot: Shot, struck: int) -> Shape:
        """A shot with splash hurts the other enemies near it for half."""
        radius = self._splash_radius(world, use)
        shape = Shape(shot.x, shot.y, max(radius, shot.radius), shot.dx, shot.dy)
        if radius:
            half = replace(self.hit, damage=self.hit.damage // 2)
            others = spatial.rows_in(world, shape, shot.team)
            if shot.struck:
                others = others[shot.struck >> np.minimum(others, FIRST_OF_CROWD) & 1 == 0]
            attack = Attack(use, half, (shot.x, shot.y), ranged=True)
            hits.strike_all(world, attack, others if struck == NOBODY else others[others != struck])
        return shape
