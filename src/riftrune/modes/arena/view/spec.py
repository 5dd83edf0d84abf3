"""How the Arena is seen and heard: a fight between players, with a score and rounds."""

from functools import partial
from typing import Final

from riftrune.modes.arena.rules.goals.state import OrbStruck, OrbSunk
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import RoundEnded, state_of
from riftrune.modes.arena.view.hud import ArenaHud
from riftrune.modes.arena.view.parts import view_parts
from riftrune.modes.arena.view.rivals.looks import with_rivals
from riftrune.modes.arena.view.rivals.part import RivalsView
from riftrune.modes.arena.view.sounds import SOUNDTRACK
from riftrune.modes.versus.view.view import VersusView
from riftrune.presentation.feedback import JOLTS, SLOW_MOTION, Feedback
from riftrune.presentation.stage import prepare
from riftrune.presentation.style import Style
from riftrune.presentation.view import ViewSpec
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

_FREEZE_BEFORE_REPLAY_FRAMES: Final = 15


def _give_feedback(feedback: Feedback, world: World, event: Event) -> None:
    if isinstance(event, RoundEnded) and state_of(world).is_replay_due:
        feedback.slow_down(0.0, _FREEZE_BEFORE_REPLAY_FRAMES)
    elif isinstance(event, RoundEnded) and not event.timed_out:
        feedback.slow_down(SLOW_MOTION if event.ends_match else 0.0)
    elif isinstance(event, OrbSunk):
        feedback.jolt(world, JOLTS["death"], event.at)
    elif isinstance(event, OrbStruck) and event.player != NOBODY:
        feedback.jolt(world, JOLTS["light"], event.at)


def arena_view(world: World, style: Style) -> VersusView:
    parts = view_parts(arena_of(world).setup, arena_of(world).goal)
    if arena_of(world).setup.rivals:
        parts.append(RivalsView(world))
        style = with_rivals(style, world)
    hud = partial(ArenaHud, parts=parts)
    return VersusView(world, style, hud, _give_feedback, parts)


SPEC: Final = ViewSpec(
    arena_view, SOUNDTRACK, prepare, stands_still=lambda world: state_of(world).phase == "replay"
)
