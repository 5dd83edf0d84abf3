"""The guest's side of one connection's handshake, up to the point where it may greet the host."""

from typing import NamedTuple

from riftrune.engine.transport.link import LinkEvent
from riftrune.engine.transport.pake import Pake
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online import messages
from riftrune.online.messages import BadMessageError, Versions


class Disconnect(NamedTuple):
    """Why the connection ended."""

    reason: str  # "left", or the last part of a text `online.error.*`, as is each `messages.Reason`
    host: object = ""  # if versions differ: the host's, and this machine's
    own: object = ""


class GuestHandshake:
    def __init__(self, link: SecureLink, versions: Versions, password: str) -> None:
        self.terms: messages.Terms | None = None
        self.proof: bytes | None = None  # for the greeting, once the host has proved itself
        self._link = link
        self._versions = versions
        self._password = password
        self._pake: Pake | None = None

    def handle(self, event: LinkEvent) -> Disconnect | None:
        """Takes each message until there is a `proof`. Raises ValueError if it makes no sense."""
        match event.kind, messages.decode_to_guest(event.data):
            case "clear", messages.Challenge(versions):
                if differs := self._versions.first_difference(versions):
                    theirs, ours = getattr(versions, differs), getattr(self._versions, differs)
                    return Disconnect(differs, theirs, ours)
                self._link.call(event.data)
                return None
            case "clear", messages.Goodbye(reason):  # anybody could have sent it
                return Disconnect("busy" if reason == "busy" else "altered")
            case "reliable", messages.Goodbye(reason):
                return Disconnect(reason)
            case "secured", messages.Terms(mode) as terms if mode in MODE_SPECS:
                return self._start_pake(terms)
            case "reliable", messages.PakeReply(share, proof) if self._pake and self.terms:
                self._pake.finish(share)
                if not self._pake.accepts(proof):
                    return Disconnect(self.terms.secret)
                self.proof = self._pake.proof
                return None
        raise BadMessageError("an unexpected message in the handshake")

    def _start_pake(self, terms: messages.Terms) -> Disconnect | None:
        self.terms = terms
        if not self._password:
            self.proof = b""
        elif not terms.secret:  # which is just what a man in the middle would claim
            return Disconnect("unproven")
        else:
            self._pake = Pake(self._password, self._link.session_id, is_caller=True)
            self._link.send(messages.encode(messages.PakeStart(self._pake.share)), reliable=True)
        return None
