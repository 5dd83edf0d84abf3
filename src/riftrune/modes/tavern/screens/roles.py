"""Choosing a role in the Tavern's lobby, and the roles that bots take to complete the party."""

from collections.abc import Sequence
from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.setup import FIRST_ROLE
from riftrune.modes.tavern.view.roles import portrait
from riftrune.presentation.hud import icons
from riftrune.presentation.style import Look
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices
from riftrune.screens.screens_spec import Roles

_CHOICE: Final = "tavern.role."  # and a seat


def chosen(services: ProfileServices, seat: int) -> str:
    role = services.home.progress.choice(f"{_CHOICE}{seat + 1}")
    return role if role in services.catalog[ROLES] else FIRST_ROLE


def row(services: ProfileServices, seat: int) -> Row:
    tr, role, roles = services.tr, chosen(services, seat), services.catalog[ROLES]

    def adjust(step: int) -> None:
        services.home.progress.choose(f"{_CHOICE}{seat + 1}", cycle(list(roles), role, step))
        services.save_soon()

    name, about = tr.name("role", role), tr.name("about_role", role)
    abilities = ", ".join(tr.name("ability", each) for each in roles[role].abilities)
    hint = tr("inn.about_role", role=name, about=about, abilities=abilities)
    return Row("", value=name, adjust=adjust, hint=hint)


def for_bots(services: ProfileServices, taken: Sequence[str], bots: int) -> list[str]:
    """Bots take the roles that nobody has, and after those the first role."""
    missing = [role for role in built_in_catalog()[ROLES] if role not in taken]
    return [*missing, *[FIRST_ROLE] * bots][:bots]


def draw(
    services: ProfileServices, painter: Painter, card: Rect, participant: Participant, look: Look
) -> None:
    role, x = participant.role, card.left + card.width / 2
    ink, name = (
        icons.icons_of(services.catalog)[f"role.{role}"].color,
        services.tr.name("role", role),
    )
    painter.text(x, card.top + 61, name, 17, ink, card.width - 140, "center", bold=True)
    weapon = participant.weapon or "blade"
    portrait(
        painter.canvas,
        services.catalog,
        x,
        card.top + 138,
        86,
        role,
        look,
        weapon,
        painter.seconds * 60,
    )


ROLE_CHOICE: Final = Roles(chosen, row, for_bots, draw)
