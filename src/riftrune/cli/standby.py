"""A guest without a window whose host is lost: it gets the next connection ready beside the old.

It changes over only when another of the run's players is at the new one. So a guest whose own
line is down does not split the run, and still rejoins the old host.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from riftrune.engine.transport.addresses import NetworkError
from riftrune.online import connection
from riftrune.online.connection import OnlineSession
from riftrune.online.messages import PlayerPrefs
from riftrune.online.takeover import Takeover, due_takeover
from riftrune.profile.home import Home


class Standby:
    def __init__(self, home: Home, online: OnlineSession, tell: Callable[[str], None]) -> None:
        assert online.guest
        self._home = home
        self._online = online
        self._guest = online.guest
        self._tell = tell
        self._takeover: Takeover | None = None
        self._next: OnlineSession | None = None
        self._has_changed_over = False

    def tick(self) -> OnlineSession | None:
        """Returns the session to go on with. The caller then owns it."""
        if self._guest.is_connected:
            self.close()
        elif not self._takeover and (takeover := due_takeover(self._home, self._online)):
            self._takeover = takeover
            try:
                self._next = self._open(takeover)
            except NetworkError as error:
                self._tell(f"cannot go on without the host: {error}")
        if not (session := self._next):
            return None
        session.tick()
        if not self._has_met(session):
            return None
        self._next, self._has_changed_over = None, True
        self._tell(f"{'hosting the run on' if session.hosting else 'new host'} {session.label}")
        return session

    def close(self) -> None:
        if self._next:
            self._next.close()
        self._next = self._takeover = None

    def _open(self, takeover: Takeover) -> OnlineSession | None:
        if takeover.is_successor and takeover.successor.followers:
            return connection.host_here(self._home, takeover.open_server(), self._prefs)
        return takeover.follow(self._prefs) if takeover.can_follow else None

    def _prefs(self, mode: str) -> Sequence[PlayerPrefs]:
        return [replace(one, ready=self._has_changed_over) for one in self._guest.prefs(mode)]

    def _has_met(self, session: OnlineSession) -> bool:
        assert session.guest and self._takeover
        if not (session.guest.is_connected and session.hosting):
            return session.guest.is_connected
        owners = {slot.owner for slot in self._takeover.copy.match.slots}
        return sum(member.key in owners for member in session.hosting.host.members) > 1
