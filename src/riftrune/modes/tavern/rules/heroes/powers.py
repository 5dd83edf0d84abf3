"""Sets off the powers of a hero's role, talents and items, and uses the abilities that they queue.

An ability is used on the next frame, so that no hit is struck in the middle of another.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from riftrune.modes.tavern.rules.heroes import build
from riftrune.modes.tavern.rules.heroes.definitions import Occasion, Power
from riftrune.modes.tavern.rules.heroes.state import Hero, RuneFired, party_of
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.fighter import abilities
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, Body
from riftrune.sim.state import Fighter, MoveInstance
from riftrune.sim.validation.ranges import LAST_TICK, check_ids, check_place, check_range
from riftrune.sim.world import World

MOST_RESTS: Final = 1000
_OVERKILL: Final = 100  # times its health, so that no guard saves an enemy


class Cause(NamedTuple):
    """What is known of an occasion."""

    enemy: int = NOBODY
    damage: int = 0
    source: str = ""  # the ability, spell or reaction
    at: Vector | None = None  # by default, where the enemy is
    drawn: int | None = None  # the slot of the weapon, if it is not the one in hand


_NO_CAUSE: Final = Cause()


def trigger(
    world: World, player: int, occasions: Sequence[Occasion], cause: Cause = _NO_CAUSE
) -> list[str]:
    """Roll for each power with one of these occasions. Returns the statuses that they gave."""
    if not (world.fighter_of(player) and world.bodies.at[player].traits & ALIVE):
        return []
    hero, tick, given = party_of(world).heroes[player], world.state.tick, []
    drawn = hero.drawn if cause.drawn is None else cause.drawn
    for kind, effect in build.item_effects_of(world.catalog, hero, drawn):
        for number, power in enumerate(effect.powers):
            if power.on not in occasions or not _fits(world, player, power, cause):
                continue
            key = rest_key(kind, effect.id, number)
            if hero.rests.get(key, 0) > tick or not world.state.rng.chance(power.chance):
                continue
            if power.rest_frames:
                hero.rests = {name: until for name, until in hero.rests.items() if until > tick}
                hero.rests[key] = tick + power.rest_frames
            body = world.bodies.at[player]
            world.emit(RuneFired(player, effect.id, (body.x, body.y)))
            given += _act(world, player, power, cause)
    return given


def rest_key(kind: str, effect: str, number: int) -> str:
    """A power's key in `Hero.rests`."""
    return f"{kind}.{effect}.{number}"


def observe(world: World, event: events.Event) -> None:
    """Set off what one of the frame's events is an occasion for."""
    match event:
        case events.AbilityUsed(player, ability):
            trigger(world, player, ("use",), Cause(source=ability))
        case events.Cast(player, spell):
            trigger(world, player, ("cast",), Cause(source=spell))
        case events.Reacted(player, reaction, shape):
            trigger(world, player, ("reaction",), Cause(source=reaction, at=(shape.x, shape.y)))


def release(world: World, hero: Hero, fighter: Fighter) -> list[MoveInstance]:
    """Use the queued abilities. Without a target, each goes the way of the one that set it off."""
    uses = []
    for name, at in (*((name, None) for name in hero.released), *hero.released_at):
        if use := abilities.aimed(world, fighter, world.catalog.abilities[name], follows_walk=True):
            world.emit(events.AbilityUsed(fighter.index, name))
            uses.append(replace(use, x=at[0], y=at[1], distance=0) if at else use)
    hero.released, hero.released_at = [], []
    return uses


def check(world: World, hero: Hero) -> None:
    check_range("released_at", len(hero.released_at), 0, build.MOST_RELEASED)
    for name, at in hero.released_at:
        check_ids("ability", [name], world.catalog.abilities)
        check_place(world, "a power", at)
    check_range("rests", len(hero.rests), 0, MOST_RESTS)
    for until in hero.rests.values():
        check_range("a power's rest", until, 0, LAST_TICK)


def _fits(world: World, player: int, power: Power, cause: Cause) -> bool:
    if power.during and not statuses.has(world, player, power.during):
        return False
    if not _is_below(world.bodies.at[player], power.own_health_percent):
        return False
    if power.against or power.foe_health_percent < 100 or power.executes:
        if cause.enemy == NOBODY or (power.executes and cause.enemy < FIRST_OF_CROWD):
            return False
        foe = world.bodies.at[cause.enemy]
        if not (foe.hp and _is_below(foe, power.foe_health_percent)):
            return False
        if power.against and not any(statuses.has(world, cause.enemy, s) for s in power.against):
            return False
    return _is_source(world, party_of(world).heroes[player], power, cause.source)


def _is_below(body: Body, percent: int) -> bool:
    return body.hp * 100 <= body.max_hp * percent


def _is_source(world: World, hero: Hero, power: Power, source: str) -> bool:
    """An ability that has taken another's place counts as that one too.

    Without `of`, what powers use sets off no power, so that none feeds itself.
    """
    if source in power.of:
        return True
    if power.of:
        hotbar = build.hotbar_of(world.catalog, hero) if source in world.catalog.abilities else {}
        return source in map(hotbar.get, power.of)
    ability = world.catalog.abilities.get(source) if power.on in ("use", "strike") else None
    return not ability or ability.trigger == "hotbar"


def _act(world: World, player: int, power: Power, cause: Cause) -> list[str]:
    hero, body = party_of(world).heroes[player], world.bodies.at[player]
    foe = None if cause.enemy == NOBODY else world.bodies.at[cause.enemy]
    at = cause.at or ((foe.x, foe.y) if foe and foe.radius else None)
    if power.ability and power.at == "user":
        build.queue_ability(hero, power.ability)
    elif power.ability and len(hero.released_at) < build.MOST_RELEASED:
        hero.released_at.append((power.ability, at or (body.x, body.y)))
    health.heal(world, player, cause.damage * power.heals_percent // 100)
    if power.costs_percent:
        body.hp = max(min(body.hp, 1), body.hp - body.max_hp * power.costs_percent // 100)
    for name, frames in power.hastens.items():
        ability = build.hotbar_of(world.catalog, hero).get(name, name)
        for slot in world.state.fighters[player].ability_slots:
            if slot.ability == ability:
                slot.frames_left = max(0, slot.frames_left - frames)
    if not foe or foe.team == body.team:
        return []
    if power.executes:
        health.apply_damage(world, cause.enemy, _OVERKILL * (foe.hp + foe.shield), player)
    if power.afflicts:
        statuses.apply(world, cause.enemy, power.afflicts, player)
    return [power.afflicts] if power.afflicts else []
