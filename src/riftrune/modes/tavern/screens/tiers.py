"""The names and descriptions of the campaign's tiers, and the row of their medallions."""

from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.coop.screens.summary import GOLD
from riftrune.modes.tavern import records
from riftrune.modes.tavern.rewards import PERCENT_PER_TIER
from riftrune.modes.tavern.rules.portals.definitions import TIERS, tiers_up_to
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.screens.screen import ProfileServices
from riftrune.sim.definitions.catalog import Catalog


def name_of(tr: Translator, catalog: Catalog, tier: int) -> str:
    known = tiers_up_to(catalog, tier)
    return f"{tier} · {tr.name('tier', known[-1].id)}" if known else tr("inn.tier_first")


def about(tr: Translator, catalog: Catalog, tier: int) -> str:
    if not (known := tiers_up_to(catalog, tier)):
        return tr("inn.hint.tier_first")
    parts = [tr.name("about_tier", known[-1].id), *[tr("inn.tier_also")] * (tier > 1)]
    return " ".join([*parts, tr("camp.depth_shards", bonus=f"{PERCENT_PER_TIER * tier:+}")])


def icon_of(catalog: Catalog, tier: int) -> Icon:
    known = tiers_up_to(catalog, tier)
    return icons_of(catalog)[f"tier.{known[-1].id}" if known else "structure.tavern"]


def draw_row(services: ProfileServices, painter: Painter, rect: Rect, chosen: int) -> None:
    """The chosen tier is larger, a locked one is grey, and one that is won has a trophy."""
    catalog, progress = services.catalog, services.home.progress
    count, hardest = len(catalog[TIERS]) + 1, records.hardest_open(progress, catalog)
    pitch, y = min(58, rect.width / count), rect.top + rect.height / 2
    for tier in range(count):
        x = rect.left + rect.width / 2 + (tier - (count - 1) / 2) * pitch
        size, dim = rect.height * (1 if tier == chosen else 0.7), fade(MUTED, 0.5)
        icons.medallion(
            painter.canvas, x, y, size, icon_of(catalog, tier), dim if tier > hardest else None
        )
        if records.record_at(progress, tier).seconds is not None:
            icons.draw(painter.canvas, x + 17, y + 13, 14, icons_of(catalog)["trophy"], GOLD)
