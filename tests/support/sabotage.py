"""Plants a fault in the game. Run as a module, it is the `riftrune` command with one:

python -m support.sabotage rules 90 simulate duel.toml
"""

import pkgutil
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

# Each is a method whose first argument is the world.
PARTS = {
    "rules": (
        "modes.arena.rules.mode:Arena.advance",
        "modes.training.rules.mode:Lab.advance",
        "modes.tutorial.rules.mode:Tutorial.advance",
        "modes.survival.rules.mode:Survival.advance",
        "modes.tavern.rules.mode:Tavern.advance",
    ),
    "bots": (
        "modes.versus.bots.bot:Bot.__call__",
        "modes.survival.bots.bot:SurvivalBot.__call__",
        "modes.tavern.bots.bot:TavernBot.__call__",
    ),
    "picture": ("presentation.view:View.frame",),
    "sound": ("presentation.sound.director:Director.hear",),
}


class OneState:
    """Holds for the first state that it is shown from `tick` on, and then only for that one."""

    def __init__(self, tick):
        self.tick, self._checksum = tick, None

    def __call__(self, _, world):
        if world.state.tick >= self.tick and not self._checksum:
            self.tick, self._checksum = world.state.tick, world.checksum()
        return world.state.tick == self.tick and world.checksum() == self._checksum


@contextmanager
def planted(methods, strikes, message="planted"):
    """Each method does its work, and then fails if `strikes(self, first_argument)`."""
    with ExitStack() as patches:
        for method in methods:
            owner, name = f"riftrune.{method}".rsplit(".", 1)
            owner = pkgutil.resolve_name(owner)
            faulty = _faulty(getattr(owner, name), strikes, message)
            patches.enter_context(patch.object(owner, name, faulty))
        yield


def _faulty(method, strikes, message):
    def faulty(self, first, *more, **named):
        result = method(self, first, *more, **named)
        if strikes(self, first):
            raise ZeroDivisionError(message)
        return result

    # A traceback then blames the game's file, as it would for a true fault.
    own = method.__code__
    faulty.__code__ = faulty.__code__.replace(co_filename=own.co_filename, co_name=own.co_name)
    return faulty


if __name__ == "__main__":
    from riftrune.cli.main import main

    part, tick = sys.argv.pop(1), int(sys.argv.pop(1))
    with planted(PARTS[part], lambda _, world: world.state.tick >= tick):
        main()
