"""Counts what each player does in a match, for the awards. It reads only confirmed events."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.chests.state import ChestTaken
from riftrune.modes.arena.rules.ghosts.state import GhostCracked, GustBlew
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import RoundEnded
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import ONE
from riftrune.sim.world import World

# Each of these adds 1 to a figure of its `player`.
_COUNTED: Final[dict[type[Event], str]] = {
    events.Fizzle: "fizzles",
    events.Recovered: "recoveries",
    events.Countered: "counters",
    events.Reacted: "reactions",
    events.MagicEmptied: "emptied",
    events.Swing: "misses",
    ChestTaken: "chests",
    GhostCracked: "hauntings",
    GustBlew: "hauntings",
}
_LEAST_DAMAGE_FOR_SHARE: Final = 80 * ONE


class Feats:
    def __init__(self, players: int) -> None:
        self._figures = {player: Counter[str]() for player in range(players)}
        self._last_killers: dict[int, int] = {}
        self._hurt: set[int] = set()  # in this round
        self._has_anyone_died = False  # in this round

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        figures = self._figures
        for event in happened:
            match event:
                case events.Hit(player, target, damage, move) if target in figures:
                    self._note_damage(target, damage)
                    if player in figures and player != target:
                        self._peak(player, "hardest_hit", damage // ONE)
                        figures[player]["misses"] -= move.partition(".")[0] in world.catalog.weapons
                case events.Hurt(_, target, damage) if target in figures:
                    self._note_damage(target, damage)
                case events.StringEnded(player, _, hits) if player in figures:
                    self._peak(player, "longest_string", hits)
                case events.Death(body, killer, fell) if body in figures:
                    self._note_death(body, killer, fell)
                case RoundEnded(winner):
                    self._note_round(world, winner)
                case _ if name := _COUNTED.get(type(event)):
                    if (actor := getattr(event, "player", None)) in figures:
                        figures[actor][name] += 1

    def totals(self, world: World) -> list[Counter[str]]:
        """By player, together with the figures that the rules keep."""
        arena, totals = arena_of(world), []
        for player, standing in enumerate(arena.state.standings):
            own, tally = self._figures[player].copy(), standing.tally
            for name in ("kills", "falls", "perfects", "dodges", "tiles", "casts"):
                own[name] = getattr(tally, name)
            own["rounds"] = standing.rounds_won
            own["damage"], own["damage_taken"] = tally.damage // ONE, own["damage_taken"] // ONE
            if tally.damage >= _LEAST_DAMAGE_FOR_SHARE:
                most = max(tally.damage_by_move.values(), default=0)
                own["one_move_percent"] = 100 * most // tally.damage
            own["deficit"] *= arena.teams[player] == arena.state.winner
            totals.append(own)
        return totals

    def _peak(self, player: int, name: str, value: int) -> None:
        self._figures[player][name] = max(self._figures[player][name], value)

    def _note_damage(self, target: int, damage: int) -> None:
        self._figures[target]["damage_taken"] += damage
        self._hurt.add(target)

    def _note_death(self, victim: int, killer: int, fell: bool) -> None:
        figures = self._figures
        figures[victim]["first_down"] += not self._has_anyone_died and len(figures) > 2
        self._has_anyone_died = True
        self._hurt.add(victim)
        if killer not in figures or killer == victim:
            figures[victim]["mishaps"] += 1
            return
        figures[killer]["ring_outs"] += fell
        if self._last_killers.get(killer) == victim:
            figures[killer]["revenges"] += 1
            del self._last_killers[killer]
        self._last_killers[victim] = killer

    def _note_round(self, world: World, winner: int) -> None:
        arena = arena_of(world)
        most = max(standing.rounds_won for standing in arena.state.standings)
        for player, standing in enumerate(arena.state.standings):
            self._peak(player, "deficit", most - standing.rounds_won)
            body = world.bodies.at[player]
            if arena.teams[player] == winner and body.traits & ALIVE:
                self._figures[player]["flawless"] += player not in self._hurt
                self._peak(
                    player, "lost_health_percent", min(99, 100 - 100 * body.hp // body.max_hp)
                )
        self._hurt, self._has_anyone_died = set(), False
