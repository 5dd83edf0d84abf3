"""The Arena's HUD: adds the score, the round's banners and the crafting break to `VersusHud`."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade, mix
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import SCREEN, WIDTH, Point, Rect
from riftrune.modes.arena.rules.breaks import is_awaited
from riftrune.modes.arena.rules.collapse import CALM_FRAMES
from riftrune.modes.arena.rules.goals.scored import ScoredGoal
from riftrune.modes.arena.rules.mode import (
    COUNTDOWN_FRAMES,
    CRAFTING_FRAMES,
    arena_of,
    is_match_point,
)
from riftrune.modes.arena.rules.state import RoundEnded, state_of
from riftrune.modes.arena.view.goals.markers import side_name
from riftrune.modes.arena.view.goals.score import draw_score, score_width
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.modes.versus.view.hud import VersusHud, blur_behind
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, messages, widgets
from riftrune.presentation.hud.layout import MARGIN, Scene, top_bar_height
from riftrune.presentation.hud.messages import Banner, NoticeLine
from riftrune.presentation.style import Style
from riftrune.presentation.text.numbers import format_clock
from riftrune.presentation.view import DrawContext, Hud
from riftrune.presentation.view_part import ViewPart
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

_BLUR_IN_FRAMES: Final = 12
_PIP: Final = 10

WARNING_FRAMES: Final = 5 * FPS

_HURRY_SECONDS: Final = 10
_TOP_BAR_PIP: Final = 11

FIGHT_FRAMES: Final = 40

_COUNTDOWN_Y: Final = 330
_RESULT_Y: Final = 540
_FADE_FRAMES: Final = 12

_CRAFTING_HURRY_SECONDS: Final = 3


class ArenaHud(Hud):
    def __init__(self, world: World, style: Style, parts: Sequence[ViewPart] = ()) -> None:
        self._fight = VersusHud(world, style, _draw_score, self._announce, parts)
        self.players = self._fight.players
        self.players.amend_scene = _with_crafting_break
        self._fought_frames = 0
        self._ending: RoundEnded | None = None
        self._ended = 0
        self._last_death = 0, 0
        self._was_counted_in = False

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        self._fight.observe(world, happened)
        state = state_of(world)
        self._was_counted_in |= state.phase == "countdown"
        if state.phase == "combat":
            self._fought_frames = state.phase_frames
        for event in happened:
            match event:
                case events.Death(body, _, _, at) if body < len(state.standings):
                    self._last_death = at
                case RoundEnded():
                    self._ending, self._ended = event, self.players.scene(world).now
                    self._fought_frames += 1
                case RoundBegan():
                    self._fought_frames = 0

    def pass_time(self, world: World) -> None:
        self._fight.pass_time(world)

    def draw(self, context: DrawContext) -> None:
        if (state := state_of(context.world)).phase != "crafting":
            self._fight.draw(context)
            return
        scene = self.players.scene(context.world)
        _draw_crafting_header(context.overlay, scene)
        for player in scene.layout.people:
            self.players.draw_panel(context.overlay, scene, player)
        blur_behind(context, [SCREEN], min(1.0, (state.phase_frames + 1) / _BLUR_IN_FRAMES))

    def _announce(self, canvas: Canvas, scene: Scene, captions: list[NoticeLine]) -> list[Rect]:
        taken = [self._top_bar(canvas, scene)] if scene.layout.shows_score else []
        lines = [*_collapse_warning(scene), *captions]
        taken += messages.draw_notices(canvas, scene, scene.layout.clear.top, lines)
        if banner := self._banner(scene):
            taken.append(messages.draw_banner(canvas, scene, banner))
        return taken

    def _banner(self, scene: Scene) -> messages.Banner | None:
        phase = state_of(scene.world).phase
        if phase in ("round_end", "replay") and self._ending and scene.layout.shows_score:
            return _result_banner(scene, self._ending, scene.now - self._ended, self._last_death)
        if phase == "countdown" or (phase == "combat" and self._was_counted_in):
            return _countdown_banner(scene)
        return None

    def _top_bar(self, canvas: Canvas, scene: Scene) -> Rect:
        state, limit = state_of(scene.world), arena_of(scene.world).goal.time_limit_frames
        fought = self._fought_frames
        seconds = ceil(max(0, limit - fought) / FPS) if limit else fought // FPS
        is_urgent = bool(limit) and seconds <= _HURRY_SECONDS
        wins = [standing.rounds_won for standing in state.standings]
        shows = seconds, state.round, wins, state.contest and state.contest.scores.copy()
        scene.drawings.draw(
            canvas, "strip", shows, lambda c: _draw_top_bar(c, scene, seconds, is_urgent)
        )
        clear = scene.layout.clear
        return Rect(clear.left, 0, clear.width, clear.top)


def _with_crafting_break(scene: Scene) -> Scene:
    return scene._replace(is_between_rounds=state_of(scene.world).phase == "crafting")


def _draw_score(canvas: Canvas, scene: Scene, player: int, at: Point, color: Color) -> float:
    """The rounds won, on the card's top edge, and the lives left."""
    (right, y), top = at, scene.layout.seats[player].card.top
    setup, standing = arena_of(scene.world).setup, state_of(scene.world).standings[player]
    wins, rim = _PIP * setup.rounds_to_win, fade(color, 0.28)
    canvas.box(right - wins / 2, top, wins + 8, 12, widgets.PLATE, rim, 1.0, corner=6)
    widgets.pips(canvas, right - wins, top, _PIP, standing.rounds_won, setup.rounds_to_win, color)
    if setup.lives > 1 and arena_of(scene.world).goal.definition.uses_lives:
        right -= canvas.text(right, y, str(standing.lives), 11 * scene.layout.scale, align="right")
        right -= 13
        icons.draw(canvas, right + 6, y, 10, scene.icons["life"], palette.HP_CRITICAL)
    return right


