"""The tally of matches played and won since the game was started."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from riftrune.profile.profiles import Profile
from riftrune.screens.roster import Participant


@dataclass
class EveningScore:
    played: int = 0
    wins: int = 0
    streak: int = 0
    awards: list[set[str]] = field(default_factory=list)  # their ids, by match

    def add(self, has_won: bool) -> None:
        self.played += 1
        self.wins += has_won
        self.streak = self.streak + 1 if has_won else 0


class Evening:
    def __init__(self) -> None:
        self._scores: dict[Hashable, EveningScore] = defaultdict(EveningScore)

    @property
    def has_results(self) -> bool:
        return any(score.played for score in self._scores.values())

    def of(self, who: Participant, profile: Profile | None) -> EveningScore:
        """A score follows the profile. Without one it follows the name, or else the seat."""
        if profile:
            return self._scores[profile.id]
        seat = who.device_seat if who.is_here else who.seat
        return self._scores[who.name or seat, None if who.name else who.bot, who.is_here]
