"""How the tutorial is seen and heard."""

from typing import Final

from riftrune.modes.versus.view.sounds import SOUNDTRACK
from riftrune.modes.versus.view.view import VersusView
from riftrune.presentation.view import ViewSpec

SPEC: Final = ViewSpec(VersusView, SOUNDTRACK)
