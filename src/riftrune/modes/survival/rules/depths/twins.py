"""Twin elites: their pairing, the tether between them, and the return of one that is slain."""

from typing import Final

from riftrune.modes.survival.rules.depths.definitions import Tether, Twins
from riftrune.modes.survival.rules.depths.state import HUNTER, Pair, TwinFell, TwinRose
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.enemies.director_state import Elite
from riftrune.modes.survival.rules.floor import falls, floor_rules
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import spatial
from riftrune.sim.crowd import spawns
from riftrune.sim.geometry import Shape, direction, gap_between
from riftrune.sim.rows import ALIVE, HELPLESS, HORDE
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

APART: Final = 5 * TILE, 7 * TILE  # on arrival
TETHER_RADIUS: Final = TILE // 4
TETHER_WARNING_FRAMES: Final = 3 * FPS // 2


def act(world: World, state: SurvivalState, rule: str, twins: Twins) -> None:
    living = {elite.body: elite for elite in state.director.elites}
    pairs = state.depth.pairs = [p for p in state.depth.pairs if all(b in living for b in p.bodies)]
    taken = [body for pair in pairs for body in pair.bodies]
    taken += [site.champion for site in state.sites.placed]
    for pair in pairs:
        if len(pair.bodies) == 1:
            _await_rise(world, state, rule, twins, pair, living[pair.bodies[0]])
        elif twins.tether and state.frames % twins.tether.every_frames == 0:
            _pulse(world, pair, twins.tether)
    for elite in living.values():
        is_thief = any(trait.theft for trait in elites.traits_of(world.catalog, elite))
        if elite.body not in taken and elite.tag != HUNTER and not is_thief:
            _pair_up(world, state, twins, elite)


def settle(world: World, state: SurvivalState, rule: str) -> None:
    """The first of a pair to die is taken away, so that only the last counts and leaves a chest."""
    for pair in list(state.depth.pairs):
        members = [elite for elite in state.director.elites if elite.body in pair.bodies]
        dead = [elite for elite in members if not world.bodies.at[elite.body].traits & ALIVE]
        if dead and len(members) > 1:
            body = world.bodies.at[dead[0].body]
            pair.grave, pair.down_frames = falls.firm_ground_near(world, (body.x, body.y)), 0
            pair.bodies.remove(dead[0].body)
            elites.dismiss(world, state, dead[0])
            if len(dead) == 1:
                world.emit(TwinFell(rule, pair.grave))
        if len(dead) == len(members):
            state.depth.pairs.remove(pair)


def tether_of(world: World, pair: Pair, tether: Tether) -> Shape | None:
    """None while one is down, helpless, in the air or too far from the other."""
    if len(pair.bodies) == 1:
        return None
    one, other = (world.bodies.at[body] for body in pair.bodies)
    if max(one.airborne_until, other.airborne_until) >= world.state.tick - 1:
        return None
    if (gap := gap_between(one, other)) > tether.longest or (one.traits | other.traits) & HELPLESS:
        return None
    return Shape(one.x, one.y, TETHER_RADIUS, *direction(other.x - one.x, other.y - one.y), gap)


def is_warning(world: World, pair: Pair) -> bool:
    """Whether its tether is still too new to hurt."""
    born = max(world.bodies.at[body].born for body in pair.bodies)
    return world.state.tick - born < TETHER_WARNING_FRAMES


def _pair_up(world: World, state: SurvivalState, twins: Twins, elite: Elite) -> None:
    if len(state.director.elites) >= elites.MOST_ELITES:
        return
    body = world.bodies.at[elite.body]
    at = spawns.free_place(world, (body.x, body.y), *APART)
    if twin := elites.spawn(world, state, at, elite.traits, elite.ai.boss_id, elite.tag):
        other = world.bodies.at[twin.body]
        other.hp = other.max_hp = body.max_hp = max(1, scale(body.max_hp, twins.hp_factor))
        body.hp = min(body.hp, body.max_hp)
        state.depth.pairs.append(Pair([elite.body, twin.body]))


def _await_rise(
    world: World, state: SurvivalState, rule: str, twins: Twins, pair: Pair, other: Elite
) -> None:
    pair.down_frames += 1
    if pair.down_frames < twins.rise_frames:
        return
    if twin := elites.spawn(world, state, pair.grave, other.traits, other.ai.boss_id, other.tag):
        body = world.bodies.at[twin.body]
        body.max_hp = world.bodies.at[other.body].max_hp
        body.hp = max(1, scale(body.max_hp, twins.rise_share))
        pair.bodies.append(twin.body)
        world.emit(TwinRose(rule, (body.x, body.y)))


def _pulse(world: World, pair: Pair, tether: Tether) -> None:
    if (shape := tether_of(world, pair, tether)) and not is_warning(world, pair):
        for index in spatial.bodies_in(world, shape, HORDE):
            floor_rules.inflict(world, tether.attack, tether.harm, (shape.x, shape.y), index)
