"""The host's side of the handshake: keys, then the password or a knock, then its mods."""

from collections import Counter
from dataclasses import dataclass
from typing import Final, Protocol

from riftrune.content.mods import fingerprint
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.link import Link, LinkEvent
from riftrune.engine.transport.pake import Pake
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.online import messages
from riftrune.online.authenticator import Authenticator, Invite
from riftrune.online.messages import BadMessageError, Hello, Message, Reason, SecretKind, Versions
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

HELLO_TICKS: Final = 10 * FPS
KNOCK_TICKS: Final = 60 * FPS
MAX_CALLERS: Final = 16  # with a full game, that still leaves a port room for one more
MAX_KNOCKS: Final = 4

_SLOWEST_BYTES_PER_SECOND: Final = 32 << 10


class Seating(Protocol):
    """What the handshake needs of the host."""

    def has_seat(self, key: str) -> bool: ...
    def is_member(self, key: str, token: bytes) -> bool: ...
    def admit(self, link: SecureLink, hello: Hello) -> Reason | None:
        """Takes the link over, or says why not."""


def transfer_ticks(mod_bytes: int) -> int:
    """How much longer a handshake may take while the host's mods are sent and loaded."""
    return mod_bytes * FPS // _SLOWEST_BYTES_PER_SECOND


@dataclass(eq=False)
class Caller:
    """A connection that is not a member yet."""

    link: SecureLink
    invite: Invite | None
    deadline_tick: int
    is_stranger: bool = True
    pake: Pake | None = None
    is_let_in: bool = False  # by the password, the invite or the host
    knock: Hello | None = None
    has_mods: bool = False

    @property
    def counted_as(self) -> str:
        return f"address {self.link.address}" if self.is_stranger else f"key {self.link.peer_key}"

    @property
    def name(self) -> str:
        return messages.sanitize_name(self.knock.name) if self.knock else ""

    def send(self, message: Message) -> None:
        self.link.send(messages.encode(message), reliable=True)


