"""Draws the lobby's card of each seat."""

from collections.abc import Callable
from functools import partial
from math import sin

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import BLACK, CLEAR, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.key_cap import button_prompt, prompt_width
from riftrune.engine.widgets.menu import Row, draw_value
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.style import Look, identities
from riftrune.screens.looks import outfit_worn_by
from riftrune.screens.roster import Contender
from riftrune.screens.screens_spec import Roles
from riftrune.screens.services import ProfileServices
from riftrune.sim.definitions.base import look_of


def draw_free(painter: Painter, services: ProfileServices, rect: Rect, seat: int) -> None:
    identity = identities(services.settings)[seat]
    painter.panel(rect)
    ink = fade(identity.primary, 0.35 + 0.15 * sin(painter.seconds * 3 + seat))
    x, y = rect.left + rect.width / 2, rect.top + 120
    painter.canvas.emblem(x, y, 30, identity.shape, CLEAR, ink, 2)
    painter.canvas.ring(x, y, 56, FAINT, 1.5, dashes=16, angle=painter.seconds * 0.2)
    _draw_join_prompt(painter, services, Rect(rect.left + 14, rect.top + 196, rect.width - 28, 90))


def draw_bot(
    painter: Painter,
    services: ProfileServices,
    rect: Rect,
    contender: Contender,
    look: Look,
    roles: Roles | None,
) -> None:
    _draw_fighter(painter, services, rect, contender, look, roles, lit=False)
    x, color = rect.left + rect.width / 2, look.identity.primary
    if not contender.role:
        painter.canvas.text(x, rect.top + 138, "?", 40, color, "center", bold=True)
    _draw_join_prompt(painter, services, Rect(rect.left + 14, rect.top + 212, rect.width - 28, 76))


def draw_person(
    painter: Painter,
    services: ProfileServices,
    rect: Rect,
    contender: Contender,
    look: Look,
    roles: Roles | None,
    weapon: Row,
    focused: bool,
    ready: bool,
) -> None:
    """The card of a person, who may be at another machine."""
    left, top, width, _ = rect
    x, color, tr = left + width / 2, look.identity.primary, services.tr
    device = services.hub.seating.seated[contender.device_seat] if contender.is_here else None
    _draw_fighter(painter, services, rect, contender, look, roles, lit=focused or ready)
    title = outfit_worn_by(services, contender)["title"]
    under = tr(f"unlock.{title.id}") if title else _device_name(services, device) if device else ""
    if not contender.role:
        ink, y = palette.COMBO_ACTIVE if title else MUTED, top + 138 + 3 * sin(painter.seconds * 2)
        painter.text(x, top + 60, under, 13, ink, width - 24, "center")
        icons.weapon_icon(
            painter.canvas, x, y, 62, look_of(services.catalog.weapons, contender.weapon), color
        )
    place = Rect(left + 8, top + 204, width - 16, 40)
    draw_value(painter, services.feedback, weapon, place, 19, color if focused else None)
    status = Rect(left + 10, top + 250, width - 20, 40)
    if ready:
        painter.canvas.rect(*status, color, corner=3, glow=8)
        painter.text(x, top + 270, tr("lobby.ready"), 19, BLACK, width - 40, "center", True)
    elif device is None:
        painter.paragraph(status, tr("online.choosing"), 15, MUTED, "center")
    else:
        label = services.hub.prompts.action(device, "confirm" if focused else "start")
        painter.paragraph(status, tr("lobby.get_ready"), 15, MUTED, "center", lambda _: label)


def draw_kept(
    painter: Painter,
    services: ProfileServices,
    rect: Rect,
    contender: Contender,
    look: Look,
    roles: Roles | None,
) -> None:
    """A fighter of a resumed match, whose person has not come yet."""
    _draw_fighter(painter, services, rect, contender, look, roles, lit=False)
    place = Rect(rect.left + 14, rect.top + 212, rect.width - 28, 76)
    painter.paragraph(place, services.tr("online.kept"), 15, MUTED, "center")


def draw_shoulders(
    painter: Painter,
    services: ProfileServices,
    rect: Rect,
    device: Device,
    press: Callable[[Press], None],
) -> None:
    """The prompts of the buttons that change the role, on either side of it."""
    sides: tuple[Action, ...] = "tab_left", "tab_right"
    for action, middle in zip(sides, (rect.left + 34, rect.left + rect.width - 34), strict=True):
        label = services.hub.prompts.action(device, action)[:5]
        left = middle - prompt_width(label, 20) / 2
        button_prompt(painter.canvas, left, rect.top + 61, label, 20, palette.TEXT_SECONDARY)
        place = Rect(middle - 30, rect.top + 42, 60, 38)
        painter.hotspots.append(Hotspot(place, partial(press, Press(device, action))))


def _draw_fighter(
    painter: Painter,
    services: ProfileServices,
    rect: Rect,
    contender: Contender,
    look: Look,
    roles: Roles | None,
    lit: bool,
) -> None:
    left, top, width, _ = rect
    x, y, color = left + width / 2, top + 138, look.identity.primary
    painter.panel(rect, color if lit else fade(color, 0.55), lit)
    painter.canvas.glow(x, y, 90, additive(color, 0.16))
    painter.canvas.ring(x, y, 48, color, 1.5, 5)
    painter.canvas.ring(x, y, 57, fade(color, 0.5), 2, dashes=6, angle=painter.seconds * 0.5)
    painter.canvas.emblem(left + 24, top + 28, 8, look.identity.shape, color, glow=4)
    painter.text(x, top + 28, look.name, 20, color, width - 90, "center", bold=True)
    if roles and contender.role:
        roles.draw(services, painter, rect, contender, look)
    if contender.team is not None:
        team = f"T{contender.team + 1}"
        fill = (palette.RUNE_BLUE, palette.RIFT_ORANGE)[contender.team]
        painter.canvas.polygon(left + width - 32, y, 19, 6, fill)
        painter.canvas.text(left + width - 32, y, team, 16, BLACK, "center", bold=True)


def _draw_join_prompt(painter: Painter, services: ProfileServices, rect: Rect) -> None:
    """Name the button of a device that could still join, pads first."""
    hub = services.hub
    free = [device for device in hub.devices if hub.seating.seat_of(device) is None]
    free.sort(key=lambda device: (device != hub.last_used, not device.is_pad))
    text = services.tr("lobby.join" if free else "lobby.plug_in")
    painter.paragraph(
        rect, text, 15, MUTED, "center", lambda _: hub.prompts.action(free[0], "confirm")
    )


def _device_name(services: ProfileServices, device: Device) -> str:
    return device.name[:28] if device.is_pad else services.tr(f"remap.profile.{device.id}")
