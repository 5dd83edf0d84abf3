"""A boss's face, name, health and condition, beneath the top strip."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.presentation import palette
from riftrune.presentation.creatures.portrait import portrait
from riftrune.presentation.creatures.rig import figure_of
from riftrune.presentation.hud import primitives
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.units import ONE
from riftrune.sim.world import World

_BOSS_WIDTH: Final = 560
_CONDITIONS: Final = {
    "air": palette.TEXT_SECONDARY,
    "dazed": palette.COMBO_ACTIVE,
    "armoured": palette.ELEMENTS["ice"],
    "enraged": palette.DANGER,
}


def boss_bar_height(scale: float) -> float:
    return 24 + 18 * scale


def health_of(world: World, foes: Sequence[BossState]) -> float:
    bodies = [world.bodies.at[foe.body] for foe in foes]
    return sum(body.hp for body in bodies) / max(1, sum(body.max_hp for body in bodies))


def _condition(foe: BossState) -> str:
    if foe.stance != "ground":
        return foe.stance
    return "armoured" if foe.armour else "enraged" * foe.is_enraged


def draw(canvas: Canvas, scene: Scene, foes: Sequence[BossState], ghost: float) -> float:
    """Returns the height that it took."""
    if not foes:
        return 0.0
    boss, scale, share = foes[0].boss_id, scene.layout.scale, health_of(scene.world, foes)
    height, color = boss_bar_height(scale), figure_of(boss).color
    plate = Rect((WIDTH - _BOSS_WIDTH) / 2, scene.layout.clear.top + 6, _BOSS_WIDTH, height)
    bar = Rect(plate.left + height + 6, plate.top + height - 16, _BOSS_WIDTH - height - 16, 9)
    y = plate.top + 5 + 8 * scale

    def face(blank: Canvas) -> None:
        primitives.plate(blank, plate, color)
        portrait(blank, plate.left + height / 2 + 2, plate.top + height / 2, height - 6, boss)
        name = scene.style.tr.name("boss", boss).upper()
        blank.text(
            bar.left, y, name, 13 * scale, primitives.paler(color, 0.5), bold=True, spacing=2
        )
        blank.rect(*bar, palette.SLOT_EMPTY)

    canvas.extend(scene.drawings.get("boss", boss, face))
    primitives.bar(canvas, bar, ghost, fade(WHITE, 0.75))
    primitives.bar(canvas, bar, share, palette.DANGER, 4)
    if foes[0].armour:
        ice = bar._replace(top=bar.top + 5, height=6, width=bar.width * foes[0].armour / ONE)
        canvas.rect(*ice, palette.ELEMENTS["ice"], BLACK, 1)
    if condition := _condition(foes[0]):
        text, ink = scene.style.tr(f"horde_hud.condition.{condition}"), _CONDITIONS[condition]
        x = bar.left + bar.width - 46 * scale
        primitives.write(canvas, x, y, text, 11 * scale, bar.width * 0.33, ink, "right", True)
    hp = ceil(sum(scene.world.bodies.at[foe.body].hp for foe in foes) / ONE)
    canvas.text(bar.left + bar.width, y, abbreviated(scene.style.tr, hp), 12 * scale, align="right")
    return height + 6
