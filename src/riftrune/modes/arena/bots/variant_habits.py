"""What a bot does about the round's variants: it stops, brakes, dodges a wave and skirts mines.

Each habit overrides the duelling bot's buttons, and goes only by what a player sees.
"""

from typing import Any, Final

from riftrune.bots.levels import BotProfile
from riftrune.bots.navigation import nearest_way
from riftrune.modes.arena.rules.variants.behaviour import Behaviour, fought_frames, memory_of
from riftrune.modes.arena.rules.variants.floors import WaveRule
from riftrune.modes.arena.rules.variants.forces import SlideRule, WindRule
from riftrune.modes.arena.rules.variants.hazards import RedLightRule, TriggerRule
from riftrune.modes.arena.rules.variants.rule import behaviours_of
from riftrune.sim import buttons, spatial
from riftrune.sim.effects.fields import ProximityTrap
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, distance_between, dot
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FOOTING, SLIPPERY, WALL, Body
from riftrune.sim.units import TILE
from riftrune.sim.world import World

STOPPING_FRAMES: Final = 12  # before the red, so that a dodge or a motion can end
LATE_FRAMES: Final = 6  # into the red, if it has overlooked the warning
GUST_FRAMES: Final = 16  # that it looks ahead
RUN_UP: Final = 3 * TILE  # toward a wave
TAKE_OFF: Final = TILE * 3 // 4
DODGE_LENGTH: Final = 4 * TILE
MINE_GAP: Final = TILE * 3 // 4  # beyond a mine's own radius


class VariantHabits:
    def __init__(self, player: int, profile: BotProfile, seed: int) -> None:
        self._player, self._profile, self._seed = player, profile, seed

    def must_stand(self, world: World) -> bool:
        for rule in behaviours_of(world):
            if isinstance(rule, RedLightRule) and (age := rule.red_age(world)) is not None:
                is_alert = self._notices(world.state.tick - age)
                return age >= (-STOPPING_FRAMES if is_alert else LATE_FRAMES)
        return False

    def amend(self, world: World, bits: int) -> int:
        """Nothing is changed during a motion, whose directions are strokes."""
        fighter, body = world.state.fighters[self._player], world.bodies.at[self._player]
        if bits & buttons.SHOULDERS or fighter.edge_frames or fighter.is_crafting:
            return bits
        if self.must_stand(world):
            return bits & ~(buttons.A | buttons.DIRECTIONS)
        for rule in () if "move" in self._profile.never else behaviours_of(world):
            if steered := self._steer(world, body, rule, bits):
                return bits & ~buttons.DIRECTIONS | steered
        return bits

    def _notices(self, occasion: int) -> bool:
        return Rng(self._seed + 4 * occasion + self._player).chance(self._profile.notice_percent)

    def _steer(self, world: World, body: Body, rule: Behaviour[Any], bits: int) -> int:
        match rule:
            case SlideRule() if spatial.flags_at(world, body.x, body.y) & SLIPPERY:
                (x, y), frames = (
                    memory_of(world).bearers[self._player].velocity,
                    rule.modifier.frames,
                )
                return _brake(world, body, (x * frames, y * frames))
            case WindRule() if (gust := rule.gust(world)) and gust.age >= -GUST_FRAMES:
                return _brake(
                    world, body, along((0, 0), gust.way, rule.modifier.speed * GUST_FRAMES)
                )
            case WaveRule():
                return self._cross_wave(world, body, rule)
            case TriggerRule():
                return self._skirt_mines(world, body, bits)
        return 0

    def _cross_wave(self, world: World, body: Body, rule: WaveRule) -> int:
        """Run at a wave that hurts, and dodge through it."""
        front, (x, y) = rule.front(world), world.state.floors[0].centre
        surface = world.catalog.surfaces[world.catalog.surface_number[rule.modifier.surface]]
        gap, at = dot((body.x - x, body.y - y), front.way) - front.ahead, (body.x, body.y)
        back = -front.way[0], -front.way[1]
        if not (surface.damage_per_second and -rule.modifier.width < gap < RUN_UP):
            return 0
        if not all(
            spatial.is_firm(world, along(at, back, d)) for d in range(0, DODGE_LENGTH + 1, TILE)
        ):
            return 0
        is_ready = not world.state.fighters[self._player].dodge_cooldown
        number = fought_frames(world) - front.walked // rule.modifier.speed
        dodges = is_ready and "dodge" not in self._profile.never and self._notices(number)
        if gap > TAKE_OFF:
            return nearest_way(back) * dodges
        return nearest_way(back) | buttons.A * (dodges and world.state.tick % 2)

    def _skirt_mines(self, world: World, body: Body, bits: int) -> int:
        if not (way := BY_BUTTONS.get(bits & buttons.DIRECTIONS)):
            return 0
        at = body.x, body.y
        mines = [
            ((zone.shape.x, zone.shape.y), zone.shape.radius + MINE_GAP)
            for zone in world.state.zones
            if isinstance(world.catalog.effects[zone.effect], ProximityTrap)
            and world.bodies.at[zone.source.body].team != body.team
            and abs(zone.shape.x - body.x) + abs(zone.shape.y - body.y) < 4 * TILE
            and self._notices(zone.id)
        ]

        def is_mined(way: Vector) -> bool:
            step = along(at, way, TILE // 2)
            return any(distance_between(step, mine) < reach for mine, reach in mines)

        if not is_mined(way):
            return 0
        for turned in sorted(BY_BUTTONS, key=lambda one: -dot(BY_BUTTONS[one], way)):
            other = BY_BUTTONS[turned]
            if not is_mined(other) and spatial.is_firm(world, along(at, other, TILE)):
                return turned
        return 0


def _brake(world: World, body: Body, drift: Vector) -> int:
    """The direction against a drift that would end over a drop, or 0."""
    if drift == (0, 0) or not spatial.is_walkable(world, body.x, body.y):
        return 0
    for halves in (1, 2):
        flags = spatial.flags_at(
            world, body.x + drift[0] * halves // 2, body.y + drift[1] * halves // 2
        )
        if flags & WALL:
            break
        if not flags & FOOTING:
            back = nearest_way((-drift[0], -drift[1]))
            return back * spatial.is_firm(
                world, along((body.x, body.y), BY_BUTTONS[back], TILE // 2)
            )
    return 0
