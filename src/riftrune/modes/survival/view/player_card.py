"""Draws a player's HUD card in Survival: their name, and the skills that they own."""

from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.view import hud
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.presentation import palette
from riftrune.presentation.hud import badges, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.player_card import PAD
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

SKILL_ROW: Final = 23

_SKILLS_IN_ROW: Final = 6
_MOST_ROWS: Final = 2


def owned(catalog: Catalog, survivor: Survivor) -> dict[str, int]:
    """Their skills with their levels. An evolution stands for its base."""
    evolved = {catalog[SKILLS][name].evolves for name in survivor.skills}
    return {name: level for name, level in survivor.skills.items() if name not in evolved}


def skill_rows(catalog: Catalog, survivor: Survivor) -> int:
    return min(_MOST_ROWS, ceil(len(owned(catalog, survivor)) / _SKILLS_IN_ROW))


def skills_height(world: World, scale: float) -> float:
    """What the card with the most skills needs for them."""
    survivors = survival_of(world).state.survivors
    return SKILL_ROW * max(skill_rows(world.catalog, survivor) for survivor in survivors)


def draw_card(canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
    survivor = survival_of(scene.world).state.survivors[player]
    shows = survivor.skills.copy(), bool(survivor.offer)
    height = skill_rows(scene.world.catalog, survivor) * SKILL_ROW
    hud.draw_coop_card(canvas, scene, player, ghost, shows, _face, height)


def _face(canvas: Canvas, scene: Scene, player: int, vitals: Rect, color: Color) -> None:
    world, tr, scale = scene.world, scene.style.tr, scene.layout.scale
    survivor, look = survival_of(world).state.survivors[player], scene.style.looks[player]
    is_alive = world.bodies.at[player].traits & ALIVE
    left, top, width, height = vitals
    y, right = top + 8 + 8 * scale, left + width - PAD
    if survivor.offer and not look.is_person:
        text, gold = tr("horde_hud.choosing"), palette.COMBO_ACTIVE
        right -= 6 + widgets.write(canvas, right, y, text, 10 * scale, width / 3, gold, "right")
    widgets.write(
        canvas, left + PAD + 18, y, look.name, 13 * scale, right - left - PAD - 18, color, bold=True
    )
    if not is_alive:
        at, room = (left + width / 2, top + height - 20), width - 2 * PAD
        text = tr("horde_hud.fallen")
        widgets.write(canvas, *at, text, 13 * scale, room, palette.HP_CRITICAL, "center", True)
    skills = owned(world.catalog, survivor)
    in_row = max(_SKILLS_IN_ROW, ceil(len(skills) / _MOST_ROWS))
    pitch = (width - 2 * PAD + 4) / in_row
    for index, (name, level) in enumerate(skills.items()):
        row, column = divmod(index, in_row)
        x = left + PAD + column * pitch
        y = top + height + (row + 0.4) * SKILL_ROW
        size = min(16.0, pitch * 0.56)
        badges.icon(canvas, x + size / 2, y, size, name)
        is_full = level >= world.catalog[SKILLS][name].levels
        if world.catalog[SKILLS][name].evolves:
            canvas.star(x + size + 4, y + 4, 5, 1.8, 4, palette.COMBO_ACTIVE)
        else:
            text_color = palette.COMBO_ACTIVE if is_full else fade(palette.TEXT, 0.85)
            text = abbreviated(tr, level)
            widgets.write(
                canvas, x + size + 1, y + 4, text, 11, pitch - size - 2, text_color, bold=True
            )
