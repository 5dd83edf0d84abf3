"""Adds a finished Arena match to the records of the profiles that played it."""

from collections.abc import Mapping

from riftrune.modes.arena.rules.mode import arena_of
from riftrune.profile.career.record import MatchResult, add_match
from riftrune.profile.profiles import Profile
from riftrune.sim.units import ONE
from riftrune.sim.world import World


def record_match(world: World, profiles: Mapping[int, Profile | None]) -> None:
    """`profiles` are by player, with None for a guest."""
    arena = arena_of(world)
    named = {player: profile for player, profile in profiles.items() if profile}
    losers = [each for player, each in named.items() if arena.teams[player] != arena.state.winner]
    for player, profile in named.items():
        standing, has_won = arena.state.standings[player], profile not in losers
        tally = standing.tally
        figures = {"rounds": standing.rounds_won, "knockouts": tally.kills, "falls": tally.falls}
        spells = {
            move: damage // ONE
            for move, damage in tally.damage_by_move.items()
            if move in world.catalog.spells
        }
        weapon = world.state.fighters[player].weapon
        add_match(profile, MatchResult(has_won, weapon, figures, spells, losers if has_won else ()))
