"""Draws the three skill cards that a level-up offers, for each local player who is choosing."""

from functools import partial
from math import sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, mix, shade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.engine.widgets.painter import button_prompt, prompt_width
from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.coop.view.skill_text import StatLine, skill_lines
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.levels import DEALING_FRAMES, ONLINE_CHOICE_FRAMES
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.view import recipe_text
from riftrune.presentation import palette
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key, wrapped
from riftrune.presentation.palette import COMBO_ACTIVE
from riftrune.sim import buttons

_FACE: Final = from_hex("#07070FF4")
_ONLINE_OPACITY: Final = 0.68  # of a card's face, since the fight goes on behind it
_LINE: Final = 1.4
_HEAD: Final = 30
_MOST_PIPS: Final = 5
_DEAL_FRAMES: Final = 12


def offer_rect(scene: Scene, player: int) -> Rect:
    """The room for a person's cards. Online the fight goes on, so they leave its middle free."""
    people, scale = scene.layout.people, scene.layout.scale
    if len(people) == 1 and survival_of(scene.world).setup.online:
        return Rect(250, 420, 780, 290)
    if len(people) == 1:
        width, height = min(1200, 560 + 420 * scale), 400 + 110 * scale
        return Rect((WIDTH - width) / 2, (HEIGHT - height) / 2 + 6, width, height)
    row, column = divmod(people.index(player), 2)
    if len(people) == 2:
        return Rect(14 + column * WIDTH / 2, 150, WIDTH / 2 - 28, 440)
    return Rect(14 + column * WIDTH / 2, 8 + row * HEIGHT / 2, WIDTH / 2 - 28, HEIGHT / 2 - 16)


def card_rects(scene: Scene, player: int, count: int) -> list[Rect]:
    left, top, width, height = offer_rect(scene, player)
    gap, head = width / 50, _head_height(scene, height)
    each = (width - 2 * gap) / 3
    left += (3 - count) * (each + gap) / 2
    return [
        Rect(left + n * (each + gap), top + head, each, height - head - _HEAD) for n in range(count)
    ]


def draw(canvas: Canvas, scene: Scene, player: int, survivor: Survivor) -> None:
    age, color = survivor.choice_frames, scene.color_of(player)
    shows = survivor.offer, survivor.picks, survivor.skills.copy()
    key = shows, _is_tapping(scene, player)
    title = scene.drawings.get(
        ("offer", player), key, lambda c: _heading_and_prompts(c, scene, player, survivor)
    )
    canvas.extend(title, opacity=min(1.0, (age + 1) / _DEAL_FRAMES))
    places = card_rects(scene, player, len(survivor.offer))
    cursor = scene.style.menus_of(player, SurvivalMenuInput).card_of(survivor)
    for number, rect in enumerate(places):
        dealt = ease_out(max(0.0, age + 1 - 3 * number) / _DEAL_FRAMES)
        is_chosen = number == cursor and age >= DEALING_FRAMES
        drop = 40 * (1 - dealt) - 5 * is_chosen
        draw_card = partial(_card, scene, player, number, rect, is_chosen)
        face = scene.drawings.get(("offer", player, number), (shows, is_chosen), draw_card)
        canvas.extend(face, 0, drop, dealt)
        if is_chosen:
            rim, glow = widgets.paler(color, 0.3), 13 + 3 * sin(scene.now / 9)
            canvas.rect(*rect._replace(top=rect.top + drop), CLEAR, rim, 2.6, glow, 8)
    if survival_of(scene.world).setup.online:
        left, top, width, height = offer_rect(scene, player)
        share = max(0.0, 1 - age / ONLINE_CHOICE_FRAMES)
        canvas.box(left + width / 2, top + height, width * share, 3, COMBO_ACTIVE, glow=4)


def _is_tapping(scene: Scene, player: int) -> bool:
    return bool(scene.style.menus_of(player, SurvivalMenuInput).taps.blocked & buttons.B)


def _head_height(scene: Scene, height: float) -> float:
    return 40 + 34 * scene.layout.scale if height > 450 else _HEAD + 10


def _heading_and_prompts(canvas: Canvas, scene: Scene, player: int, survivor: Survivor) -> None:
    """The heading above the cards, and the buttons beneath."""
    tr, look, state = scene.style.tr, scene.style.looks[player], survival_of(scene.world).state
    left, top, width, height = offer_rect(scene, player)
    head, x = _head_height(scene, height), left + width / 2
    title = tr("choice.title", level=max(2, state.level - survivor.picks + 1))
    if len(scene.layout.people) > 1:
        title = f"{look.name.upper()} · {title}"
    if survivor.picks > 1:
        title += f"  (+{survivor.picks - 1})"
    size, y = fitted(title, head * 0.5, width - 120), top + head * 0.38
    color = look.identity.primary if len(scene.layout.people) > 1 else COMBO_ACTIVE
    canvas.glow(x, y, head, fade(BLACK, 0.9), width / 2 / head)
    core, glow = widgets.paler(color, 0.6), size / 8
    half = canvas.text(x, y, title, size, core, "center", True, glow=glow, rim=color, width=0.6) / 2
    for side in (-1, 1):
        canvas.line(x + side * (half + 18), y, x + side * width / 2, y, color, 2, 5, 0.5, CLEAR)
    take = tr("hud.stop_tapping" if _is_tapping(scene, player) else "choice.take")
    prompts: list[str | Key] = [
        Key("←"),
        Key("→"),
        tr("choice.move"),
        Key(look.label(buttons.B)),
        take,
    ]
    y = top + height - _HEAD / 2 + 2
    canvas.glow(x, y, 24, fade(BLACK, 1.2), 10)
    widgets.phrase(canvas, x, y, prompts, min(15.0, 13 * scene.layout.scale), width, palette.TEXT)


