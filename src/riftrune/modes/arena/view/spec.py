"""How the Arena is seen and heard."""

from typing import Final

from riftrune.modes.arena.view.sounds import SOUNDTRACK
from riftrune.modes.arena.view.view import ArenaView
from riftrune.presentation.view_spec import ViewSpec

SPEC: Final = ViewSpec(ArenaView, SOUNDTRACK)
