"""A hero's regeneration, shield and charges, and the threat by which enemies pick targets."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import items, talents
from riftrune.modes.tavern.rules.heroes.state import Hero, loot_config_of, party_of
from riftrune.sim.combat import stat_sources
from riftrune.sim.rows import HIDDEN
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

PULSE_FRAMES: Final = FPS // 2
CALM_FRAMES: Final = 4 * FPS  # without damage dealt or taken, a hero is out of combat
SHIELD_REFILL_FRAMES: Final = 4 * FPS
HOME_REFILL_FRAMES: Final = 6 * FPS
HEALING_DIVISOR: Final = 2
FADE_DIVISOR: Final = 16  # twice a second: half is gone in about 5 s
MOST_THREAT: Final = 10_000  # that deeds can make; a taunt adds as much again
TAUNT_LEAD_PERCENT: Final = 125


def record_damage(world: World, player: int, damage: int) -> None:
    """Count damage that a hero dealt toward their lifesteal and threat."""
    hero, sheet = party_of(world).heroes[player], stat_sources.sheet_of(world, player)
    hero.calm_frames = 0
    stolen = scale(damage, max(0, sheet.value("lifesteal")), 100 * ONE)
    hero.stolen_hp = min(world.bodies.at[player].max_hp, hero.stolen_hp + stolen)
    add_threat(world, player, damage)


def advance(world: World, player: int) -> None:
    hero = party_of(world).heroes[player]
    if world.bodies.at[player].hurt_tick == world.state.tick:
        hero.calm_frames = 0
    elif hero.calm_frames != CALM_FRAMES:
        hero.calm_frames = min(CALM_FRAMES, hero.calm_frames + 1)
    if world.state.tick % PULSE_FRAMES == 0:
        _regenerate(world, player, hero)
        _recharge(world, hero)
        _fade_threat(world, player)
        talents.settle(world, player)  # for the hero of a save that had no talents


def refill(world: World, player: int) -> None:
    body = world.bodies.at[player]
    body.hp, body.shield = body.max_hp, max(0, stat_sources.sheet_of(world, player).value("shield"))


def _regenerate(world: World, player: int, hero: Hero) -> None:
    body, sheet = world.bodies.at[player], stat_sources.sheet_of(world, player)
    most_stolen = (max(0, sheet.value("lifesteal")) << party_of(world).level - 1) * PULSE_FRAMES
    regained = min(hero.stolen_hp, most_stolen // FPS)
    regained += max(0, sheet.value("regeneration")) * PULSE_FRAMES // FPS
    hero.stolen_hp = 0
    if hero.calm_frames == CALM_FRAMES:
        full = sheet.value("shield")
        if body.shield < full:
            body.shield = min(full, body.shield + full * PULSE_FRAMES // SHIELD_REFILL_FRAMES)
        if hero.is_home:
            regained += body.max_hp * PULSE_FRAMES // HOME_REFILL_FRAMES
    body.hp = min(body.max_hp, body.hp + regained)


def _recharge(world: World, hero: Hero) -> None:
    """Wands gain a charge now and then. At home and out of combat, all is refilled."""
    catalog = world.catalog
    hero.recharge_frames += PULSE_FRAMES
    is_due = hero.recharge_frames >= loot_config_of(catalog).recharge_frames
    is_resting = hero.is_home and hero.calm_frames == CALM_FRAMES
    if is_due:
        hero.recharge_frames = 0
    for item in filter(None, (*hero.worn, *hero.bag)) if is_due or is_resting else ():
        full = items.capacity_of(catalog, item)
        if is_resting:
            item.charges = full
        elif catalog[ITEMS][item.id].kind == "wand":
            item.charges = min(full, item.charges + 1)


def threat_of(world: World, player: int) -> int:
    """How much a hero draws attacks, in hit points as at level 1."""
    if world.bodies.at[player].traits & HIDDEN:
        return 0
    is_taunting = stat_sources.sheet_of(world, player).value("taunt") > 0
    return party_of(world).heroes[player].threat // ONE + is_taunting * (MOST_THREAT + 1)


def add_threat(world: World, player: int, amount: int) -> None:
    party, factor = party_of(world), max(0, stat_sources.sheet_of(world, player).value("threat"))
    hero = party.heroes[player]
    hero.threat = min(MOST_THREAT * ONE, hero.threat + scale(amount >> party.level - 1, factor))


def _fade_threat(world: World, player: int) -> None:
    """Let threat decay. Whoever taunts keeps a lead, which outlasts the taunt."""
    heroes = party_of(world).heroes
    hero = heroes[player]
    hero.threat = hero.threat * (FADE_DIVISOR - 1) // FADE_DIVISOR
    if stat_sources.sheet_of(world, player).value("taunt") > 0:
        top = max((other.threat for other in heroes if other is not hero), default=0)
        hero.threat = min(MOST_THREAT * ONE, max(hero.threat, top * TAUNT_LEAD_PERCENT // 100))
