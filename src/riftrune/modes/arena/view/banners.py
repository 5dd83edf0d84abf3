"""The Arena's banners: the countdown, and how a round ended."""

from typing import Final

from riftrune.engine.render.colors import mix
from riftrune.modes.arena.rules.events import RoundEnded
from riftrune.modes.arena.rules.mode import COUNTDOWN_FRAMES, is_match_point
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.modes.versus.view.card import team_number
from riftrune.presentation import palette
from riftrune.presentation.hud import primitives
from riftrune.presentation.hud.banners import Banner
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE

FIGHT_FRAMES: Final = 40

_COUNTDOWN_Y: Final = 330
_RESULT_Y: Final = 540
_FADE_FRAMES: Final = 12


def countdown(scene: Scene) -> Banner | None:
    tr, state = scene.style.tr, state_of(scene.world)
    frames = state.phase_frames
    if state.phase == "combat":
        opacity = min(1.0, (FIGHT_FRAMES - frames) / _FADE_FRAMES)
        fight = Banner(_COUNTDOWN_Y, "", tr("hud.fight"), 84, palette.RIFT_ORANGE, frames, opacity)
        return fight if opacity > 0 else None
    above = tr("hud.round", number=state.round) if scene.layout.shows_score else ""
    if above and state.round > 1 and is_match_point(scene.world):
        above += f" · {tr('hud.match_point')}"
    elapsed, age = divmod(max(0, frames - 1), FPS)
    color = mix(primitives.VIOLET, palette.RIFT_ORANGE, elapsed * FPS / COUNTDOWN_FRAMES)
    return Banner(_COUNTDOWN_Y, above, str(COUNTDOWN_FRAMES // FPS - elapsed), 104, color, age)


def result(scene: Scene, ending: RoundEnded, age: int, last_death: Vector) -> Banner:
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
    name = scene.style.looks[winner].name.upper()
    if setup_of(scene.world).teams.count(winner) > 1:
        name = tr("hud.team", number=team_number(scene.world, winner))
    return Banner(y, above, tr("hud.wins", name=name), 46, scene.color_of(winner), age)
