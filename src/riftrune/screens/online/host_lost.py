"""Offers the guests of a co-op run to go on without its host."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from riftrune.engine.transport.addresses import NetworkError
from riftrune.online import connection
from riftrune.online.connection import OnlineSession, PrefsSource
from riftrune.online.takeover import Takeover, due_takeover
from riftrune.presentation.text.chat import speaker_label
from riftrune.screens.online.connecting import MessageScreen
from riftrune.screens.question import Answer, QuestionScreen
from riftrune.screens.screen import OnlineServices


class OpenLobby(Protocol):
    def __call__(self, connect: Callable[[PrefsSource], OnlineSession], ready_at: int) -> None:
        """In place of the present one. Its players get ready once so many games are in it."""


class HostLostOffer:
    def __init__(
        self, services: OnlineServices, online: OnlineSession, open_lobby: OpenLobby
    ) -> None:
        assert online.guest
        self._services = services
        self._online = online
        self._guest = online.guest
        self._open_lobby = open_lobby
        self._takeover: Takeover | None = None

    def tick(self) -> None:
        """The game goes on calling the host, and the offer closes if that answers."""
        if self._guest.is_connected:
            self._takeover = None
        elif not self._takeover and (takeover := due_takeover(self._services.home, self._online)):
            self._takeover = takeover
            wait = self._services.tr("takeover.wait"), lambda: None
            self._ask(takeover, [wait], lambda: not self._guest.is_connected)

    def ask_again(self) -> None:
        """After the game has given up calling."""
        if self._takeover:
            self._ask(self._takeover, [], lambda: True)

    def _ask(self, takeover: Takeover, more: list[Answer], is_open: Callable[[], bool]) -> None:
        services, tr = self._services, self._services.tr
        name = speaker_label(tr, 0, takeover.successor.seat, takeover.successor_name)
        answers: list[Answer] = [(tr("takeover.host_yourself"), partial(self._to_menu, takeover))]
        role = "alone"
        if takeover.is_successor:
            role, answers = "successor", [(tr("takeover.host"), partial(self._host, takeover))]
        elif takeover.can_follow:
            role = "follower"
            answers.insert(0, (tr("takeover.follow", name=name), partial(self._follow, takeover)))
        answers += [*more, (tr("online.leave"), services.router.go_home)]
        title, text = tr("takeover.title"), tr(f"takeover.{role}", name=name)
        services.speaker.play("panel_open")
        services.router.push(QuestionScreen(services, title, text, answers, is_open))

    def _host(self, takeover: Takeover) -> None:
        def connect(prefs: PrefsSource) -> OnlineSession:
            return connection.host_here(self._services.home, takeover.open_server(), prefs)

        self._move(connect, ready_at=2 if takeover.successor.followers else 1)

    def _follow(self, takeover: Takeover) -> None:
        self._move(takeover.follow, ready_at=1)

    def _move(self, connect: Callable[[PrefsSource], OnlineSession], ready_at: int) -> None:
        try:
            self._open_lobby(connect, ready_at)
        except NetworkError as error:
            self._services.router.push(MessageScreen(self._services, error.reason, **error.values))

    def _to_menu(self, takeover: Takeover) -> None:
        self._services.router.go_home()
        self._services.router.host_saved_run(takeover.copy.mode, takeover.copy.run)
