"""The loadout that the people at this screen take along, and the lobby's rows for a party."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import pi

from msgspec import structs, to_builtins

from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.rules.definitions import CARDS
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS, Loadout
from riftrune.modes.coop.saved_loadout import loadout_of, ultimate_of
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.profile.career.workshop import Workshop
from riftrune.screens.lobby.base import bot_rows
from riftrune.screens.roster import Roster
from riftrune.screens.screen import LobbyServices, ProfileServices
from riftrune.screens.screens_spec import LobbyOptions


def own_loadout(services: ProfileServices) -> Loadout:
    """The loadout earned under the player's own mods, less what the current content lacks."""
    progress, catalog = services.home.progress, services.catalog
    earned = loadout_of(progress, services.home.mods.catalog).within(catalog)
    # Ultimates are not earned, so one of a host's mod may be chosen.
    return structs.replace(earned, ultimate=ultimate_of(progress, catalog))


def own_workshop(services: ProfileServices) -> Workshop:
    """It uses the prices of the player's own mods, even in a lobby with other mods."""
    return Workshop(services.home.progress, services.home.mods.catalog)


def warn_of_refunds(services: ProfileServices) -> None:
    if refunded := own_workshop(services).take_new_refunds():
        names = (services.tr.name("upgrade", name) for name in refunded)
        services.warn("notice.workshop_refund", upgrades=", ".join(names))


def party_lobby(
    own: LobbyOptions, open_loadout: Callable[[LobbyServices, str], None], bot_hint: str
) -> LobbyOptions:
    """A co-op mode's `own` options, after the rows for the loadout and the allied bots."""

    def loadout_row(services: LobbyServices) -> Row:
        label, hint = services.tr("camp.loadout"), services.tr("camp.loadout_hint")
        return Row(label, partial(open_loadout, services, "cards"), hint=hint)

    def host_rows(services: LobbyServices, roster: Roster, people: int) -> list[Row]:
        bots, hint = bot_rows(services, roster, people), services.tr(bot_hint)
        allies = [row if row.dimmed else replace(row, hint=hint) for row in bots]
        return [loadout_row(services), *allies, *own.host_rows(services, roster, people)]

    def guest_rows(services: LobbyServices, rules: object) -> list[Row]:
        return [loadout_row(services), *own.guest_rows(services, rules)]

    return own._replace(
        host_rows=host_rows,
        guest_rows=guest_rows,
        loadout=lambda services: to_builtins(own_loadout(services)),
    )


def draw_loadout(painter: Painter, rect: Rect, services: ProfileServices) -> None:
    """The Ultimate and the three Cards, side by side."""
    tr, loadout = services.tr, own_loadout(services)
    slots = [
        (loadout.ultimate, tr.name("ultimate", loadout.ultimate)),
        *((services.catalog[CARDS][card].look, tr.name("card", card)) for card in loadout.cards),
        *[("", tr("camp.empty"))] * (EQUIPPED_CARDS - len(loadout.cards)),
    ]
    pitch, y = rect.width / len(slots), rect.top + rect.height / 2 - 18
    for number, (content_id, name) in enumerate(slots):
        x = rect.left + (number + 0.5) * pitch
        if content_id:
            badges.medallion(painter.canvas, x, y, 92, content_id)
        else:
            painter.canvas.polygon(x, y, 46, 6, CLEAR, FAINT, 1.5, angle=pi / 2)
        ink = palette.TEXT if content_id else MUTED
        painter.text(x, y + 74, name, 14, ink, pitch - 10, "center")
