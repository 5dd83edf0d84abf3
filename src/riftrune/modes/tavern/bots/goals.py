"""Chooses where a Tavern bot goes while no enemy is in view.

Who leads and which dungeon is next is read from the world alone, so all bots agree.
"""

from typing import Final, NamedTuple

from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.bots import defence, descents, foes, rescues
from riftrune.modes.tavern.bots.descents import Descent
from riftrune.modes.tavern.bots.exploring import Explorer
from riftrune.modes.tavern.bots.offers import STANDING_GAP, OfferTaker
from riftrune.modes.tavern.bots.pathfinding import Pathfinder
from riftrune.modes.tavern.bots.special_rooms import RoomSolver
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import orders
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.dungeons import discovery, fog
from riftrune.modes.tavern.rules.heroes.state import BAG_SIZE
from riftrune.modes.tavern.rules.levels import level_cost
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.seats import beside
from riftrune.modes.tavern.rules.state import Dungeon, Portal
from riftrune.sim.geometry import Vector, distance_between, gap_between, length
from riftrune.sim.rows import ALIVE, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

FOLLOW_GAP: Final = 5 * TILE // 2
LEASH: Final = 10 * TILE
HELPING_RANGE: Final = 6 * TILE  # of a person from a portal
PICKING_FRAMES: Final = 6 * FPS  # for one ground item
WAITING_FRAMES: Final = 30 * FPS  # for friends, before going on for as long without them
RESTED_PERCENT: Final = 60
# By the party's lead in levels over the red dungeon: the clears that one more level is worth.
PATIENCE: Final = 8, 5, 1
LAST_CALL_PERCENT: Final = 40  # of a wave's time


class Route(NamedTuple):
    goal: Vector
    room: int = TILE // 4  # within this distance, it has arrived
    portal: Portal | None = None  # to break
    is_to_gate: bool = False
    wall: Vector | None = None  # to strike once it has arrived


class RoutePlanner:
    """Chooses the routes of one bot on one floor."""

    def __init__(self, world: World, player: int, descent: Descent = "judging") -> None:
        self._descent = descent
        self.pathfinder = Pathfinder(world, floors.of(world, player))
        self.offers = OfferTaker(player)
        self._player, self._fetcher = player, rescues.GoldFetcher()
        self._set_out_ticks: dict[Vector, int] = {}  # when it set out for each
        self._explorer = Explorer(self.pathfinder)
        self.rooms = RoomSolver(self.pathfinder)
        self._moved_tick = world.state.tick  # when it last led on

    def dungeon(self, world: World) -> Dungeon | None:
        floor, portals = self.pathfinder.floor, tavern_of(world).state.portals
        return None if floor == floors.LAND else portals[floor - 1].dungeon

    def has_found_lair(self, world: World) -> bool:
        dungeon = self.dungeon(world)
        return bool(dungeon and discovery.has_found_lair(world, dungeon))

    def next_route(self, sight: Sight) -> Route:
        world, dungeon = sight.world, self.dungeon(sight.world)
        if route := self._rescue(sight) or self._leave_lair(sight):
            return route
        if route := self._answer_assault(world, dungeon):
            return route
        if (person := person_to_follow(world, self._player)) is not None:
            return self._accompany(sight, person, dungeon)
        leash = LEASH if dungeon else floors.SIDE_TILES * TILE
        if route := self._pick_up(sight, sight.body) or self._visit(world, sight.at, leash):
            return route
        if dungeon:
            return self._explore(sight, dungeon)
        portal, state = next_portal(world, self._descent), tavern_of(world).state
        is_awaiting_raid = portal.stage != "sealed" and defence.is_worth_meeting(world, state)
        if is_awaiting_raid and not floors.heroes_on(world, portal.floor):
            return Route(defence.post(world, self._player), TILE)
        return _to_portal(portal)

    def _answer_assault(self, world: World, dungeon: Dungeon | None) -> Route | None:
        state, player = tavern_of(world).state, self._player
        if at := foes.circle_to_hold(world, player):
            return Route(at)
        person = person_to_follow(world, player)
        is_bound = state.phase == "invasion" or orders.is_guard(state, player)
        if dungeon:
            is_judging = person is None and self._descent != "always"
            is_leaving = is_bound or (is_judging and defence.wants_the_stairs(world, player))
            return Route(dungeon.stairs, is_to_gate=True) if is_leaving else None
        is_called = is_bound or person is None or floors.of(world, person) == floors.LAND
        if is_called and defence.is_needed(world, player):
            return Route(defence.post(world, player), TILE)
        return None

    def wants_to_go_home(self, world: World) -> bool:
        person = person_to_follow(world, self._player)
        return descents.wants_to_go_home(world, self._player, self._descent, person)

    def _rescue(self, sight: Sight) -> Route | None:
        """A fallen friend, or else dropped gold. For that it leaves no person and no invasion."""
        if at := rescues.fallen_friend(sight):
            return Route(at, rescues.STANDING_GAP)
        world, person = sight.world, person_to_follow(sight.world, self._player)
        is_free = person is None and tavern_of(world).state.phase != "invasion"
        at = self._fetcher.place_to_fetch(
            sight, 2 * world.width * TILE if is_free else HELPING_RANGE
        )
        return Route(at, TILE) if at else None

    def _leave_lair(self, sight: Sight) -> Route | None:
        """To an exit, once the floor's boss is beaten."""
        world, floor = sight.world, self.pathfinder.floor
        if floor == floors.LAND or not (ways := tavern_of(world).state.portals[floor - 1].exits):
            return None
        if ways.frames < PICKING_FRAMES and (route := self._pick_up(sight, sight.body)):
            return route
        person = person_to_follow(world, self._player)
        return Route(
            descents.exit_goal(world, self._player, ways, self._descent, person), TILE // 2
        )

    def _accompany(self, sight: Sight, person: int, dungeon: Dungeon | None) -> Route:
        world, floor = sight.world, floors.of(sight.world, person)
        friend, portals = world.bodies.at[person], tavern_of(world).state.portals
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

    def _visit(self, world: World, anchor: Vector, leash: int) -> Route | None:
        at = self.offers.place_to_visit(world, anchor, leash)
        return Route(at, STANDING_GAP) if at else None

    def _pick_up(self, sight: Sight, anchor: Body) -> Route | None:
        """Gold and its own ground items, near the anchor."""
        world, state = sight.world, tavern_of(sight.world).state
        tick, places = world.state.tick, []
        lying = [(pile.x, pile.y) for pile in state.party.gold.piles]
        if len(state.party.heroes[self._player].bag) < BAG_SIZE:
            lying += [(o.x, o.y) for o in state.party.ground_items if o.owner == self._player]
        for at in lying:
            if distance_between(at, (anchor.x, anchor.y)) < LEASH:
                is_hopeful = tick < self._set_out_ticks.get(at, tick) + PICKING_FRAMES
                places += [at] * (is_hopeful and fog.is_explored(world, at))
        if not places:
            return None
        at = min(places, key=lambda at: length(at[0] - sight.body.x, at[1] - sight.body.y))
        self._set_out_ticks.setdefault(at, tick)
        return Route(at)

    def _explore(self, sight: Sight, dungeon: Dungeon) -> Route:
        world, floor, bodies = sight.world, self.pathfinder.floor, sight.world.bodies.at
        lair, friends = dungeon.rooms[-1], [bodies[seat] for seat in floors.heroes_on(world, floor)]
        if any(lair.holds(friend.x, friend.y) for friend in friends):
            return Route(lair.centre, FOLLOW_GAP)
        if (leader := leader_on(world, floor)) != self._player:
            return Route((bodies[leader].x, bodies[leader].y), FOLLOW_GAP)
        waited = world.state.tick - self._moved_tick
        if not (route := self._gather(sight, friends)):
            self._moved_tick = world.state.tick
        elif waited // WAITING_FRAMES % 2 == 0:
            return route
        is_timed = tavern_of(world).state.portals[floor - 1].limit_frames
        if not is_timed and (place := self.rooms.goal(sight)):
            return Route(place)
        goal, wall = self._explorer.errand(world, dungeon, sight.at)
        return Route(goal, wall=wall)

    def _gather(self, sight: Sight, friends: list[Body]) -> Route | None:
        """A leader fetches those who lag, and waits for the fallen, the busy and the hurt."""
        world, state = sight.world, tavern_of(sight.world).state
        if sight.gap_to(last := max(friends, key=sight.gap_to)) > LEASH:
            return Route((last.x, last.y))
        has_healer = any(_tactic_of(world, seat) == "heal" for seat in state.present)
        for seat in state.present:
            body, floor = world.bodies.at[seat], floors.of(world, seat)
            is_hurt = has_healer and body.hp * 100 < body.max_hp * RESTED_PERCENT
            is_here = floor == self.pathfinder.floor and body.traits & ALIVE
            is_coming = floor == floors.LAND or not body.traits & ALIVE
            if is_coming or (is_here and (is_hurt or state.party.heroes[seat].menu)):
                return Route(sight.at)
        return None


