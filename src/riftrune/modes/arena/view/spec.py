"""How the Arena is seen and heard."""

from typing import Final

from riftrune.modes.arena.view.conductor import conduct
from riftrune.modes.arena.view.view import MatchView
from riftrune.presentation.view_spec import ViewSpec

SPEC: Final = ViewSpec(MatchView, conduct)
