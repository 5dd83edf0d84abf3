"""How the Tavern is seen and heard."""

from typing import Final

from riftrune.modes.tavern.view.sounds import SOUNDTRACK
from riftrune.modes.tavern.view.view import TavernView, prepare
from riftrune.presentation.view import ViewSpec

SPEC: Final = ViewSpec(TavernView, SOUNDTRACK, prepare)