class Handshake:
    def __init__(
        self, identity: Identity, authenticator: Authenticator, catalog: Catalog, seating: Seating
    ) -> None:
        self._identity = identity
        self._authenticator = authenticator
        self._versions = Versions.of(catalog)
        self._use_mods = messages.encode(messages.UseMods(catalog.mods))
        self._mods_fingerprint = fingerprint(catalog.mods)
        self._seating = seating
        self._callers: list[Caller] = []
        self._now = 0

    @property
    def knocks(self) -> list[Caller]:
        """Those who wait for the host's answer, oldest first."""
        return [caller for caller in self._callers if caller.knock]

    def accept(self, link: Link, mode: str, invite: Invite | None) -> None:
        caller = Caller(SecureLink(link, self._identity), invite, self._now + HELLO_TICKS)
        secret: SecretKind = "invite" if invite else "password" if self._secret(caller) else ""
        challenge, terms = messages.Challenge(self._versions), messages.Terms(mode, secret)
        caller.link.listen(messages.encode(challenge), messages.encode(terms))
        self._callers.append(caller)
        if len(self._callers) > MAX_CALLERS:
            self._refuse(self._most_expendable(), "busy")

    def answer(self, caller: Caller, lets_in: bool) -> None:
        """The host's answer to a knock."""
        if caller not in self._callers or not (hello := caller.knock):
            return
        caller.knock, caller.is_let_in = None, lets_in
        if not lets_in:
            self._authenticator.bar(caller.link.peer_key, caller.link.address, self._now)
        if reason := self._let_in(caller, hello) if lets_in else "declined":
            self._refuse(caller, reason)

    def tick(self, now: int) -> None:
        self._now = now
        for caller in list(self._callers):
            try:
                reason = self._receive(caller)
            except ValueError:
                reason = "bad_peer"
            if reason:
                self._refuse(caller, reason)

    def close(self) -> None:
        for caller in list(self._callers):
            self._refuse(caller, "host_left")

    def _secret(self, caller: Caller) -> str:
        if caller.invite:
            return caller.invite.code
        return "" if caller.link.is_local else self._authenticator.password

    def _most_expendable(self) -> Caller:
        """The oldest caller of the address that has the most.

        Half of the places stay for those whose key is not proved yet, as a seated player's is not
        at first. The other half shelter those who have got further.
        """
        counts = Counter(caller.counted_as for caller in self._callers)
        remote = [caller for caller in self._callers if not caller.link.is_local] or self._callers
        further = [each for each in remote if each.is_let_in or each.knock or not each.is_stranger]
        new = [caller for caller in remote if caller not in further]
        pool = new if len(new) > len(further) else further
        return max(pool, key=lambda caller: counts[caller.counted_as])

    def _receive(self, caller: Caller) -> Reason | None:
        events = caller.link.receive()
        if any(event.kind == "closed" for event in events):
            return "bad_peer"
        for event in events:
            if (reason := self._handle(caller, event)) or caller not in self._callers:
                return reason
        if self._now > caller.deadline_tick:
            return "unanswered" if caller.knock else "bad_peer"
        return None

    def _handle(self, caller: Caller, event: LinkEvent) -> Reason | None:
        if event.kind == "opened":
            return None
        if event.kind == "secured":
            return self._count_call(caller)
        if event.kind == "altered":
            return "altered"
        if event.kind == "reliable" and not caller.knock:
            match message := messages.decode_to_host(event.data):
                case messages.PakeStart(share) if self._secret(caller) and not caller.pake:
                    return self._answer_pake(caller, share)
                case Hello():
                    return self._greet(caller, message)
        raise BadMessageError("expected a greeting")

    def _count_call(self, caller: Caller) -> Reason | None:
        authenticator, key = self._authenticator, caller.link.peer_key
        caller.is_stranger = not self._seating.has_seat(key)
        caller.is_let_in = caller.link.is_local
        if caller.is_let_in or not caller.is_stranger:
            return None
        if not authenticator.calls.take(caller.counted_as, True, self._now):
            return "busy"
        is_expired = caller.invite and caller.invite.is_expired
        return "invite_expired" if is_expired and not authenticator.is_welcome(key) else None

    def _answer_pake(self, caller: Caller, share: bytes) -> Reason | None:
        """The answer tells the caller whether it guessed right, so it counts as a guess now."""
        if not self._authenticator.guesses.take(caller.counted_as, caller.is_stranger, self._now):
            return "barred"
        pake = caller.pake = Pake(self._secret(caller), caller.link.session_id, is_caller=False)
        pake.finish(share)
        caller.send(messages.PakeReply(pake.share, pake.proof))
        return None

    def _greet(self, caller: Caller, hello: Hello) -> Reason | None:
        if difference := self._versions.first_difference(hello.versions):
            return difference
        if caller.is_let_in:
            return self._let_in(caller, hello)
        authenticator, key = self._authenticator, caller.link.peer_key
        wrong_secret: Reason = "invite" if caller.invite else "password"
        if caller.pake:
            if not caller.pake.accepts(hello.proof):
                return wrong_secret
            authenticator.guesses.give_back(caller.counted_as, caller.is_stranger, self._now)
        # Two copies of the game may share a key, and the one that was not kicked stays a member.
        is_member = self._seating.is_member(key, hello.token)
        if authenticator.is_barred(key, caller.link.address, self._now) and not is_member:
            return "kicked"
        if not (caller.pake or is_member):
            if caller.invite or (authenticator.password and not authenticator.lets_strangers_knock):
                return wrong_secret
            if authenticator.must_knock(key, not caller.is_stranger):
                return self._knock(caller, hello)
        caller.is_let_in = True
        return self._let_in(caller, hello)

    def _knock(self, caller: Caller, hello: Hello) -> Reason | None:
        from_there = sum(each.counted_as == caller.counted_as for each in self.knocks)
        if len(self.knocks) >= MAX_KNOCKS or from_there >= MAX_KNOCKS - 1:
            return "busy"
        caller.knock, caller.deadline_tick = hello, self._now + KNOCK_TICKS
        caller.send(messages.Knocked())
        return None

    def _let_in(self, caller: Caller, hello: Hello) -> Reason | None:
        self._authenticator.welcome(caller.link.peer_key)
        if hello.mods != self._mods_fingerprint:
            return self._send_mods(caller)
        try:
            reason = self._seating.admit(caller.link, hello)
        except BadMessageError:
            return "bad_peer"
        if not reason:
            self._callers.remove(caller)
        return reason

    def _send_mods(self, caller: Caller) -> Reason | None:
        if caller.has_mods:
            return "bad_peer"
        size = len(self._use_mods)
        caller.has_mods, caller.deadline_tick = True, self._now + HELLO_TICKS + transfer_ticks(size)
        caller.send(messages.ModsFollow(size))
        caller.link.send(self._use_mods, reliable=True)
        return None

    def _refuse(self, caller: Caller, reason: Reason) -> None:
        self._callers.remove(caller)
        link = caller.link if caller.link.peer_key else caller.link.transport
        link.send(messages.encode(messages.Goodbye(reason)), reliable=True)
        link.close()
