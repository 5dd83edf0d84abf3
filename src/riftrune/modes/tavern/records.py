"""The profile's records of the campaign, and the tiers that they open."""

from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.portals.definitions import TIERS
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.profile.career.goals import LEAST_HURT_KEY, TIERS_WON_KEY
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

_TIER: Final = "tavern.campaign.tier."  # and a number, a dot and a figure
# Progress keeps maxima, so a win's time is stored as what it left of this.
_LONGEST_SECONDS: Final = 1_000_000


class TierRecord(NamedTuple):
    wave: int  # the furthest; 0 if the tier was never played
    seconds: int | None  # of the fastest win


def record_at(progress: Progress, tier: int) -> TierRecord:
    spare = progress.peak(f"{_TIER}{tier}.seconds_spared")
    seconds = _LONGEST_SECONDS - spare if 0 < spare <= _LONGEST_SECONDS else None
    return TierRecord(progress.peak(f"{_TIER}{tier}.wave"), seconds)


def hardest_open(progress: Progress, catalog: Catalog) -> int:
    return min(progress.peak(TIERS_WON_KEY), len(catalog[TIERS]))


def credit(progress: Progress, state: TavernState) -> None:
    progress.reach(f"{_TIER}{state.tier}.wave", state.wave)
    if state.phase == "won":
        spare = max(1, _LONGEST_SECONDS - state.frames // FPS)
        progress.reach(f"{_TIER}{state.tier}.seconds_spared", spare)
        progress.reach(TIERS_WON_KEY, state.tier + 1)
        progress.reach(LEAST_HURT_KEY, min((log.lowest_percent for log in state.logs), default=0))
