"""The host names one guest who takes its run over if it is lost, and tells the others the way.

Since the host chooses beforehand, the guests need no vote once it is gone. Only the successor's
address is passed on, and only to players who can reach it.
"""

import ipaddress
from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.transport.invite_codes import as_code
from riftrune.online.hosted_match import HostedMatch
from riftrune.online.lobby import Member
from riftrune.online.messages import CanHost, Successor

_INVITE_PREFIX: Final = "invite:"


class _Candidate(NamedTuple):
    member: Member
    offer: CanHost
    followers: list[Member]


def is_reachable(address: str, from_address: str) -> bool:
    """Whether an IPv4 address means the same computer to somebody at the other one."""
    scope, own_scope = _scope_of(address), _scope_of(from_address)
    return scope is not None and own_scope is not None and scope >= own_scope


def _scope_of(address: str) -> int | None:
    """0 on this computer, 1 in a private network, 2 on the internet; None if it is no host."""
    try:
        parsed = ipaddress.IPv4Address(address)
    except ValueError:
        return None
    if parsed.is_multicast or parsed.is_unspecified or parsed.is_reserved:
        return None
    return 0 if parsed.is_loopback else 2 if parsed.is_global else 1


class Succession:
    def __init__(self) -> None:
        self._offers: dict[Member, CanHost] = {}
        self._told: dict[Member, Successor] = {}
        self._chosen: Member | None = None

    def note(self, member: Member, offer: CanHost) -> None:
        self._offers[member] = offer
        self._told.pop(member, None)  # it sends one whenever it has joined a match, or rejoined

    def update(self, match: HostedMatch, members: Sequence[Member], barred: Sequence[str]) -> None:
        """The guest whom most others can reach is chosen. Among equals, the choice stands."""
        self._offers = {m: offer for m, offer in self._offers.items() if m in members}
        players = [m for m in members if m.link and not m.link.is_local and match.seats_of(m)]
        candidates = [
            _Candidate(m, offer, [p for p in players if p is not m and _can_call(p, m, offer)])
            for m in players
            if (offer := self._offers.get(m)) and _can_call(m, m, offer)
        ]
        best = max(
            candidates, key=lambda c: (len(c.followers), c.member is self._chosen), default=None
        )
        self._chosen = best.member if best else None
        news = {player: _news_for(player, best, match, tuple(barred)) for player in players}
        for player, successor in news.items():
            if self._told.get(player) != successor:
                player.send(successor)
        self._told = news


def _can_call(caller: Member, successor: Member, offer: CanHost) -> bool:
    """A guest who came by an address has not agreed to a relay, so each keeps to its own way."""
    assert caller.link and successor.link
    addresses = successor.link.address, caller.link.address
    if all(address.startswith(_INVITE_PREFIX) for address in addresses):
        return as_code(offer.code) is not None
    return bool(offer.port) and is_reachable(*addresses)


def _news_for(
    player: Member, chosen: _Candidate | None, match: HostedMatch, barred: tuple[str, ...]
) -> Successor:
    if chosen is None or not (player is chosen.member or player in chosen.followers):
        return Successor()
    member, offer, followers = chosen
    seat = match.seats_of(member)[0]
    assert member.link
    if player is member:
        return Successor(member.key, seat, followers=len(followers), barred=barred)
    if member.link.address.startswith(_INVITE_PREFIX):
        return Successor(member.key, seat, code=offer.code)
    return Successor(member.key, seat, member.link.address, offer.port)
