"""One frame of a Survival run: the order in which its rules act, before and after the fight."""

from collections.abc import Sequence

from riftrune.modes.survival.rules import boss_fight, party, rewards
from riftrune.modes.survival.rules.builds import boons, characters, duos
from riftrune.modes.survival.rules.depths import rule as depths
from riftrune.modes.survival.rules.enemies import director, elites
from riftrune.modes.survival.rules.floor import falls, floor_rules
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.fighter import abilities
from riftrune.sim.frame import advance_play
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import World


def play(
    world: World,
    state: SurvivalState,
    setup: SurvivalSetup,
    inputs: Sequence[int],
    in_encounter: bool,
) -> None:
    owners = [(n, one.boons, one.boon_state) for n, one in enumerate(state.survivors) if one.boons]
    depths.act(world, state)
    released = boss_fight.decide(world, state) if in_encounter else []
    released += elites.decide(world, state)
    for owner in owners:
        released += boons.release(world, *owner)
    if setup.spawns:
        floor_rules.advance(world, state)

    advance_play(world, inputs, released + _use_pickups(world, state))

    for owner in owners:
        boons.gather(world, *owner)
        duos.advance(world, state, owner[0])
    characters.advance(world, state)
    falls.advance(world, state)
    floor_rules.set_off(world, state.floor)
    depths.settle(world, state)
    if state.frames == 1:
        director.set_scene(world, state, setup)
    director.advance(world, state, setup)
    rewards.count_events(world, state)
    rewards.collect_drops(world, state)
    party.advance(world, state)


def _use_pickups(world: World, state: SurvivalState) -> list[MoveInstance]:
    taken, state.released = state.released, []
    fighters, known = world.state.fighters, world.catalog.abilities
    uses = [abilities.aimed(world, fighters[player], known[name]) for player, name in taken]
    return [use for use in uses if use]
