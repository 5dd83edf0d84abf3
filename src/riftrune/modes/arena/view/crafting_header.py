"""The top of the screen while everyone crafts between two rounds."""

from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import WIDTH
from riftrune.modes.arena.rules.mode import CRAFTING_FRAMES
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, primitives
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.units import FPS

_HURRY_SECONDS: Final = 3


def draw(canvas: Canvas, scene: Scene) -> None:
    """The seconds left, and who is ready."""
    tr, scale = scene.style.tr, scene.layout.scale
    frames = CRAFTING_FRAMES - state_of(scene.world).phase_frames
    seconds = ceil(frames / FPS)
    color = palette.COMBO_ERROR if seconds <= _HURRY_SECONDS else palette.GLYPH_OVERCHARGE
    title = tr("hud.craft.title", seconds=seconds)
    canvas.text(WIDTH / 2, 24, title, 20 * scale, color, "center", bold=True, spacing=2, glow=3)
    canvas.box(WIDTH / 2, 44, 420 * frames / CRAFTING_FRAMES, 2, color, glow=4)
    fighters, pitch = scene.world.state.fighters, 180 + 80 * scale
    for fighter, look in zip(fighters, scene.style.looks, strict=True):
        size = fitted(look.name, 12 * scale, pitch - 70)
        x, y = WIDTH / 2 + (fighter.index - (len(fighters) - 1) / 2) * pitch, 65
        half = canvas.text(x, y, look.name, size, look.identity.primary, "center", bold=True) / 2
        primitives.emblem(canvas, x - half - 13, y, 5, look.identity)
        sign, ink = ("craft", primitives.DIM) if fighter.panel else ("ready", palette.HP_FULL)
        icons.sign(canvas, x + half + 14, y, 15, sign, ink)
