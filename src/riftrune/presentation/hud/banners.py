"""The big words: the countdown, and how a round ended."""

from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, mix
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.arena.rules.mode import COUNTDOWN_FRAMES
from riftrune.modes.arena.rules.state import RoundEnded
from riftrune.presentation import palette
from riftrune.presentation.hud import primitives
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE

FIGHT_FRAMES: Final = 40

_COUNTDOWN_Y: Final = 330
_RESULT_Y: Final = 540
_SLAM_FRAMES: Final = 9
_FADE_FRAMES: Final = 12
_NEWS_FADE_FRAMES: Final = 16
_ROOM: Final = 720  # between the columns of cards


class Banner(NamedTuple):
    y: float
    above: str
    title: str
    size: float
    color: Color
    age: int
    opacity: float = 1.0


class News(NamedTuple):
    above: str
    title: str
    size: float
    color: Color
    frames: int


def of_news(news: News, top: float, age: int, scale: float) -> Banner:
    """Just beneath `top`."""
    opacity = min(1.0, (news.frames - age) / _NEWS_FADE_FRAMES)
    y = top + 16 + (news.size * 0.55 + 34 * bool(news.above)) * scale
    return Banner(y, news.above, news.title, news.size, news.color, age, opacity)


def countdown(scene: Scene) -> Banner | None:
    words, state = scene.style.words, scene.arena.state
    frames = state.phase_frames
    if state.phase == "combat":
        opacity = min(1.0, (FIGHT_FRAMES - frames) / _FADE_FRAMES)
        fight = Banner(
            _COUNTDOWN_Y, "", words("hud.fight"), 84, palette.RIFT_ORANGE, frames, opacity
        )
        return fight if opacity > 0 else None
    above = words("hud.round", number=state.round) if scene.layout.shows_score else ""
    if above and state.round > 1 and scene.arena.is_match_point():
        above += f" · {words('hud.match_point')}"
    elapsed, age = divmod(max(0, frames - 1), FPS)
    color = mix(primitives.VIOLET, palette.RIFT_ORANGE, elapsed * FPS / COUNTDOWN_FRAMES)
    return Banner(_COUNTDOWN_Y, above, str(COUNTDOWN_FRAMES // FPS - elapsed), 104, color, age)


def result(scene: Scene, ending: RoundEnded, age: int, last_death: Vector) -> Banner:
    """It stands beneath the last blow, or above one that was struck near the lower wall."""
    words, winner, floor = scene.style.words, ending.winner, scene.world.state.floors[0]
    is_low = last_death[1] > floor.centre[1] + floor.height * TILE // 4
    y = 130 + 80 * scene.layout.scale if is_low else _RESULT_Y
    if ending.timed_out:
        above = words("hud.time_up")
    elif ending.ends_match:
        above = words("hud.match_over")
    else:
        above = words("hud.round", number=scene.arena.state.round)
    if winner == NOBODY:
        return Banner(y, above, words("hud.draw"), 46, palette.NEUTRAL, age)
    name = scene.style.looks[winner].name.upper()
    if scene.arena.teams.count(winner) > 1:
        name = words("hud.team", number=scene.team_number(winner))
    return Banner(y, above, words("hud.wins", name=name), 46, scene.color_of(winner), age)


def draw(canvas: Canvas, scene: Scene, banner: Banner) -> Rect:
    """The title slams in between two rays. Returns the room that it took."""
    scale, x, y = scene.layout.scale, WIDTH / 2, banner.y
    arrived = 1 - (1 - min(1.0, (banner.age + 1) / _SLAM_FRAMES)) ** 3
    settled = fitted(banner.title, banner.size * scale, _ROOM)
    size = fitted(banner.title, settled * (1.35 - 0.35 * arrived), _ROOM)
    opacity = banner.opacity * (0.3 + 0.7 * arrived)
    color, width = fade(banner.color, opacity), text_width(banner.title, size)
    small = 16 * scale
    above_y = y - settled * 0.52 - small
    half = max(width, text_width(banner.above, small, 3)) / 2

    shadow = fade(BLACK, 0.85 * banner.opacity)
    canvas.glow(x, y - small / 2, settled * 0.6 + 55, shadow, (half + 130) / (settled * 0.6 + 55))
    canvas.glow(x, y, settled * 0.6, additive(color, 0.3), (width / 2 + 90) / (settled * 0.6))
    for side in (-1, 1):
        start = x + side * (width / 2 + 22)
        end = x + side * min(_ROOM / 2 + 22, width / 2 + 22 + 170 * arrived)
        canvas.line(start, y, end, y, color, 2.5, 6, 0.5, CLEAR)
        canvas.polygon(start, y, 5, 4, color, glow=5)
    core = primitives.paler(color, 0.75)
    canvas.text(
        x, y, banner.title, size, core, "center", True, glow=size / 9, rim=color, width=size / 36
    )
    if banner.above:
        ink, rim = fade(palette.TEXT, banner.opacity), fade(primitives.OUTLINE, banner.opacity)
        canvas.text(
            x, above_y, banner.above, small, ink, "center", True, spacing=3, rim=rim, width=2
        )
    top = above_y - small if banner.above else y - size * 0.4
    return Rect(x - half, top, 2 * half, y + size * 0.6 - top)
