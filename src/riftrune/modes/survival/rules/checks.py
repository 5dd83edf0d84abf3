"""Validates Survival's state when it comes from a save or a peer's snapshot."""

from typing import Final

from riftrune.modes.coop.rules.bosses.state import check_boss
from riftrune.modes.survival.rules import maze
from riftrune.modes.survival.rules.builds import boons, characters, duos, offers
from riftrune.modes.survival.rules.builds.drafting import MOST_PRIZES, OFFERED
from riftrune.modes.survival.rules.feats import check_feats
from riftrune.modes.survival.rules.maze import PITCH_TILES
from riftrune.modes.survival.rules.maze_plans import SIDE
from riftrune.modes.survival.rules.setup import (
    MAX_LEVEL,
    SurvivalSetup,
    check_boons,
    check_character,
    check_skills,
)
from riftrune.modes.survival.rules.sites.checks import check_sites
from riftrune.modes.survival.rules.state import MOST_MAZE_FRAMES, Maze, SurvivalState, Survivor
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE
from riftrune.sim.validation.ranges import LAST_TICK, check_counts, check_ids, check_range
from riftrune.sim.world import World

LARGEST_COUNT: Final = 1 << 60
MAX_WAVE: Final = 100_000
SMALLEST_ROOM_TILES: Final = 16
MOST_BOSSES: Final = 2


def check_run(world: World, state: SurvivalState, setup: SurvivalSetup) -> None:
    catalog, seats = world.catalog, len(setup.entrants)
    check_range("survivors", len(state.survivors), seats, seats)
    check_range("fighters", len(world.state.fighters), seats, seats)
    check_range("floors", len(world.state.floors), 1, 1)
    check_counts(state, LARGEST_COUNT)
    check_range("wave", state.wave, 1, MAX_WAVE)
    check_range("bosses_beaten", state.bosses_beaten, 0, state.wave)
    check_range("level", state.level, 1, MAX_LEVEL)
    check_range("theme", state.theme, 0, MAX_WAVE)
    check_range("wave_size", state.wave_size, 0, 1_000_000)
    for survivor in state.survivors:
        _check_survivor(catalog, survivor)
        duos.check(world, survivor)
    for player, ability in state.released:
        check_range("released", player, 0, seats - 1)
        check_ids("ability", [ability], catalog.abilities)
    _check_fight(world, state)
    check_sites(world, state)


def _check_survivor(catalog: Catalog, survivor: Survivor) -> None:
    survivor.loadout.check(catalog)
    check_character(catalog, survivor.character)
    characters.check(catalog, survivor)
    check_skills(catalog, survivor.skills)
    check_boons(catalog, survivor.boons)
    boons.check(catalog, survivor.boons, survivor.boon_state)
    check_counts(survivor, LARGEST_COUNT)
    check_counts(survivor.tally, LARGEST_COUNT)
    check_feats(survivor.feats, LARGEST_COUNT)
    _check_offers(catalog, survivor)
    check_range("extra_hp", survivor.extra_hp, 0, 1_000_000 * ONE)
    if survivor.offer and not survivor.is_present:
        raise ValueError("an empty seat is choosing a card")


def _check_offers(catalog: Catalog, survivor: Survivor) -> None:
    check_range(
        "picks", survivor.picks, bool(survivor.offer) and not survivor.is_rewarded, MAX_LEVEL
    )
    check_range("rewards", len(survivor.rewards), survivor.is_rewarded, offers.MOST_REWARDS)
    for reward in survivor.rewards:
        check_range("prizes", reward.size, 1, MOST_PRIZES)
    most = MOST_PRIZES if offers.reward_of(survivor).kind == "chest" else OFFERED
    check_range("offer", len(survivor.offer), survivor.is_rewarded, most)
    for option in survivor.offer:
        (check_skills if option.kind == "skill" else check_boons)(catalog, {option.id: option.rank})
    check_range("banished", len(survivor.banished), 0, survivor.tokens_spent.get("banishments", 0))


def _check_fight(world: World, state: SurvivalState) -> None:
    fight, floor = state.fight, world.state.floors[0]
    smallest = SIDE * PITCH_TILES - 1 if fight.maze else SMALLEST_ROOM_TILES
    for start, size, most in (
        (floor.left, floor.width, world.width),
        (floor.top, floor.height, world.capacity.height),
    ):
        check_range("the room's size", size, smallest, most - 2)
        check_range("the room's place", start, 1, most - 1 - size)
    check_range("bosses", len(fight.bosses), 0, MOST_BOSSES)
    if len({boss.body for boss in fight.bosses}) < len(fight.bosses):
        raise ValueError("two bosses share a body")
    for boss in fight.bosses:
        check_boss(world, boss, floor)
    if fight.maze:
        _check_maze(fight.maze)
    elif state.phase == "maze":
        raise ValueError("the maze is missing")


def _check_maze(one: Maze) -> None:
    check_range("the maze's seed", one.seed, 0, maze.MAX_SEED)
    check_range("the maze's attempt", one.attempt, 1, LAST_TICK)
    check_range("the maze's limit", one.limit_frames, 1, MOST_MAZE_FRAMES)
    check_range("the maze's time", one.frames_left, 1, one.limit_frames)
