"""Sends enemies down the roads in columns, and counts the attackers of the tavern."""

from functools import lru_cache
from typing import Any, Final

import numpy as np

from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.assaults.state import Column
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.foes.definitions import is_mortar
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector, along, direction, distance_between
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HUNTING, MARCHING, NOBODY, WALKING, Body
from riftrune.sim.units import TILE
from riftrune.sim.world import World

JOIN_TILES: Final = 15  # from the tavern, where a raid steps onto its road
CHARGE_TILES: Final = 8  # where a column from the end of a road breaks into a run
ALERT_GAP: Final = 4 * TILE  # an enemy leaves its column for a hero this near
MORTAR_TILES: Final = 21  # beyond the reach of every tower
MORTAR_ASIDE_TILES: Final = -3  # so that a column can pass it
CHECK_FRAMES: Final = 10


def attackers(world: World, floor: int = floors.LAND) -> Any:
    """An array of the rows of the raiders and invaders on a floor."""
    count = world.state.body_count
    ai, traits = world.ai_rows.array[:count], world.bodies.array["traits"][:count]
    return (traits & ALIVE & ai["attacks_structures"] & (ai["floor"] == floor)).nonzero()[0]


def draw_enemies(world: World, theme: str, places: int) -> list[str]:
    """A theme's walkers for so many places, so that a theme with giants is no stronger in all."""
    catalog, drawn = world.catalog, []
    kinds = garrison.walkers(catalog, catalog[THEMES][theme])
    while places > 0:
        drawn.append(enemy := world.state.rng.pick(kinds))
        places -= max(1, -(-catalog.enemies[enemy].hp // config_of(catalog).place_hp))
    return drawn


def mortar_places(world: World, state: TavernState) -> list[Vector]:
    """Where mortars stand, and where an announced raid will set some up."""
    catalog, raid = world.catalog, state.assaults.raid
    rows, bodies = attackers(world), world.bodies.at
    mortars = rows[mortar_kinds(catalog)[world.bodies.array["kind"][rows]]]
    places = [(bodies[row].x, bodies[row].y) for row in mortars.tolist()]
    for column in raid.columns if raid and not raid.has_begun else ():
        if any(is_mortar(catalog, enemy) for enemy in column.enemies):
            places.append(_mortar_site(world, column.road))
    return places


@lru_cache(maxsize=4)
def mortar_kinds(catalog: Catalog) -> Any:
    """For each kind of creature, whether it shells the tavern."""
    return np.array([is_mortar(catalog, creature.id) for creature in catalog.creatures])


def _mortar_site(world: World, road: int, aside: int = 0) -> Vector:
    return roads.point(world, road, MORTAR_TILES, MORTAR_ASIDE_TILES + aside)


def dismiss(world: World, rows: Any) -> None:
    """They die on the next frame, and nobody gets the kills."""
    rows = rows[rows >= FIRST_OF_CROWD]
    world.bodies.array["hp"][rows], world.bodies.array["attacker"][rows] = 0, NOBODY


def send(body: Body, goal: Vector, speed: int, most_frames: int) -> None:
    """March straight toward a point."""
    body.face_x, body.face_y = direction(goal[0] - body.x, goal[1] - body.y)
    frames = distance_between((body.x, body.y), goal) // max(1, speed)
    body.act, body.rest_frames = MARCHING, min(max(1, frames), most_frames)
    body.stray_frames = 100 * speed // max(1, body.speed)


def advance(world: World, state: TavernState) -> None:
    assaults = state.assaults
    for column in assaults.columns:
        column.frames = max(0, column.frames - 1)
        if not column.frames:
            column.frames = config_of(world.catalog).rank_frames
            for aside in (-1, 1):
                _set_out(world, state, column, aside)
    assaults.columns = [column for column in assaults.columns if column.enemies or column.reserve]
    if state.frames % CHECK_FRAMES == 0:
        _stop_alerted(world)


def _set_out(world: World, state: TavernState, column: Column, aside: int) -> None:
    is_from_end = column.at == roads.point(world, column.road, roads.END_TILES)
    goal = roads.point(world, column.road, CHARGE_TILES if is_from_end else JOIN_TILES, aside)
    x, y = way = direction(goal[0] - column.at[0], goal[1] - column.at[1])
    at = along(along(column.at, way, 0 if is_from_end else 2 * TILE), (y, -x), aside * TILE)
    if is_set_up := bool(column.enemies) and is_mortar(world.catalog, column.enemies[0]):
        at = _mortar_site(world, column.road, aside)
    if (row := _next_of(world, state, column, at)) == NOBODY:
        return
    body, ai = world.bodies.at[row], world.ai_rows.at[row]
    ai.floor, ai.behaviour, ai.target = floors.LAND, HUNTING, state.tavern
    ai.attacks_structures, body.born = True, world.state.tick
    enemy = world.catalog.creatures[body.kind]
    if not is_set_up:
        body.speed = body.speed or enemy.speed
        send(body, goal, config_of(world.catalog).march_speed, floors.SIDE_TILES * TILE)
    world.emit(events.CrowdSpawned(enemy.id, 1, at))


def _next_of(world: World, state: TavernState, column: Column, at: Vector) -> int:
    if column.enemies:
        strength = Strength(state.assault_level, heroes=max(1, len(state.present)))
        enemy = column.enemies.pop(0)
        if state.phase == "invasion" and not is_mortar(world.catalog, enemy):
            strength = strength._replace(percent=config_of(world.catalog).invader_percent)
        return garrison.add_enemy(world, enemy, at, TILE // 4, floors.LAND, HUNTING, strength)
    reserve = attackers(world, floors.RED)
    if not (column.reserve and len(reserve)):
        column.reserve = 0
        return NOBODY
    column.reserve, row = column.reserve - 1, int(reserve[0])
    health.place(world, world.bodies.at[row], at)
    return row


def _stop_alerted(world: World) -> None:
    """Those who are hurt, or near a hero, stop marching and fight."""
    crowd = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    if not (is_marching := crowd["act"] == MARCHING).any():
        return
    is_alert = crowd["hurt_tick"] > max(0, world.state.tick - CHECK_FRAMES - 1)
    for hero in floors.heroes_on(world, floors.LAND):
        body = world.bodies.at[hero]
        is_alert |= (crowd["x"] - body.x) ** 2 + (crowd["y"] - body.y) ** 2 < ALERT_GAP**2
    # A sapper's few steps toward a defence are no column.
    halted = is_marching & is_alert & (crowd["rest_frames"] > 2 * CHECK_FRAMES)
    crowd["act"][halted], crowd["rest_frames"][halted] = WALKING, 0
