"""The campaign's schedule: its waves, and the rift's level, which rises with the clock."""

from riftrune.modes.tavern.rules.events import RiftRose
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.portals.definitions import Wave, rift_of, rules_at
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS
from riftrune.sim.world import World


def wave_count(catalog: Catalog) -> int:
    return len(rift_of(catalog).waves)


def wave_of(catalog: Catalog, number: int) -> Wave:
    """A saved run may be past the last wave of today's content."""
    return rift_of(catalog).waves[min(number, wave_count(catalog)) - 1]


def is_last_wave(catalog: Catalog, state: TavernState) -> bool:
    return bool(state.campaign) and state.wave >= wave_count(catalog)


def wave_frames(catalog: Catalog, setup: TavernSetup, number: int) -> int:
    """In the campaign, `wave_minutes` can only shorten a wave."""
    minutes = wave_of(catalog, number).minutes if setup.campaign else setup.wave_minutes
    return min(minutes, setup.wave_minutes) * 60 * FPS


def invasion_level(catalog: Catalog, state: TavernState) -> int:
    """The rift's level at the end of the present wave."""
    return _with_tier(catalog, state, wave_of(catalog, state.wave).levels[-1])


def update_rift(world: World, state: TavernState, setup: TavernSetup) -> None:
    if not state.campaign:
        return
    levels = wave_of(world.catalog, state.wave).levels
    whole = wave_frames(world.catalog, setup, state.wave)
    part = max(0, whole - state.frames_left) * len(levels) // whole
    level = _with_tier(world.catalog, state, levels[min(part, len(levels) - 1)])
    if level > state.campaign.rift_level and state.frames:
        world.emit(RiftRose(level))
    before, state.campaign.rift_level = state.assault_level, level
    raise_tavern(world, state, before)


def raise_tavern(world: World, state: TavernState, before: int) -> None:
    """Double it for each level that its attackers have gained since they had `before`."""
    tavern, levels = world.bodies.at[state.tavern], max(0, state.assault_level - before)
    tavern.hp, tavern.max_hp = tavern.hp << levels, tavern.max_hp << levels
    tavern.shield <<= levels


def assault_size(catalog: Catalog, state: TavernState, count: int) -> int:
    return count * wave_of(catalog, state.wave).assault_percent // 100 if state.campaign else count


def enemy_percents(catalog: Catalog, state: TavernState) -> tuple[int, int]:
    """Of the health and the damage of an enemy that is made now."""
    if not state.campaign:
        return 100, 100
    wave = wave_of(catalog, state.wave)
    return wave.health_percent, wave.damage_percent


def _with_tier(catalog: Catalog, state: TavernState, level: int) -> int:
    return min(MAX_LEVEL, level + rules_at(catalog, state.tier).levels)
