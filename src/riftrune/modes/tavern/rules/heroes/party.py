"""The heroes' part of a frame, and their starting equipment, spawning and levels."""

from collections.abc import Collection, Sequence
from typing import Final

from riftrune.modes.tavern.rules import corpses
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import (
    attacking,
    gold,
    inventory,
    items,
    loadout_cap,
    loot,
    powers,
    talents,
    upkeep,
    weapons,
)
from riftrune.modes.tavern.rules.heroes.build import derive
from riftrune.modes.tavern.rules.heroes.state import (
    MAX_LEVEL,
    RANGED_SLOT,
    Hero,
    SecondLife,
    loot_config_of,
    party_of,
)
from riftrune.sim import events
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

SECOND_LIFE_SAFE_FRAMES: Final = 3 * FPS
LEAST_SAFE_FRAMES: Final = 3 * FPS // 4


def outfit(world: World, player: int, form: str, taken: Sequence[str] = ()) -> None:
    """Replace all that a hero owns with the first kit. It has a weapon of this form."""
    catalog = world.catalog
    heroes = party_of(world).heroes
    loot_config = loot_config_of(world.catalog)
    hero = heroes[player] = Hero(heroes[player].loadout, heroes[player].role)
    hero.is_capped = True
    hero.talents = {hero.role: list(taken)} if taken else {}
    plainest_first = sorted(catalog[ITEMS], key=lambda name: catalog[ITEMS][name].tier)
    offered = *loot_config.first_weapons, *plainest_first
    wanted = [name for name in offered if catalog[ITEMS][name].form == form]
    for name in (loot_config.first_weapons[0], *wanted[:1], *loot_config.first_items):
        item = items.new_item(catalog, name)
        if slots := items.slots_for(catalog, item):
            hero.worn[slots[0]] = item
        else:
            items.stow(catalog, hero, item)
    if hero.worn[RANGED_SLOT]:
        hero.drawn = RANGED_SLOT


def enter(world: World, player: int, team: int, at: Vector, facing: Vector) -> None:
    """Give a hero a fresh body. They keep all that they own."""
    hero = party_of(world).heroes[player]
    hero.menu, hero.released, hero.threat, hero.stolen_hp = None, [], 0, 0
    hero.released_at = []
    derive(world, player)
    health.spawn_fighter(world, player, team, at, facing)
    upkeep.refill(world, player)
    talents.settle(world, player)


def set_level(world: World, level: int) -> None:
    party = party_of(world)
    party.level = min(level, MAX_LEVEL)
    for fighter, hero in zip(world.state.fighters, party.heroes, strict=False):
        hero.lives_used = 0
        derive(world, fighter.index)
        if world.bodies.at[fighter.index].traits & ALIVE:
            stat_sources.refresh(world, fighter.index)
            upkeep.refill(world, fighter.index)
            talents.settle(world, fighter.index)


def before_play(
    world: World, inputs: Sequence[int], at_home: Collection[int] = ()
) -> tuple[list[int], list[MoveInstance]]:
    """The inputs that are left for `advance_play`, and the moves that items release."""
    left, uses = list(inputs), []
    for fighter, hero in zip(world.state.fighters, party_of(world).heroes, strict=True):
        player = fighter.index
        hero.is_home = player in at_home
        if world.bodies.at[player].traits & OWN_TRAITS != ALIVE:
            inventory.close(world, player)
            continue
        if left[player] & attacking.PRESSES:
            hero.pressed_tick = world.state.tick
        left[player] = inventory.read_buttons(world, player, left[player])
        weapons.advance(world, hero, fighter, left[player])
        if hero.released or hero.released_at:
            uses += powers.release(world, hero, fighter)
    return left, uses


def after_play(world: World) -> None:
    players, kills = range(len(world.state.fighters)), 0
    for event in world.events[:]:
        match event:
            case events.Hit(_, target, damage) if target in players and damage:
                inventory.close(world, target)
            case events.CrowdHit(player, _, _, damage):
                upkeep.record_damage(world, player, damage)
            case events.Hit(player, target, damage) | events.Hurt(player, target, damage):
                if player != NOBODY and target not in players:
                    upkeep.record_damage(world, player, damage)
            case events.CrowdDied(_, count):
                kills += count
            case events.Death(body, _, fell) if body in players and not fell:
                _rise_again(world, body)
            case events.Cast(player, spell):
                attacking.note_move(world, player, spell)
                powers.observe(world, event)
            case events.AbilityUsed() | events.Reacted():
                powers.observe(world, event)
    if kills:
        _reward_kills(world, kills)
    gold.advance(world)
    for player in players:
        if world.bodies.at[player].traits & ALIVE:
            upkeep.advance(world, player)
            loot.pick_up(world, player)


def _reward_kills(world: World, kills: int) -> None:
    for corpse in corpses.killed_since(world, world.state.death_count - kills):
        loot.drop_for_kill(world, (corpse.x, corpse.y))
        powers.trigger(world, corpse.killer, ("kill",), powers.Cause(at=(corpse.x, corpse.y)))


def _rise_again(world: World, player: int) -> None:
    hero, body = party_of(world).heroes[player], world.bodies.at[player]
    if hero.lives_used < stat_sources.sheet_of(world, player).value("second_lives"):
        hero.lives_used += 1
        inventory.close(world, player)
        enter(world, player, body.team, (body.x, body.y), (body.face_x, body.face_y))
        capped = loadout_cap.of(world.catalog, hero)
        share = capped.share if hero.lives_used <= capped.lives else ONE
        body.hp = max(1, scale(body.max_hp, loadout_cap.risen_health(share)))
        body.shield = scale(body.shield, share)
        safe_frames = max(LEAST_SAFE_FRAMES, scale(SECOND_LIFE_SAFE_FRAMES, share))
        body.invulnerable_until = world.state.tick + safe_frames
        world.emit(SecondLife(player))
