"""The campaign's schedule: its waves, and the rift's level, which rises with the clock."""

from typing import Final

from riftrune.modes.tavern.rules.events import RiftRose
from riftrune.modes.tavern.rules.heroes import build
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.portals.definitions import Wave, rift_of, rules_at
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_PLAIN_WAVE: Final = Wave(minutes=1, levels=(1,))


def wave_count(catalog: Catalog) -> int:
    return len(rift_of(catalog).waves)


def wave_of(catalog: Catalog, number: int) -> Wave:
    """A saved run may be past the last wave of today's content."""
    return rift_of(catalog).waves[min(number, wave_count(catalog)) - 1]


def rules_of(catalog: Catalog, state: TavernState) -> Wave:
    """Those of the present wave. In Endless, they change nothing."""
    return wave_of(catalog, state.wave) if state.campaign else _PLAIN_WAVE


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
    before, state.campaign.rift_level = state.tavern_level, level
    state.campaign.lead = rules_at(world.catalog, state.tier).levels
    raise_tavern(world, state, before)


def update_lone_bonus(world: World, state: TavernState) -> None:
    """A role that counts on a striker gets its bonus while nobody else is seated."""
    is_alone = bool(state.campaign) and len(state.present) == 1
    for player in state.present:
        if (hero := state.party.heroes[player]).is_alone != is_alone:
            hero.is_alone = is_alone
            build.equip(world, player)


def raise_tavern(world: World, state: TavernState, before: int) -> None:
    """Double it for each level that it has gained since it had `before`."""
    tavern, levels = world.bodies.at[state.tavern], max(0, state.tavern_level - before)
    tavern.hp, tavern.max_hp = tavern.hp << levels, tavern.max_hp << levels
    tavern.shield <<= levels


def health_percent(catalog: Catalog, state: TavernState) -> int:
    share = _for_party(state, rift_of(catalog).small_health_percents, 100)
    return 100 + (rules_of(catalog, state).health_percent - 100) * share // 100


def damage_percent(catalog: Catalog, state: TavernState) -> int:
    share = _for_party(state, rift_of(catalog).small_damage_percents, 100)
    return 100 + (rules_of(catalog, state).damage_percent - 100) * share // 100


def first_floor_xp_percent(catalog: Catalog, state: TavernState) -> int:
    return _for_party(state, rift_of(catalog).small_xp_percents, 100)


def raid_delay_frames(catalog: Catalog, state: TavernState) -> int:
    return _for_party(state, rift_of(catalog).small_raid_seconds, 0) * FPS * bool(state.campaign)


def _for_party(state: TavernState, small: tuple[int, int], otherwise: int) -> int:
    return (*small, otherwise)[min(len(small), max(0, len(state.present) - 1))]


def reinforce_tavern(world: World, state: TavernState, before: int = 100) -> None:
    """Give it the wave's share of health, where it had `before` percent."""
    tavern, percent = world.bodies.at[state.tavern], rules_of(world.catalog, state).tavern_percent
    tavern.hp, tavern.max_hp = (max(1, hp * percent // before) for hp in (tavern.hp, tavern.max_hp))


def _with_tier(catalog: Catalog, state: TavernState, level: int) -> int:
    return min(MAX_LEVEL, level + rules_at(catalog, state.tier).levels)
