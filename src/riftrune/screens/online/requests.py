"""What the person at the host must decide: who comes in, and who gets which hero."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from riftrune.engine.transport.identity import readable
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.theme import ACCENT
from riftrune.match.setup import mode_of
from riftrune.online.handshake import Caller
from riftrune.online.host import Host
from riftrune.online.lobby import Member
from riftrune.online.messages import sanitize_name
from riftrune.screens.question import Answer, QuestionScreen
from riftrune.screens.screen import Ui
from riftrune.screens.screens_spec import online_screens


class Request(NamedTuple):
    subject: Caller | Member
    title: str
    open: Callable[[], None]  # shows the question


class HostRequests:
    def __init__(self, ui: Ui, host: Host) -> None:
        self._ui = ui
        self._host = host
        self._announced: set[Caller | Member] = set()
        self._asked: set[Caller | Member] = set()

    @property
    def pending(self) -> list[Request]:
        host = self._host
        knocks = [self._knock(caller) for caller in host.handshake.knocks]
        return knocks + [self._wait(member) for member in host.choosing if member.is_waiting]

    def tick(self, may_ask: bool) -> None:
        """Announces each request once, and shows its question once, when it `may_ask`."""
        pending = self.pending
        subjects = {request.subject for request in pending}
        for request in pending:
            if request.subject not in self._announced:
                self._ui.speaker.play("menu_knock")
                if not (may_ask or self._ui.router.top.is_play):  # a match shows its own line
                    self._ui.toasts.show(self._ui.tr("prompt.people"), request.title, ACCENT)
        self._announced = subjects
        self._asked &= subjects
        if may_ask and (new := [each for each in pending if each.subject not in self._asked]):
            self._asked.add(new[0].subject)
            new[0].open()

    def rows(self) -> list[Row]:
        tr = self._ui.tr
        return [Row(each.title, each.open, hint=tr("online.request.hint")) for each in self.pending]

    def hero_rows(self) -> list[Row]:
        """One for each hero whose player is not there."""
        tr, can_give = self._ui.tr, bool(self._receivers())
        value, hint = tr("online.hero.absent"), tr("online.hero.hint")
        return [
            Row(
                self._hero(seat), partial(self._offer, seat) if can_give else None, value, hint=hint
            )
            for seat in self._host.heroes.absent
        ]

    def _knock(self, caller: Caller) -> Request:
        tr, handshake = self._ui.tr, self._host.handshake
        title = tr("online.knock.title", name=caller.name or tr("online.nameless"))

        def ask() -> None:
            key, address = readable(caller.link.peer_key), caller.link.address[:40]
            answers: list[Answer] = [
                (tr("online.knock.refuse"), partial(handshake.answer, caller, False)),
                (tr("online.knock.let_in"), partial(handshake.answer, caller, True)),
            ]
            text = tr("online.knock.text", address=address, fingerprint=key)
            self._ask(title, text, answers, lambda: caller in handshake.knocks)

        return Request(caller, title, ask)

    def _wait(self, member: Member) -> Request:
        tr, host, heroes = self._ui.tr, self._host, self._host.heroes
        kind = "identify" if heroes.is_unidentified(member) else "no_hero"
        title = tr(f"online.{kind}.title", name=self._name(member))

        def ask() -> None:
            is_old_run = kind == "identify"
            answers: list[Answer] = [
                (self._hero(seat), partial(heroes.hand_over, seat, member))
                for seat in (heroes.unowned if is_old_run else heroes.absent)
            ]
            if is_old_run:
                answers.insert(0, (tr("online.identify.new"), partial(heroes.mark_as_new, member)))
            else:
                answers.insert(0, (tr("online.no_hero.keep"), lambda: None))
            text = tr(f"online.{kind}.text", fingerprint=readable(member.key))
            self._ask(title, text, answers, lambda: member.is_waiting and member in host.members)

        return Request(member, title, ask)

    def _offer(self, seat: int) -> None:
        tr, heroes = self._ui.tr, self._host.heroes
        answers: list[Answer] = [(tr("online.no_hero.keep"), lambda: None)]
        answers += [
            (self._name(member), partial(heroes.hand_over, seat, member))
            for member in self._receivers()
        ]
        self._ask(self._hero(seat), tr("online.hero.hint"), answers, lambda: seat in heroes.absent)

    def _ask(
        self, title: str, text: str, answers: list[Answer], is_open: Callable[[], bool]
    ) -> None:
        self._ui.router.push(QuestionScreen(self._ui, title, text, answers, is_open))

    def _receivers(self) -> list[Member]:
        return [member for member in self._host.choosing if member.prefs]

    def _name(self, member: Member) -> str:
        return member.name or self._ui.tr("online.nameless")

    def _hero(self, seat: int) -> str:
        tr, slot = self._ui.tr, self._host.heroes.slots[seat]
        name = sanitize_name(slot.name) or tr("lobby.player_name", number=seat + 1)
        roles = online_screens()[mode_of(self._host.options.rules)].lobby.roles
        role = [tr.name(roles.section, slot.role)] if roles and slot.role else []
        return " · ".join((name, tr.name("weapon", slot.weapon), *role))
