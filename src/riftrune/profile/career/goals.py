"""The achievements and unlocks, the goal that earns each, and which unlocks each seat wears."""

from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from riftrune.profile.progress import Progress

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Catalog

Category = Literal["skin", "rim", "weapon_glow", "title", "theme"]
PERSONAL_CATEGORIES: Final[tuple[Category, ...]] = ("skin", "rim", "weapon_glow", "title")
CATEGORIES: Final[tuple[Category, ...]] = (*PERSONAL_CATEGORIES, "theme")

CHALLENGES_KEY: Final = "survival.challenges"  # a set of those that are met
DEPTHS_WON_KEY: Final = "survival.depths_won"  # a peak: the deepest that was won, plus one
TIERS_WON_KEY: Final = "tavern.campaign.tiers_won"  # a peak: the hardest that was won, plus one
LEAST_HURT_KEY: Final = "tavern.campaign.least_hurt"  # the tavern's lowest percent in a won run
# The measures that are the best of one run, with the keys under which the modes store them.
_PEAKS: Final = {
    "survival_bosses": "survival.best.bosses",
    "survival_falls": "survival.best.falls",
    "survival_duos": "survival.best.duo_boons",
    "survival_wins": "survival.best.wins",
    "depths": DEPTHS_WON_KEY,
    "tavern_wins": TIERS_WON_KEY,
    "tavern_tiers": TIERS_WON_KEY,
    "tavern_unhurt": LEAST_HURT_KEY,
}
# The same for figures that count in Endless and in the campaign, which keep separate records.
_TAVERN_FIGURES: Final = {
    f"tavern_{name}": name for name in ("dungeons", "wave", "level", "deepest")
}
ENDLESS_BEST: Final = "tavern.best."
CAMPAIGN_BEST: Final = "tavern.campaign.best."


class Criterion(NamedTuple):
    """Reach `needed` of one of the measures in `progress_toward`. Its text is `goal.<measure>`."""

    measure: str
    needed: int = 1
    element: str = ""


class Unlock(NamedTuple):
    category: Category
    name: str
    goal: Criterion
    colors: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.category}.{self.name}"


ACHIEVEMENTS: Final = {
    "first_kill": Criterion("kills"),
    "combo_master": Criterion("z_motions", 10),
    "architect": Criterion("tiles", 500),
    "craftsman": Criterion("weapons_crafted", 5),
    "elementalist": Criterion("recipes", 6),
    "survivor": Criterion("wins_without_dodge"),
    "momentum_master": Criterion("momentum", 26),
    "giant_slayer": Criterion("survival_bosses"),
    "landslide": Criterion("survival_falls", 1000),
    "kindred": Criterion("survival_duos", 3),
    "dragon_slayer": Criterion("survival_wins"),
    "challenger": Criterion("challenges", 40),
    "rock_bottom": Criterion("depths", 6),
    "delver": Criterion("tavern_dungeons"),
    "still_standing": Criterion("tavern_wave", 2),
    "treasure_hunter": Criterion("tavern_dungeons", 10),
    "local_legend": Criterion("tavern_level", 20),
    "open_all_night": Criterion("tavern_wave", 6),
    "deep_delver": Criterion("tavern_deepest", 3),
    "last_orders": Criterion("tavern_wins"),
    "house_proud": Criterion("tavern_unhurt", 60),
    "rift_warden": Criterion("tavern_tiers", 6),
}
GREAT_HITS_NEEDED: Final = ACHIEVEMENTS["momentum_master"].needed - 1

