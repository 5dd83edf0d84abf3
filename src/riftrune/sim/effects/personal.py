"""Effects on the user: statuses, healing, movement and death."""

from collections.abc import Iterator
from typing import Final, Literal

from msgspec.structs import replace

from riftrune.sim import spatial
from riftrune.sim.combat import health, hits, statuses
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.combat.stat_sources import growth_of
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.effects import placement
from riftrune.sim.elements import charges, on_floor
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_BUTTONS, Shape, Vector, along
from riftrune.sim.rows import FALLING, FIRST_OF_CROWD, FOOTING, NOBODY, WALL
from riftrune.sim.spatial import flags_at
from riftrune.sim.state import MAGIC_POINT, MoveInstance
from riftrune.sim.units import PX, TILE, Amount, Count, Frames, Length, scale
from riftrune.sim.world import Attack, World

_PROBE: Final = 4 * PX
# What a charge touches: around the user of a shield, and along a jump.
AURA_RADIUS: Final = TILE * 7 // 4
TRAIL_RADIUS: Final = TILE * 3 // 5
LANDING_GAP: Final = TILE * 5 // 4  # from a jump's target


class Gain(Effect, EffectHooks, frozen=True, kw_only=True, tag="gain"):
    order = RunOrder.PERSONAL
    needs_user = True

    status: StatusId
    grows: bool = False  # a perfect cast makes it last longer

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        placement.show_on_creature(world, use)
        status = charges.status_for_user(world, use, self.status)
        statuses.apply(world, use.body, status, use.body)
        instance = statuses.instance_of(world, use.body, status)
        if self.grows:
            instance.frames_left = placement.with_perfect_bonus(world, use, instance.frames_left)
        if use.charge:
            on_floor.touch(world, use, Shape(use.x, use.y, AURA_RADIUS))


class Heal(Effect, EffectHooks, frozen=True, kw_only=True, tag="heal"):
    order = RunOrder.PERSONAL
    needs_user = True

    amount: Amount

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        placement.show_on_creature(world, use)
        health.heal(world, use.body, self.amount, use.body)


class Restore(Effect, EffectHooks, frozen=True, kw_only=True, tag="restore"):
    """Gives health to its user, and to a fighter magic and time off the spells' cooldowns.

    An ability's rank adds to each as it would to damage.
    """

    order = RunOrder.PERSONAL
    needs_user = True

    health: Amount = 0
    magic: Count = 0
    cooldown_frames: Frames = 0

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        percent = 100 + growth_of(world, use, "damage")
        placement.show_on_creature(world, use)
        health.heal(world, use.body, scale(self.health, percent, 100), use.body)
        if fighter := world.fighter_of(use.body):
            magic.refill(world, fighter, scale(self.magic * MAGIC_POINT, percent, 100))
            frames = scale(self.cooldown_frames, percent, 100)
            for slot in fighter.slots:
                slot.frames_left = max(0, slot.frames_left - frames)


class Teleport(Effect, EffectHooks, frozen=True, kw_only=True, tag="teleport"):
    """Jumps over anything, to the farthest place within reach where there is room to stand.

    From over a drop, with no such place ahead, it turns to the way that has the most floor.
    """

    order = RunOrder.PERSONAL
    needs_user = True

    distance: Length
    # With this it passes no wall and faces its target. Without a target it goes half as far.
    lands: Literal["farthest", "before_target", "behind_target"] = "farthest"

    def shape(self, world: World, use: MoveInstance) -> Shape:
        radius = world.bodies.at[use.body].radius
        is_spell = world.catalog.moves[use.move].kind == "spell"
        distance = (placement.grown if is_spell else placement.radius_of)(world, use, self.distance)
        if self.lands != "farthest":
            gap = LANDING_GAP if self.lands == "behind_target" else -LANDING_GAP
            wanted = min(use.distance, distance) + gap if use.distance else distance // 2
            distance = placement.until_wall(world, use, max(0, wanted))
        way = use.dx, use.dy
        reach = next(_landings(world, use, way, radius, distance), 0)
        if not reach and not flags_at(world, use.x, use.y) & FOOTING:
            found = {
                other: list(_landings(world, use, other, radius, distance))
                for other in BY_BUTTONS.values()
            }
            best = max(found, key=lambda other: len(found[other]))
            if found[best]:
                way, reach = best, found[best][0]
        return Shape(use.x, use.y, radius, *way, reach)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        body = world.bodies.at[use.body]
        # Since a delayed jump was aimed, a wall may have risen there.
        if not (body.traits & FALLING or flags_at(world, *shape.end) & WALL):
            health.place(world, body, shape.end)
            if self.lands == "behind_target" and 0 < use.distance < shape.length:
                body.face_x, body.face_y = -shape.dx, -shape.dy
            placement.show(world, use, shape)
            if use.charge:
                self._leave_trail(world, use, replace(shape, radius=TRAIL_RADIUS))

    def _leave_trail(self, world: World, use: MoveInstance, path: Shape) -> None:
        """The charge's statuses go to those on the way, and its surface to the floor."""
        touch = Attack(use, HitDef(staggers=False), (use.x, use.y), ranged=True)
        hits.strike_all(world, touch, spatial.rows_in(world, path, world.bodies.at[use.body].team))
        on_floor.touch(world, use, path)


class Dash(Effect, EffectHooks, frozen=True, kw_only=True, tag="dash"):
    """Rushes forward, and stops short of the locked target, a wall or a hole."""

    order = RunOrder.PERSONAL
    needs_user = True

    distance: Length

    def shape(self, world: World, use: MoveInstance) -> Shape:
        radius = world.bodies.at[use.body].radius
        wanted = min(self.distance, use.distance - 2 * radius) if use.distance else self.distance
        return Shape(
            use.x, use.y, radius, use.dx, use.dy, placement.clear_run(world, use, max(0, wanted))
        )

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        placement.show_on_creature(world, use)
        body = world.bodies.at[use.body]
        body.push_x, body.push_y = scale(use.dx, shape.length), scale(use.dy, shape.length)


def _landings(
    world: World, use: MoveInstance, way: Vector, radius: int, reach: int
) -> Iterator[int]:
    """The distances along a way at which there is room to stand, the farthest first."""
    floor = spatial.floor_of(world, use.x, use.y)
    for distance in range(reach, 0, -_PROBE):
        at = along((use.x, use.y), way, distance)
        if floor.holds(*at) and _has_room(world, Shape(*at, radius)):
            yield distance


def _has_room(world: World, spot: Shape) -> bool:
    offsets = -spot.radius, spot.radius
    walled = any(flags_at(world, spot.x + x, spot.y + y) & WALL for x in offsets for y in offsets)
    return not walled and bool(flags_at(world, spot.x, spot.y) & FOOTING)


class Perish(Effect, EffectHooks, frozen=True, kw_only=True, tag="perish"):
    """Kills the user, without giving anyone the kill."""

    needs_user = True

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        body = world.bodies.at[use.body]
        body.hp, body.attacker = 0, NOBODY
        if use.body < FIRST_OF_CROWD:
            world.dying.append(use.body)
