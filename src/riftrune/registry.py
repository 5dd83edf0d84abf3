"""The one list of modes. Each part of a mode is imported when it is first asked for.

So the layers below the modes can work with any of them, and a command without a window never
imports a view.
"""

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
# Those for one person alone. The main menu lists them after "Online".
PRACTICE_MODES: Final = ("tutorial", "training")
DEFAULT_MODE: Final = next(iter(MODES))  # where a command or a scenario names none


def load_spec(mode: str, module: Literal["spec", "view.spec", "screens.spec"]) -> Any:
    """The `SPEC` of one of a mode's modules. Each layer has a typed function that calls this."""
    return import_module(f"{MODES[mode]}.{module}").SPEC
