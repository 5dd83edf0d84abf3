"""Which challenges a profile has met, how near it is to the others, and what is still locked.

A reward is named by its address, as in "skill.gale". What no challenge names is open. Progress is
stored as set members and maxima, so a run can be credited any number of times.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from riftrune.modes.coop.rewards import BEST_FEAT
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES, Challenge
from riftrune.modes.coop.rules.definitions import CARDS
from riftrune.profile.career.goals import CHALLENGES_KEY
from riftrune.profile.career.workshop import CARDS_KEY
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog

_TOWARD: Final = "survival.toward."  # and a challenge; over all runs, also a dot and a run
_MET_IN: Final = "survival.met_in."  # and a challenge; holds the run, which may be resumed
_TO_REVEAL: Final = "survival.to_reveal"  # marks are never removed, hence two sets
_REVEALED: Final = "survival.revealed"


class Standing(NamedTuple):
    challenge: Challenge
    have: int
    is_met: bool

    @property
    def share(self) -> float:
        return 1 if self.is_met else self.have / max(1, self.challenge.at_least)


class Attempt(NamedTuple):
    """One player's run so far."""

    feats: Mapping[str, int]  # with keys such as "casts" and "casts.element.fire"
    character: str
    weapon: str
    depth: int


def locked(progress: Progress, catalog: Catalog) -> dict[str, Challenge]:
    """Each reward that is still locked, with a challenge that unlocks it."""
    met, challenges = progress.marks(CHALLENGES_KEY), catalog[CHALLENGES].values()
    owned = {f"card.{card}" for card in progress.marks(CARDS_KEY)}
    owned.update(one.reward for one in challenges if one.id in met)
    return {one.reward: one for one in challenges if one.reward not in owned}


def is_open(progress: Progress, catalog: Catalog, reward: str) -> bool:
    return reward not in locked(progress, catalog)


def challenge_for(catalog: Catalog, reward: str) -> Challenge | None:
    """Of several, the last, which may be a mod's."""
    return next((c for c in reversed(catalog[CHALLENGES].values()) if c.reward == reward), None)


def owned_cards(progress: Progress, catalog: Catalog) -> set[str]:
    closed = locked(progress, catalog)
    return {card for card in catalog[CARDS] if f"card.{card}" not in closed}


def standing_of(progress: Progress, challenge: Challenge) -> Standing:
    is_met = challenge.id in progress.marks(CHALLENGES_KEY)
    have = challenge.at_least if is_met else _stored(progress, challenge)
    return Standing(challenge, min(have, challenge.at_least), is_met)


def nearest_first(progress: Progress, catalog: Catalog, deepest: int) -> list[Standing]:
    """After those that can be tried come those that wait for a character, depth or challenge."""
    closed, met = locked(progress, catalog), progress.marks(CHALLENGES_KEY)

    def order(standing: Standing) -> tuple[bool, bool, float]:
        challenge = standing.challenge
        must_wait = challenge.depth > deepest or f"character.{challenge.character}" in closed
        must_wait |= bool(challenge.after) and challenge.after not in met
        return standing.is_met, must_wait and not standing.is_met, -standing.share

    return sorted((standing_of(progress, one) for one in catalog[CHALLENGES].values()), key=order)


def settle(progress: Progress, catalog: Catalog) -> list[Challenge]:
    """Mark what the profile has met outside a run, as by the bests of an earlier release.

    Returns the challenges whose reward is new.
    """
    closed, news = locked(progress, catalog), []
    for challenge in catalog[CHALLENGES].values():
        _, have, is_met = standing_of(progress, challenge)
        has_card = challenge.unlocks.card in progress.marks(CARDS_KEY)
        if not is_met and (has_card or have >= max(1, challenge.at_least)):
            _mark(progress, challenge)
            news += [challenge] * (challenge.reward in closed)
    return news


def unrevealed(progress: Progress, catalog: Catalog) -> list[Challenge]:
    """Those met in a run that no summary has shown, as when that run was saved or left."""
    waiting = progress.marks(_TO_REVEAL) - progress.marks(_REVEALED)
    return [one for one in catalog[CHALLENGES].values() if one.id in waiting]


