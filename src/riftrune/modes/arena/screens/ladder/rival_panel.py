"""Draws who a rival is, how their fight goes, and the hint about their habit."""

from riftrune.engine.render.colors import additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED, TEXT, TEXT_SECONDARY
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.screens.ladder import figures
from riftrune.modes.arena.view.rivals.part import OPENING
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.builds import draw_build_row
from riftrune.screens.screen import ProfileServices
from riftrune.sim.definitions.catalog import Catalog


def hint_of(tr: Translator, rival: RivalDef) -> str:
    return tr.name("about_habit", rival.id) or tr("ladder.plain_hint")


def draw_rival_panel(
    painter: Painter, services: ProfileServices, rect: Rect, rival: RivalDef, knows_hint: bool
) -> None:
    tr, catalog, canvas = services.tr, services.catalog, painter.canvas
    color, x, y = figures.color_of(services, rival), rect.left + 105, rect.top + 112
    painter.panel(rect, color, lit=True)
    canvas.glow(x, y, 95, additive(color, 0.16))
    canvas.ring(x, y, 82, fade(color, 0.4), 1.5, dashes=8, angle=painter.seconds * 0.3)
    figures.draw_rival(canvas, services, rival, (x, y + 12), 104 if rival.phases else 128)
    row = Rect(rect.left + 24, rect.bottom - 46, 162, 32)
    draw_build_row(canvas, row, catalog, figures.rival_fighter(catalog, rival), color)
    left, width = rect.left + 215, rect.width - 235
    painter.text(left, rect.top + 28, tr.name("rival", rival.id), 24, color, width - 40, bold=True)
    element = icons.icons_of(catalog)[f"element.{rival.element}"]
    icons.draw(canvas, rect.right - 30, rect.top + 28, 24, element)
    about = tr.name("about_rival", rival.id)
    painter.paragraph(Rect(left, rect.top + 48, width, 50), about, 15, TEXT_SECONDARY)
    painter.paragraph(Rect(left, rect.top + 100, width, 66), _terms(tr, catalog, rival), 15, TEXT)
    canvas.line(left, rect.top + 172, left + width, rect.top + 172, FAINT, 1)
    hint, ink = (hint_of(tr, rival), OPENING) if knows_hint else (tr("ladder.no_hint"), MUTED)
    painter.paragraph(Rect(left, rect.top + 178, width, rect.height - 186), hint, 15, ink)


def _terms(tr: Translator, catalog: Catalog, rival: RivalDef) -> str:
    terms = [tr.name("arena", rival.arena), tr.name("arena_goal", rival.goal)]
    if catalog[GOALS][rival.goal].uses_lives:
        terms.append(tr("ladder.lives", number=rival.lives))
    terms += [tr.name("variant", name) for name in rival.variants]
    terms += [tr("rules.chests")] * rival.chests
    terms += [tr("ladder.ally", name=tr.name("rival", name)) for name in rival.allies]
    terms += [tr("ladder.partner", name=tr.name("rival", name)) for name in rival.partners]
    return "\u00a0· ".join(terms)
