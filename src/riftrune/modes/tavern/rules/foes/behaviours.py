"""Runs the behaviours of enemies that cover, heal, sap, steal, lie in wait, hunt or shell."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

import numpy as np

from riftrune.modes.tavern.rules import corpses, floors
from riftrune.modes.tavern.rules.assaults import marching
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.foes import shells
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS, Behaviour
from riftrune.modes.tavern.rules.foes.state import EnemyActed, Theft
from riftrune.modes.tavern.rules.garrison import Strength, damage_factor
from riftrune.modes.tavern.rules.heroes import gold, upkeep
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import defences, house
from riftrune.sim import events, rows, spatial
from riftrune.sim.combat import statuses
from riftrune.sim.crowd import aggro
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.effects.aid import allies_in
from riftrune.sim.geometry import Shape, distance_between, gap_between
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HUNTING, NOBODY, Body
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import World

THINK_FRAMES: Final = 12
MOST_ACTING: Final = 24  # at a time, so that a mod's crowd of them cannot slow the game
MOST_COVERED: Final = 6
SAPPING_GAP: Final = 3 * TILE // 2


def of(catalog: Catalog, body: Body) -> Behaviour | None:
    return catalog[BEHAVIOURS].get(catalog.creatures[body.kind].id) if body.radius else None


@lru_cache(maxsize=4)
def kinds_with(catalog: Catalog) -> Any:
    """For each kind of creature, whether it has a behaviour."""
    return np.array([creature.id in catalog[BEHAVIOURS] for creature in catalog.creatures])


def advance(world: World, state: TavernState, deaths: int) -> None:
    """`deaths` is the count of the crowd's deaths before this frame."""
    if state.foes.focus:
        _follow_attacks(world, state)
    if state.foes.shells:
        shells.advance(world, state)
    if deaths != world.state.death_count:
        _drop_gold(world, deaths)
    if state.frames % THINK_FRAMES == 1:
        _think(world, state)


def _think(world: World, state: TavernState) -> None:
    foes, count = state.foes, world.state.body_count
    focus, beams, foes.focus, foes.beams = foes.focus, foes.beams, [], []
    active = 1
    for player in state.present:
        active |= 1 << floors.of(world, player)
    bodies, ai = world.bodies.array[FIRST_OF_CROWD:count], world.ai_rows.array[FIRST_OF_CROWD:count]
    is_acting = kinds_with(world.catalog)[bodies["kind"]] & (bodies["hp"] > 0)
    acting = (is_acting & active >> ai["floor"]).nonzero()[0][:MOST_ACTING] + FIRST_OF_CROWD
    for row in acting.tolist():
        body = world.bodies.at[row]
        behaviour = world.catalog[BEHAVIOURS][world.catalog.creatures[body.kind].id]
        is_able = world.ai_rows.at[row].behaviour == HUNTING and not body.traits & rows.HELPLESS
        if is_able or behaviour.kind == "disguise":
            _ACTS[behaviour.kind](world, state, row, behaviour)
    for row, _ in foes.beams:
        if all(row != healer for healer, _ in beams):
            _report(world, row, "heal")
    for row, target in foes.focus:
        behaviour_now = of(world.catalog, world.bodies.at[row])
        if behaviour_now and behaviour_now.kind == "hunt" and (row, target) not in focus:
            _report(world, row, "mark", target)
    if foes.thefts:
        foes.thefts = [theft for theft in foes.thefts if _is_on_the_run(world, theft)]


def _report(world: World, row: int, act: str, player: int = NOBODY, amount: int = 0) -> None:
    body = world.bodies.at[row]
    enemy = world.catalog.creatures[body.kind].id
    world.emit(EnemyActed(enemy, act, (body.x, body.y), player, amount))


def _allies(world: World, row: int, radius: int) -> Any:
    body = world.bodies.at[row]
    near = allies_in(world, row, Shape(body.x, body.y, radius))
    return near[world.bodies.array["kind"][near] != body.kind]