def mark_revealed(progress: Progress, challenge: Challenge) -> None:
    progress.mark(_REVEALED, challenge.id)


class ChallengeTracker:
    """Credits one run toward the challenges that are not met yet."""

    def __init__(self, progress: Progress, catalog: Catalog, run: str) -> None:
        self._progress = progress
        self._run = run
        standings = (standing_of(progress, one) for one in catalog[CHALLENGES].values())
        self.before = {one.challenge.id: one for one in standings if not one.is_met}
        unmet = (one.challenge for one in self.before.values())
        self._open = [one for one in unmet if not one.after or self._was_met_earlier(one.after)]
        self._of_other_runs = {
            one.id: self.before[one.id].have - progress.peak(self._key(one))
            for one in self._open
            if one.over_all_runs
        }

    def credit(self, attempt: Attempt) -> list[Challenge]:
        """Returns those that have just been met."""
        met = [one for one in self._open if self._advance(one, attempt)]
        for challenge in met:
            _mark(self._progress, challenge)
            self._open.remove(challenge)
            self._progress.mark(_MET_IN + challenge.id, self._run)
            self._progress.mark(_TO_REVEAL, challenge.id)
        return met

    def _was_met_earlier(self, name: str) -> bool:
        return name not in self.before and self._run not in self._progress.marks(_MET_IN + name)

    def _key(self, challenge: Challenge) -> str:
        return _TOWARD + challenge.id + f".{self._run}" * challenge.over_all_runs

    def _advance(self, challenge: Challenge, attempt: Attempt) -> bool:
        """Store how far the attempt has got, and say whether that is far enough."""
        if not _qualifies(challenge, attempt):
            return False
        progress = self._progress
        if challenge.different and challenge.over_all_runs:
            for name in _different(challenge, attempt):
                progress.mark(_TOWARD + challenge.id, name)
            return _stored(progress, challenge) >= challenge.at_least
        if challenge.different:
            height = len(_different(challenge, attempt))
        else:
            height = attempt.feats.get(f"{challenge.feat}.{challenge.subject}".rstrip("."), 0)
        if not _is_plain(challenge):
            progress.reach(self._key(challenge), height)
        return self._of_other_runs.get(challenge.id, 0) + height >= challenge.at_least


def _qualifies(challenge: Challenge, attempt: Attempt) -> bool:
    return (
        challenge.character in ("", attempt.character)
        and challenge.weapon in ("", attempt.weapon)
        and challenge.depth <= attempt.depth
        and all(attempt.feats.get(feat, 0) <= most for feat, most in challenge.at_most.items())
    )


def _different(challenge: Challenge, attempt: Attempt) -> list[str]:
    """The spells, characters or the like with which the attempt has done the feat."""
    if challenge.different in ("character", "weapon"):
        name = attempt.character if challenge.different == "character" else attempt.weapon
        return [name] if name and attempt.feats.get(challenge.feat) else []
    prefix = f"{challenge.feat}.{challenge.different}."
    return [k.removeprefix(prefix) for k, n in attempt.feats.items() if n and k.startswith(prefix)]


def _is_plain(challenge: Challenge) -> bool:
    """Whether the profile's best at the feat tells how near it is."""
    is_narrowed = challenge.subject or challenge.different or challenge.has_conditions
    return not (is_narrowed or challenge.over_all_runs)


def _stored(progress: Progress, challenge: Challenge) -> int:
    key = _TOWARD + challenge.id
    if not challenge.over_all_runs:
        return progress.peak(BEST_FEAT + challenge.feat if _is_plain(challenge) else key)
    if challenge.different:
        return len(progress.marks(key))
    return sum(progress.peaks(f"{key}.").values())


def _mark(progress: Progress, challenge: Challenge) -> None:
    progress.mark(CHALLENGES_KEY, challenge.id)
    if challenge.unlocks.card:
        progress.mark(CARDS_KEY, challenge.unlocks.card)
