"""The tutorial, as crash reports see it."""

from typing import Final

from riftrune.match.mode_specs import PracticeSpec
from riftrune.modes.tutorial.rules.mode import Tutorial
from riftrune.modes.versus.rules.rounds import new_world
from riftrune.modes.versus.rules.state import VersusSetup

SPEC: Final = PracticeSpec(
    stage="tutorial",
    setup_type=VersusSetup,
    rules_type=Tutorial,
    empty_world=lambda catalog, setup, aids: new_world(catalog, Tutorial(setup)),
)
