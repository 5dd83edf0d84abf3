"""Draws the top of the screen in a co-op run: experience bar, counters and boss bar."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import MARGIN, Scene, top_bar_height
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.units import ONE
from riftrune.sim.world import World

# An icon, a text, the characters to keep room for, a size and a colour.
Cell = tuple[str, str, int, int, Color]

_XP_BAR: Final = Rect(0, 0, WIDTH, 6)

_BOSS_WIDTH: Final = 560
_GUARD: Final = palette.TEXT
_CONDITIONS: Final = {
    "air": palette.TEXT_SECONDARY,
    "dazed": palette.COMBO_ACTIVE,
    "armoured": palette.ELEMENTS["ice"],
    "enraged": palette.DANGER,
}


def draw_xp_bar(canvas: Canvas, scene: Scene, share: float, promised: float = 0.0) -> None:
    """`promised` is a further share, which is not yet paid."""
    canvas.rect(*_XP_BAR, widgets.PLATE)
    if promised:
        widgets.bar(canvas, _XP_BAR, share + promised, fade(scene.icons["xp"].color, 0.45))
    widgets.bar(canvas, _XP_BAR, share, scene.icons["xp"].color, 6)


def top_bar_rect(scene: Scene, extra_height: float) -> Rect:
    """The area that the strip covers, with `extra_height` beneath it."""
    clear = scene.layout.clear
    return Rect(clear.left, 0, clear.width, clear.top + extra_height)


def draw_counters(canvas: Canvas, scene: Scene, cells: Sequence[Cell]) -> list[Rect]:
    """Returns the place of each."""
    places, scale = [], scene.layout.scale
    widths = [
        text_width(text.ljust(room), size * scale) + 19 * scale * bool(icon) + 20
        for icon, text, room, size, _ in cells
    ]
    height, x = top_bar_height(scale), (WIDTH - sum(widths)) / 2
    y = MARGIN + height / 2
    widgets.capsule(canvas, Rect(x - 6, MARGIN, sum(widths) + 12, height))
    for index, ((icon, text, _, size, color), width) in enumerate(zip(cells, widths, strict=True)):
        if index:
            canvas.box(x, y, 1, height * 0.5, fade(widgets.DIM, 0.6))
        if icon:
            icons.draw(canvas, x + 10 + 7 * scale, y, 13 * scale, scene.icons[icon])
        canvas.text(x + 10 + 19 * scale * bool(icon), y, text, size * scale, color, bold=True)
        places.append(Rect(x, MARGIN, width, height))
        x += width
    return places


def boss_bar_height(scale: float) -> float:
    return 24 + 18 * scale


def boss_health(world: World, boss_states: Sequence[BossState]) -> float:
    bodies = [world.bodies.at[boss.body] for boss in boss_states]
    return sum(body.hp for body in bodies) / max(1, sum(body.max_hp for body in bodies))


def _condition(boss: BossState) -> str:
    if boss.stance != "ground":
        return boss.stance
    return "armoured" if boss.armour else "enraged" * boss.is_enraged


def draw_boss_bar(
    canvas: Canvas, scene: Scene, boss_states: Sequence[BossState], ghost: float, guard: float = 0.0
) -> float:
    """Returns the height that it took. `guard` is the share of health that cannot be taken yet."""
    if not boss_states:
        return 0.0
    boss_id, scale, share = (
        boss_states[0].boss_id,
        scene.layout.scale,
        boss_health(scene.world, boss_states),
    )
    figure = figure_of(scene.world.catalog, boss_id)
    height, color = boss_bar_height(scale), figure.color
    plate = Rect((WIDTH - _BOSS_WIDTH) / 2, scene.layout.clear.top + 6, _BOSS_WIDTH, height)
    bar = Rect(plate.left + height + 6, plate.top + height - 16, _BOSS_WIDTH - height - 16, 9)
    y = plate.top + 5 + 8 * scale

    def face(blank: Canvas) -> None:
        widgets.plate(blank, plate, color)
        portrait(blank, plate.left + height / 2 + 2, plate.top + height / 2, height - 6, figure)
        name = scene.style.tr.name("boss", boss_id).upper()
        blank.text(bar.left, y, name, 13 * scale, widgets.paler(color, 0.5), bold=True, spacing=2)
        blank.rect(*bar, palette.SLOT_EMPTY)

    scene.drawings.draw(canvas, "boss", boss_id, face)
    widgets.bar(canvas, bar, ghost, fade(WHITE, 0.75))
    widgets.bar(canvas, bar, share, palette.DANGER, 4)
    if guard:
        widgets.bar(canvas, bar._replace(top=bar.top - 2, height=2), guard, _GUARD)
        canvas.box(bar.left + bar.width * guard, bar.centre[1], 3, bar.height + 6, _GUARD, BLACK, 1)
    if boss_states[0].armour:
        ice = bar._replace(top=bar.top + 5, height=6, width=bar.width * boss_states[0].armour / ONE)
        canvas.rect(*ice, palette.ELEMENTS["ice"], BLACK, 1)
    if condition := _condition(boss_states[0]):
        text = scene.style.tr(f"horde_hud.condition.{condition}")
        tint = _CONDITIONS[condition]
        x = bar.right - 46 * scale
        widgets.write(canvas, x, y, text, 11 * scale, bar.width * 0.33, tint, "right", True)
    hp = ceil(sum(scene.world.bodies.at[boss.body].hp for boss in boss_states) / ONE)
    canvas.text(bar.right, y, abbreviated(scene.style.tr, hp), 12 * scale, align="right")
    return height + 6
