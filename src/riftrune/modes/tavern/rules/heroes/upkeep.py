"""What time and the frame's events do to a hero: shield, mending, charges and threat."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import items, threat
from riftrune.modes.tavern.rules.heroes.state import Hero, loot_config_of, party_of
from riftrune.sim.combat import stat_sources
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

PULSE_FRAMES: Final = FPS // 2
CALM_FRAMES: Final = 4 * FPS  # without damage dealt or taken, a hero is out of combat
SHIELD_REFILL_FRAMES: Final = 4 * FPS
HOME_REFILL_FRAMES: Final = 6 * FPS


def book_damage(world: World, player: int, damage: int) -> None:
    """Of what a hero dealt."""
    hero, sheet = party_of(world).heroes[player], stat_sources.sheet_of(world, player)
    hero.calm_frames = 0
    stolen = scale(damage, max(0, sheet.value("lifesteal")), 100 * ONE)
    hero.stolen_hp = min(world.bodies.at[player].max_hp, hero.stolen_hp + stolen)
    threat.add(world, player, damage)


def advance(world: World, player: int) -> None:
    hero = party_of(world).heroes[player]
    is_hurt = world.bodies.at[player].hurt_tick == world.state.tick
    hero.calm_frames = 0 if is_hurt else min(CALM_FRAMES, hero.calm_frames + 1)
    if world.state.tick % PULSE_FRAMES == 0:
        _mend(world, player, hero)
        _recharge(world, hero)
        threat.fade(world, player)


def refill(world: World, player: int) -> None:
    body = world.bodies.at[player]
    body.hp, body.shield = body.max_hp, max(0, stat_sources.sheet_of(world, player).value("shield"))


def _mend(world: World, player: int, hero: Hero) -> None:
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
