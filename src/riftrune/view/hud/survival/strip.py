"""The top of the screen: experience, the wave with its clock and its enemies, and the boss."""

from math import ceil
from typing import Final

from riftrune.modes.coop.bosses.state import Foe
from riftrune.modes.survival.levels import cost_of
from riftrune.modes.survival.rules import survival_of
from riftrune.modes.survival.setup import pacing_of
from riftrune.sim.units import FPS, ONE
from riftrune.view import palette
from riftrune.view.beasts.portrait import portrait
from riftrune.view.beasts.rig import figure_of
from riftrune.view.gl.canvas import Canvas, text_width
from riftrune.view.gl.frame import WIDTH, Rect
from riftrune.view.horde.giants import living_foes
from riftrune.view.hud import badges, pen
from riftrune.view.hud.layout import MARGIN, strip_height
from riftrune.view.hud.numbers import abbreviated
from riftrune.view.hud.scene import Scene
from riftrune.view.palette import Color, fade

_XP_BAR: Final = Rect(0, 0, WIDTH, 6)
_BOSS_WIDTH: Final = 560
_GREAT_CROWD: Final = 200
_FUSE_WIDTH: Final = 300
_HURRY_SECONDS: Final = 10
_CONDITIONS: Final = {
    "air": palette.TEXT_SECONDARY,
    "dazed": palette.COMBO_ACTIVE,
    "armoured": palette.ELEMENTS["ice"],
    "enraged": palette.DANGER,
}


