"""Where a bot goes while no foe is in view."""

from typing import Final, NamedTuple

from riftrune.modes.coop.bots.sight import Sight
from riftrune.modes.tavern.bots import party
from riftrune.modes.tavern.bots.pathfinding import Pathfinder
from riftrune.modes.tavern.rules import floors, fog, land
from riftrune.modes.tavern.rules.heroes.state import BAG_SIZE
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Dungeon, Portal
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import Vector, distance_between, length
from riftrune.sim.rows import ALIVE, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

HEEL: Final = 5 * TILE // 2
LEASH: Final = 10 * TILE
HELPING_RANGE: Final = 6 * TILE  # of a person from a portal
PICKING_FRAMES: Final = 6 * FPS  # for one ground item
WAITING_FRAMES: Final = 30 * FPS  # for friends, before going on for as long without them
RESTED_PERCENT: Final = 60


class Trip(NamedTuple):
    goal: Vector
    room: int = TILE // 4  # so near is there
    portal: Portal | None = None  # to break
    is_to_gate: bool = False


class Errands:
    """Of one bot on one floor."""

    def __init__(self, world: World, player: int) -> None:
        self.ways = Pathfinder(world, floors.of(world, player))
        self._player = player
        self._finds: dict[Vector, int] = {}  # when it set out for each
        self._frontier: Vector | None = None
        self._frontier_tick = 0
        self._moved_tick = world.state.tick  # when it last led on

    def dungeon(self, world: World) -> Dungeon | None:
        floor, portals = self.ways.floor, tavern_of(world).state.portals
        return None if floor == floors.LAND else portals[floor - 1].dungeon

    def has_found_lair(self, world: World) -> bool:
        if not (dungeon := self.dungeon(world)):
            return False
        area, lair = world.state.floors[self.ways.floor], dungeon.rooms[-1]
        top, columns = lair.top - area.top, (1 << lair.width) - 1 << lair.left - area.left
        return any(row & columns for row in dungeon.seen[top : top + lair.height])

    def next_trip(self, sight: Sight) -> Trip:
        world, dungeon = sight.world, self.dungeon(sight.world)
        if tavern_of(world).state.phase == "invasion":
            return Trip(dungeon.stairs, is_to_gate=True) if dungeon else _defend(sight)
        if (person := party.person_to_follow(world, self._player)) is not None:
            return self._accompany(sight, person, dungeon)
        if trip := self._pick_up(sight, sight.body):
            return trip
        return self._delve(sight, dungeon) if dungeon else _to_portal(party.next_portal(world))

    def _accompany(self, sight: Sight, person: int, dungeon: Dungeon | None) -> Trip:
        world, floor = sight.world, floors.of(sight.world, person)
        friend, portals = world.bodies.at[person], tavern_of(world).state.portals
        if floor != self.ways.floor:
            return Trip(dungeon.stairs if dungeon else portals[floor - 1].at, is_to_gate=True)
        for portal in portals if floor == floors.LAND else ():
            is_near = length(friend.x - portal.at[0], friend.y - portal.at[1]) < HELPING_RANGE
            if is_near and portal.stage == "sealed" and portal.defender_waves:
                return _to_portal(portal)
        return self._pick_up(sight, friend) or Trip((friend.x, friend.y), HEEL)

    def _pick_up(self, sight: Sight, anchor: Body) -> Trip | None:
        """Its own ground items, near the anchor."""
        world, state = sight.world, tavern_of(sight.world).state
        if len(state.party.heroes[self._player].bag) == BAG_SIZE:
            return None
        tick, places = world.state.tick, []
        for ground_item in state.party.ground_items:
            at = ground_item.x, ground_item.y
            if (
                ground_item.owner == self._player
                and length(at[0] - anchor.x, at[1] - anchor.y) < LEASH
            ):
                is_hopeful = tick < self._finds.get(at, tick) + PICKING_FRAMES
                places += [at] * (is_hopeful and fog.is_explored(world, at))
        if not places:
            return None
        at = min(places, key=lambda at: length(at[0] - sight.body.x, at[1] - sight.body.y))
        self._finds.setdefault(at, tick)
        return Trip(at)

    def _delve(self, sight: Sight, dungeon: Dungeon) -> Trip:
        world, floor, bodies = sight.world, self.ways.floor, sight.world.bodies.at
        lair, friends = dungeon.rooms[-1], [bodies[seat] for seat in floors.heroes_on(world, floor)]
        if any(lair.holds(friend.x, friend.y) for friend in friends):
            return Trip(lair.centre, HEEL)
        if (leader := party.leader_on(world, floor)) != self._player:
            return Trip((bodies[leader].x, bodies[leader].y), HEEL)
        waited = world.state.tick - self._moved_tick
        if not (trip := self._gather(sight, friends)):
            self._moved_tick = world.state.tick
        elif waited // WAITING_FRAMES % 2 == 0:
            return trip
        return Trip(self._unknown(sight, dungeon))

    def _gather(self, sight: Sight, friends: list[Body]) -> Trip | None:
        """A leader fetches those who lag, and waits for the fallen, the busy and the hurt."""
        world, state = sight.world, tavern_of(sight.world).state
        if sight.gap_to(last := max(friends, key=sight.gap_to)) > LEASH:
            return Trip((last.x, last.y))
        has_healer = any(state.party.heroes[seat].role == "healer" for seat in state.present)
        for seat in state.present:
            body, floor = world.bodies.at[seat], floors.of(world, seat)
            is_hurt = has_healer and body.hp * 100 < body.max_hp * RESTED_PERCENT
            is_here = floor == self.ways.floor and body.traits & ALIVE
            is_coming = floor == floors.LAND or not body.traits & ALIVE
            if is_coming or (is_here and (is_hurt or state.party.heroes[seat].menu)):
                return Trip(sight.at)
        return None

    def _unknown(self, sight: Sight, dungeon: Dungeon) -> Vector:
        """The lair once it is found, and until then the nearest edge of the fog."""
        world, lair = sight.world, dungeon.rooms[-1]
        if not self._frontier or world.state.tick >= self._frontier_tick + FPS // 2:
            is_found = self.has_found_lair(world)
            self._frontier = None if is_found else self.ways.frontier(world, sight.at)
            self._frontier_tick = world.state.tick
        return self._frontier or lair.centre


def _to_portal(portal: Portal) -> Trip:
    if portal.stage == "sealed":
        return Trip(portal.at, portal=portal)
    return Trip(portal.at, is_to_gate=True)


def _defend(sight: Sight) -> Trip:
    """Meet the invader that is nearest to the tavern. The land has no fog."""
    world, home = sight.world, land.place(sight.world, (0, 0))
    rows = ai_states.creatures_on(world, floors.LAND).tolist()
    places = [
        (world.bodies.at[r].x, world.bodies.at[r].y)
        for r in rows
        if world.ai_rows.at[r].attacks_structures
    ]
    return Trip(min(places, key=lambda at: distance_between(at, home), default=sight.at))
