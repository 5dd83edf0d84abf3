"""Keeps each player's statistics for the match, from the events of play."""

from typing import Final

from riftrune.modes.arena.rules.state import ArenaState
from riftrune.sim import events
from riftrune.sim.events import Event

# Most events are none of these, and a `match` is slow to find that out.
COUNTED: Final = {
    *(events.Hit, events.Hurt, events.Death, events.Cast),
    *(events.Dodge, events.TileDestroyed, events.Crafted),
}


def count(state: ArenaState, event: Event) -> None:
    standings = state.standings
    players = range(len(standings))
    match event:
        case events.Hit(player, target, damage, source) | events.Hurt(
            player, target, damage, source
        ) if target in players:
            if player in players and player != target:
                # Not for a hazard or one's own flames, or a healer could stall the round for good.
                state.calm_frames = 0
                standings[player].round_damage += damage
                tally = standings[player].tally
                tally.damage += damage
                tally.damage_by_move[source] = tally.damage_by_move.get(source, 0) + damage
        case events.Death(body, killer, fell) if body in players:
            standings[body].tally.deaths += 1
            standings[body].tally.falls += fell
            if killer in players:
                standings[killer].tally.kills += 1
        case events.Cast(player, _, perfect):
            standings[player].tally.casts += 1
            standings[player].tally.perfects += perfect
        case events.Dodge(player):
            standings[player].tally.dodges += 1
        case events.TileDestroyed(player) if player in players:
            standings[player].tally.tiles += 1
        case events.Crafted(player, _, node) if node:
            standings[player].tally.nodes += 1
