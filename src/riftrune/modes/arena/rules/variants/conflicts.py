"""Finds the variants that cannot go together, or with a goal."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from riftrune.modes.arena.rules.features import Feature
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.sim.definitions.catalog import Catalog


class Choice(NamedTuple):
    """A goal or a variant. `tr.name(*choice)` is its name."""

    heading: str  # of its texts
    id: str


class Conflict(NamedTuple):
    """`first` needs the `feature`, which `second` removes. Without one, both claim one thing."""

    first: Choice
    second: Choice
    feature: Feature | None

    @property
    def reason(self) -> str:
        """The key of a text with the placeholders `first` and `second`."""
        return f"conflict.{self.feature or 'same'}"

    def __str__(self) -> str:
        first, second = self.first.id, self.second.id
        if self.feature:
            return f"{first} needs {self.feature}, which {second} removes"
        return f"{first} and {second} change the same thing"


class _Demands(NamedTuple):
    choice: Choice
    needs: Sequence[Feature]
    removes: Sequence[Feature]
    claims: Sequence[str] = ()


def conflicts(catalog: Catalog, goal: str, variants: Sequence[str]) -> list[Conflict]:
    """One for each pair that cannot be in a round together. All ids must be known."""
    aim = catalog[GOALS][goal]
    listed = [_Demands(Choice(GOALS.text_heading, goal), aim.needs, aim.removes)]
    for name in dict.fromkeys(variants):
        one = catalog[VARIANTS][name]
        choice = Choice(VARIANTS.name, name)
        listed.append(_Demands(choice, one.all_needs, one.all_removes, one.claims))
    found = (next(_between(*pair), None) for pair in combinations(listed, 2))
    return [conflict for conflict in found if conflict]


def _between(one: _Demands, other: _Demands) -> Iterator[Conflict]:
    for first, second in ((one, other), (other, one)):
        for need in first.needs:
            if need in second.removes:
                yield Conflict(first.choice, second.choice, need)
    if any(claim in other.claims for claim in one.claims):
        yield Conflict(one.choice, other.choice, None)


def fault_in(catalog: Catalog, goal: str, variants: Sequence[str]) -> str:
    """Why a file or a stranger may not choose these, or ""."""
    if twice := next((name for name in variants if variants.count(name) > 1), None):
        return f"{twice} is given twice"
    return next(map(str, conflicts(catalog, goal, variants)), "")
