"""Wraiths, which rise where enemies have fallen, unless the right element is cast near."""

from typing import Final

from riftrune.modes.survival.rules.depths.definitions import Wraiths
from riftrune.modes.survival.rules.depths.state import (
    Rising,
    WraithsRose,
    WraithsStirred,
    WraithsStopped,
)
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.sites.tasks import elements_cast_in
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events
from riftrune.sim.crowd import spawns
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.units import TILE
from riftrune.sim.world import World

MOST_RISINGS: Final = 4
GATHERING_RANGE: Final = 7 * TILE  # within which falls count for one place
SPREAD: Final = 2 * TILE


def settle(world: World, state: SurvivalState, rule: str, wraiths: Wraiths) -> None:
    depth = state.depth
    if state.phase not in ("wave", "clearing"):
        depth.risings.clear()
        return
    for event in [event for event in world.events if type(event) is events.CrowdFell]:
        count, depth.fallen = divmod(depth.fallen + event.count, wraiths.one_in)
        if count:
            rising = _rising_near(world, state, rule, event.at)
            rising.count = min(wraiths.most, rising.count + count)
    for rising in list(depth.risings):
        rising.frames += 1
        cast = () if rising.is_stopped else elements_cast_in(world, rising.at, wraiths.reach)
        if any(element in wraiths.stopped_by for _, element in cast):
            rising.is_stopped = True
            world.emit(WraithsStopped(rule, rising.at))
        if rising.frames >= wraiths.rise_frames:
            depth.risings.remove(rising)
            if not rising.is_stopped:
                _rise(world, rule, wraiths, rising)


def _rising_near(world: World, state: SurvivalState, rule: str, at: Vector) -> Rising:
    risings = state.depth.risings
    nearest = min(risings, key=lambda one: distance_between(one.at, at), default=None)
    if nearest and (
        len(risings) >= MOST_RISINGS or distance_between(nearest.at, at) <= GATHERING_RANGE
    ):
        return nearest
    risings.append(Rising(at, 0))
    world.emit(WraithsStirred(rule, at))
    return risings[-1]


def _rise(world: World, rule: str, wraiths: Wraiths, rising: Rising) -> None:
    room = survival_config_of(world.catalog).most_alive - world.state.crowd_count
    edge = falls.firm_ground_near(world, rising.at)
    if made := spawns.spawn(world, wraiths.enemy, edge, max(0, min(room, rising.count)), SPREAD):
        world.emit(WraithsRose(rule, rising.at, made))