def _to_portal(portal: Portal) -> Route:
    if portal.stage == "sealed":
        return Route(portal.at, portal=portal)
    return Route(portal.at, is_to_gate=True)


def person_to_follow(world: World, player: int) -> int | None:
    """The nearest human player, preferring one on the same floor."""
    state, bodies, floor = tavern_of(world).state, world.bodies.at, floors.of(world, player)

    def remoteness(seat: int) -> tuple[bool, int]:
        gap = gap_between(bodies[seat], bodies[player])
        return floors.of(world, seat) != floor, gap

    people = [seat for seat in state.present if seat != player and not state.seats[seat].is_bot]
    return min(people, key=remoteness, default=None)


def _tactic_of(world: World, seat: int) -> str:
    return world.catalog[ROLES][tavern_of(world).state.party.heroes[seat].role].tactic


def leader_on(world: World, floor: int) -> int:
    """The hero who goes first on a floor: the tank, if there is one."""
    return min(floors.heroes_on(world, floor), key=lambda seat: _tactic_of(world, seat) != "lead")


def next_portal(world: World, descent: Descent = "judging") -> Portal:
    """The portal behind which a friend is, else the red one once it is time, else the best."""
    state = tavern_of(world).state
    for portal in state.portals:
        if portal.stage == "open" and floors.heroes_on(world, portal.floor):
            return portal
    if not state.campaign and is_time_for_red(world):
        return state.portals[floors.RED - 1]
    return descents.best_portal(world, descent)


def is_time_for_red(world: World) -> bool:
    """Whether the next level would cost more than it is worth, or the invasion is near."""
    mode = tavern_of(world)
    state, wave_frames = mode.state, mode.setup.wave_minutes * 60 * FPS
    lead = state.level - state.portals[floors.RED - 1].level
    is_late = state.frames_left * 100 < wave_frames * LAST_CALL_PERCENT
    clears = level_cost(state.level) - state.xp
    return is_late or lead >= len(PATIENCE) or clears > PATIENCE[lead]
