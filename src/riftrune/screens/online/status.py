"""Draws the connection's status: the host's address, pings, the network overlay and warnings."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.transport.addresses import Address, own_address_toward
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED, PANEL
from riftrune.online.connection import OnlineSession
from riftrune.online.guest import Guest
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.messages import sanitize_name
from riftrune.presentation import palette
from riftrune.screens.screen import MARGIN

_GRADES: Final = (
    (60, palette.HP_FULL),
    (140, palette.HP_MEDIUM),
    (float("inf"), palette.HP_CRITICAL),
)
_STALL_SHOWN_TICKS: Final = 20
# Set aside for documentation, so it is reached by the default route and is nobody's.
_FAR_AWAY: Final = "192.0.2.1"


def draw_ping(painter: Painter, x: float, y: float, ping_ms: int) -> None:
    color = _draw_bars(painter, x, y, ping_ms)
    painter.text(x + 24, y, f"{min(ping_ms, 9999)} ms", 12, color, 62)


def draw_overlay(painter: Painter, tr: Translator, guest: Guest, match: JoinedMatch) -> None:
    ping = guest.ping_ms or max(guest.pings.values(), default=0)
    figures = {"delay": match.session.delay_frames, "depth": match.sync_layer.last_rollback_frames}
    rect = Rect(WIDTH / 2 - 200 * painter.scale, 688, 400 * painter.scale, 28)
    painter.canvas.rect(*rect, PANEL, corner=4)
    _draw_bars(painter, rect.left + 10, 702, ping)
    text = tr("online.figures", ping=min(ping, 9999), **figures)
    painter.text(rect.left + 38, 702, text, 13, palette.TEXT_SECONDARY, rect.width - 48)


def draw_connection_problem(
    painter: Painter, tr: Translator, guest: Guest, match: JoinedMatch, names: Sequence[str]
) -> None:
    away = [
        sanitize_name(slot.name) or names[seat]
        for seat, slot in enumerate(match.slots)
        if slot.is_away and seat not in match.own_seats
    ]
    if not guest.is_connected:
        text = tr("online.reconnecting", seconds=guest.reconnect_seconds_left)
    elif guest.lobby and guest.lobby.is_paused and not match.own_seats:
        text = tr("online.paused")
    elif match.session.stalled_in_a_row > _STALL_SHOWN_TICKS:
        text = tr("online.stalled")
    elif match.sync_layer.tick == 0:
        text = tr("online.loading")
    elif away:
        text = tr("online.away", names=", ".join(away))
    else:
        return
    _draw_line(painter, 658, text)


def draw_request(painter: Painter, text: str) -> None:
    _draw_line(painter, 628, text)


def _draw_line(painter: Painter, top: float, text: str) -> None:
    size = painter.fitted(text, 14, 600)
    width = text_width(text, size) + 24
    painter.canvas.rect((WIDTH - width) / 2, top, width, 26, fade(PANEL, 0.7), corner=4)
    painter.canvas.text(WIDTH / 2, top + 13, text, size, palette.HP_MEDIUM, "center")


def _draw_bars(painter: Painter, x: float, y: float, ping_ms: int) -> Color:
    grade, color = next((n, color) for n, (most, color) in enumerate(_GRADES) if ping_ms <= most)
    for bar in range(len(_GRADES)):
        height = 5 + 4 * bar
        fill = color if bar < len(_GRADES) - grade else FAINT
        painter.canvas.rect(x + 6 * bar, y + 7 - height, 4, height, fill)
    return color


class AddressPanel:
    def __init__(self, online: OnlineSession) -> None:
        self._online = online
        self._mapping = online.hosting and online.hosting.mapping
        self._address = online.label[:48]
        if online.hosting and (bound := online.hosting.address) and bound.host == "0.0.0.0":
            own = own_address_toward(_FAR_AWAY) or "localhost"
            self._address = str(Address(own, bound.port))

    def draw(self, painter: Painter, tr: Translator) -> None:
        right, mapping = WIDTH - MARGIN, self._mapping
        where = " · ".join([*self._code(tr), self._address])
        painter.text(right, 28, where, 14, palette.TEXT, 520, "right", bold=True)
        if paths := self._paths(tr):
            painter.text(right, 68, " · ".join(paths), 13, palette.TEXT_SECONDARY, 560, "right")
        elif mapping:
            text = tr(f"online.mapping.{mapping.status}", host=mapping.public_host[:40])
            painter.text(right, 68, text, 12, MUTED, 560, "right")

    def _code(self, tr: Translator) -> list[str]:
        hosting = self._online.hosting
        if not (hosting and (invite := hosting.invites.current)):
            return []
        if invite.state == "connected":
            return [tr("invite.code", code=invite.code)]
        return [tr(f"invite.short.{invite.state}")]

    def _paths(self, tr: Translator) -> list[str]:
        """A guest's own path, or how many of the host's guests have each."""
        online = self._online
        if not online.hosting:
            return [tr(f"invite.own_path.{online.path}")] if online.path else []
        counts = Counter(online.path_to(member.id) for member in online.hosting.host.members)
        return [f"{tr(f'invite.path.{path}')}: {count}" for path, count in counts.items() if path]
