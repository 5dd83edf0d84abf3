"""Whether a match counts toward the player's progress: only their own mods may shape it."""

from typing import Final

from riftrune.profile.career.workshop import shards_prefix
from riftrune.profile.home import Home
from riftrune.registry import MODES
from riftrune.sim.definitions.catalog import Catalog

_OWN_MODDED_RUNS: Final = "own_modded_runs"


def counts_for_progress(home: Home, catalog: Catalog, run: str = "") -> bool:
    """A run that counted once goes on counting, even after its mods are edited or switched off."""
    progress = home.progress
    if home.mods.has_on(catalog):
        if run and catalog.mods:
            progress.mark(_OWN_MODDED_RUNS, run)
        return True
    has_earned = any(progress.peak(shards_prefix(mode) + run) for mode in MODES)
    return has_earned or run in progress.marks(_OWN_MODDED_RUNS)
