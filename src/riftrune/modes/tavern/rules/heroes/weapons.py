"""Switches between a hero's melee and ranged weapon, spends ammunition, and auto-attacks."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import combat_stats_of
from riftrune.modes.tavern.rules.heroes import build, items
from riftrune.modes.tavern.rules.heroes.state import MELEE_SLOT, RANGED_SLOT, Hero
from riftrune.sim import buttons, spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.crowd import ai_states
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import gap_between
from riftrune.sim.rows import NOBODY, Body
from riftrune.sim.state import Fighter, Request
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import Attack, World

AIM_FRAMES: Final = 46  # a shot's start-up and flight
CLOSING_IN: Final = TILE  # beyond its reach, an enemy is already met with the melee weapon
_BUSY_BUTTONS: Final = buttons.SHOULDERS | buttons.X


def slot_of_attack(catalog: Catalog, hero: Hero, attack: Attack) -> int:
    """The weapon that a swing's attack came from. Its form tells, unless that has been put away."""
    form = catalog.moves[attack.source.move].id.partition(".")[0]
    likeliest = (RANGED_SLOT, MELEE_SLOT) if attack.ranged else (MELEE_SLOT, RANGED_SLOT)
    worn = (slot for slot in likeliest if hero.worn[slot] or slot == MELEE_SLOT)
    return next((n for n in worn if items.form_of(catalog, hero.worn[n]) == form), likeliest[0])


def light_damage(catalog: Catalog, form: str) -> int:
    hit_defs = (effect.hit_def for effect in catalog.weapons[form].light.effects)
    return next((hit.damage for hit in hit_defs if hit and hit.damage), ONE)


def spend_ammunition(hero: Hero) -> bool:
    """Pay for an attack with the weapon in hand. False if it is out of ammunition."""
    weapon = hero.worn[hero.drawn]
    if weapon and hero.drawn == RANGED_SLOT:
        if not weapon.charges:
            return False
        weapon.charges, hero.aim_frames = weapon.charges - 1, AIM_FRAMES
    return True


def advance(world: World, hero: Hero, fighter: Fighter, bits: int) -> None:
    if hero.aim_frames:
        hero.aim_frames -= 1
    if fighter.action:
        _cancel_recovery(world, fighter)
        return
    body = world.bodies.at[fighter.index]
    target = None if fighter.target == NOBODY else world.bodies.at[fighter.target]
    gap = gap_between(target, body) - target.radius if target else None
    if (wanted := _wanted_slot(world, hero, gap)) != hero.drawn:
        if hero.aim_frames:
            return
        hero.drawn = wanted
        build.equip(world, fighter.index)
    is_free = not (fighter.request or fighter.weapon_cooldown > 1 or bits & _BUSY_BUTTONS)
    if target and gap is not None and is_free and not hero.menu:
        reach = world.catalog.weapons[fighter.weapon].light.bot_range[1]
        is_near = gap <= stat_sources.sheet_of(world, fighter.index).value("weapon_reach", reach)
        if is_near and _may_auto_attack(world, hero, fighter, target):
            fighter.request = Request("light", 0)


def _wanted_slot(world: World, hero: Hero, gap: int | None) -> int:
    melee, ranged = hero.worn[MELEE_SLOT], hero.worn[RANGED_SLOT]
    if not (ranged and ranged.charges):
        return MELEE_SLOT
    if gap is None or not melee:
        return hero.drawn if melee else RANGED_SLOT
    reach = world.catalog.weapons[items.form_of(world.catalog, melee)].light.bot_range[1]
    return RANGED_SLOT if gap > reach + CLOSING_IN else MELEE_SLOT


def _may_auto_attack(world: World, hero: Hero, fighter: Fighter, target: Body) -> bool:
    """Whether to attack unasked. Shooting a sleeper or a structure is left to the player."""
    if hero.drawn == RANGED_SLOT:
        is_thing = target.kind != NOBODY and combat_stats_of(world.catalog, target.kind).inert
        if is_thing or ai_states.is_unaware(world, fighter.target):
            return False
    is_exposed = target.invulnerable_until < world.state.tick
    return is_exposed and spatial.can_see(world, world.bodies.at[fighter.index], target)


def _cancel_recovery(world: World, fighter: Fighter) -> None:
    """Let a spell or a special cut short an automatic light attack's recovery."""
    if fighter.action and fighter.request and fighter.request.kind in ("spell", "special"):
        move = world.catalog.moves[fighter.action.instance.move]
        if move.kind == "light" and fighter.action.frame >= move.startup_frames:
            fighter.action = None
