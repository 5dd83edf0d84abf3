"""Who earns progress in a match."""

from collections.abc import Sequence

from riftrune.profile.career.eligibility import counts_for_progress
from riftrune.screens.play import PlayScreen


def earners_of(screen: PlayScreen, run: str = "") -> Sequence[int]:
    """The people at this screen. Under a stranger's mods it is nobody, and they are told so."""
    if counts_for_progress(screen.game.home, screen.world.catalog, run):
        return screen.people
    screen.game.warn("notice.strangers_mods")
    return ()
