"""Counts what the local players do in an Arena match, and awards achievements and unlocks."""

from collections.abc import Collection, Sequence

from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import MatchEnded, RoundEnded
from riftrune.profile.career.deeds import count_deed
from riftrune.profile.career.goals import award
from riftrune.profile.progress import Progress
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World


class AchievementTracker:
    def __init__(self, progress: Progress, people: Collection[int], rivals: Collection[int]):
        """`rivals` are the fighters who count as a real test: all but Beginner bots."""
        self._progress = progress
        self._people = people
        self._rivals = rivals
        self._hurt: set[int] = set()
        self._great_casts: set[int] = set()  # who has a Mode B spell out that has not hit yet
        self._last_hit_was_great: dict[int, bool] = {}
        self._great_finish = False

    def observe(self, world: World, happened: Sequence[Event]) -> list[str]:
        """Call after each tick. Returns the ids of what has just been earned."""
        for event in happened:
            self._count(world, event)
        if world.state.tick % FPS == 0:
            self._progress.add("seconds")
        elif not any(isinstance(event, events.Death | MatchEnded) for event in happened):
            return []
        return award(self._progress, world.catalog)

    def _count(self, world: World, event: Event) -> None:
        progress, people = self._progress, self._people
        count_deed(progress, world.catalog, event, people)
        match event:
            case events.Cast(player, spell) if player in people:
                if world.catalog.spells[spell].mode == "B":
                    self._great_casts.add(player)
            case events.Hit(player, target, _, move) if world.fighter_of(target):
                self._count_hit(world, player, target, move)
            case events.Death(body, killer) if world.fighter_of(body):
                self._hurt.add(body)
                by_person = killer in people and killer != body
                progress.add("kills", by_person)
                great = self._last_hit_was_great.get(body, False)
                self._great_finish = by_person and great and body in self._rivals
            case RoundEnded(_, ends_match, timed_out):
                self._great_finish &= ends_match and not timed_out
            case MatchEnded(winner):
                self._count_result(world, winner)

    def _count_hit(self, world: World, player: int, target: int, move: str) -> None:
        spell = world.catalog.spells.get(move)
        is_great = spell is not None and spell.mode == "B"
        self._hurt.add(target)
        self._last_hit_was_great[target] = is_great
        if is_great and player in self._great_casts:
            self._great_casts.remove(player)
            self._progress.add("great_hits")

    def _count_result(self, world: World, team: int) -> None:
        arena, add = arena_of(world), self._progress.add
        winners = [player for player in self._people if arena.teams[player] == team]
        add("matches")
        if winners:
            standings = arena.state.standings
            add("wins")
            add("wins_without_dodge", any(not standings[p].tally.dodges for p in winners))
            add("wins_untouched", any(player not in self._hurt for player in winners))
            add("great_finishes", self._great_finish)
