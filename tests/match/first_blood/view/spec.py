"""The mode has the picture and the music of any fight between players."""

from riftrune.modes.versus.view.sounds import SOUNDTRACK
from riftrune.modes.versus.view.view import VersusView
from riftrune.presentation.view import ViewSpec

SPEC = ViewSpec(VersusView, SOUNDTRACK)
