"""Draws the lobby's card of a seat: free, or taken by a bot or a person."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import pi, sin

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row, draw_value, press_row
from riftrune.engine.widgets.painter import Hotspot, Painter, button_prompt, prompt_width
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.style import Look, identities
from riftrune.screens.looks import outfit_worn_by
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices
from riftrune.screens.screens_spec import Roles


@dataclass
class SeatCard:
    """One card, for one frame. Call the `draw_` method that fits who has the seat."""

    painter: Painter
    services: ProfileServices
    rect: Rect
    roles: Roles | None

    def draw_free(self, seat: int) -> None:
        painter, identity = self.painter, identities(self.services.settings)[seat]
        painter.panel(self.rect)
        ink = fade(identity.primary, 0.35 + 0.15 * sin(painter.seconds * 3 + seat))
        x, y = self.rect.left + self.rect.width / 2, self.rect.top + 120
        painter.canvas.emblem(x, y, 30, identity.shape, CLEAR, ink, 2)
        painter.canvas.ring(x, y, 56, FAINT, 1.5, dashes=16, angle=painter.seconds * 0.2)
        self._draw_join_prompt(self._footer(196, 90))

    def draw_bot(self, participant: Participant, look: Look) -> None:
        self._draw_fighter(participant, look, lit=False)
        x, color = self.rect.left + self.rect.width / 2, look.identity.primary
        if not participant.role:
            self.painter.canvas.text(x, self.rect.top + 138, "?", 40, color, "center", bold=True)
        self._draw_join_prompt(self._footer())

    def draw_reserved(self, participant: Participant, look: Look) -> None:
        """A fighter of a resumed match, whose player has not joined yet."""
        self._draw_fighter(participant, look, lit=False)
        self.painter.paragraph(self._footer(), self.services.tr("online.kept"), 15, MUTED, "center")

    def draw_waiting(self, participant: Participant, look: Look, text: str, ink: Color) -> None:
        """A fighter who is named but has no device. [b] in `text` is the button that joins."""
        self._draw_fighter(participant, look, lit=False)
        x, y, identity = self.rect.left + self.rect.width / 2, self.rect.top + 138, look.identity
        self.painter.canvas.emblem(x, y, 20, identity.shape, CLEAR, identity.primary, 2)
        label = self.services.hub.prompts.action(self.services.hub.prompted, "confirm")
        self.painter.paragraph(self._footer(), text, 17, ink, "center", lambda _: label)

    def draw_person(
        self, participant: Participant, look: Look, weapon: Row, focused: bool, ready: bool
    ) -> None:
        """The person may be at another machine."""
        painter, services, (left, top, width, _) = self.painter, self.services, self.rect
        x, color, tr = left + width / 2, look.identity.primary, services.tr
        device = (
            services.hub.seating.seated[participant.device_seat] if participant.is_here else None
        )
        self._draw_fighter(participant, look, lit=focused or ready)
        if not participant.role:
            title = outfit_worn_by(services, participant)["title"]
            under = tr(f"unlock.{title.id}") if title else _device_name(tr, device)
            ink = palette.COMBO_ACTIVE if title else MUTED
            painter.text(x, top + 60, under, 13, ink, width - 24, "center")
            y = top + 138 + 3 * sin(painter.seconds * 2)
            icon = icons.icons_of(services.catalog).get(f"weapon.{participant.weapon}")
            icons.draw(painter.canvas, x, y, 62, icon, color)
        elif self.roles and self.roles.is_unarmed(services, participant.role):
            weapon = Row("", value=tr("lobby.unarmed"))
        area = Rect(left + 8, top + 224, width - 16, 34)
        draw_value(painter, services.feedback, weapon, area, 19, color if focused else None)
        status = Rect(left + 10, top + 259, width - 20, 34)
        if ready:
            painter.canvas.rect(*status, color, corner=3, glow=8)
            painter.text(x, top + 276, tr("lobby.ready"), 19, BLACK, width - 40, "center", True)
        elif device is None:
            painter.paragraph(status, tr("online.choosing"), 15, MUTED, "center")
        else:
            label = services.hub.prompts.action(device, "confirm" if focused else "start")
            painter.paragraph(status, tr("lobby.get_ready"), 15, MUTED, "center", lambda _: label)

    def draw_own_options(self, row: Row, look: Look, focused: bool) -> None:
        """The line above the weapon that shows a local player's options, and opens them."""
        painter, color = self.painter, look.identity.primary
        area = Rect(self.rect.left + 10, self.rect.top + 198, self.rect.width - 20, 26)
        fill, rim = (fade(color, 0.16), color) if focused else (CLEAR, FAINT)
        painter.canvas.rect(*area, fill, rim, 1, corner=3)
        x, y = area.left + area.width / 2, area.top + area.height / 2
        ink = palette.TEXT if focused else palette.TEXT_SECONDARY
        painter.text(x, y, row.label, 13, ink, area.width - 14, "center")
        click = partial(press_row, self.services.feedback, row, "confirm")
        painter.hotspots.append(Hotspot(area, click))

    def draw_name_button(self, row: Row, look: Look, focused: bool) -> None:
        """The frame around a local player's name, which opens the list of profiles."""
        painter, color = self.painter, look.identity.primary
        area = Rect(self.rect.left + 10, self.rect.top + 10, self.rect.width - 20, 35)
        fill, rim = (fade(color, 0.16), color) if focused else (CLEAR, FAINT)
        painter.canvas.rect(*area, fill, rim, 1, corner=3)
        x, y = area.left + area.width - 16, area.top + area.height / 2
        painter.canvas.polygon(x, y, 6, 3, color if focused else MUTED, angle=pi / 2)
        click = partial(press_row, self.services.feedback, row, "confirm")
        painter.hotspots.append(Hotspot(area, click))

    def draw_role_buttons(self, device: Device, press: Callable[[Press], None]) -> None:
        """The shoulder buttons that change the role, on either side of its name."""
        painter, (left, top, width, _) = self.painter, self.rect
        sides: dict[Action, float] = {"tab_left": left + 34, "tab_right": left + width - 34}
        for action, middle in sides.items():
            label = self.services.hub.prompts.action(device, action)[:5]
            x = middle - prompt_width(label, 20) / 2
            button_prompt(painter.canvas, x, top + 61, label, 20, palette.TEXT_SECONDARY)
            area = Rect(middle - 30, top + 42, 60, 38)
            painter.hotspots.append(Hotspot(area, partial(press, Press(device, action))))

    def _draw_fighter(self, participant: Participant, look: Look, lit: bool) -> None:
        painter, (left, top, width, _) = self.painter, self.rect
        x, y, color = left + width / 2, top + 138, look.identity.primary
        painter.panel(self.rect, color if lit else fade(color, 0.55), lit)
        painter.canvas.glow(x, y, 90, additive(color, 0.16))
        painter.canvas.ring(x, y, 48, color, 1.5, 5)
        painter.canvas.ring(x, y, 57, fade(color, 0.5), 2, dashes=6, angle=painter.seconds * 0.5)
        painter.canvas.emblem(left + 24, top + 28, 8, look.identity.shape, color, glow=4)
        painter.text(x, top + 28, look.name, 20, color, width - 90, "center", bold=True)
        if self.roles and participant.role:
            self.roles.draw(self.services, painter, self.rect, participant, look)
        if participant.team is not None:
            team = self.services.tr("hud.team_tag", number=participant.team + 1)
            fill = (palette.RUNE_BLUE, palette.RIFT_ORANGE)[participant.team]
            painter.canvas.polygon(left + width - 32, y, 19, 6, fill)
            painter.canvas.text(left + width - 32, y, team, 16, BLACK, "center", bold=True)

    def _footer(self, top: float = 212, height: float = 76) -> Rect:
        return Rect(self.rect.left + 14, self.rect.top + top, self.rect.width - 28, height)

    def _draw_join_prompt(self, area: Rect) -> None:
        """Name the button of a device that could still join, pads first."""
        hub = self.services.hub
        free = [device for device in hub.devices if hub.seating.seat_of(device) is None]
        free.sort(key=lambda device: (device != hub.prompted, not device.is_pad))
        lacks_pad = hub.prompted.is_pad and not any(device.is_pad for device in free)
        key = "lobby.plug_in_or_join" if lacks_pad else "lobby.join"
        text = self.services.tr(key if free else "lobby.plug_in")
        label = hub.prompts.action(free[0], "confirm") if free else ""
        self.painter.paragraph(area, text, 15, MUTED, "center", lambda _: label)


def _device_name(tr: Translator, device: Device | None) -> str:
    if device is None:
        return ""
    return device.name[:28] if device.is_pad else tr(f"remap.profile.{device.id}")