def _collapse_warning(scene: Scene) -> list[NoticeLine]:
    state = state_of(scene.world)
    calm_left = CALM_FRAMES - state.calm_frames
    if state.phase != "combat" or not (state.collapse_frames or calm_left <= WARNING_FRAMES):
        return []
    key = "hud.collapsing" if state.collapse_frames else "hud.collapse_in"
    color = fade(palette.RIFT_ORANGE, widgets.pulse(scene.now))
    return [NoticeLine(scene.style.tr(key, seconds=ceil(calm_left / FPS)), color, "warning")]


def _draw_top_bar(canvas: Canvas, scene: Scene, seconds: int, is_urgent: bool) -> None:
    """The round and the clock, between each team's emblem and wins."""
    arena, scale = arena_of(scene.world), scene.layout.scale
    title = scene.style.tr("hud.round", number=arena.state.round)
    clock = format_clock(seconds)
    half = (text_width(title, 11 * scale) + text_width(clock, 17 * scale) + 12) / 2
    teams, needed = sorted(set(arena.teams)), arena.setup.rounds_to_win
    points = score_width(arena.goal, scale) if isinstance(arena.goal, ScoredGoal) else 0
    each, on_left = 32 + points + _TOP_BAR_PIP * needed, ceil(len(teams) / 2)
    x, height = WIDTH / 2, top_bar_height(scale)
    y = MARGIN + height / 2
    left, right = x - half - 8 - on_left * each, x + half + 8 + (len(teams) - on_left) * each
    widgets.capsule(canvas, Rect(left - 4, MARGIN, right - left + 8, height))
    canvas.text(x - half, y, title, 11 * scale, palette.TEXT_SECONDARY)
    color = palette.HP_CRITICAL if is_urgent else palette.TEXT
    canvas.text(x + half, y, clock, 17 * scale, color, "right", bold=True)
    for index, team in enumerate(teams):
        start = left + index * each + (2 * half + 16) * (index >= on_left)
        identity = scene.style.looks[team].identity
        widgets.emblem(canvas, start + 14, y, 5, identity)
        wins = arena.state.standings[team].rounds_won
        if isinstance(arena.goal, ScoredGoal):
            draw_score(canvas, scene, arena.goal, team, Rect(start + 26, MARGIN, points, height))
        widgets.pips(canvas, start + 24 + points, y, _TOP_BAR_PIP, wins, needed, identity.primary)


