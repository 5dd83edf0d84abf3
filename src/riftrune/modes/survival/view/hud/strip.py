"""The top of the screen: experience, the wave with its clock and its enemies, and the boss."""

from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.coop.view.hud import boss_bar, strip
from riftrune.modes.survival.rules.levels import cost_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.view.stage import living_foes
from riftrune.presentation import palette
from riftrune.presentation.hud import badges, primitives
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.units import FPS

_GREAT_CROWD: Final = 200
_FUSE_WIDTH: Final = 300
_HURRY_SECONDS: Final = 10


def draw(
    canvas: Canvas, scene: Scene, shards: int, boss_ghost: float, shows_boss: bool = True
) -> Rect:
    """Returns the room that it took."""
    world, state = scene.world, survival_of(scene.world).state
    strip.draw_xp_bar(canvas, state.xp / cost_of(state.level))
    count = world.state.crowd_count
    # The count of a great crowd changes on every frame, and could not be read at that pace.
    counted = (count, 0) if count < _GREAT_CROWD else (_GREAT_CROWD, scene.now // 10)
    shows = state.level, state.wave, _clock(scene), counted, shards
    canvas.extend(scene.drawings.get("strip", shows, lambda blank: _strip(blank, scene, shards)))
    height = 0.0
    if shows_boss and state.phase == "boss":
        height = boss_bar.draw(canvas, scene, living_foes(world), boss_ghost)
    if shows_boss and (maze := state.fight.maze):
        fuse, height = (
            Rect((WIDTH - _FUSE_WIDTH) / 2, scene.layout.clear.top + 5, _FUSE_WIDTH, 5),
            12,
        )
        canvas.rect(*fuse, primitives.PLATE)
        primitives.bar(
            canvas, fuse, maze.frames_left / max(1, maze.limit_frames), _clock(scene)[1], 4
        )
    return strip.room(scene, height)


def _clock(scene: Scene) -> tuple[str, Color]:
    """A wave and a maze count down; a boss fight counts up."""
    state, color = survival_of(scene.world).state, palette.TEXT
    if state.phase == "wave":
        seconds = max(
            0,
            ceil((survival_config_of(scene.world.catalog).wave_frames - state.phase_frames) / FPS),
        )
    elif maze := state.fight.maze:
        seconds = ceil(maze.frames_left / FPS)
        color = palette.HP_CRITICAL if seconds <= _HURRY_SECONDS else palette.COMBO_ACTIVE
    elif state.phase == "boss":
        seconds = state.phase_frames // FPS
    else:
        return "-:--", primitives.DIM
    return f"{seconds // 60}:{seconds % 60:02}", color


def _strip(canvas: Canvas, scene: Scene, shards: int) -> None:
    tr, scale, state = scene.style.tr, scene.layout.scale, survival_of(scene.world).state
    clock, ink = _clock(scene)
    row: list[strip.Cell] = [
        ("", tr("horde_hud.level", level=state.level), 0, 12, badges.badge_of("xp").color),
        ("", tr("horde_hud.wave", wave=state.wave), 0, 12, palette.TEXT),
        ("", clock, 0, 17, ink),
        ("enemies", abbreviated(tr, scene.world.state.crowd_count), 4, 12, palette.TEXT),
        ("shards", abbreviated(tr, shards), 2, 12, palette.TEXT),
    ]
    strip.draw_cells(canvas, scale, row)
