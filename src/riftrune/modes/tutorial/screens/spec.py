"""The entry points of the tutorial's screen."""

from typing import Final

from riftrune.modes.tutorial.screens.screen import TutorialScreen
from riftrune.screens.screen import ModeServices
from riftrune.screens.screens_spec import ScreensSpec


def _open(services: ModeServices) -> None:
    services.router.when_loaded(lambda: services.router.go_home(TutorialScreen(services)))


SPEC: Final = ScreensSpec(_open, lambda services, options: _open(services))
