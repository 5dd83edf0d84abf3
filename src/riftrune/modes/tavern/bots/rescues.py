"""What a bot does about death: it revives friends, fetches dropped gold, and crawls for help."""

from typing import Final

from riftrune.bots.navigation import ways_by_angle
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.coop.bots.tactics import Goal
from riftrune.modes.tavern.rules import death, floors
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.sim import buttons, spatial
from riftrune.sim.geometry import Vector, distance_between, gap_between
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

STANDING_GAP: Final = death.REVIVE_RANGE // 2
FIGHT_RANGE: Final = 12 * TILE  # within which it leaves its target for a friend
DARING_PERCENT: Final = 30  # of its health
HOPELESS_GAP: Final = 40 * TILE
PUSH_RANGE: Final = 3 * TILE
FETCHING_FRAMES: Final = 60 * FPS  # after which it gives a pile up
REVIVAL_WEIGHT: Final = 300


def fallen_friend(sight: Sight) -> Vector | None:
    """Where the nearest one on its floor lies."""
    world = sight.world
    fallen = death.fallen_on(world, tavern_of(world).state, floors.of(world, sight.fighter.index))
    body = min((world.bodies.at[player] for player in fallen), key=sight.gap_to, default=None)
    return (body.x, body.y) if body else None


def goal_in_fight(sight: Sight) -> Goal | None:
    """Of several bots, the nearest goes, and the others fight on."""
    if not (at := fallen_friend(sight)) or sight.hp_percent < DARING_PERCENT:
        return None
    world, player = sight.world, sight.fighter.index
    seats, bodies = tavern_of(world).state.seats, world.bodies.at
    bots = [one for one in floors.heroes_on(world, floors.of(world, player)) if seats[one].is_bot]
    nearest = min(
        bots, key=lambda one: distance_between(at, (bodies[one].x, bodies[one].y)), default=player
    )
    is_near = distance_between(at, sight.at) < FIGHT_RANGE
    return Goal(at, REVIVAL_WEIGHT) if nearest == player and is_near else None


def buttons_while_down(world: World, player: int) -> int:
    body, seat = world.bodies.at[player], tavern_of(world).state.seats[player]
    friends = [world.bodies.at[one] for one in floors.heroes_on(world, floors.of(world, player))]
    friend = min(friends, key=lambda other: gap_between(other, body), default=None)
    if not friend or gap_between(friend, body) > HOPELESS_GAP:
        return buttons.A
    is_apart = gap_between(friend, body) > STANDING_GAP
    way = ways_by_angle((friend.x - body.x, friend.y - body.y))[0] if is_apart else 0
    is_helped = seat.revival and not seat.push_frames
    enemies = is_helped and spatial.nearest_enemies(
        world, (body.x, body.y), PUSH_RANGE, body.team, 1
    )
    return way | buttons.B * bool(enemies)


class GoldFetcher:
    def __init__(self) -> None:
        self._set_out_ticks: dict[Vector, int] = {}

    def place_to_fetch(self, sight: Sight, leash: int) -> Vector | None:
        """The nearest gold that a hero has dropped on its floor, at most `leash` away."""
        world, tick = sight.world, sight.world.state.tick
        floor = floors.of(world, sight.fighter.index)
        places = [
            (pile.x, pile.y)
            for pile in gold.of(world).piles
            if pile.is_dropped and floors.at(pile.y) == floor
            if distance_between((pile.x, pile.y), sight.at) <= leash
            if tick < self._set_out_ticks.get((pile.x, pile.y), tick) + FETCHING_FRAMES
        ]
        if at := min(places, key=lambda at: distance_between(at, sight.at), default=None):
            self._set_out_ticks.setdefault(at, tick)
        return at
