"""Decides whether a Tavern bot goes deeper or home, and which portal it breaks next.

It reads only what the HUD shows, so all bots of one policy agree.
"""

from typing import Final, Literal

from riftrune.modes.tavern.bots import defence, party
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import orders
from riftrune.modes.tavern.rules.levels import level_cost
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals import exits, growth, lifecycle, recall, twists
from riftrune.modes.tavern.rules.state import Exits, Portal, TavernState
from riftrune.sim.geometry import Vector
from riftrune.sim.units import FPS
from riftrune.sim.world import World

Descent = Literal["judging", "always", "never"]

LOOTING_FRAMES: Final = 3 * FPS  # in the middle of the lair, before it walks to an exit
FLOOR_FRAMES: Final = 110 * FPS  # that it expects a deeper floor to take
LEAVING_FRAMES: Final = 5 * FPS  # before an invasion
ALARM_FRAMES: Final = 2 * FPS  # since the tavern was hurt
SAFE_PERCENTS: Final = 50, 70  # of the tavern's health, to go down to the second and third floor
LAGGING_PERCENT: Final = 25  # less, if it has no lead over the rift
ALARM_PERCENT: Final = 45
MOST_DANGER: Final = 6
MOST_GROWTH_LEFT: Final = 8  # of the other three portals together, to go down to the third floor
RED_FRAMES: Final = 150 * FPS, 400 * FPS  # left in a wave of the campaign
BOTH_FRAMES: Final = 340 * FPS  # left, it has time for a deeper floor and then the red one
RED_STRENGTH_PERCENT: Final = 250
HURRY_FRAMES: Final = 90 * FPS  # left on a clock, it makes straight for the boss
# In Endless, by the party's lead in levels over the red dungeon: the XP that a level is worth.
PATIENCE: Final = 8, 5, 1
LAST_CALL_PERCENT: Final = 40  # of a wave's time


def exit_goal(
    world: World, player: int, ways: Exits, policy: Descent, person: int | None
) -> Vector:
    """With a person in the party, it waits for their choice and makes the same."""
    state, floor = tavern_of(world).state, floors.of(world, player)
    middle = floors.lair_of(world, floor).centre
    if ways.frames < LOOTING_FRAMES or not ways.steps[player]:
        return middle
    if person is not None and floors.of(world, person) == floor:
        return ways.stairs if ways.stairs and exits.is_descending(ways, person) else middle
    is_down = person is None and _descends(world, state, state.portals[floor - 1], policy)
    return ways.stairs if ways.stairs and (is_down or ways.descending) else ways.home


def is_short_of_time(world: World, floor: int) -> bool:
    """Whether the invasion or a timed floor leaves no time for side rooms."""
    state = tavern_of(world).state
    is_timed = bool(state.portals[floor - 1].limit_frames)
    return is_timed or state.frames_left < HURRY_FRAMES


def wants_to_go_home(world: World, player: int, policy: Descent) -> bool:
    """Whether to give up the floor now."""
    state, floor = tavern_of(world).state, floors.of(world, player)
    if floor == floors.LAND:
        return False
    if state.seats[player].recall_frames or state.phase == "invasion":
        return True
    if orders.is_guard(state, player):
        return not recall.is_last_on_floor(world, player)
    tavern = world.bodies.at[state.tavern]
    is_attacked = 0 < tavern.hurt_tick > world.state.tick - ALARM_FRAMES
    if (person := party.person_to_follow(world, player)) is not None:
        there = floors.of(world, person)
        is_waiting = there == floors.LAND and not is_attacked
        return there != floor and state.portals[floor - 1].depth > 1 and not is_waiting
    if state.frames_left < LEAVING_FRAMES and floor != floors.RED:
        return True
    if policy == "always":
        return False
    if defence.wants_to_recall(world, player) or defence.is_guards_turn(world, player):
        return True
    is_dire = is_attacked and defence.tavern_percent(world) < ALARM_PERCENT
    return is_dire and not floors.heroes_on(world, floors.LAND)


def next_portal(world: World) -> Portal:
    """The one behind which a friend is, else the red one once it is time, else the best.

    The best is a begun one, or else the one whose growth and reward are worth the most.
    """
    state = tavern_of(world).state
    for portal in state.portals:
        if portal.stage == "open" and floors.heroes_on(world, portal.floor):
            return portal
    if _is_time_for_red(world, state):
        return state.portals[floors.RED - 1]
    worths = {
        "repair": (100 - defence.tavern_percent(world)) // 10,
        "xp": 3 + 2 * (state.rift_level - state.level),
        "gold": 2,
        "arms": 3,
        "relic": 2,
    }

    def rank(portal: Portal) -> tuple[bool, bool, bool, int]:
        twist = twists.twist_of(world.catalog, portal)
        is_in_time = not (twist and twist.seconds) or state.frames_left > twist.seconds * FPS
        is_begun = bool(portal.dungeon and portal.dungeon.visitors)
        worth = worths[portal.reward] + 2 * portal.growth - bool(twist)
        worth += (portal.stage == "open") + 2 * (portal.defender_waves > 0)
        return portal.stage != "closing", is_in_time, is_begun, worth

    return max(state.portals[: floors.RED - 1], key=rank)


def _is_time_for_red(world: World, state: TavernState) -> bool:
    red = state.portals[floors.RED - 1]
    if not state.campaign:
        lead, whole = state.level - red.level, tavern_of(world).setup.wave_minutes * 60 * FPS
        is_late = state.frames_left * 100 < whole * LAST_CALL_PERCENT
        missing = level_cost(state.level) - state.xp
        return is_late or lead >= len(PATIENCE) or missing > PATIENCE[max(0, lead)]
    if red.stage in ("gone", "closing"):
        return False
    percent = lifecycle.red_strength_percent(world.catalog, state)
    is_in_time = RED_FRAMES[0] * (red.stage == "sealed") <= state.frames_left <= RED_FRAMES[1]
    return is_in_time and percent <= RED_STRENGTH_PERCENT


def _descends(world: World, state: TavernState, portal: Portal, policy: Descent) -> bool:
    if policy != "judging":
        return policy == "always"
    if defence.is_grave(world, state):
        return False
    if state.campaign and _is_time_for_red(world, state) and state.frames_left < BOTH_FRAMES:
        return False
    left_behind = sum(other.growth for other in state.portals if other is not portal)
    is_ahead = state.campaign and state.level > state.rift_level + 1
    if portal.depth > 1 and (is_ahead or left_behind > MOST_GROWTH_LEFT):
        return False
    least = SAFE_PERCENTS[min(portal.depth, 2) - 1]
    least -= LAGGING_PERCENT * (bool(state.campaign) and state.level <= state.rift_level)
    is_safe = defence.tavern_percent(world) >= least
    is_fair = growth.danger_of(portal, portal.depth + 1) <= MOST_DANGER
    return is_safe and is_fair and state.frames_left >= FLOOR_FRAMES
