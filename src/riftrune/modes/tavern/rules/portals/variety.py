"""Chooses themes so that the party does not meet a boss again soon after beating it."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.sim.definitions.catalog import Catalog

REMEMBERED: Final = 5


def remember(state: TavernState, theme: str) -> None:
    state.recent_themes = [*state.recent_themes, theme][-REMEMBERED:]


def fresh(state: TavernState, themes: Sequence[str]) -> list[str]:
    """Those that were not beaten lately, or else all."""
    return [name for name in themes if name not in state.recent_themes] or list(themes)


def theme_below(catalog: Catalog, state: TavernState, portal: Portal) -> str:
    """The usual one, or else the next that is neither recent nor the red dungeon's.

    It draws no lot, so that the stairs can name its boss.
    """
    names, usual = list(catalog[THEMES]), garrison.theme_below(catalog, portal.theme)
    start, met = names.index(usual), (portal.theme, state.portals[floors.RED - 1].theme)
    others = [name for name in (*names[start:], *names[:start]) if name not in met]
    return fresh(state, others or [usual])[0]
