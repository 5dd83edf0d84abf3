"""Which card of a level-up a bot takes."""

from typing import Final

from riftrune.modes.coop.bots.crowd_levels import whim
from riftrune.modes.coop.bots.sight import CrowdPerception
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.levels import DEAF_FRAMES
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog

_WORTH: Final = {"evolution": 200, "attack": 55, "passive": 50, "active": 40, "stat": 45}
EVOLVING_BONUS: Final = 15
LEVEL_BONUS: Final = 4  # for finishing a skill; a stat card loses as much with each level


def buttons_for(
    catalog: Catalog, survivor: Survivor, menus: SurvivalMenuInput, eyes: CrowdPerception
) -> int:
    """Walk the cursor to the best card and take it, letting go between presses."""
    if survivor.choice_frames <= DEAF_FRAMES or menus.held or menus.taps.blocked & buttons.B:
        return 0
    taken = sum(survivor.skills.values())
    likings = [
        _worth(catalog, survivor, name) + whim(eyes.seed, 8 * taken + place, eyes.temper.card_whim)
        for place, name in enumerate(survivor.offer)
    ]
    return buttons.B if menus.card_of(survivor) == likings.index(max(likings)) else buttons.RIGHT


def _worth(catalog: Catalog, survivor: Survivor, name: str) -> int:
    kind, level = catalog[SKILLS][name].kind, survivor.skills.get(name, 0)
    evolves = any(skill.evolves == name for skill in catalog[SKILLS].values())
    return _WORTH[kind] + EVOLVING_BONUS * evolves + LEVEL_BONUS * level * (1 if evolves else -1)
