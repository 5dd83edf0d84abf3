"""The player's Steam friends, to invite into the game at hand. It needs no overlay."""

from functools import partial
from typing import Final

from riftrune.engine.widgets.rows import Row
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.online.steam.lobbies import Friend
from riftrune.screens.online.listing import ListScreen
from riftrune.screens.services import Services
from riftrune.sim.units import FPS

_REFRESH_TICKS: Final = 2 * FPS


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
