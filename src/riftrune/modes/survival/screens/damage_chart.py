"""A bar for each skill, spell and weapon, by the damage that it dealt."""

from typing import Final

from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.coop.view.hud.facts import source_name
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.presentation import palette
from riftrune.presentation.hud import badges, icons
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE
from riftrune.sim.world import World

MOST_BARS: Final = 9


def draw_damage(
    painter: Painter, rect: Rect, tr: Translator, world: World, player: int, grown: float
) -> None:
    """What does not fit is summed up in the last bar."""
    entries, (left, top, width, height) = damage_chart(world, player), rect
    if not entries:
        painter.paragraph(rect, tr("summary.no_damage"), 16, MUTED, "center")
        return
    if len(entries) > MOST_BARS:
        entries[MOST_BARS - 1 :] = [("rest", "", sum(e[2] for e in entries[MOST_BARS - 1 :]))]
    amounts, pitch = [damage for _, _, damage in entries], height / MOST_BARS
    for line, (kind, name, damage) in enumerate(entries):
        y, color = top + (line + 0.5) * pitch, _color_of(world.catalog, kind, name)
        length = max(2, (width - 42) * grown * damage / max(amounts))
        painter.canvas.rect(left + 42, y - 17, length, 34, fade(color, 0.2), corner=2)
        painter.canvas.line(left + 42, y + 16, left + 42 + length, y + 16, color, 2, 4)
        if name:
            badges.icon(painter.canvas, left + 16, y, 26, name, color)
        painter.text(left + 52, y, _name_of(tr, world.catalog, kind, name), 16, room=width - 230)
        amount = abbreviated(tr, damage * grown / ONE)
        painter.text(left + width - 74, y, amount, 16, room=90, align="right", bold=True)
        share = f"{damage / sum(amounts):.0%}"
        painter.text(left + width - 8, y, share, 14, palette.TEXT_SECONDARY, 52, "right")


def _name_of(tr: Translator, catalog: Catalog, kind: str, name: str) -> str:
    if kind == "rest":
        return tr("summary.rest")
    if kind == "spell":  # a skill may have the same name
        return tr("summary.spell", name=tr.name(kind, name))
    is_named = kind in ("skill", "card", "weapon")
    return tr.name(kind, name) if is_named else source_name(tr, catalog, name)


def _color_of(catalog: Catalog, kind: str, name: str) -> Color:
    if kind == "spell":
        return icons.element_color(catalog.spells[name].element)
    return badges.badge_of(name).color if name else MUTED
