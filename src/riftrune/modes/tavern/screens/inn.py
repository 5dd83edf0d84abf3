"""The side panel of the inn, the Tavern's hub: the best run so far, or a saved one."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.coop.screens.loadout import own_loadout
from riftrune.modes.tavern import records
from riftrune.modes.tavern.rules.campaign import wave_count
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.modes.tavern.screens import tiers
from riftrune.modes.tavern.screens.options import rules_of
from riftrune.modes.tavern.view import roles, talents
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.text.numbers import abbreviated, format_duration
from riftrune.profile.career.goals import ENDLESS_BEST
from riftrune.profile.saves import SavedPlayer, SaveHeader
from riftrune.screens.looks import style_of
from riftrune.screens.roster import SEATS, Participant
from riftrune.screens.screen import ProfileServices
from riftrune.sim.definitions.catalog import Catalog

# From the middle of the panel's top: across, down and size.
_SCENE: Final = (
    ("portal", -204, 196, 66),
    ("portal", -136, 128, 50),
    ("portal", 140, 124, 44),
    ("red_portal", 190, 198, 92),
    ("tavern", 0, 170, 170),
)


def draw_best(services: ProfileServices, painter: Painter, rect: Rect) -> None:
    tr, progress, rules = services.tr, services.home.progress, rules_of(services)
    if rules.campaign:
        _draw_campaign(services, painter, rect, rules.tier)
        return
    wave, level = (
        abbreviated(tr, progress.peak(ENDLESS_BEST + name)) for name in ("wave", "level")
    )
    is_first = not progress.peak(ENDLESS_BEST + "wave")
    _draw_scene(
        painter,
        rect,
        services.catalog,
        tr("inn.first" if is_first else "inn.best", wave=wave, level=level),
    )


def _draw_campaign(services: ProfileServices, painter: Painter, rect: Rect, tier: int) -> None:
    tr, record = services.tr, records.record_at(services.home.progress, tier)
    if record.seconds is not None:
        title = tr("inn.fastest", time=format_duration(record.seconds))
    else:
        key = "inn.furthest" if record.wave else "inn.first"
        title = tr(key, wave=record.wave, waves=wave_count(services.catalog))
    _draw_scene(painter, rect, services.catalog, title, 0.74)
    tiers.draw_row(
        services, painter, Rect(rect.left + 14, rect.top + 226, rect.width - 28, 42), tier
    )


def draw_save(services: ProfileServices, painter: Painter, rect: Rect, header: SaveHeader) -> None:
    tr, stats, (left, top, width, _) = services.tr, header.mode_stats, rect
    _draw_scene(
        painter, rect, services.catalog, tr("inn.saved", wave=header.wave, level=header.level)
    )
    seconds = stats.get("seconds_left", 0)
    countdown = tr("inn.time_left" if seconds else "inn.invaded", time=format_duration(seconds))
    played = tr("inn.played", time=format_duration(header.seconds), count=stats.get("dungeons", 0))
    kind = tr("inn.kind.campaign" if stats.get("campaign") else "inn.kind.endless")
    if tier := stats.get("tier"):
        kind += " " + tiers.name_of(tr, services.catalog, tier)
    facts = [kind, played] + [tr("inn.relaxed")] * bool(stats.get("relaxed"))
    painter.text(left + 22, top + 298, countdown, 16, palette.RIFT_ORANGE, width - 44)
    painter.text(left + 22, top + 328, " · ".join(facts), 14, MUTED, width - 44)
    _draw_members(services, painter, Rect(left + 10, top + 350, width - 20, 140), header.members)


def loadout_note(services: ProfileServices) -> str:
    return talents.loadout_text(services.tr, services.catalog, own_loadout(services))


def loadout_hint(services: ProfileServices) -> str:
    most = loot_config_of(services.catalog).loadout_cap_percent
    return services.tr("inn.hint.loadout", most=most)


def _draw_members(
    services: ProfileServices, painter: Painter, rect: Rect, members: Sequence[SavedPlayer]
) -> None:
    participants = [Participant(each.seat, bot=each.bot, name=each.name) for each in members]
    looks, pitch = style_of(services, participants).looks, rect.width / SEATS
    catalog = services.home.mods.catalog
    for number, (member, look) in enumerate(zip(members, looks, strict=True)):
        x = rect.left + rect.width / 2 + (number - (len(members) - 1) / 2) * pitch
        if member.role in catalog[ROLES]:
            weapon = member.weapon if member.weapon in catalog.weapons else "blade"
            y, ticks = rect.top + 48, painter.seconds * 60
            roles.portrait(painter.canvas, catalog, x, y, 84, member.role, look, weapon, ticks)
        painter.text(x, rect.top + 116, look.name, 14, look.identity.primary, pitch - 8, "center")


def _draw_scene(
    painter: Painter, rect: Rect, catalog: Catalog, title: str, scale: float = 1.0
) -> None:
    left, top, width, _ = rect
    x = left + width / 2
    painter.panel(rect, ACCENT, lit=True)
    painter.text(x, top + 46, title, 26, ACCENT, width - 44, "center", True, 3)
    painter.canvas.glow(x, top + 180, 100, additive(palette.RIFT_ORANGE, 0.14), 2)
    for structure, across, down, size in _SCENE:
        ticks = painter.seconds * 60 + across
        portrait(
            painter.canvas,
            x + across * scale,
            top + 80 + (down - 80) * scale,
            size * scale,
            figure_of(catalog, structure),
            ticks,
        )
    painter.canvas.line(left + 14, top + 274, left + width - 14, top + 274, FAINT, 1)
