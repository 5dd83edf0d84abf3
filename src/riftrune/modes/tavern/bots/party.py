"""Who leads, and which dungeon is next. All bots read it from the world, so they agree."""

from typing import Final

from riftrune.modes.tavern.rules import floors, progress
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Portal
from riftrune.sim.geometry import gap_between
from riftrune.sim.units import FPS
from riftrune.sim.world import World

# By the party's lead in levels over the red dungeon: the clears that one more level is worth.
PATIENCE: Final = 8, 5, 1
LAST_CALL_PERCENT: Final = 40  # of a wave's time


def person_to_follow(world: World, player: int) -> int | None:
    """The nearest, and one on the same floor before any other."""
    state, bodies, floor = tavern_of(world).state, world.bodies.at, floors.of(world, player)

    def remoteness(seat: int) -> tuple[bool, int]:
        gap = gap_between(bodies[seat], bodies[player])
        return floors.of(world, seat) != floor, gap

    people = [seat for seat in state.present if seat != player and not state.seats[seat].is_bot]
    return min(people, key=remoteness, default=None)


def leader_on(world: World, floor: int) -> int:
    """The tank goes first."""
    heroes = tavern_of(world).state.party.heroes
    return min(floors.heroes_on(world, floor), key=lambda seat: heroes[seat].role != "tank")


def next_portal(world: World) -> Portal:
    """Where a friend is, else the red one once it is time, else one that is begun."""
    state = tavern_of(world).state
    for portal in state.portals:
        if portal.stage == "open" and floors.heroes_on(world, portal.floor):
            return portal
    if is_time_for_red(world):
        return state.portals[floors.RED - 1]
    return min(
        state.portals[: floors.RED - 1],
        key=lambda portal: (portal.stage != "open", not portal.defender_waves, portal.level),
    )


def is_time_for_red(world: World) -> bool:
    """When the next level would cost more than it is worth, or the invasion is near."""
    mode = tavern_of(world)
    state, wave_frames = mode.state, mode.setup.wave_minutes * 60 * FPS
    lead = state.level - state.portals[floors.RED - 1].level
    is_late = state.frames_left * 100 < wave_frames * LAST_CALL_PERCENT
    clears = progress.cost_of(state.level) - state.xp
    return is_late or lead >= len(PATIENCE) or clears > PATIENCE[lead]
