"""The Tavern's options, for the inn and the local and online lobbies."""

from dataclasses import replace
from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.screens.loadout import active_seat, party_lobby
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.setup import WAVE_MINUTES, TavernSetup
from riftrune.modes.tavern.screens import roles
from riftrune.modes.tavern.screens.pages import open_loadout
from riftrune.presentation.hud import icons
from riftrune.screens.screen import LobbyServices, ProfileServices
from riftrune.screens.screens_spec import LobbyOptions

_MINUTES: Final = "tavern.wave_minutes"
_RELAXED: Final = "tavern.relaxed"
_DIRECTIONS: Final = (0, -1), (1, 0), (0, 1), (-1, 0)  # of the hotbar


def rules_of(services: ProfileServices, online: bool = False) -> TavernSetup:
    """The rules as they were last chosen, without entrants."""
    progress = services.home.progress
    known = (minutes for minutes in WAVE_MINUTES if str(minutes) == progress.choice(_MINUTES))
    return TavernSetup(
        entrants=(),
        online=online,
        wave_minutes=next(known, WAVE_MINUTES[-1]),
        relaxed=progress.choice(_RELAXED) == "on",
    )


def rule_rows(services: ProfileServices) -> list[Row]:
    rules = rules_of(services)

    def choose(name: str, value: object) -> None:
        services.home.progress.choose(name, str(value))
        services.save_soon()

    def cycle_length(step: int) -> None:
        choose(_MINUTES, cycle(WAVE_MINUTES, rules.wave_minutes, step))

    length, relaxed = _text_rows(services.tr, rules)
    return [
        replace(length, adjust=cycle_length),
        replace(relaxed, adjust=lambda _: choose(_RELAXED, "off" if rules.relaxed else "on")),
    ]


def _draw_abilities(services: LobbyServices, painter: Painter, rect: Rect, *_: object) -> None:
    """The abilities of whoever pressed last, each in its direction."""
    role = services.catalog[ROLES][roles.chosen(services, active_seat(services))]
    x, y, reach = rect.left + rect.width / 2, rect.top + rect.height / 2, rect.height * 0.32
    for ability, (across, down) in zip(role.abilities, _DIRECTIONS, strict=True):
        icon = icons.icons_of(services.catalog)[f"ability.{ability}"]
        icons.medallion(painter.canvas, x + across * reach, y + down * reach, 64, icon)


def _text_rows(tr: Translator, rules: TavernSetup) -> list[Row]:
    minutes = tr("inn.minutes", count=rules.wave_minutes)
    relaxed = tr("value.on" if rules.relaxed else "value.off")
    return [
        Row(tr("inn.length"), value=minutes, hint=tr("inn.hint.length")),
        Row(tr("inn.relaxed"), value=relaxed, hint=tr("inn.hint.relaxed")),
    ]


_OWN_OPTIONS: Final = LobbyOptions(
    lambda services, *_: rules_of(services, online=True),
    _draw_abilities,
    host_rows=lambda services, *_: rule_rows(services),
    guest_rows=lambda services, rules: _text_rows(services.tr, rules),
    roles=roles.ROLE_CHOICE,
)
LOBBY: Final = party_lobby(_OWN_OPTIONS, open_loadout, "inn.about_bot")
