"""Figures of duels that both the tournament and the survey of arenas give."""

from riftrune.devtools.balance.duels import Duel, DuelResult, Side
from riftrune.devtools.balance.figures import ratio, share
from riftrune.match.mode_specs import Json
from riftrune.sim.definitions.catalog import Catalog


def seats_of(outcomes: list[DuelResult]) -> list[tuple[Duel, Side, bool]]:
    """Both sides of every duel, each with whether it won."""
    return [(o.duel, side, o.winner == i) for o in outcomes for i, side in enumerate(o.duel.sides)]


def wins_by_weapon(outcomes: list[DuelResult], catalog: Catalog) -> Json:
    even = [(side.weapon, won) for duel, side, won in seats_of(outcomes) if duel.is_even]
    return {name: share(won for held, won in even if held == name) for name in catalog.weapons}


def spell_shares(outcomes: list[DuelResult], catalog: Catalog) -> Json:
    """Each spell's share of the damage that spells dealt."""
    dealt = [(o, sum(o.damage[spell] for spell in catalog.spells)) for o in outcomes]
    return {
        spell: ratio([(o.damage[spell], whole) for o, whole in dealt], most=1)
        for spell in catalog.spells
    }


def reaction_kinds(outcomes: list[DuelResult], catalog: Catalog) -> dict[str, int]:
    return {one.id: sum(o.reactions[one.id] for o in outcomes) for one in catalog.reactions}
