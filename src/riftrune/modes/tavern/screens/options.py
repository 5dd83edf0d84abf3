"""The Tavern's options, for the inn and the local and online lobbies."""

from dataclasses import replace
from functools import partial
from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.screens.loadout import active_seat, party_lobby
from riftrune.modes.tavern import records
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.portals.definitions import TIERS
from riftrune.modes.tavern.rules.setup import WAVE_MINUTES, TavernSetup
from riftrune.modes.tavern.screens import roles, tiers
from riftrune.modes.tavern.screens.pages import open_loadout
from riftrune.presentation.hud import icons
from riftrune.screens.screen import LobbyServices, ProfileServices
from riftrune.screens.screens_spec import LobbyOptions

_KIND: Final = "tavern.kind"
_TIER: Final = "tavern.tier"
_MINUTES: Final = "tavern.wave_minutes"
_RELAXED: Final = "tavern.relaxed"
_DIRECTIONS: Final = (0, -1), (1, 0), (0, 1), (-1, 0)  # of the hotbar


def rules_of(services: ProfileServices, online: bool = False) -> TavernSetup:
    """The rules as they were last chosen, without entrants. At first they are the campaign's."""
    progress = services.home.progress
    if progress.choice(_KIND) != "endless":
        open_tiers = range(records.hardest_open(progress, services.catalog) + 1)
        tier = next((tier for tier in open_tiers if str(tier) == progress.choice(_TIER)), 0)
        return TavernSetup(entrants=(), online=online, campaign=True, tier=tier)
    known = (minutes for minutes in WAVE_MINUTES if str(minutes) == progress.choice(_MINUTES))
    return TavernSetup(
        entrants=(),
        online=online,
        wave_minutes=next(known, WAVE_MINUTES[-1]),
        relaxed=progress.choice(_RELAXED) == "on",
    )


def choose_tier(services: ProfileServices, tier: int) -> None:
    _choose(services, _TIER, tier)


def rule_rows(services: ProfileServices) -> list[Row]:
    rules, choose = rules_of(services), partial(_choose, services)
    kind, *others = _text_rows(services, rules)
    kind = replace(
        kind, adjust=lambda _: choose(_KIND, "endless" if rules.campaign else "campaign")
    )
    if rules.campaign:
        return [kind, _tier_row(services, others[0], rules.tier)]

    def cycle_length(step: int) -> None:
        choose(_MINUTES, cycle(WAVE_MINUTES, rules.wave_minutes, step))

    return [
        kind,
        replace(others[0], adjust=cycle_length),
        replace(others[1], adjust=lambda _: choose(_RELAXED, "off" if rules.relaxed else "on")),
    ]


def _tier_row(services: ProfileServices, row: Row, tier: int) -> Row:
    """Turns through the tiers that are open."""
    hardest = records.hardest_open(services.home.progress, services.catalog)
    if tier == hardest < len(services.catalog[TIERS]):
        row = replace(row, hint=f"{row.hint} {services.tr('inn.tier_next', tier=tier + 1)}")

    def adjust(step: int) -> None:
        choose_tier(services, (tier + step) % (hardest + 1))

    return replace(row, adjust=adjust if hardest else None)


def _choose(services: ProfileServices, name: str, value: object) -> None:
    services.home.progress.choose(name, str(value))
    services.save_soon()


def _draw_abilities(services: LobbyServices, painter: Painter, rect: Rect, *_: object) -> None:
    """The abilities of whoever pressed last, each in its direction."""
    role = services.catalog[ROLES][roles.chosen(services, active_seat(services))]
    x, y, reach = rect.left + rect.width / 2, rect.top + rect.height / 2, rect.height * 0.32
    for ability, (across, down) in zip(role.abilities, _DIRECTIONS, strict=True):
        icon = icons.icons_of(services.catalog)[f"ability.{ability}"]
        icons.medallion(painter.canvas, x + across * reach, y + down * reach, 64, icon)


def _text_rows(services: ProfileServices, rules: TavernSetup) -> list[Row]:
    tr, catalog, name = services.tr, services.catalog, "campaign" if rules.campaign else "endless"
    kind = Row(tr("inn.kind"), value=tr(f"inn.kind.{name}"), hint=tr(f"inn.hint.{name}"))
    if rules.campaign:
        tier, about = (text(tr, catalog, rules.tier) for text in (tiers.name_of, tiers.about))
        return [kind, Row(tr("inn.tier"), value=tier, hint=about)]
    minutes = tr("inn.minutes", count=rules.wave_minutes)
    relaxed = tr("value.on" if rules.relaxed else "value.off")
    return [
        kind,
        Row(tr("inn.length"), value=minutes, hint=tr("inn.hint.length")),
        Row(tr("inn.relaxed"), value=relaxed, hint=tr("inn.hint.relaxed")),
    ]


_OWN_OPTIONS: Final = LobbyOptions(
    lambda services, *_: rules_of(services, online=True),
    _draw_abilities,
    host_rows=lambda services, *_: rule_rows(services),
    guest_rows=lambda services, rules: _text_rows(services, rules),
    roles=roles.ROLE_CHOICE,
)
LOBBY: Final = party_lobby(_OWN_OPTIONS, open_loadout, "inn.about_bot")
