"""The awards after a match: a table of rules, and who gets which."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.sim.rng import Rng

MOST_FOR_ONE: Final = 2
RECENT_MATCHES: Final = 3


class Award(NamedTuple):
    """It goes to the only player with the highest `figure`, if that is at least `least`.

    It has the texts `award.<id>` and `award.<id>.why`.
    """

    id: str
    figure: str  # of `Feats.totals`
    least: int
    icon: str
    weight: int = 2  # in the draw among those that a player has earned: rare feats weigh more


MERITS: Final = (
    Award("reaper", "kills", 3, "enemies"),
    Award("wrecker", "damage", 200, "damage", 1),
    Award("sledgehammer", "hardest_hit", 25, "craft"),
    Award("combo_artist", "longest_string", 4, "attack_interval", 3),
    Award("bouncer", "ring_outs", 1, "gust", 4),
    Award("avenger", "revenges", 2, "revive", 4),
    Award("rude", "counters", 3, "warning"),
    Award("untouchable", "flawless", 1, "shield", 12),
    Award("by_a_thread", "lost_health_percent", 90, "life", 6),
    Award("comeback", "deficit", 1, "stairs", 6),
    Award("cliffhanger", "recoveries", 2, "hop", 2),
    Award("eel", "dodges", 10, "dodge", 1),
    Award("chatterbox", "casts", 15, "special", 1),
    Award("perfectionist", "perfects", 3, "ready", 1),
    Award("chemist", "reactions", 3, "ultimate"),
    Award("landscaper", "tiles", 12, "crack"),
    Award("magpie", "chests", 2, "chest", 3),
)
MISHAPS: Final = (
    Award("poltergeist", "hauntings", 3, "slow_aura", 3),
    Award("one_trick", "one_move_percent", 60, "cooldown", 3),
    Award("punching_bag", "damage_taken", 150, "damage_taken", 1),
    Award("gravity", "falls", 2, "magnet", 5),
    Award("own_enemy", "mishaps", 1, "maze", 5),
    Award("early_night", "first_down", 2, "move_speed", 3),
    Award("butterfingers", "fizzles", 4, "shards"),
    Award("fly_swatter", "misses", 8, "plain_weapon"),
    Award("running_dry", "emptied", 3, "regeneration"),
)
# For somebody without a merit. They need no lead.
COMPLIMENTS: Final = (
    Award("on_the_board", "rounds", 1, "trophy", 12),
    Award("left_a_mark", "kills", 1, "enemies", 6),
    Award("fighting_spirit", "damage", 20, "damage"),
    Award("lucky_find", "chests", 1, "chest"),
    Award("quick_feet", "dodges", 3, "dodge", 1),
    Award("bright_spark", "casts", 3, "special", 1),
)
CONSOLATION: Final = Award("moral_support", "damage", 0, "life")


class Earned(NamedTuple):
    award: Award
    value: int


def hand_out(
    totals: Sequence[Counter[str]], seed: int, past: Sequence[Sequence[set[str]]]
) -> list[list[Earned]]:
    """A kind one for each player, and perhaps a second, which may be a mishap.

    `past` has each player's awards of the evening, by match. With the same past and seed, all
    machines agree.
    """
    rng, given = Rng(seed), []
    recent = [set[str]().union(*own[-RECENT_MATCHES:]) for own in past]
    for player, own in enumerate(totals):
        others = [*totals[:player], *totals[player + 1 :]]
        merits = _reached(MERITS, own, others)
        compliments, had = _reached(COMPLIMENTS, own, ()), recent[player]
        fresh = _without(merits, had)
        first = _draw(rng, fresh or _without(compliments, had) or merits or compliments)
        seconds = [award for award in fresh if award not in first]
        last = past[player][-1] if past[player] else set()
        if not any(award.id in last for award in MISHAPS):
            seconds += _without(_reached(MISHAPS, own, others), had.union(*recent))
        drawn = (first or [CONSOLATION]) + _draw(rng, seconds)
        given.append([Earned(award, own[award.figure]) for award in drawn])
    return given


def _reached(
    awards: Sequence[Award], own: Counter[str], rivals: Sequence[Counter[str]]
) -> list[Award]:
    return [
        award
        for award in awards
        if own[award.figure] >= max([award.least, *(one[award.figure] + 1 for one in rivals)])
    ]


def _without(awards: list[Award], ids: set[str]) -> list[Award]:
    return [award for award in awards if award.id not in ids]


def _draw(rng: Rng, awards: list[Award]) -> list[Award]:
    """One, if there is any."""
    lots = [award for award in awards for _ in range(award.weight)]
    return [rng.pick(lots)] if lots else []
