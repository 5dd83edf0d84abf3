"""Chooses where a Tavern bot goes while no enemy is in view.

`GOALS` lists what it may want, by priority. Who leads and which dungeon is next is read from the
world alone, so all bots agree.
"""

from typing import Final, NamedTuple

from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.bots import defence, descents, foes, party, rescues
from riftrune.modes.tavern.bots.descents import Descent
from riftrune.modes.tavern.bots.exploring import Explorer
from riftrune.modes.tavern.bots.offers import STANDING_GAP, OfferTaker
from riftrune.modes.tavern.bots.pathfinding import Pathfinder
from riftrune.modes.tavern.bots.special_rooms import RoomSolver
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import orders
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.heroes.state import BAG_SIZE
from riftrune.modes.tavern.rules.seats import beside
from riftrune.modes.tavern.rules.state import Dungeon, Portal, state_of
from riftrune.sim.geometry import Vector, distance_between, length
from riftrune.sim.rows import Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

FOLLOW_GAP: Final = 5 * TILE // 2
LEASH: Final = 10 * TILE
HELPING_RANGE: Final = 6 * TILE  # of a person from a portal
PICKING_FRAMES: Final = 6 * FPS  # for one ground item
WAITING_FRAMES: Final = 30 * FPS  # for friends, before going on for as long without them


class Route(NamedTuple):
    goal: Vector
    room: int = TILE // 4  # within this distance, it has arrived
    portal: Portal | None = None  # to break
    is_to_gate: bool = False
    wall: Vector | None = None  # to strike once it has arrived


