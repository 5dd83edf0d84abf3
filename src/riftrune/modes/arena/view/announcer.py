"""What the Arena tells everyone: the score strip, the collapse warning and banners."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.arena.rules.collapse import CALM_FRAMES
from riftrune.modes.arena.rules.events import RoundEnded
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.view.banners import countdown, result
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation import palette
from riftrune.presentation.hud import banners, notices, primitives
from riftrune.presentation.hud.layout import MARGIN, strip_height
from riftrune.presentation.hud.notices import Notice
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

WARNING_FRAMES: Final = 5 * FPS

_HURRY_SECONDS: Final = 10
_PIP: Final = 11


class Announcer:
    def __init__(self) -> None:
        self._fought_frames = 0
        self._ending: RoundEnded | None = None
        self._ended = 0
        self._last_death = 0, 0
        self._was_counted_in = False

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        state = state_of(scene.world)
        self._was_counted_in |= state.phase == "countdown"
        if state.phase == "combat":
            self._fought_frames = state.phase_frames
        for event in happened:
            match event:
                case events.Death(body, _, _, at) if body < len(state.standings):
                    self._last_death = at
                case RoundEnded():
                    self._ending, self._ended = event, scene.now
                    self._fought_frames += 1
                case RoundBegan():
                    self._fought_frames = 0

    def draw(self, canvas: Canvas, scene: Scene, captions: list[Notice]) -> list[Rect]:
        """Returns the room that it took."""
        taken = [self._strip(canvas, scene)] if scene.layout.shows_score else []
        lines = [*_collapse_warning(scene), *captions]
        taken += notices.draw_all(canvas, scene, scene.layout.clear.top + 4, lines)
        if banner := self._banner(scene):
            taken.append(banners.draw(canvas, scene, banner))
        return taken

    def _banner(self, scene: Scene) -> banners.Banner | None:
        phase = state_of(scene.world).phase
        if phase == "round_end" and self._ending and scene.layout.shows_score:
            return result(scene, self._ending, scene.now - self._ended, self._last_death)
        if phase == "countdown" or (phase == "combat" and self._was_counted_in):
            return countdown(scene)
        return None

    def _strip(self, canvas: Canvas, scene: Scene) -> Rect:
        state, limit = state_of(scene.world), setup_of(scene.world).timer_frames
        fought = self._fought_frames
        seconds = ceil((limit - fought) / FPS) if limit else fought // FPS
        is_urgent = bool(limit) and seconds <= _HURRY_SECONDS
        shows = seconds, state.round, [standing.rounds_won for standing in state.standings]
        canvas.extend(
            scene.drawings.get("strip", shows, lambda c: _strip(c, scene, seconds, is_urgent))
        )
        clear = scene.layout.clear
        return Rect(clear.left, 0, clear.width, clear.top)


def _collapse_warning(scene: Scene) -> list[Notice]:
    state = state_of(scene.world)
    calm_left = CALM_FRAMES - state.calm_frames
    if state.phase != "combat" or not (state.collapse_frames or calm_left <= WARNING_FRAMES):
        return []
    key = "hud.collapsing" if state.collapse_frames else "hud.collapse_in"
    color = fade(palette.RIFT_ORANGE, primitives.pulse(scene.now))
    return [Notice(scene.style.tr(key, seconds=ceil(calm_left / FPS)), color, "warning")]


def _strip(canvas: Canvas, scene: Scene, seconds: int, is_urgent: bool) -> None:
    """The round and the clock, between each team's emblem and wins."""
    arena, scale = arena_of(scene.world), scene.layout.scale
    title = scene.style.tr("hud.round", number=arena.state.round)
    clock = f"{seconds // 60}:{seconds % 60:02}"
    half = (text_width(title, 11 * scale) + text_width(clock, 17 * scale) + 12) / 2
    teams, needed = sorted(set(arena.teams)), arena.setup.rounds_to_win
    each, on_left = 32 + _PIP * needed, ceil(len(teams) / 2)
    x, height = WIDTH / 2, strip_height(scale)
    y = MARGIN + height / 2
    left, right = x - half - 8 - on_left * each, x + half + 8 + (len(teams) - on_left) * each
    canvas.rect(
        left - 4,
        MARGIN,
        right - left + 8,
        height,
        primitives.PLATE,
        fade(primitives.DIM, 0.5),
        1.0,
        corner=height / 2,
    )
    canvas.text(x - half, y, title, 11 * scale, palette.TEXT_SECONDARY)
    color = palette.HP_CRITICAL if is_urgent else palette.TEXT
    canvas.text(x + half, y, clock, 17 * scale, color, "right", bold=True)
    for index, team in enumerate(teams):
        start = left + index * each + (2 * half + 16) * (index >= on_left)
        identity = scene.style.looks[team].identity
        primitives.emblem(canvas, start + 14, y, 5, identity)
        wins = arena.state.standings[team].rounds_won
        primitives.pips(canvas, start + 24, y, _PIP, wins, needed, identity.primary)
