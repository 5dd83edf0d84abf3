"""Draws a survivor's build as rows of slots: skills, spells with their boons, and duo boons."""

from collections.abc import Sequence
from math import pi
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, fade, from_hex
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.definitions import SKILLS, SkillSlot
from riftrune.modes.survival.rules.builds import slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, MYTHIC
from riftrune.modes.survival.rules.state import Survivor
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.definitions.catalog import Catalog

ROW_HEIGHT: Final = 23
RARITY_COLORS: Final = tuple(map(from_hex, ("#C8D2E6", "#3FA9FF", "#E05CFF", "#FFB020", "#FF4A5E")))
_NARROWEST_LEVEL: Final = 6  # a run of 0.1.0 may have more skills than there are slots
_LEGIBLE_PITCH: Final = 21  # an old run may hold more skills than leave room for their levels
_GROUP_GAP: Final = 0.3  # of a slot's width


class Slot(NamedTuple):
    icon: str = ""  # none in an empty one
    level: int = 0  # of a skill
    is_maxed: bool = False
    is_evolved: bool = False
    ranks: tuple[int, ...] = ()  # of boons


class Group(NamedTuple):
    corners: int  # of an empty slot's outline, which tells the groups apart
    slots: list[Slot]


def key_of(survivor: Survivor) -> object:
    """Changes when the picture does."""
    return survivor.skills.copy(), survivor.boons.copy()


def skill_groups(catalog: Catalog, survivor: Survivor) -> list[Group]:
    return [
        _group(3, _skill_slots(catalog, survivor, "attack"), slots.SKILL_SLOTS),
        _group(4, _skill_slots(catalog, survivor, "support"), slots.SKILL_SLOTS),
    ]


def boon_groups(catalog: Catalog, survivor: Survivor) -> list[Group]:
    def ranks_on(spell: str) -> tuple[int, ...]:
        return tuple(r for name, r in survivor.boons.items() if catalog[BOONS][name].spell == spell)

    spells = slots.spells_with_boons(catalog, survivor)
    duos = slots.duo_boons(catalog, survivor)
    return [
        _group(6, [Slot(f"spell.{s}", ranks=ranks_on(s)) for s in spells], slots.SPELL_SLOTS),
        _group(5, [Slot(f"boon.{d}", ranks=(survivor.boons[d],)) for d in duos], slots.DUO_SLOTS),
    ]


def draw_row(
    canvas: Canvas, tr: Translator, catalog: Catalog, row: Rect, groups: Sequence[Group]
) -> None:
    count = sum(len(group.slots) for group in groups) + _GROUP_GAP * (len(groups) - 1)
    pitch = row.width / max(count, 2 * slots.SKILL_SLOTS + _GROUP_GAP)
    x, y, size = row.left, row.top + row.height / 2, min(row.height * 0.7, pitch * 0.58)
    for group in groups:
        for slot in group.slots:
            if slot.icon:
                icons.draw(canvas, x + size / 2, y, size, icons.icons_of(catalog)[slot.icon])
                if pitch >= _LEGIBLE_PITCH:
                    _draw_rank(canvas, tr, Rect(x + size + 1, y, pitch - size - 2, size), slot)
            else:
                rim = fade(widgets.DIM, 0.6)
                canvas.polygon(
                    x + size / 2, y, size * 0.4, group.corners, CLEAR, rim, 1, 0, -pi / 2
                )
            x += pitch
        x += pitch * _GROUP_GAP


def rarity_color(rank: int) -> Color:
    return RARITY_COLORS[min(rank, MYTHIC) - 1]


def _group(corners: int, filled: list[Slot], size: int) -> Group:
    return Group(corners, filled + [Slot()] * (size - len(filled)))


def _skill_slots(catalog: Catalog, survivor: Survivor, kind: SkillSlot) -> list[Slot]:
    """An evolution stands for its base, and a stat that needed no slot takes none."""
    owned = slots.skills_in(catalog, survivor, kind)
    evolved = {catalog[SKILLS][name].evolves: name for name in survivor.skills}
    return [
        Slot(
            f"skill.{evolved.get(name, name)}",
            survivor.skills[name],
            survivor.skills[name] >= catalog[SKILLS][name].levels,
            name in evolved,
        )
        for name in owned
        if not slots.is_spare(catalog, survivor, catalog[SKILLS][name])
    ]


def _draw_rank(canvas: Canvas, tr: Translator, room: Rect, slot: Slot) -> None:
    """A star for an evolution, a number for a skill, and a bar as long as each boon is rare."""
    left, y, width, size = room
    if slot.is_evolved:
        canvas.star(left + 3, y + size / 4, size / 3, size / 9, 4, palette.COMBO_ACTIVE)
    elif slot.level and width >= _NARROWEST_LEVEL:
        tint = palette.COMBO_ACTIVE if slot.is_maxed else fade(palette.TEXT, 0.85)
        text = abbreviated(tr, slot.level)
        over = size * 0.4 * (len(text) - 1)  # two digits reach over the icon's corner
        at = left - over, y + size / 4
        widgets.write(canvas, *at, text, size * 0.7, width + over, tint, bold=True)
    pitch = size / max(3, len(slot.ranks))
    for number, rank in enumerate(slot.ranks):
        length = min(width - 1, size * 0.7) * min(rank, MYTHIC) / MYTHIC
        canvas.rect(
            left + 1, y + size / 2 - (number + 1) * pitch, length, pitch * 0.6, rarity_color(rank)
        )
