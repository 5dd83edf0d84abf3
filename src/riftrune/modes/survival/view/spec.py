"""How Survival is seen and heard."""

from typing import Final

from riftrune.modes.survival.view.conductor import CONDUCTOR
from riftrune.modes.survival.view.view import SurvivalView, prepare
from riftrune.presentation.view_spec import ViewSpec

SPEC: Final = ViewSpec(SurvivalView, CONDUCTOR, prepare)
