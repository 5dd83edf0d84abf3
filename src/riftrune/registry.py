"""The one list of modes. Each part of a mode is imported when it is first asked for.

So the layers below the modes can work with any of them, and a command without a window never
imports a view.
"""

import sys
from importlib import import_module
from typing import Any, Final, Literal

# The package of each mode, in the order of the main menu.
MODES: Final = {
    "arena": "riftrune.modes.arena",
    "survival": "riftrune.modes.survival",
    "tavern": "riftrune.modes.tavern",
    "tutorial": "riftrune.modes.tutorial",
    "training": "riftrune.modes.training",
}
# Those for one person alone.
PRACTICE_MODES: Final = ("tutorial", "training")
# The main menu's row that holds a mode's cards. Any other mode is in the first row.
MENU_ROWS: Final = {"survival": "coop", "tavern": "coop"} | dict.fromkeys(
    PRACTICE_MODES, "practice"
)
DEFAULT_MODE: Final = next(iter(MODES))  # where a command or a scenario names none


def load_spec(mode: str, module: Literal["spec", "view.spec", "screens.spec"]) -> Any:
    """The `SPEC` of one of a mode's modules. Each layer has a typed function that calls this."""
    return import_module(f"{MODES[mode]}.{module}").SPEC


def loaded_screens_spec(mode: str) -> Any:
    """The `SPEC` of a mode's screens, or None while it has not been imported."""
    return getattr(sys.modules.get(f"{MODES[mode]}.screens.spec"), "SPEC", None)
