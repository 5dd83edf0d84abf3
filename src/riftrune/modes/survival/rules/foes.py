"""The bosses of a fight: they come, act, and go with all they made."""

from riftrune.modes.coop.rules.bosses import turns
from riftrune.modes.coop.rules.bosses.definitions import Boss
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.combat import projectiles, statuses, zones
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, HORDE, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import World


def add(world: World, state: SurvivalState, boss: Boss, at: Vector, hp: int) -> BossState:
    """`hp` is for one player."""
    foe = turns.bring(world, boss, at, hp, len(party.present(state)))
    state.fight.bosses.append(foe)
    return foe


def decide(world: World, state: SurvivalState) -> list[MoveInstance]:
    """The moves whose start-up ends on this frame."""
    return [use for foe in state.fight.bosses if (use := turns.act(world, foe))]


def take_dead(world: World, state: SurvivalState) -> list[BossState]:
    fight, bodies = state.fight, world.bodies.at
    dead = [foe for foe in fight.bosses if not bodies[foe.body].traits & ALIVE]
    for foe in dead:
        fight.bosses.remove(foe)
        zones.cancel_telegraphs(world, foe.body, 0)
    return dead


def clear(world: World, state: SurvivalState) -> None:
    """Take away the foes, their minions, shots and marks, and what they did to the players."""
    bodies, own = world.bodies.at, world.state
    for foe in state.fight.bosses:
        body = bodies[foe.body]
        body.traits = body.statuses = body.hp = 0
    state.fight.bosses, world.grid_is_stale = [], True
    crowd_update.dismiss(world)
    projectiles.clear(world)
    # A double's field is left to end by itself, which takes the double away too.
    own.zones = [z for z in own.zones if bodies[z.use.body].team != HORDE or z.body != NOBODY]
    own.telegraphs = [zone for zone in own.telegraphs if bodies[zone.use.body].team != HORDE]
    for player in party.standing(world):
        own.fighters[player].target = NOBODY
        for status in list(world.catalog.statuses_in(bodies[player].statuses)):
            source = statuses.instance_of(world, player, status.id).source
            if source != NOBODY and bodies[source].team == HORDE:
                statuses.cure(world, player, status.id)