def countdown_top(scene: Scene) -> float:
    """Of the line above its number."""
    return _COUNTDOWN_Y - 82 * scene.layout.scale


def _countdown_banner(scene: Scene) -> Banner | None:
    tr, state = scene.style.tr, state_of(scene.world)
    frames = state.phase_frames
    if state.phase == "combat":
        opacity = min(1.0, (FIGHT_FRAMES - frames) / _FADE_FRAMES)
        fight = Banner(_COUNTDOWN_Y, "", tr("hud.fight"), 84, palette.RIFT_ORANGE, frames, opacity)
        return fight if opacity > 0 else None
    above = tr("hud.round", number=state.round) if scene.layout.shows_score else ""
    if above and state.round > 1 and is_match_point(scene.world):
        above += f" · {tr('hud.match_point')}"
    if above:
        above += f" · {tr.name('arena', scene.world.state.floors[0].layout)}"
    elapsed, age = divmod(max(0, frames - 1), FPS)
    color = mix(widgets.VIOLET, palette.RIFT_ORANGE, elapsed * FPS / COUNTDOWN_FRAMES)
    return Banner(_COUNTDOWN_Y, above, str(COUNTDOWN_FRAMES // FPS - elapsed), 104, color, age)


def _result_banner(scene: Scene, ending: RoundEnded, age: int, last_death: Vector) -> Banner:
    """It stands beneath the last hit, or above one that was struck near the lower wall."""
    tr, winner, floor = scene.style.tr, ending.winner, scene.world.state.floors[0]
    is_low = last_death[1] > floor.centre[1] + floor.height * TILE // 4
    y = 130 + 80 * scene.layout.scale if is_low else _RESULT_Y
    if ending.timed_out:
        above = tr("hud.time_up")
    elif ending.ends_match:
        above = tr("hud.match_over")
    else:
        above = tr("hud.round", number=state_of(scene.world).round)
    if winner == NOBODY:
        return Banner(y, above, tr("hud.draw"), 46, palette.NEUTRAL, age)
    name = side_name(scene, winner)
    return Banner(y, above, tr("hud.wins", name=name), 46, scene.color_of(winner), age)


def _draw_crafting_header(canvas: Canvas, scene: Scene) -> None:
    """The seconds left, and who is ready."""
    tr, scale = scene.style.tr, scene.layout.scale
    frames = CRAFTING_FRAMES - state_of(scene.world).phase_frames
    seconds = ceil(frames / FPS)
    color = palette.COMBO_ERROR if seconds <= _CRAFTING_HURRY_SECONDS else palette.GLYPH_OVERCHARGE
    title = tr("hud.craft.title", seconds=seconds)
    canvas.text(WIDTH / 2, 24, title, 20 * scale, color, "center", bold=True, spacing=2, glow=3)
    canvas.box(WIDTH / 2, 44, 420 * frames / CRAFTING_FRAMES, 2, color, glow=4)
    fighters, pitch = scene.world.state.fighters, 180 + 80 * scale
    for fighter, look in zip(fighters, scene.style.looks, strict=True):
        size = fitted(look.name, 12 * scale, pitch - 70)
        x, y = WIDTH / 2 + (fighter.index - (len(fighters) - 1) / 2) * pitch, 65
        half = canvas.text(x, y, look.name, size, look.identity.primary, "center", bold=True) / 2
        widgets.emblem(canvas, x - half - 13, y, 5, look.identity)
        is_busy = is_awaited(scene.world, arena_of(scene.world).setup, fighter)
        sign, color = ("craft", widgets.DIM) if is_busy else ("ready", palette.HP_FULL)
        icons.draw(canvas, x + half + 14, y, 15, scene.icons[sign], color)
