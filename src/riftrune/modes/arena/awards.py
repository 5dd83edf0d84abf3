"""The awards after a match: a table of rules, and who gets which."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.sim.rng import Rng

MOST_FOR_ONE: Final = 2


class Award(NamedTuple):
    """It goes to the only player with the highest `figure`, if that is at least `least`.

    It has the texts `award.<id>` and `award.<id>.why`.
    """

    id: str
    figure: str  # of `Feats.totals`
    least: int
    icon: str
    weight: int = 2  # in the draw among those that a player has earned: rare feats weigh more


AWARDS: Final = (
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
CONSOLATION: Final = Award("moral_support", "damage", 0, "life")


class Earned(NamedTuple):
    award: Award
    value: int


def hand_out(totals: Sequence[Counter[str]], seed: int) -> list[list[Earned]]:
    """One or two for each player. The match's seed draws them, so all machines agree."""
    rng, given = Rng(seed), []
    for player, own in enumerate(totals):
        others = [*totals[:player], *totals[player + 1 :]]
        lots = [
            award
            for award in AWARDS
            if own[award.figure] >= max([award.least, *(one[award.figure] + 1 for one in others)])
            for _ in range(award.weight)
        ]
        drawn: list[Award] = []
        while lots and len(drawn) < MOST_FOR_ONE:
            drawn.append(rng.pick(lots))
            lots = [award for award in lots if award not in drawn]
        given.append([Earned(award, own[award.figure]) for award in drawn or [CONSOLATION]])
    return given
