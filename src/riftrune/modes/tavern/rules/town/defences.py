"""Defences at work: they fire, hold raiders back, and are worn down by them.

A defence has no body. Its ability is used by the tavern's body, from the plot, at the strength of
the assaults' level. Its health is counted as at the first level, and so is the raiders' damage.
"""

from functools import lru_cache
from typing import Any, Final

import numpy as np

from riftrune.modes.tavern.rules import campaign, floors
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.garrison import HP_FACTOR, doubled
from riftrune.modes.tavern.rules.state import PLAYERS, TavernState
from riftrune.modes.tavern.rules.town import people
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS, Rank
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import (
    Defence,
    DefenceFell,
    DefenceHurt,
    TownFired,
    config_of,
    town_of,
)
from riftrune.sim import spatial
from riftrune.sim.crowd import ai_states
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Shape, Vector, direction, length
from riftrune.sim.rows import FIRST_OF_CROWD, FLYING, HELPLESS, LEAPING, PHASING
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

TURN_FRAMES: Final = 6
WEAR_FRAMES: Final = FPS // 2
MEND_FRAMES: Final = 10 * FPS
GATE_DEPTH: Final = TILE // 3  # to either side of its line
PRESSING_GAP: Final = 2 * TILE  # more than any enemy walks between two turns
# From within these a raider attacks a defence. It throws things at a tower.
WEAR_REACH: Final = {"gate": TILE, "rune": TILE, "tower": 5 * TILE // 2}
LEAST_WEAR: Final = 6  # a second; otherwise it is a raider's contact damage
ELITE_WEAR_FACTOR: Final = 2
BOSS_WEAR: Final = 150


def standing(world: World) -> list[Defence]:
    return [defence for defence in town_of(world).defences if defence.hp]


def on_plot(world: World, plot: int) -> Defence | None:
    return next((one for one in town_of(world).defences if one.plot == plot), None)


def rank_of(world: World, defence: Defence) -> Rank:
    return world.catalog[BUILDINGS][defence.building].ranks[defence.rank - 1]


def damage(world: World, defence: Defence, percent: int) -> None:
    """Take away a share of its full health."""
    _hurt(world, defence, max(1, rank_of(world, defence).hp * percent // 100), defence.at)


def act(world: World, state: TavernState) -> list[MoveInstance]:
    """Before the frame's play. Returns the moves that the town releases."""
    town = state.town
    if state.frames % TURN_FRAMES or not (town.defences or town.rescued):
        return []
    if not len(ai_states.creatures_on(world, floors.LAND)):
        _rest(world, state)
        return []
    factor = doubled(ONE, state.assault_level) * (HP_FACTOR + len(state.present) - 1) // HP_FACTOR
    added = (campaign.health_percent(world.catalog, state) - 100) * config_of(
        world
    ).wave_damage_percent
    world.ai_rows.at[state.tavern].damage_factor = factor * (100 + added // 100) // 100
    uses = [_take_turn(world, state, defence) for defence in standing(world)]
    for person in people.residents(world):
        if person.ability and state.frames % person.cooldown_frames < TURN_FRAMES:
            at = people.stall_of(world, person)
            uses.append(_fire(world, state, person.ability, at, Shape(*at, person.reach)))
    return [use for use in uses if use]


def hold_back(world: World, defence: Defence) -> None:
    """After the frame's play: put those who walked into a barricade back before it."""
    plot, bodies = PLOTS[defence.plot], world.bodies.array
    rows = spatial.rows_in(world, plot.area(world, GATE_DEPTH), PLAYERS)
    if not len(rows):
        return
    x, y = roads.DIRECTIONS[plot.road]
    axis, line, outward = ("x", defence.at[0], x) if x else ("y", defence.at[1], y)
    gap, room = (bodies[axis][rows] - line) * outward, GATE_DEPTH + bodies["radius"][rows]
    walks = (bodies["traits"][rows] & (FLYING | PHASING) == 0) & (bodies["act"][rows] != LEAPING)
    is_held = walks & (gap >= 0) & (gap < room) & (rows >= FIRST_OF_CROWD)
    bodies[axis][rows[is_held]] = line + room[is_held] * outward
    world.grid_is_stale = True


def _rest(world: World, state: TavernState) -> None:
    percent = 0
    if state.frames % MEND_FRAMES == 0:
        percent = sum(person.mends_percent for person in people.residents(world))
    for defence in state.town.defences:
        defence.is_pressed = False
        if percent and defence.hp:
            full = rank_of(world, defence).hp
            mended = max(1, full * percent * MEND_FRAMES // (100 * 60 * FPS))
            defence.hp = min(full, defence.hp + mended)


def _take_turn(world: World, state: TavernState, defence: Defence) -> MoveInstance | None:
    plot, rank = PLOTS[defence.plot], rank_of(world, defence)
    if plot.kind == "gate":
        defence.is_pressed = bool(len(_enemies_in(world, plot.area(world, PRESSING_GAP))))
    if state.frames % WEAR_FRAMES == 0:
        _wear(world, defence, _enemies_in(world, plot.area(world, WEAR_REACH[plot.kind])))
    if not (rank.ability and defence.hp) or state.frames < defence.ready_frame:
        return None
    area = plot.area(world, rank.reach)
    if use := _fire(world, state, rank.ability, defence.at, area):
        defence.ready_frame = state.frames + rank.cooldown_frames
        if surface := world.catalog[BUILDINGS][defence.building].surface:
            tiles = spatial.tiles_in(world, area)
            bare = [tile for tile in tiles if not world.tiles.at[tile].surface_due]
            surfaces.lay(world, bare, surface, state.tavern)
    return use


def _fire(
    world: World, state: TavernState, ability: str, at: Vector, area: Shape
) -> MoveInstance | None:
    if not len(rows := _enemies_in(world, area)):
        return None
    urgencies = _urgency_by_kind(world.catalog)[world.bodies.array["kind"][rows]]
    target = world.bodies.at[int(rows[urgencies.argmax()])]
    x, y = target.x - at[0], target.y - at[1]
    world.emit(TownFired(ability, at, (target.x, target.y)))
    move, way = world.catalog.move_number[ability], direction(x, y, (0, ONE))
    return MoveInstance(state.tavern, move, *at, *way, target.level, max(1, length(x, y)))


@lru_cache(maxsize=4)
def _urgency_by_kind(catalog: Catalog) -> Any:
    """Sappers and shooters come first, and those behind a shield last."""
    return np.array(
        [
            one.is_priority - (one.front_guard != "none") if isinstance(one, Enemy) else 0
            for one in catalog.creatures
        ]
    )


def _enemies_in(world: World, area: Shape) -> Any:
    """The nearest first. Portals are left to the heroes."""
    if not len(rows := spatial.exposed_in(world, area, PLAYERS)):
        return rows
    return rows[world.bodies.array["kind"][rows] < world.catalog.first_structure]


def _wear(world: World, defence: Defence, rows: Any) -> None:
    bodies, ai_rows = world.bodies.array, world.ai_rows.array
    rows = rows[
        (ai_rows["attacks_structures"][rows] != 0) & (bodies["traits"][rows] & HELPLESS == 0)
    ]
    if len(rows):
        each = _wear_by_kind(world.catalog)[bodies["kind"][rows]]
        each = np.where(ai_rows["is_elite"][rows], each * ELITE_WEAR_FACTOR, each)
        total = int(np.where(rows < FIRST_OF_CROWD, BOSS_WEAR, each).sum())
        nearest = world.bodies.at[int(rows[0])]
        _hurt(world, defence, total * WEAR_FRAMES // FPS, (nearest.x, nearest.y))


@lru_cache(maxsize=4)
def _wear_by_kind(catalog: Catalog) -> Any:
    return np.array([max(LEAST_WEAR, one.contact // ONE) for one in catalog.creatures], np.int64)


def _hurt(world: World, defence: Defence, amount: int, origin: Vector) -> None:
    if defence.hp:
        defence.hp = max(0, defence.hp - amount)
        world.emit(DefenceHurt(defence.plot, defence.building, origin))
        if not defence.hp:
            defence.is_pressed = False
            world.emit(DefenceFell(defence.plot, defence.building))