class RoutePlanner:
    """Chooses the routes of one bot on one floor."""

    def __init__(self, world: World, player: int, descent: Descent = "judging") -> None:
        self.pathfinder = Pathfinder(world, floors.of(world, player))
        self.offers = OfferTaker(player)
        self.rooms = RoomSolver(self.pathfinder)
        self.goal = ""  # the name of the last one that gave a route
        self._player, self._descent = player, descent
        self._fetcher = rescues.GoldFetcher()
        self._explorer = Explorer(self.pathfinder, world.state.tick)
        self._set_out_ticks: dict[Vector, int] = {}  # when it set out for each ground item
        self._moved_tick = world.state.tick  # when it last led on
        self._person: int | None = None  # whom it follows

    def dungeon(self, world: World) -> Dungeon | None:
        floor, portals = self.pathfinder.floor, state_of(world).portals
        return None if floor == floors.LAND else portals[floor - 1].dungeon

    def next_route(self, sight: Sight) -> Route:
        """That of the first goal that has one."""
        self._person = party.person_to_follow(sight.world, self._player)
        for goal in GOALS:
            if route := goal(self, sight):
                self.goal = goal.__name__
                return route
        return Route(sight.at)

    def revive_friend(self, sight: Sight) -> Route | None:
        at = rescues.fallen_friend(sight)
        return Route(at, rescues.STANDING_GAP) if at else None

    def fetch_dropped_gold(self, sight: Sight) -> Route | None:
        """For that it leaves no person and no invasion."""
        is_free = self._person is None and state_of(sight.world).phase != "invasion"
        leash = 2 * sight.world.width * TILE if is_free else HELPING_RANGE
        at = self._fetcher.place_to_fetch(sight, leash)
        return Route(at, TILE) if at else None

    def take_exit(self, sight: Sight) -> Route | None:
        """Once the floor's boss is beaten, and its gold is picked up."""
        world, floor = sight.world, self.pathfinder.floor
        if floor == floors.LAND or not (ways := state_of(world).portals[floor - 1].exits):
            return None
        if ways.frames < PICKING_FRAMES and (route := self._pick_up(sight, sight.body)):
            return route
        at = descents.exit_goal(world, self._player, ways, self._descent, self._person)
        return Route(at, TILE // 2)

    def hold_circle(self, sight: Sight) -> Route | None:
        at = foes.circle_to_hold(sight.world, self._player)
        return Route(at) if at else None

    def defend_tavern(self, sight: Sight) -> Route | None:
        world, player, person = sight.world, self._player, self._person
        state = state_of(world)
        is_bound = state.phase == "invasion" or orders.is_guard(state, player)
        if dungeon := self.dungeon(world):
            minds_raids = self._descent != "always"
            is_leaving = is_bound or (
                person is None and defence.wants_the_stairs(world, player, minds_raids)
            )
            return Route(dungeon.stairs, is_to_gate=True) if is_leaving else None
        is_called = is_bound or person is None or floors.of(world, person) == floors.LAND
        if is_called and defence.is_needed(world, player):
            return Route(defence.post(world, player), TILE)
        return None

    def follow_person(self, sight: Sight) -> Route | None:
        """From floor to floor. It keeps its errands near them."""
        if (person := self._person) is None:
            return None
        world, floor, dungeon = (
            sight.world,
            floors.of(sight.world, person),
            self.dungeon(sight.world),
        )
        friend, portals = world.bodies.at[person], state_of(world).portals
        if floor != self.pathfinder.floor:
            if dungeon and portals[self.pathfinder.floor - 1].depth > 1:
                return Route(beside(dungeon.stairs, self._player), TILE)  # or the floor is lost
            return Route(dungeon.stairs if dungeon else portals[floor - 1].at, is_to_gate=True)
        for portal in portals if floor == floors.LAND else ():
            is_near = length(friend.x - portal.at[0], friend.y - portal.at[1]) < HELPING_RANGE
            if is_near and portal.stage == "sealed" and portal.defender_waves:
                return _to_portal(portal)
        if place := self.rooms.goal(sight, person):
            return Route(place)
        errand = self._pick_up(sight, friend) or self._visit(world, (friend.x, friend.y), LEASH)
        return errand or Route((friend.x, friend.y), FOLLOW_GAP)

    def pick_up_loot(self, sight: Sight) -> Route | None:
        return self._pick_up(sight, sight.body)

    def visit_station(self, sight: Sight) -> Route | None:
        leash = LEASH if self.dungeon(sight.world) else floors.SIDE_TILES * TILE
        return self._visit(sight.world, sight.at, leash)

    def await_assault(self, sight: Sight) -> Route | None:
        """Rather than begin a floor that it would have to leave at once."""
        world = sight.world
        if self.dungeon(world):
            return None
        portal, state = descents.next_portal(world), state_of(world)
        is_raid_due = self._descent != "always" and defence.is_worth_meeting(world, state)
        is_free = portal.stage != "sealed" and not floors.heroes_on(world, portal.floor)
        is_waiting = (is_raid_due and is_free) or state.frames_left < defence.CURFEW_FRAMES
        return Route(defence.post(world, self._player), TILE) if is_waiting else None

    def enter_portal(self, sight: Sight) -> Route | None:
        if self.dungeon(sight.world):
            return None
        return _to_portal(descents.next_portal(sight.world))

    def join_boss_fight(self, sight: Sight) -> Route | None:
        lair = floors.lair_of(sight.world, self.pathfinder.floor)
        is_begun = party.is_in_lair(sight.world, self.pathfinder.floor)
        return Route(lair.centre, FOLLOW_GAP) if is_begun else None

    def follow_leader(self, sight: Sight) -> Route | None:
        leader = party.leader_on(sight.world, self.pathfinder.floor)
        body = sight.world.bodies.at[leader]
        return None if leader == self._player else Route((body.x, body.y), FOLLOW_GAP)

    def gather_party(self, sight: Sight) -> Route | None:
        """After a long wait, it goes on for as long without the others."""
        tick = sight.world.state.tick
        if not (at := party.place_to_gather(sight, self.pathfinder.floor, LEASH)):
            self._moved_tick = tick
        return Route(at) if at and (tick - self._moved_tick) // WAITING_FRAMES % 2 == 0 else None

    def do_special_room(self, sight: Sight) -> Route | None:
        if descents.is_short_of_time(sight.world, self.pathfinder.floor):
            return None
        place = self.rooms.goal(sight)
        return Route(place) if place else None

    def explore(self, sight: Sight) -> Route | None:
        if not (dungeon := self.dungeon(sight.world)):
            return None
        is_hurried = descents.is_short_of_time(sight.world, self.pathfinder.floor)
        goal, wall = self._explorer.errand(sight.world, dungeon, sight.at, is_hurried)
        return Route(goal, wall=wall)

    def _visit(self, world: World, anchor: Vector, leash: int) -> Route | None:
        at = self.offers.place_to_visit(world, anchor, leash)
        return Route(at, STANDING_GAP) if at else None

    def _pick_up(self, sight: Sight, anchor: Body) -> Route | None:
        """Gold and its own ground items, near the anchor."""
        world, state = sight.world, state_of(sight.world)
        tick, x, y, places = world.state.tick, anchor.x, anchor.y, []
        lying = [(pile.x, pile.y) for pile in state.party.gold.piles]
        if len((hero := state.party.heroes[self._player]).bag) < BAG_SIZE:
            own = [
                one
                for one in state.party.ground_items
                if one.owner == self._player and abs(one.y - y) < LEASH
            ]
            lying += [(one.x, one.y) for one in own if loot.is_of_use(world, hero, one.item)]
        for at in lying:
            if distance_between(at, (x, y)) < LEASH:
                is_hopeful = tick < self._set_out_ticks.get(at, tick) + PICKING_FRAMES
                places += [at] * (is_hopeful and fog.is_explored(world, at))
        if not places:
            return None
        at = min(places, key=lambda at: length(at[0] - sight.body.x, at[1] - sight.body.y))
        self._set_out_ticks.setdefault(at, tick)
        return Route(at)


# By priority. Those after `enter_portal` are reached only in a dungeon.
GOALS: Final = (
    RoutePlanner.revive_friend,
    RoutePlanner.fetch_dropped_gold,
    RoutePlanner.take_exit,
    RoutePlanner.hold_circle,
    RoutePlanner.defend_tavern,
    RoutePlanner.follow_person,
    RoutePlanner.pick_up_loot,
    RoutePlanner.visit_station,
    RoutePlanner.await_assault,
    RoutePlanner.enter_portal,
    RoutePlanner.join_boss_fight,
    RoutePlanner.follow_leader,
    RoutePlanner.gather_party,
    RoutePlanner.do_special_room,
    RoutePlanner.explore,
)


def _to_portal(portal: Portal) -> Route:
    if portal.stage == "sealed":
        return Route(portal.at, portal=portal)
    return Route(portal.at, is_to_gate=True)
