"""The XP of floors and invasions, and the party's levels."""

from typing import Final

from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.tavern.rules import campaign
from riftrune.modes.tavern.rules.heroes import party
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.portals.definitions import rift_of, rules_at
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

RED_XP: Final = 10  # in Endless, where a floor gives its depth


def level_cost(level: int) -> int:
    """The XP from this level to the next: 1, 1, 2, 3, 5, 8…"""
    cost, following = 1, 1
    for _ in range(level - 1):
        cost, following = following, cost + following
    return cost


def floor_xp(catalog: Catalog, state: TavernState, portal: Portal, depth: int) -> int:
    if not state.campaign:
        return RED_XP if portal.is_red else depth
    rift = rift_of(catalog)
    if portal.is_red:
        return _share_of_level(catalog, state, rift.red_xp_percent)
    percent = rift.xp_percents[depth - 1]
    if depth == 1:
        percent = percent * campaign.first_floor_xp_percent(catalog, state) // 100
    xp = max(depth, _share_of_level(catalog, state, percent, catches_up=depth > 1))
    return xp + -(-xp * rift.reward_xp_percent // 100) * (portal.reward == "xp")


def earned_percent(catalog: Catalog, state: TavernState, portal: Portal) -> int:
    """The part of `floor_xp` that the boss would pay now, which grows as the floor is explored.

    It waits for the boss, since a level gained on the way would halve him.
    """
    if not (state.campaign and (dungeon := portal.dungeon)):
        return 100
    rift, specials = rift_of(catalog), {one.room: one for one in dungeon.specials.placed}
    whole = left = 0
    for number in range(1, len(dungeon.rooms) - 1):
        special, is_done = specials.get(number), bool(dungeon.entered >> number & 1)
        if special:
            is_done &= len(special.done_ticks) >= len(catalog[SPECIALS][special.id].steps)
        weight = rift.special_room_weight if special else 1
        whole, left = whole + weight, left + weight * (not is_done)
    return 100 - rift.exploring_xp_percent * left // max(1, whole)


def invasion_xp(catalog: Catalog, state: TavernState) -> int:
    """By the party's own level, whatever its lead, so that every wave has a sure level."""
    percent = rift_of(catalog).invasion_xp_percent
    return max(1, (level_cost(state.level) * percent + 50) // 100) if state.campaign else 0


def gain_xp(world: World, state: TavernState, xp: int, percent: int = 100) -> None:
    """Half an XP or more counts as one, or a first floor all but explored would give no level."""
    hundredths = 100 if 50 <= xp * percent < 100 else xp * percent
    whole, state.xp_hundredths = divmod(state.xp_hundredths + hundredths, 100)
    state.xp += whole
    while state.level < MAX_LEVEL and state.xp >= level_cost(state.level):
        state.xp -= level_cost(state.level)
        before = state.tavern_level
        party.set_level(world, state.level + 1)
        campaign.raise_tavern(world, state, before)
        world.emit(LevelGained(state.level))
    if state.level == MAX_LEVEL:
        state.xp = state.xp_hundredths = 0


def _share_of_level(
    catalog: Catalog, state: TavernState, percent: int, catches_up: bool = False
) -> int:
    """A party far ahead of the rift slows down. One that lags catches up only on deeper floors."""
    rift_level = state.rift_level - rules_at(catalog, state.tier).levels
    level = min(state.level, rift_level + rift_of(catalog).xp_lead_levels)
    level = max(level, rift_level * catches_up)
    return max(1, (level_cost(level) * percent + 50) // 100)
