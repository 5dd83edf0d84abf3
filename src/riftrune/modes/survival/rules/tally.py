"""Turns the events of a frame into experience, stolen life, drops and statistics."""

from riftrune.modes.survival.rules import drops, levels
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.modes.survival.rules.waves import XP_RATE_ONE
from riftrune.sim import events
from riftrune.sim.combat import stat_sources
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World


def count(world: World, state: SurvivalState) -> None:
    survivors, xp = state.survivors, 0
    players = range(len(survivors))
    for event in world.events:
        match event:
            case events.CrowdHit(player, source, _, damage):
                xp += _deal(world, state, player, source, damage)
            case events.CrowdDied(enemy, kills):
                state.kills[enemy] = state.kills.get(enemy, 0) + kills
                drops.count_kills(world, state, kills)
            case events.Hit(player, target, damage, source) | events.Hurt(
                player, target, damage, source
            ):
                if target in players:
                    survivors[target].tally.damage_taken += damage
                elif player != NOBODY:
                    xp += _deal(world, state, player, source, damage)
            case events.Cast(player, spell, perfect):
                tally, element = survivors[player].tally, world.catalog.spells[spell].element or ""
                tally.casts_by_element[element] = tally.casts_by_element.get(element, 0) + 1
                tally.perfects += perfect
            case events.Dodge(player):
                survivors[player].tally.hops += 1
            case events.Death(body) if body in players:
                survivors[body].tally.deaths += 1
    if xp:
        levels.gain(world, state, xp)


def _deal(world: World, state: SurvivalState, player: int, source: str, damage: int) -> int:
    """Book a player's damage, and return the XP that it gives."""
    survivor, sheet = state.survivors[player], stat_sources.sheet_of(world, player)
    by_source = survivor.tally.damage_by_source
    by_source[source] = by_source.get(source, 0) + damage
    survivor.stolen_hp += scale(damage, max(0, sheet.value("lifesteal")), 100 * ONE)
    xp = min(state.xp_left, scale(damage, state.xp_rate, XP_RATE_ONE))
    state.xp_left -= xp
    return scale(xp, max(0, sheet.value("xp_gain")))