def _card(
    scene: Scene, player: int, number: int, rect: Rect, is_chosen: bool, canvas: Canvas
) -> None:
    tr, survivor = scene.style.tr, survival_of(scene.world).state.survivors[player]
    skill = scene.world.catalog[SKILLS][survivor.offer[number]]
    icon = scene.icons[f"skill.{skill.id}"]
    level, color = survivor.skills.get(skill.id, 0) + 1, icon.color
    left, top, width, height = rect
    x, pad = left + width / 2, width * 0.06
    room, trim = width - 2 * pad, COMBO_ACTIVE if skill.evolves else color
    face = mix(_FACE, color, 0.05 * is_chosen)
    if survival_of(scene.world).setup.online:
        face = fade(face, _ONLINE_OPACITY)
    canvas.rect(*rect, face, fade(trim, 0.6), 1.3, 9 * bool(skill.evolves), 8)
    about = tr.name("about_skill", skill.id)
    stats = skill_lines(tr, scene.world.catalog, skill, level)
    hint = recipe_text.hint(tr, scene.world.catalog, survivor, skill)
    medal = min(width * 0.42, height * (0.27 if height > 300 else 0.21))

    def needed(size: float) -> float:
        lines = len(wrapped(about, size, room)) + len(stats)
        hint_lines = 0.9 * len(wrapped(hint, size * 0.9, room))
        return medal + size * (6.4 + (lines + hint_lines) * _LINE)

    size = min(15 * scene.layout.scale, width / 13)
    while needed(size) > height - pad:
        size *= 0.96
    y = top + size * 1.1
    kind = tr(f"choice.kind.{skill.kind}")
    widgets.write(canvas, left + pad, y, kind, size * 0.8, room * 0.7, fade(trim, 0.9), bold=True)
    if key := scene.style.looks[player].shortcut(number):
        button_prompt(
            canvas, left + width - pad - prompt_width(key, size * 1.3), y, key, size * 1.3
        )
    y += size * 0.7 + medal / 2
    canvas.glow(
        x, y, min(medal * 1.1, y - top + 14), additive(color, 0.6 if is_chosen else 0.3), 1.4
    )
    icons.medallion(canvas, x, y, medal, icon)
    y += medal / 2 + size * 1.1
    widgets.write(
        canvas, x, y, tr.name("skill", skill.id), size * 1.4, room, palette.TEXT, "center", True
    )
    y += size * 1.55
    _level(canvas, scene, x, y, size, skill, level)
    y += size * 1.5
    for line in wrapped(about, size, room):
        canvas.text(x, y, line, size, shade(palette.TEXT, 0.78), "center")
        y += size * _LINE
    y += size * 0.3
    for stat in stats:
        _stat_line(canvas, Rect(left + pad, y, room, size), stat, widgets.paler(color, 0.35))
        y += size * _LINE
    lines = wrapped(hint, size * 0.9, room)
    for row, line in enumerate(reversed(lines)):
        y = top + height - size * (1 + row * 0.9 * _LINE)
        canvas.text(x, y, line, size * 0.9, fade(COMBO_ACTIVE, 0.8), "center")


def _level(
    canvas: Canvas, scene: Scene, x: float, y: float, size: float, skill: Skill, level: int
) -> None:
    tr = scene.style.tr
    if level == 1:
        canvas.text(x, y, tr("choice.new"), size * 0.9, palette.HP_FULL, "center", True, 2)
    elif skill.levels > _MOST_PIPS:
        canvas.text(x, y, tr("choice.level", level=level), size * 0.9, COMBO_ACTIVE, "center", True)
    else:
        pitch = size * 1.3
        widgets.pips(
            canvas, x - pitch * skill.levels / 2, y, pitch, level, skill.levels, COMBO_ACTIVE
        )


def _stat_line(canvas: Canvas, row: Rect, stat: StatLine, color: Color) -> None:
    left, y, width, size = row
    size = fitted(f"{stat.label} {stat.value}", size, width)
    canvas.box(left + width / 2, y, width + 6, row.height * 1.25, fade(color, 0.07), corner=2)
    canvas.text(left, y, stat.label, size, palette.TEXT_SECONDARY)
    canvas.text(left + width, y, stat.value, size, color, "right", bold=True)
