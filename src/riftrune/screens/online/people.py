"""Everyone who is connected, with their ping. The host can kick them here."""

from functools import partial

from riftrune.engine.input.menu import Press
from riftrune.engine.widgets.rows import Row
from riftrune.online.connection import Online
from riftrune.online.messages import sanitize_name
from riftrune.screens.online.inviting import can_invite, open_invitations
from riftrune.screens.online.listing import ListScreen
from riftrune.screens.services import Services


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