UNLOCKS: Final = (
    Unlock("skin", "neon_pink", Criterion("wins", 10), ("#FF6EF0", "#FFFFFF")),
    Unlock("skin", "arctic_white", Criterion("wins", 25), ("#EAF6FF", "#66CCFF")),
    Unlock("skin", "lava_red", Criterion("wins", 50), ("#FF2A1A", "#FFB000")),
    Unlock("skin", "ultraviolet", Criterion("wins", 100), ("#9D6BFF", "#00FFD0")),
    Unlock("rim", "pulse", ACHIEVEMENTS["first_kill"]),
    Unlock("rim", "static", ACHIEVEMENTS["combo_master"]),
    Unlock("rim", "rainbow", ACHIEVEMENTS["elementalist"]),
    Unlock("weapon_glow", "white_heat", Criterion("element", element="fire"), ("#FFFFFF",)),
    Unlock("weapon_glow", "deep_frost", Criterion("element", element="ice"), ("#4D8DFF",)),
    Unlock("weapon_glow", "voltage", Criterion("element", element="lightning"), ("#F4FF3A",)),
    Unlock("weapon_glow", "magma", Criterion("element", element="earth"), ("#FF5A00",)),
    Unlock("weapon_glow", "eclipse", Criterion("element", element="shadow"), ("#B84DFF",)),
    Unlock("weapon_glow", "dawn", Criterion("element", element="light"), ("#FFC9A0",)),
    Unlock("title", "combo_god", Criterion("perfects", 100)),
    Unlock("title", "architect", ACHIEVEMENTS["architect"]),
    Unlock("title", "untouched", Criterion("wins_untouched")),
    Unlock("title", "smith", ACHIEVEMENTS["craftsman"]),
    Unlock("title", "unflinching", ACHIEVEMENTS["survivor"]),
    Unlock("theme", "blood_moon", Criterion("hours", 1)),
    Unlock("theme", "frost_rift", Criterion("hours", 3)),
    Unlock("theme", "void_black", Criterion("hours", 10)),
)


def progress_toward(goal: Criterion, progress: Progress, catalog: "Catalog") -> tuple[int, int]:
    """How far a goal is, out of how much."""
    needed = goal.needed
    match goal.measure:
        case "weapons_crafted":
            have = len(progress.marks("weapons_crafted"))
        case "recipes":
            have = len(progress.marks("spells") & {s.id for s in catalog.spells_of_mode["L"]})
        case "element":
            spells = {s.id for s in catalog.spells.values() if s.element == goal.element}
            have, needed = len(progress.marks("spells") & spells), len(spells)
        case "hours":
            have = progress.count("seconds") // 3600
        case "momentum":
            hits = min(progress.count("great_hits"), GREAT_HITS_NEEDED)
            have = hits + min(progress.count("great_finishes"), 1)
        case "challenges":
            have = len(progress.marks(CHALLENGES_KEY))
        case measure if measure in _PEAKS:
            have = progress.peak(_PEAKS[measure])
        case measure if figure := _TAVERN_FIGURES.get(measure):
            have = max(progress.peak(best + figure) for best in (ENDLESS_BEST, CAMPAIGN_BEST))
        case counter:
            have = progress.count(counter)
    return min(have, needed), needed


def award(progress: Progress, catalog: "Catalog") -> list[str]:
    """Record what has been earned by now, and return the ids of what is new.

    It is stored, not derived, so that a later change of a goal takes nothing away.
    """
    goals = {f"achievement.{name}": goal for name, goal in ACHIEVEMENTS.items()}
    goals |= {unlock.id: unlock.goal for unlock in UNLOCKS}
    new = []
    for earned, goal in goals.items():
        have, needed = progress_toward(goal, progress, catalog)
        if have == needed and progress.mark("earned", earned):
            new.append(earned)
    return new


def achievements_in(progress: Progress) -> list[str]:
    return [name for name in ACHIEVEMENTS if has_earned(progress, f"achievement.{name}")]


def has_earned(progress: Progress, earned: str) -> bool:
    return earned in progress.marks("earned")


def unlocks_of(category: Category) -> list[Unlock]:
    return [unlock for unlock in UNLOCKS if unlock.category == category]


def worn(progress: Progress, category: Category, seat: int) -> Unlock | None:
    """By a guest in `seat`. `Home.worn` also knows the profiles."""
    return earned_unlock(progress, category, progress.choice(outfit_key(category, seat)))


def earned_unlock(progress: Progress, category: Category, name: str) -> Unlock | None:
    chosen = (unlock for unlock in unlocks_of(category) if unlock.name == name)
    return next((unlock for unlock in chosen if has_earned(progress, unlock.id)), None)


def wear(progress: Progress, category: Category, seat: int, unlock: Unlock | None) -> None:
    progress.choose(outfit_key(category, seat), unlock.name if unlock else "")


def outfit_key(category: Category, seat: int) -> str:
    return category if category == "theme" else f"{category}.{seat + 1}"
