"""Draws the face of one card of an offer: a skill or a boon."""

from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, additive, fade, from_hex, mix, shade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import button_prompt, prompt_width
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.view.skill_text import StatLine, skill_lines
from riftrune.modes.survival.rules.builds import slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, MYTHIC
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Option, Survivor
from riftrune.modes.survival.view import recipe_text
from riftrune.modes.survival.view.boon_text import boon_lines, rarity_of, subject_of
from riftrune.modes.survival.view.build_slots import rarity_color
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key, wrapped
from riftrune.presentation.palette import COMBO_ACTIVE
from riftrune.sim import buttons

_FACE: Final = from_hex("#07070FF4")
_ONLINE_OPACITY: Final = 0.68  # of a card's face, since the fight goes on behind it
_LINE: Final = 1.4
_LEAST_SIZE: Final = 10.5  # of text; a card that is still too full leaves out its last numbers
_MOST_PIPS: Final = 5
_MODE_BUTTONS: Final = {"R": [buttons.R], "L": [buttons.L], "B": [buttons.L, buttons.R]}


class CardText(NamedTuple):
    kind: str
    trim: Color
    subject: list[str | Key]  # a boon's spell with its motion, or its two elements
    stats: list[StatLine]
    novelty: str  # of what is not owned yet
    hint: str = ""
    is_precious: bool = False


def picture_rect(card: Rect) -> Rect:
    """The room for the icon, or for a boon's preview."""
    left, top, width, height = card
    head, pad = min(30.0, height * 0.1), width * 0.06
    side = min(width * 0.42, height * (0.27 if height > 300 else 0.21))
    return Rect(left + pad, top + head, width - 2 * pad, side)


def draw(
    scene: Scene, player: int, option: Option, key: str, rect: Rect, is_chosen: bool, canvas: Canvas
) -> None:
    """`key` is the label of the key that takes it, if there is one."""
    tr, survivor = scene.style.tr, survival_of(scene.world).state.survivors[player]
    text = (_skill_text if option.kind == "skill" else _boon_text)(scene, player, survivor, option)
    icon, picture = scene.icons[option.key], picture_rect(rect)
    left, _, room, medal = picture
    x, bottom = rect.centre[0], rect.top + rect.height
    face = mix(_FACE, icon.color, 0.05 * is_chosen)
    if survival_of(scene.world).setup.online:
        face = fade(face, _ONLINE_OPACITY)
    canvas.rect(*rect, face, fade(text.trim, 0.6), 1.3, 9 * text.is_precious, 8)
    about = tr.name(f"about_{option.kind}", option.id)

    def needed(size: float) -> float:
        lines = len(wrapped(about, size, room)) + len(stats) + len(_rows(text.subject, size, room))
        return size * (4.7 + (lines + 0.9 * len(wrapped(text.hint, size * 0.9, room))) * _LINE)

    size = min(15 * scene.layout.scale, rect.width / 13)
    stats = list(text.stats) if size >= _LEAST_SIZE else []
    while picture.top + medal + needed(size) > bottom:
        if size < _LEAST_SIZE and stats:
            stats.pop()
        else:
            size *= 0.96
    head = picture.top - rect.top
    y, small = rect.top + head * 0.55, min(size, head * 0.55)
    widgets.write(canvas, left, y, text.kind, small * 0.85, room * 0.75, text.trim, bold=True)
    if key:
        button_prompt(canvas, left + room - prompt_width(key, small * 1.3), y, key, small * 1.3)
    y = picture.top + medal / 2
    if option.kind == "skill":
        shine = additive(icon.color, 0.6 if is_chosen else 0.3)
        canvas.glow(x, y, min(medal * 1.1, y - rect.top + 14), shine, 1.4)
        icons.medallion(canvas, x, y, medal, icon)
    y += medal / 2 + size * 1.1
    name = tr.name(option.kind, option.id)
    widgets.write(canvas, x, y, name, size * 1.4, room, palette.TEXT, "center", True)
    y += size * 1.55
    for parts in _rows(text.subject, size, room):
        widgets.phrase(canvas, x, y, parts, size * 0.9, room, widgets.paler(icon.color, 0.35))
        y += size * _LINE
    _draw_rank(canvas, scene, Rect(left, y, room, size), option, text)
    y += size * 1.5
    for line in wrapped(about, size, room):
        canvas.text(x, y, line, size, shade(palette.TEXT, 0.78), "center")
        y += size * _LINE
    y += size * 0.3
    for stat in stats:
        _draw_stat(canvas, Rect(left, y, room, size), stat, widgets.paler(icon.color, 0.35))
        y += size * _LINE
    for row, line in enumerate(reversed(wrapped(text.hint, size * 0.9, room))):
        y = bottom - size * (1 + row * 0.9 * _LINE)
        canvas.text(x, y, line, size * 0.9, fade(COMBO_ACTIVE, 0.8), "center")


