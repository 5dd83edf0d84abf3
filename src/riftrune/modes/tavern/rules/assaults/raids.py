"""Raids: after a warning, the largest portals send enemies that attack the tavern for a while."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, Final

import numpy as np

from riftrune.modes.tavern.rules import campaign, floors, garrison
from riftrune.modes.tavern.rules.assaults import marching, orders, roads
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.assaults.state import (
    Column,
    Raid,
    RaidAnnounced,
    RaidBegan,
    RaidEnded,
)
from riftrune.modes.tavern.rules.foes import shells
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.modes.tavern.rules.town import defences
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import Defence
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.effects.personal import Perish
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

CHECK_FRAMES: Final = 30
APPROACH_FRAMES: Final = 7 * FPS  # from the portal to the tavern, on average
DOORSTEP: Final = 0, 4  # in tiles from the tavern


def advance(world: World, state: TavernState) -> None:
    assaults = state.assaults
    assaults.quiet_frames += 1
    if not (raid := assaults.raid):
        if state.frames % CHECK_FRAMES == 0 and _is_due(world, state):
            announce(world, state, *_senders(world, state))
        return
    raid.frames_left = max(0, raid.frames_left - 1)
    if not (raid.has_begun or raid.frames_left):
        _begin(world, state, raid)
    elif raid.has_begun and state.phase == "invasion":
        _end(world, state)  # the raiders stay, as invaders
    elif raid.has_begun and state.frames % CHECK_FRAMES == 0:
        _watch(world, state, raid)


def frames_until_next(world: World, state: TavernState) -> int | None:
    """If no portal grows meanwhile. None if the invasion comes first."""
    if raid := state.assaults.raid:
        return 0 if raid.has_begun else raid.frames_left
    config, quiet = config_of(world.catalog), state.assaults.quiet_frames
    frames = max(config.warning_frames, _period(world, state) - quiet)
    if frames + config.stay_frames >= state.frames_left:
        frames = max(config.warning_frames, config.longest_quiet_frames - quiet)
    return frames if frames < state.frames_left else None


def _period(world: World, state: TavernState) -> int:
    config, growth = config_of(world.catalog), max(portal.growth for portal in state.portals)
    delay = campaign.raid_delay_frames(world.catalog, state)
    return config.raid_frames + delay - growth * config.sooner_frames


def _is_due(world: World, state: TavernState) -> bool:
    """A raid waits rather than run into an invasion, unless it has been quiet for too long."""
    config = config_of(world.catalog)
    quiet = state.assaults.quiet_frames + config.warning_frames
    has_time = state.frames_left > config.warning_frames + config.stay_frames
    is_ready = quiet >= _period(world, state)
    return (is_ready and has_time and state.phase == "wave") or quiet >= config.longest_quiet_frames


def _senders(world: World, state: TavernState) -> list[Portal]:
    """Of the portals that nobody is attending to, the largest, and others that have grown.

    No more join than the wave allows, or than one more than there are heroes.
    """

    def neglect(portal: Portal) -> tuple[bool, bool, int]:
        is_empty = not floors.heroes_on(world, portal.floor)
        return portal.stage in ("sealed", "open"), is_empty, portal.growth

    most = max(map(neglect, state.portals))
    first = world.state.rng.pick([portal for portal in state.portals if neglect(portal) == most])
    others = [one for one in state.portals if one is not first and all(neglect(one))]
    count = min(campaign.rules_of(world.catalog, state).raid_portals, len(state.present) + 1)
    return [first, *sorted(others, key=neglect, reverse=True)][:count]


def announce(world: World, state: TavernState, *portals: Portal) -> None:
    columns = [_column_from(world, state, portal, len(portals)) for portal in portals]
    growth = max(portal.growth - portal.fall_growth for portal in portals)
    state.assaults.raid = raid = Raid(columns, growth, config_of(world.catalog).warning_frames)
    orders.ask(world, state)
    world.emit(RaidAnnounced(raid.roads, len(raid.enemies)))


def _column_from(world: World, state: TavernState, portal: Portal, senders: int) -> Column:
    """Two portals send two thirds each of what one would, and three a half."""
    config = config_of(world.catalog)
    count = config.raiders + config.raiders_per_growth * portal.growth
    count += config.raiders_per_hero * max(0, len(state.present) - 1)
    count = (
        count * campaign.rules_of(world.catalog, state).raid_percent * 2 // (100 * (senders + 1))
    )
    enemies = [escort.enemy for escort in config.escorts if escort.growth <= portal.growth]
    enemies += marching.draw_enemies(world, portal.theme, max(1, count))
    return Column(roads.nearest(world, portal.at), portal.at, enemies)


def _health_share(world: World, state: TavernState) -> int:
    tavern = world.bodies.at[state.tavern]
    return scale(tavern.hp, ONE, max(1, tavern.max_hp))


def _begin(world: World, state: TavernState, raid: Raid) -> None:
    raid.has_begun, raid.frames_left = True, config_of(world.catalog).stay_frames
    raid.tavern_hp, state.assaults.quiet_frames = _health_share(world, state), 0
    state.assaults.columns += [Column(one.road, one.at, list(one.enemies)) for one in raid.columns]
    world.emit(RaidBegan(raid.roads, len(raid.enemies)))


def _watch(world: World, state: TavernState, raid: Raid) -> None:
    raiders = marching.attackers(world)
    if len(raiders) or state.assaults.columns or state.foes.shells:
        if not raid.frames_left:
            state.assaults.columns = []
            marching.dismiss(world, raiders)
        return
    if is_beaten := raid.frames_left > 0:
        bounty = config_of(world.catalog).bounty * (1 + raid.growth)
        gold.drop(world, floors.from_tavern(world, DOORSTEP), bounty)
    lost = max(0, raid.tavern_hp - _health_share(world, state))
    world.emit(RaidEnded(is_beaten, (100 * lost + ONE // 2) // ONE))
    _end(world, state)


def _end(world: World, state: TavernState) -> None:
    state.assaults.raid = None
    orders.withdraw_question(world, state)


def defences_on(world: World, taken: Collection[int]) -> list[Defence]:
    return [one for one in defences.standing(world) if PLOTS[one.plot].road in taken]


def forecast(world: World, state: TavernState) -> int:
    """The share of its full health that the raid will yet cost a tavern that nobody defends."""
    return min(ONE, sum(forecast_parts(world, state)))


def forecast_parts(world: World, state: TavernState) -> tuple[int, int]:
    """The cost of those who come by the roads, and that of the mortars."""
    if not (raid := state.assaults.raid):
        return 0, 0
    catalog, stay = world.catalog, config_of(world.catalog).stay_frames
    rates, once, shelling = _damage_by_kind(catalog)
    frames, kinds, waiting = stay, [], raid.enemies
    if raid.has_begun:
        frames = raid.frames_left
        kinds = world.bodies.array["kind"][marching.attackers(world)].tolist()
        waiting = [enemy for column in state.assaults.columns for enemy in column.enemies]
    kinds += [catalog.creature_number[enemy] for enemy in waiting]
    at_walls = max(0, min(frames, stay - APPROACH_FRAMES))
    by_road = int(rates[kinds].sum()) * at_walls // FPS + int(once[kinds].sum())
    by_air = int(shelling[kinds].sum()) * frames // FPS
    tavern = world.bodies.at[state.tavern]
    factor = garrison.damage_factor(world, Strength(state.assault_level))

    def share(damage: int, factor: int) -> int:
        return scale(scale(scale(damage, factor), tavern.damage_taken), ONE, max(1, tavern.max_hp))

    return share(by_road, factor), share(by_air, shells.factor_of(world, state))


@lru_cache(maxsize=4)
def _damage_by_kind(catalog: Catalog) -> tuple[Any, Any, Any]:
    """By kind of creature: its damage a second, that of its death, and its shells a second."""
    table = np.zeros((3, len(catalog.creatures)), np.int64)
    for number, enemy in enumerate(catalog.enemies.values()):
        table[:, number] = _damage_of(catalog, enemy)
    return table[0], table[1], table[2]


def _damage_of(catalog: Catalog, enemy: Enemy) -> tuple[int, int, int]:
    behaviour = catalog[BEHAVIOURS].get(enemy.id)
    if behaviour and behaviour.kind == "shell":
        return 0, 0, behaviour.damage * FPS // behaviour.frames
    contact = enemy.contact * (enemy.gait != "keep_away")
    if not enemy.attack:
        return contact, 0, 0
    attack = catalog.attacks[enemy.attack]
    damage = sum(effect.hit_def.damage for effect in attack.effects if effect.hit_def)
    damage += behaviour.damage if behaviour else 0
    if any(isinstance(effect, Perish) for effect in attack.effects):
        return 0, damage, 0
    return contact + damage * FPS // max(FPS, attack.cooldown_frames), 0, 0
