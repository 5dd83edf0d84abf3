"""What fighting earns in Survival: experience, stolen life, statistics and drops."""

from typing import Final

from riftrune.modes.survival.rules import levels, party
from riftrune.modes.survival.rules.definitions import PICKUPS, pickup_of
from riftrune.modes.survival.rules.enemies.director_state import EliteSlain
from riftrune.modes.survival.rules.enemies.waves import XP_RATE_ONE
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import PickedUp, SurvivalState
from riftrune.sim import events
from riftrune.sim.combat import health, stat_sources, statuses
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels.crowd import lifecycle
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World

DROP_CAPACITY: Final = 64
FEWEST_KILLS: Final = 15  # between two drops


def count_events(world: World, state: SurvivalState) -> None:
    """Turn this frame's events into experience, drops and statistics."""
    survivors, xp = state.survivors, 0
    players = range(len(survivors))
    for event in world.events:
        match event:
            case events.Burst():  # the most frequent, so it does not try every case
                pass
            case events.CrowdHit(player, source, _, damage):
                xp += _record_damage(world, state, player, source, damage)
            case events.CrowdFell(player, source, count, at, damage):
                if (player := falls.credited(world, player, at)) != NOBODY:
                    survivors[player].tally.falls += count
                    xp += _record_damage(world, state, player, source, damage)
            case events.CrowdDied(enemy, kills):
                state.kills[enemy] = state.kills.get(enemy, 0) + kills
                _count_kills(world, state, kills)
            case events.Hit(player, target, damage, source) | events.Hurt(
                player, target, damage, source
            ):
                if target in players:
                    survivors[target].tally.damage_taken += damage
                elif player != NOBODY:
                    xp += _record_damage(world, state, player, source, damage)
            case events.Cast(player, spell, perfect):
                tally, element = survivors[player].tally, world.catalog.spells[spell].element or ""
                tally.casts_by_spell[spell] = tally.casts_by_spell.get(spell, 0) + 1
                tally.casts_by_element[element] = tally.casts_by_element.get(element, 0) + 1
                tally.perfects += perfect
                if status := survival_config_of(world.catalog).cast_status:
                    statuses.apply(world, player, status, player)
            case events.Reacted(player) if player != NOBODY:
                survivors[player].tally.reactions += 1
            case EliteSlain():
                for player in party.present(state):
                    survivors[player].tally.elites += 1
            case events.Dodge(player):
                survivors[player].tally.hops += 1
            case events.Death(body) if body in players:
                survivors[body].tally.deaths += 1
    if xp:
        levels.gain(world, state, xp)


def _record_damage(
    world: World, state: SurvivalState, player: int, source: str, damage: int
) -> int:
    """Record a player's damage, and return the XP that it gives."""
    survivor, sheet = state.survivors[player], stat_sources.sheet_of(world, player)
    by_source = survivor.tally.damage_by_source
    if ability := world.catalog.abilities.get(source):
        source = ability.spell or source
    by_source[source] = by_source.get(source, 0) + damage
    survivor.stolen_hp += scale(damage, max(0, sheet.value("lifesteal")), 100 * ONE)
    xp = min(state.xp_left, scale(damage, state.xp_rate, XP_RATE_ONE))
    state.xp_left -= xp
    return scale(xp, max(0, sheet.value("xp_gain")))


def _count_kills(world: World, state: SurvivalState, kills: int) -> None:
    state.kills_to_drop = max(0, state.kills_to_drop - kills)
    pickups = () if state.kills_to_drop else world.catalog[PICKUPS].values()
    if deck := [number for number, one in enumerate(pickups) for _ in range(one.share)]:
        drops = survival_config_of(world.catalog).drops_per_wave
        state.kills_to_drop = max(FEWEST_KILLS, state.wave_size // drops)
        last = world.corpses.at[(world.state.death_count - 1) % world.capacity.corpses]
        leave_drop(world, world.state.rng.pick(deck), (last.x, last.y))


def leave_drop(world: World, kind: int, at: Vector) -> None:
    """Put a drop down. If there is no room, the oldest goes and pays its shards."""
    state = world.state
    if state.drop_count == DROP_CAPACITY:
        oldest = int(world.drops.array["born"].argmin())
        pickup = pickup_of(world.catalog, world.drops.at[oldest].kind)
        world.mode_state(SurvivalState).shards_found += pickup.shards
        _remove_drop(world, oldest)
    world.drops.words[state.drop_count] = kind, *at, state.tick
    state.drop_count += 1


def collect_drops(world: World, state: SurvivalState) -> None:
    if not world.state.drop_count:
        return
    takers, players = world.crowd.targets, party.standing(world)
    for number, player in enumerate(players):
        taker, body = takers.at[number], world.bodies.at[player]
        taker.body, taker.x, taker.y = player, body.x, body.y
        taker.radius = stat_sources.sheet_of(world, player).value("pickup_range")
    count = world.state.drop_count
    listed = lifecycle.attract(world.drops.array, count, takers.array, len(players), world.found)
    for index, player in reversed(world.found[:listed].reshape(-1, 2).tolist()):
        drop = world.drops.at[index]
        pickup = pickup_of(world.catalog, drop.kind)
        world.emit(PickedUp(player, pickup.id, (drop.x, drop.y)))
        _remove_drop(world, index)
        state.shards_found += pickup.shards
        health.heal(world, player, world.bodies.at[player].max_hp * pickup.heals_percent // 100)
        if pickup.refills_magic:
            magic.refill(world, world.state.fighters[player], FULL_MAGIC)
        if pickup.ability:
            state.released.append((player, pickup.ability))


def _remove_drop(world: World, index: int) -> None:
    world.state.drop_count -= 1
    world.drops.words[index] = world.drops.words[world.state.drop_count]
    world.drops.words[world.state.drop_count] = 0
