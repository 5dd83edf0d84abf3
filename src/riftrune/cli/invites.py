"""Invite codes on the command line. A missing relay or host is noticed before the game loads."""

import time
from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.errors import BadInputError, UserError
from riftrune.engine.transport import invite_codes, relays
from riftrune.engine.transport.addresses import Address, NetworkError, parse_address, resolve
from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.engine.transport.relay_port import RelayPort
from riftrune.online.connection import OnlineSession
from riftrune.online.invites import OpenInvite
from riftrune.presentation.text.languages import translator_for

_POLL_SECONDS: Final = 0.01


def relay_flag(typed: str | None) -> str | None:
    """The URL of `--relay`, or None without that flag."""
    if typed is None:
        return None
    if not typed.strip():  # or an unset shell variable would choose the public relays
        raise BadInputError("--relay: expected a URL such as https://relay.example.org")
    try:
        return relays.parse_relay(typed)
    except BadInputError as error:
        raise BadInputError(f"--relay: {error}") from None


def parse_target(words: Sequence[str], has_relay: bool) -> Address | InviteCode:
    """A code that was typed with spaces comes as several words."""
    typed = " ".join(words)
    if invite_codes.is_meant_as_code(typed):
        return invite_codes.parse_code(typed)
    if has_relay and any(mark in typed for mark in ".:"):
        raise BadInputError("--relay: works only with an invite code, and not with an address")
    if has_relay:
        return invite_codes.parse_code(typed)
    address = parse_address(typed)
    if invite_codes.could_be_code(typed):
        try:
            resolve(address)
        except NetworkError as unknown:
            try:
                return invite_codes.parse_code(typed)
            except BadInputError as mistyped:
                raise UserError(f"{unknown}. If it is a code: {mistyped}") from None
    return address


def open_invite(relay: str) -> OpenInvite:
    """Returns once the relay has answered."""
    invite = OpenInvite(relay)
    _wait_until(lambda: invite.port.relay_status != "connecting")
    if invite.port.relay_status != "connected":
        raise _no_answer(invite.port)
    return invite


def find_host(code: InviteCode, relay: str) -> RelayPort:
    """Returns once the code's host has answered a trial call."""
    port = relays.open_port(code, relay, listens=False)
    link = port.connect()
    _wait_until(lambda: port.paths or any(event.kind == "closed" for event in link.receive()))
    if not port.paths:
        raise _no_answer(port)
    link.close()
    return port


class InviteReporter:
    """Without a window: says how the connection runs, and replaces a code that has expired."""

    def __init__(self, online: OnlineSession, tell: Callable[[str], None]) -> None:
        self._online = online
        self._tell = tell
        self._last_told = {"relay": "relay connected"}

    def tick(self) -> None:
        online = self._online
        if online.hosting and (invite := online.hosting.invites.current):
            if invite.terms.is_expired:
                online.hosting.invites.add(invite := OpenInvite(invite.relay))
                self._tell(f"invite {invite.code}")
            if invite.port.relay_status == "unreachable":
                self._report("relay", translator_for()("invite.state.unreachable"))
            elif invite.port.relay_status == "connected":
                self._report("relay", "relay connected")
            for member in online.hosting.host.members:
                if path := online.path_to(member.id):
                    self._report(f"guest {member.id}", f"path {path} to guest {member.id}")
        elif online.guest and online.guest.is_connected and online.path:
            self._report("joined", "joined")
            self._report("path", f"path {online.path}")

    def _report(self, topic: str, line: str) -> None:
        if self._last_told.get(topic) != line:
            self._last_told[topic] = line
            self._tell(line)


def _no_answer(port: RelayPort) -> UserError:
    reason = relays.no_answer_reason(port)
    port.close()
    return UserError(translator_for()(f"online.error.{reason}"))


def _wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        time.sleep(_POLL_SECONDS)
