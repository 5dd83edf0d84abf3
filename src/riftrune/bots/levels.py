"""The difficulty levels of bots: reaction time, accuracy, and which spells each knows."""

from collections.abc import Collection
from typing import Any, Final, Literal, NamedTuple

from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS

BotLevel = Literal["beginner", "normal", "expert", "master"]
# What a scenario may forbid a bot.
Forbidden = Literal["cast", "swing", "move", "dodge", "charge", "surfaces", "craft", "build"]

VARIANCE_PERCENT: Final = 20
SKILL_PER_LEVEL: Final = 100


class BotProfile(NamedTuple):
    reaction_ms: int
    accuracy_percent: int  # the share of attacks that it aims and ranges well
    combos: Literal["none", "simple", "all", "perfect"]
    crafting: Literal["no", "sometimes", "active", "optimal"]
    pause_percent: int  # after each move, of the time that the move took
    notice_percent: int  # the share of incoming attacks that it reacts to
    skill_percent: int  # the share of chances on which it charges, cancels, bursts and the like
    recovery_percent: int  # the share of falls from which it tries to get back
    is_advanced: bool  # leads its shots, punishes openings, avoids edges and pushes toward them
    # Though not advanced, it aims at a foe who runs straight in, and dodges away from their blows.
    answers_mashing: bool = False
    never: Collection[Forbidden] = ()
    element: str = ""  # if it has one, it casts and charges no other

    @property
    def reaction_frames(self) -> int:
        return (self.reaction_ms * FPS + 500) // 1000

    @property
    def minds_floor(self) -> bool:
        """Whether it sets up reactions."""
        return "surfaces" not in self.never and self.skill_percent > 0


# Weakest first.
BOT_PROFILES: Final[dict[BotLevel, BotProfile]] = {
    "beginner": BotProfile(600, 40, "none", "no", 350, 20, 0, 50, is_advanced=False),
    "normal": BotProfile(
        350, 65, "simple", "sometimes", 55, 60, 25, 80, is_advanced=False, answers_mashing=True
    ),
    "expert": BotProfile(150, 85, "all", "active", 35, 80, 70, 100, is_advanced=True),
    "master": BotProfile(80, 95, "perfect", "optimal", 0, 100, 100, 100, is_advanced=True),
}


def profile_of(level: BotLevel, never: Collection[Forbidden] = ()) -> BotProfile:
    profile = BOT_PROFILES[level]._replace(never=never)
    return profile._replace(crafting="no") if "craft" in never else profile


def level_at(skill: int) -> BotLevel:
    """The strongest level that a skill reaches. Each level is 100 above the last, from 0."""
    return list(BOT_PROFILES)[min(skill // SKILL_PER_LEVEL, len(BOT_PROFILES) - 1)]


def blended_profile(skill: int) -> BotProfile:
    """A bot between two levels: it knows what the lower knows, and its numbers lie between."""
    low, high = (BOT_PROFILES[level_at(skill + more)] for more in (0, SKILL_PER_LEVEL))
    share = skill % SKILL_PER_LEVEL
    numbers: dict[str, Any] = {
        name: first + (second - first) * share // SKILL_PER_LEVEL
        for name, first, second in zip(BotProfile._fields, low, high, strict=True)
        if type(first) is int and type(second) is int
    }
    # Even the weakest shows its element.
    return low._replace(**numbers, combos="simple" if low.combos == "none" else low.combos)


def varied(rng: Rng, frames: int) -> int:
    """A number of frames with a human error added, a little more or less."""
    return (frames * rng.between(100 - VARIANCE_PERCENT, 100 + VARIANCE_PERCENT) + 50) // 100
