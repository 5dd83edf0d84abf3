"""Two lists of people: those who are connected, and the Steam friends to invite."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.online.connection import Online
from riftrune.online.messages import sanitize_name
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.online.steam.lobbies import Friend
from riftrune.screens.screen import MARGIN, Screen, Ui
from riftrune.screens.services import Services
from riftrune.sim.units import FPS

_REFRESH_TICKS: Final = 2 * FPS


class ListScreen(Screen):
    title_key: str

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.menu = Menu(ui.speaker, self.rows)

    def rows(self) -> list[Row]:
        """The list, with at least one row."""
        raise NotImplementedError

    def confirm_prompt(self) -> str:
        """The name of the prompt for confirming the row under the cursor."""
        raise NotImplementedError

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        self.draw_title(painter, self.tr(self.title_key))
        painter.panel(Rect(MARGIN, 96, 1160, 498))
        self.menu.draw(painter, Rect(MARGIN + 24, 114, 1112, 462))
        row = self.menu.row
        self.draw_hint(painter, row.hint)
        confirm: list[tuple[Action, str]] = [("confirm", self.confirm_prompt())]
        self.draw_prompts(painter, [*(confirm if row.activate else ()), ("back", "back")])


class PeopleScreen(ListScreen):
    title_key = "prompt.people"

    def __init__(self, services: Services, online: Online) -> None:
        super().__init__(services)
        self.services = services
        self._online = online
        self._to_kick: int | None = None

    def press(self, press: Press) -> None:
        if press.action != "confirm":
            self._to_kick = None
        super().press(press)

    def confirm_prompt(self) -> str:
        return "choose" if can_invite(self.services) and self.menu.index == 0 else "kick"

    def rows(self) -> list[Row]:
        tr, guest = self.tr, self._online.guest
        assert guest
        rows = []
        if can_invite(self.services):
            label, hint = tr("steam.invite.label"), tr("steam.invite.hint")
            rows.append(Row(label, partial(open_invitations, self.services), hint=hint))
        for seat, place in enumerate(guest.lobby.places if guest.lobby else ()):
            if place.member is not None:
                name = sanitize_name(place.name) or tr("lobby.player_name", number=seat + 1)
                role = "away" if place.is_away else "player"
                rows.append(self._row(place.member, name, tr(f"online.role.{role}")))
        for watcher in guest.lobby.watchers if guest.lobby else ():
            role = tr("online.role.watcher")
            rows.append(self._row(watcher.member, sanitize_name(watcher.name) or role, role))
        return rows or [Row("–")]

    def _row(self, member: int, name: str, role: str) -> Row:
        tr, guest = self.tr, self._online.guest
        assert guest
        value = f"{role} · {guest.pings.get(member, 0)} ms"
        if not self._online.hosting or member == guest.member:
            return Row(name, value=value)
        hint = tr("online.kick_again" if member == self._to_kick else "online.kick", name=name)
        return Row(name, partial(self._kick, member), value, hint=hint)

    def _kick(self, member: int) -> None:
        assert self._online.hosting
        if self._to_kick == member:
            self._online.hosting.host.kick(member)
        self._to_kick = member


def can_invite(services: Services) -> bool:
    return bool(services.steam and services.steam.lobby)


def open_invitations(services: Services) -> None:
    assert services.steam
    services.router.push(InviteScreen(services, services.steam))


class InviteScreen(ListScreen):
    title_key = "steam.invite.label"

    def __init__(self, services: Services, steam: Steam) -> None:
        super().__init__(services)
        self.services = services
        self._steam = steam
        self._friends = {friend.user: friend for friend in lobbies.online_friends(steam)}
        self._was_sent: dict[int, bool] = {}

    def tick(self) -> None:
        if not can_invite(self.services):
            self.router.pop()
        elif self.age % _REFRESH_TICKS == 0:
            # Newcomers go to the end, so that nobody else slides under the cursor.
            self._friends |= {friend.user: friend for friend in lobbies.online_friends(self._steam)}

    def rows(self) -> list[Row]:
        nobody = Row(self.tr("steam.nobody"), dimmed=True)
        return [self._row(friend) for friend in self._friends.values()] or [nobody]

    def confirm_prompt(self) -> str:
        return "invite"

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
