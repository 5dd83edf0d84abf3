"""How Survival is seen and heard."""

from typing import Final

from riftrune.modes.survival.view.sounds import SOUNDTRACK
from riftrune.modes.survival.view.view import SurvivalView, prepare
from riftrune.presentation.view import ViewSpec

SPEC: Final = ViewSpec(SurvivalView, SOUNDTRACK, prepare)
