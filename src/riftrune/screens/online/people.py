"""Two lists of people: those who are connected, and the Steam friends to invite."""

from functools import partial
from typing import Final, TypeGuard

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.online.connection import OnlineSession
from riftrune.online.messages import sanitize_name
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.online.steam.lobbies import Friend
from riftrune.screens.online.requests import HostRequests
from riftrune.screens.screen import MARGIN, Screen, Ui
from riftrune.sim.units import FPS

_REFRESH_TICKS: Final = 2 * FPS


def can_invite(steam: Steam | None) -> TypeGuard[Steam]:
    return bool(steam and steam.lobby)


class PeopleScreen(Screen[Ui]):
    """Everyone who is connected, with their ping. Here the host kicks, and answers requests."""

    def __init__(self, ui: Ui, online: OnlineSession, steam: Steam | None) -> None:
        super().__init__(ui)
        self.menu = Menu(ui.feedback, self._rows)
        self._steam = steam
        self._online = online
        self._requests = online.hosting and HostRequests(ui, online.hosting.host)
        self._to_kick: int | None = None

    def press(self, press: Press) -> None:
        if press.action != "confirm":
            self._to_kick = None
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        kicks = getattr(self.menu.row.activate, "func", None) == self._kick
        _draw_list(self, painter, "prompt.people", self.menu, "kick" if kicks else "choose")

    def _rows(self) -> list[Row]:
        tr, guest = self.tr, self._online.guest
        assert guest
        rows = []
        if can_invite(steam := self._steam):
            label, hint = tr("steam.invite.label"), tr("steam.invite.hint")
            invite = partial(InviteScreen, self.services, steam)
            rows.append(Row(label, lambda: self.router.push(invite()), hint=hint))
        for seat, slot in enumerate(guest.lobby.slots if guest.lobby else ()):
            if slot.member is not None:
                name = sanitize_name(slot.name) or tr("lobby.player_name", number=seat + 1)
                role = "away" if slot.is_away else "player"
                rows.append(self._row(slot.member, name, tr(f"online.role.{role}")))
        for watcher in guest.lobby.spectators if guest.lobby else ():
            role = tr("online.role.watcher")
            rows.append(self._row(watcher.member, sanitize_name(watcher.name) or role, role))
        if self._requests:
            rows += [*self._requests.hero_rows(), *self._requests.rows()]
        return rows or [Row("–")]

    def _row(self, member: int, name: str, role: str) -> Row:
        tr, guest = self.tr, self._online.guest
        assert guest
        value = f"{role} · {guest.pings.get(member, 0)} ms"
        if path := self._online.path if member == guest.member else self._online.path_to(member):
            value += f" · {tr(f'invite.path.{path}')}"
        if not self._online.hosting or member == guest.member:
            return Row(name, value=value)
        hint = tr("online.kick_again" if member == self._to_kick else "online.kick", name=name)
        return Row(name, partial(self._kick, member), value, hint=hint)

    def _kick(self, member: int) -> None:
        assert self._online.hosting
        if self._to_kick == member:
            self._online.hosting.host.kick(member)
        self._to_kick = member


class InviteScreen(Screen[Ui]):
    """The player's Steam friends, to invite into this game. It needs no Steam overlay."""

    def __init__(self, ui: Ui, steam: Steam) -> None:
        super().__init__(ui)
        self.menu = Menu(ui.feedback, self._rows)
        self._steam = steam
        self._friends = {friend.user: friend for friend in lobbies.online_friends(steam)}
        self._was_sent: dict[int, bool] = {}

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def tick(self) -> None:
        if not can_invite(self._steam):
            self.router.pop()
        elif self.age % _REFRESH_TICKS == 0:
            # Newcomers go to the end, so that nobody else slides under the cursor.
            self._friends |= {friend.user: friend for friend in lobbies.online_friends(self._steam)}

    def _rows(self) -> list[Row]:
        nobody = Row(self.tr("steam.nobody"), dimmed=True)
        return [self._row(friend) for friend in self._friends.values()] or [nobody]

    def draw(self, painter: Painter) -> None:
        _draw_list(self, painter, "steam.invite.label", self.menu, "invite")

    def _row(self, friend: Friend) -> Row:
        tr = self.tr
        if friend.lobby == self._steam.lobby:
            return Row(friend.name, value=tr("steam.friend.here"), dimmed=True)
        state = "playing" if friend.is_in_game else "online"
        if friend.user in self._was_sent:
            state = "invited" if self._was_sent[friend.user] else "not_sent"
        value, hint = tr(f"steam.friend.{state}"), tr("steam.invite.hint")
        return Row(friend.name, partial(self._invite, friend), value, hint=hint)

    def _invite(self, friend: Friend) -> None:
        self._was_sent[friend.user] = lobbies.invite(self._steam, friend)


def _draw_list(screen: Screen[Ui], painter: Painter, title: str, menu: Menu, prompt: str) -> None:
    """`title` is the key of a text. `prompt` shows while the selected row can be confirmed."""
    screen.draw_title(painter, screen.tr(title))
    painter.panel(Rect(MARGIN, 96, 1160, 498))
    menu.draw(painter, Rect(MARGIN + 24, 114, 1112, 462))
    screen.draw_hint(painter, menu.row.hint)
    confirm: list[tuple[Action, str]] = [("confirm", prompt)] if menu.row.activate else []
    screen.draw_prompts(painter, [*confirm, ("back", "back")])