def _cover(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    allies = _allies(world, row, behaviour.radius)
    for ally in allies[allies >= FIRST_OF_CROWD][:MOST_COVERED].tolist():
        statuses.apply(world, ally, behaviour.status or "")


def _heal(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    """Heal the ally who has lost the most. A wound stops the healer for a while."""
    body, bodies = world.bodies.at[row], world.bodies.array
    if body.hurt_tick > 0 and world.state.tick - body.hurt_tick < behaviour.frames:
        return
    allies = _allies(world, row, behaviour.radius)
    lost = bodies["max_hp"][allies] - bodies["hp"][allies]
    if lost.any():
        ally = int(allies[lost.argmax()])
        patient = world.bodies.at[ally]
        if patient.hp and spatial.can_see(world, body, patient):
            amount = scale(body.max_hp, behaviour.share) * THINK_FRAMES // FPS
            patient.hp = min(patient.max_hp, patient.hp + amount)
            state.foes.beams.append((row, ally))


def _sap(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    """Pay no heed to heroes, and go for a defence nearby or else for the tavern."""
    body, ai = world.bodies.at[row], world.ai_rows.at[row]
    if not (ai.attacks_structures and ai.floor == floors.LAND):
        return
    state.foes.focus.append((row, state.tavern))
    here, places = (body.x, body.y), [defence.at for defence in defences.standing(world)]
    at = min(places, key=lambda at: distance_between(at, here), default=None)
    if not at or body.act not in (rows.WALKING, rows.MARCHING):
        return
    if (gap := distance_between(at, here)) <= SAPPING_GAP:
        _wind_up(world, row)
    elif gap <= behaviour.radius:
        marching.send(body, at, body.speed, THINK_FRAMES)


def _wind_up(world: World, row: int) -> None:
    body = world.bodies.at[row]
    attack = world.catalog.enemies[world.catalog.creatures[body.kind].id].attack or ""
    if body.act == rows.MARCHING or not body.rest_frames:
        body.act, body.act_tick, body.stray_frames = rows.WINDING_UP, world.state.tick, 0
        body.rest_frames = world.catalog.attacks[attack].cooldown_frames
        aggro.wind_up(world, row, attack)


def _seen_heroes(world: World, row: int) -> list[int]:
    """Those whom an enemy may single out. A taunt leaves it no choice, so then there are none."""
    heroes = floors.heroes_on(world, floors.of(world, row))
    if any(world.ai_rows.at[hero].threat > upkeep.MOST_THREAT for hero in heroes):
        return []
    return [hero for hero in heroes if not world.bodies.at[hero].traits & rows.HIDDEN]


def _steal(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    target = world.ai_rows.at[row].target
    rich = [hero for hero in _seen_heroes(world, row) if gold.carried(world, hero)]
    target = max(rich, key=lambda hero: gold.carried(world, hero), default=target)
    if target != NOBODY:
        state.foes.focus.append((row, target))


def _hunt(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    """Go for a healer, or else for whoever has the least health."""

    def worth(hero: int) -> tuple[bool, int]:
        role = world.catalog[ROLES][state.party.heroes[hero].role]
        return role.tactic != "heal", world.bodies.at[hero].max_hp

    is_on_a_hero = 0 <= world.ai_rows.at[row].target < len(state.seats)
    if is_on_a_hero and (heroes := _seen_heroes(world, row)):
        state.foes.focus.append((row, min(heroes, key=worth)))


def _disguise(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    body, ai = world.bodies.at[row], world.ai_rows.at[row]
    if ai.behaviour != rows.SLEEPING:
        return
    heroes = (world.bodies.at[hero] for hero in floors.heroes_on(world, ai.floor))
    if body.hp < body.max_hp or any(gap_between(body, one) < behaviour.radius for one in heroes):
        ai.behaviour, ai.behaviour_tick = HUNTING, world.state.tick
        body.act, body.act_tick, body.rest_frames = rows.WALKING, world.state.tick, 0
        _report(world, row, "reveal")


def _shell(world: World, state: TavernState, row: int, behaviour: Behaviour) -> None:
    """Fire at fixed times. One that is helpless at such a time loses that shot."""
    body, ai = world.bodies.at[row], world.ai_rows.at[row]
    is_set_up = world.state.tick - body.born >= shells.SET_UP_FRAMES
    is_due = is_set_up and shells.frames_loaded(world, body, behaviour) < THINK_FRAMES
    if is_due and ai.attacks_structures and ai.floor == floors.LAND:
        shells.fire(world, state, body, behaviour)


_ACTS: Final[dict[str, Callable[[World, TavernState, int, Behaviour], None]]] = {
    "cover": _cover,
    "heal": _heal,
    "sap": _sap,
    "steal": _steal,
    "disguise": _disguise,
    "hunt": _hunt,
    "shell": _shell,
}


def _follow_attacks(world: World, state: TavernState) -> None:
    for event in world.events[:]:
        if type(event) is Struck and event.attacker >= FIRST_OF_CROWD:
            _steal_on_hit(world, state, event.attacker, event.target)
        elif type(event) is events.Burst and event.player == NOBODY:
            _blast_buildings(world, state, event)


def _steal_on_hit(world: World, state: TavernState, row: int, player: int) -> None:
    body = world.bodies.at[row]
    behaviour = of(world.catalog, body)
    is_snatching = behaviour and behaviour.kind == "steal" and body.act == rows.RECOVERING
    if not (behaviour and is_snatching and player < len(state.seats)):
        return
    amount = -scale(-gold.carried(world, player), behaviour.share)
    if amount and all(theft.body != row for theft in state.foes.thefts):
        gold.steal(world, player, amount)
        state.foes.thefts.append(Theft(row, amount, (body.x, body.y), behaviour.frames))
        _report(world, row, "steal", player, amount)


def _is_on_the_run(world: World, theft: Theft) -> bool:
    body, ai = world.bodies.at[theft.body], world.ai_rows.at[theft.body]
    if not body.traits & ALIVE:
        if floors.heroes_on(world, floors.at(theft.at[1])):
            gold.recover(world, theft.at, theft.gold)
            world.emit(EnemyActed("", "recover", theft.at, NOBODY, theft.gold))
        return False
    theft.at, theft.frames_left = (body.x, body.y), max(0, theft.frames_left - THINK_FRAMES)
    ai.behaviour, ai.behaviour_tick, ai.has_fled = rows.FLEEING, world.state.tick, True
    if not theft.frames_left:
        _report(world, theft.body, "escape", NOBODY, theft.gold)
        body.hp, body.attacker = 0, NOBODY
    return theft.frames_left > 0


def _blast_buildings(world: World, state: TavernState, burst: events.Burst) -> None:
    at, reach = (burst.shape.x, burst.shape.y), burst.shape.radius
    for name, behaviour in world.catalog[BEHAVIOURS].items():
        if behaviour.kind != "sap" or world.catalog.enemies[name].attack != burst.move:
            continue
        for defence in defences.standing(world):
            if distance_between(defence.at, at) <= reach + TILE:
                defences.damage(world, defence, 100 * behaviour.share // ONE)
        tavern = world.bodies.at[state.tavern]
        if distance_between((tavern.x, tavern.y), at) <= reach + tavern.radius:
            factor = damage_factor(world, Strength(state.assault_level))
            damage = scale(behaviour.damage, factor)
            house.hurt(world, state, damage)
        return


def _drop_gold(world: World, deaths: int) -> None:
    for corpse in corpses.killed_since(world, deaths):
        behaviour = world.catalog[BEHAVIOURS].get(world.catalog.creatures[corpse.kind].id)
        if behaviour and behaviour.gold:
            gold.drop(world, (corpse.x, corpse.y), behaviour.gold)