def draw(canvas: Canvas, scene: Scene, boss_ghost: float, shows_boss: bool = True) -> Rect:
    """Returns the room that it took."""
    world, state = scene.world, survival_of(scene.world).state
    canvas.rect(*_XP_BAR, pen.PLATE)
    pen.bar(canvas, _XP_BAR, state.xp / cost_of(state.level), badges.badge_of("xp").color, 6)
    count = world.state.crowd_count
    # The count of a great crowd changes on every frame, and could not be read at that pace.
    counted = (count, 0) if count < _GREAT_CROWD else (_GREAT_CROWD, scene.now // 10)
    shows = state.level, state.wave, _clock(scene), counted, state.shards_found
    canvas.extend(scene.drawings.get("strip", shows, lambda blank: _strip(blank, scene)))
    clear = scene.layout.clear
    height = _boss_bar(canvas, scene, boss_ghost) if shows_boss and state.phase == "boss" else 0.0
    if shows_boss and (maze := state.fight.maze):
        fuse, height = Rect((WIDTH - _FUSE_WIDTH) / 2, clear.top + 5, _FUSE_WIDTH, 5), 12
        canvas.rect(*fuse, pen.PLATE)
        pen.bar(canvas, fuse, maze.frames_left / max(1, maze.limit_frames), _clock(scene)[1], 4)
    return Rect(clear.left, 0, clear.width, clear.top + height)


def boss_bar_height(scale: float) -> float:
    return 24 + 18 * scale


def boss_health(scene: Scene) -> float:
    bodies = [scene.world.bodies.at[foe.body] for foe in living_foes(scene.world)]
    return sum(body.hp for body in bodies) / max(1, sum(body.max_hp for body in bodies))


def _clock(scene: Scene) -> tuple[str, Color]:
    """A wave and a maze count down; a boss fight counts up."""
    state, color = survival_of(scene.world).state, palette.TEXT
    if state.phase == "wave":
        seconds = max(
            0, ceil((pacing_of(scene.world.catalog).wave_frames - state.phase_frames) / FPS)
        )
    elif maze := state.fight.maze:
        seconds = ceil(maze.frames_left / FPS)
        color = palette.HP_CRITICAL if seconds <= _HURRY_SECONDS else palette.COMBO_ACTIVE
    elif state.phase == "boss":
        seconds = state.phase_frames // FPS
    else:
        return "-:--", pen.DIM
    return f"{seconds // 60}:{seconds % 60:02}", color


def _strip(canvas: Canvas, scene: Scene) -> None:
    words, scale, state = scene.style.words, scene.layout.scale, survival_of(scene.world).state
    clock, ink = _clock(scene)
    # An icon, a text, the characters to keep room for, a size and a colour.
    cells = [
        ("", words("horde_hud.level", level=state.level), 0, 12, badges.badge_of("xp").color),
        ("", words("horde_hud.wave", wave=state.wave), 0, 12, palette.TEXT),
        ("", clock, 0, 17, ink),
        ("enemies", abbreviated(words, scene.world.state.crowd_count), 4, 12, palette.TEXT),
        ("shards", abbreviated(words, state.shards_found), 2, 12, palette.TEXT),
    ]
    widths = [
        text_width(text.ljust(room), size * scale) + 19 * scale * bool(icon) + 20
        for icon, text, room, size, _ in cells
    ]
    height, x = strip_height(scale), (WIDTH - sum(widths)) / 2
    y = MARGIN + height / 2
    canvas.rect(
        x - 6,
        MARGIN,
        sum(widths) + 12,
        height,
        pen.PLATE,
        fade(pen.DIM, 0.5),
        1.0,
        corner=height / 2,
    )
    for index, ((icon, text, _, size, color), width) in enumerate(zip(cells, widths, strict=True)):
        if index:
            canvas.box(x, y, 1, height * 0.5, fade(pen.DIM, 0.6))
        if icon:
            badges.icon(canvas, x + 10 + 7 * scale, y, 13 * scale, icon)
        canvas.text(x + 10 + 19 * scale * bool(icon), y, text, size * scale, color, bold=True)
        x += width


def _condition(foe: Foe) -> str:
    if foe.stance != "ground":
        return foe.stance
    return "armoured" if foe.armour else "enraged" * foe.is_enraged


def _boss_bar(canvas: Canvas, scene: Scene, ghost: float) -> float:
    foes = living_foes(scene.world)
    if not foes:
        return 0.0
    boss, scale, share = foes[0].boss, scene.layout.scale, boss_health(scene)
    height, color = boss_bar_height(scale), figure_of(boss).color
    plate = Rect((WIDTH - _BOSS_WIDTH) / 2, scene.layout.clear.top + 6, _BOSS_WIDTH, height)
    bar = Rect(plate.left + height + 6, plate.top + height - 16, _BOSS_WIDTH - height - 16, 9)
    y = plate.top + 5 + 8 * scale

    def face(blank: Canvas) -> None:
        pen.plate(blank, plate, color)
        portrait(blank, plate.left + height / 2 + 2, plate.top + height / 2, height - 6, boss)
        name = scene.style.words.name("boss", boss).upper()
        blank.text(bar.left, y, name, 13 * scale, pen.paler(color, 0.5), bold=True, spacing=2)
        blank.rect(*bar, palette.SLOT_EMPTY)

    canvas.extend(scene.drawings.get("boss", boss, face))
    pen.bar(canvas, bar, ghost, fade(palette.WHITE, 0.75))
    pen.bar(canvas, bar, share, palette.DANGER, 4)
    if foes[0].armour:
        ice = bar._replace(top=bar.top + 5, height=6, width=bar.width * foes[0].armour / ONE)
        canvas.rect(*ice, palette.ELEMENTS["ice"], palette.BLACK, 1)
    if condition := _condition(foes[0]):
        text, ink = scene.style.words(f"horde_hud.condition.{condition}"), _CONDITIONS[condition]
        x = bar.left + bar.width - 46 * scale
        pen.write(canvas, x, y, text, 11 * scale, bar.width * 0.33, ink, "right", True)
    hp = ceil(sum(scene.world.bodies.at[foe.body].hp for foe in foes) / ONE)
    canvas.text(
        bar.left + bar.width, y, abbreviated(scene.style.words, hp), 12 * scale, align="right"
    )
    return height + 6
