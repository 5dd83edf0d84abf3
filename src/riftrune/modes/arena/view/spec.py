"""How the Arena is seen and heard: a fight between players, with a score and rounds."""

from typing import Final

from riftrune.modes.arena.rules.state import RoundEnded
from riftrune.modes.arena.view.hud import ArenaHud
from riftrune.modes.arena.view.sounds import SOUNDTRACK
from riftrune.modes.versus.view.view import VersusView
from riftrune.presentation.feedback import SLOW_MOTION, Feedback
from riftrune.presentation.stage import prepare
from riftrune.presentation.style import Style
from riftrune.presentation.view import ViewSpec
from riftrune.sim.events import Event
from riftrune.sim.world import World


def _slow_down_at_round_end(feedback: Feedback, event: Event) -> None:
    if isinstance(event, RoundEnded) and not event.timed_out:
        feedback.slow_down(SLOW_MOTION if event.ends_match else 0.0)


def arena_view(world: World, style: Style) -> VersusView:
    return VersusView(world, style, ArenaHud, _slow_down_at_round_end)


SPEC: Final = ViewSpec(arena_view, SOUNDTRACK, prepare)
