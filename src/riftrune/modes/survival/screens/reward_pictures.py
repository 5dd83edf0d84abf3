"""Shows what a challenge unlocks, and how near a challenge is, wherever a screen lists one."""

from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.modes.coop.challenges import Standing
from riftrune.modes.coop.rules.challenge_definitions import Challenge
from riftrune.modes.coop.screens.summary import GOLD
from riftrune.modes.coop.view.challenge_text import (
    count_text,
    goal_text,
    reward_address,
    reward_name,
)
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.view.characters import portrait
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.style import Look
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS


def color_of(catalog: Catalog, challenge: Challenge) -> Color:
    return icons_of(catalog)[reward_address(challenge)].color


def draw_reward(
    painter: Painter, catalog: Catalog, x: float, y: float, size: float, challenge: Challenge
) -> None:
    """A character's figure, or else an icon."""
    icon = icons_of(catalog)[reward_address(challenge)]
    if character := challenge.unlocks.character:
        look = Look("", palette.PLAYERS["normal"][0]._replace(primary=icon.color))
        portrait(painter.canvas, catalog, (x, y), size, character, look, "", painter.seconds * FPS)
    else:
        icons.medallion(painter.canvas, x, y, size, icon)


def about_reward(tr: Translator, catalog: Catalog, challenge: Challenge) -> str:
    """A boon's text begins with its spell."""
    kind, name = reward_address(challenge).split(".")
    about, boon = tr.name(f"about_{kind}", name), catalog[BOONS].get(challenge.unlocks.boon)
    if boon and boon.spell:
        return tr("challenge.subject", goal=tr.name("spell", boon.spell), name=about)
    return about


def draw_standing(
    painter: Painter,
    tr: Translator,
    catalog: Catalog,
    rect: Rect,
    standing: Standing,
    share_before: float = 1,
) -> None:
    """A small row. What has been gained since `share_before` is gold."""
    challenge, (left, top, width, height) = standing.challenge, rect
    draw_reward(painter, catalog, left + 20, top + height / 2, 40, challenge)
    start, room, y = left + 48, width - 48, top + height - 9
    name, color = reward_name(tr, challenge), color_of(catalog, challenge)
    painter.text(start, top + 8, name, 13, color, room, bold=True)
    goal = Rect(start, top + 16, room, height - 31)
    painter.paragraph(goal, goal_text(tr, challenge), 12, palette.TEXT)
    length = room - 92
    painter.bar(start, y, length, standing.share, GOLD)
    if before := min(share_before, standing.share):
        painter.canvas.line(start, y, start + length * before, y, ACCENT, 4, 4)
    count = count_text(tr, standing)
    painter.text(left + width, y, count, 12, palette.TEXT_SECONDARY, 84, "right")