def _rows(subject: list[str | Key], size: float, room: float) -> list[list[str | Key]]:
    """A long motion goes beneath its spell's name."""
    fits = widgets.phrase_width(subject, size * 0.85) <= room
    return [row for row in ([subject] if fits else [subject[:1], subject[1:]]) if row]


def _skill_text(scene: Scene, player: int, survivor: Survivor, option: Option) -> CardText:
    tr, catalog = scene.style.tr, scene.world.catalog
    skill, novelty = catalog[SKILLS][option.id], ""
    if skill.id not in survivor.skills:
        number = len(slots.skills_in(catalog, survivor, skill.slot)) + 1
        fills_one = not skill.evolves and number <= slots.SKILL_SLOTS
        novelty = tr("choice.new")
        if fills_one:
            novelty = tr(f"choice.slot.{skill.slot}", number=number, slots=slots.SKILL_SLOTS)
    trim = COMBO_ACTIVE if skill.evolves else scene.icons[option.key].color
    stats = skill_lines(tr, catalog, skill, option.rank, _rank_before(survivor, option))
    kind, hint = tr(f"choice.kind.{skill.kind}"), recipe_text.hint(tr, catalog, survivor, skill)
    return CardText(kind, trim, [], stats, novelty, hint, bool(skill.evolves))


def _boon_text(scene: Scene, player: int, survivor: Survivor, option: Option) -> CardText:
    tr, catalog = scene.style.tr, scene.world.catalog
    boon, spells = catalog[BOONS][option.id], slots.spells_with_boons(catalog, survivor)
    subject: list[str | Key] = [subject_of(tr, boon)]
    if boon.spell:
        spell, look = catalog.spells[boon.spell], scene.style.looks[player]
        held = [Key(look.label(button)) for button in _MODE_BUTTONS[spell.mode]]
        subject = [tr.name("spell", spell.id), *held, *map(Key, spell.motion.replace(" ", ""))]
    if boon.id in survivor.boons:
        novelty = ""
    elif not boon.spell:
        number = len(slots.duo_boons(catalog, survivor)) + 1
        novelty = tr("choice.slot.duo", number=number, slots=slots.DUO_SLOTS)
    elif boon.spell in spells:
        novelty = tr("choice.new")
    else:
        novelty = tr("choice.slot.spell", number=len(spells) + 1, slots=slots.SPELL_SLOTS)
    kind = rarity_of(tr, option.rank)
    stats = boon_lines(tr, catalog, boon, option.rank, _rank_before(survivor, option))
    hint = recipe_text.boon_hint(tr, catalog, survivor, boon.spell)
    return CardText(kind, rarity_color(option.rank), subject, stats, novelty, hint, option.rank > 1)


def _rank_before(survivor: Survivor, option: Option) -> int:
    """A chest may raise the same thing more than once."""
    earlier = (c.rank for c in survivor.offer if c.key == option.key and c.rank < option.rank)
    return max(earlier, default=slots.rank_of(survivor, option.kind, option.id))


def _draw_rank(canvas: Canvas, scene: Scene, row: Rect, option: Option, text: CardText) -> None:
    left, y, width, size = row
    x, top = left + width / 2, slots.top_rank(scene.world.catalog, option.kind, option.id)
    if option.kind == "boon":
        top = MYTHIC
    if text.novelty:
        widgets.write(
            canvas, x, y, text.novelty, size * 0.85, width, palette.HP_FULL, "center", True
        )
    elif top > _MOST_PIPS:
        level = scene.style.tr("choice.level", level=option.rank)
        canvas.text(x, y, level, size * 0.9, COMBO_ACTIVE, "center", True)
    else:
        pitch, color = size * 1.3, text.trim if option.kind == "boon" else COMBO_ACTIVE
        widgets.pips(canvas, x - pitch * top / 2, y, pitch, min(option.rank, top), top, color)


def _draw_stat(canvas: Canvas, row: Rect, stat: StatLine, color: Color) -> None:
    left, y, width, size = row
    size = fitted(f"{stat.label} {stat.value}", size, width)
    canvas.box(left + width / 2, y, width + 6, row.height * 1.25, fade(color, 0.07), corner=2)
    canvas.text(left, y, stat.label, size, palette.TEXT_SECONDARY)
    canvas.text(left + width, y, stat.value, size, color, "right", bold=True)
