"""What a bot has to go on for one decision. It is made anew each time, so rollback is safe."""

from typing import Final

from msgspec import Struct

from riftrune.bots.perception import Glance, Sighting
from riftrune.sim import spatial
from riftrune.sim.definitions.moves import Tactic
from riftrune.sim.geometry import Vector, direction, distance_between, length
from riftrune.sim.rows import WALL, Body
from riftrune.sim.state import Fighter, Zone
from riftrune.sim.world import World

LOW_HEALTH_PERCENT: Final = 30


class SeenTarget(Struct):
    """The foe that the bot is fighting, where the bot believes it to be."""

    seen: Sighting
    at: Vector
    gap: int
    toward: Vector
    in_line: bool  # no wall or ledge would stop a blow


class Situation(Struct):
    world: World
    fighter: Fighter
    body: Body
    at: Vector
    tick: int
    glance: Glance
    target: SeenTarget | None

    def health_is_under(self, percent: int) -> bool:
        return 100 * self.body.hp < percent * self.body.max_hp

    def own_field(self, tactic: Tactic) -> Zone | None:
        moves = self.world.catalog.moves
        for zone in self.world.state.zones:
            if zone.use.body == self.fighter.index and moves[zone.use.move].bot_tactic == tactic:
                return zone
        return None

    def gap_to(self, point: Vector) -> int:
        return distance_between(point, self.at)


def size_up(world: World, player: int, glance: Glance) -> Situation:
    """The target is whoever is locked, which is how a decoy fools a bot, or else the nearest."""
    fighter, body, tick = world.state.fighters[player], world.bodies.at[player], world.state.tick
    at, target = (body.x, body.y), None
    if glance.foes:
        seen = next((foe for foe in glance.foes if foe.body == fighter.target), glance.foes[0])
        there = seen.expected_at(tick)
        x, y = there[0] - at[0], there[1] - at[1]
        in_line = spatial.is_clear(world, at, (seen.x, seen.y), WALL, body.level)
        target = SeenTarget(seen, there, length(x, y), direction(x, y), in_line)
    return Situation(world, fighter, body, at, tick, glance, target)
