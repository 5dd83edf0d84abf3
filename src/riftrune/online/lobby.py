"""The host's lobby: its guests and options, who gets which seat, and the setup that results."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from riftrune.bots.levels import BotLevel
from riftrune.engine.rollback.packets import MAX_SEATS, MAX_TICK
from riftrune.engine.transport.rate_limiter import Throttle
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.match.mode_specs import mode_spec_of
from riftrune.match.setup import Setup, mode_of
from riftrune.online.messages import (
    BadMessageError,
    Lobby,
    LobbySlot,
    Message,
    PlayerPrefs,
    encode,
    sanitize_name,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

EMPTY = LobbySlot()


@dataclass(eq=False)
class Member:
    """The host's record of one guest. It outlives a dropped connection for a while."""

    id: int
    link: SecureLink | None
    key: str  # the fingerprint of its installation
    name: str
    prefs: tuple[PlayerPrefs, ...]  # none for a spectator
    received_tick: int
    token: bytes = field(default_factory=lambda: secrets.token_bytes(16), repr=False)
    throttle: Throttle = field(default_factory=Throttle)
    is_waiting: bool = False  # has players, but no seat until the host hands a hero over

    def send(self, message: Message) -> None:
        if self.link:
            self.link.send(encode(message), reliable=True)


class ResumedRun(NamedTuple):
    """A saved run that the next match resumes."""

    run_id: str
    setup: Setup
    world: World
    slots: tuple[LobbySlot, ...]  # with no members yet


@dataclass
class HostOptions:
    """The host's choices. They may change at any time, and count from the next match."""

    rules: Setup
    seats: int = MAX_SEATS
    waits_until_full: bool = False
    seed: int | None = None  # None draws one for each match
    last_tick: int = MAX_TICK
    bots: list[BotLevel] = field(default_factory=list)  # for the seats that people leave free
    teams: Sequence[int | None] = (None,) * MAX_SEATS  # by seat
    bot_roles: Sequence[str] = ()  # in the order of `bots`
    resumed: ResumedRun | None = None  # then the next match is that one, with its own bots

    @property
    def open_seats(self) -> int:
        """In the next match. A resumed one has no more than it was begun with."""
        return min(self.seats, len(self.resumed.slots)) if self.resumed else self.seats

    @classmethod
    def resuming(cls, resumed: ResumedRun) -> "HostOptions":
        return cls(replace(resumed.setup, entrants=()), len(resumed.slots), resumed=resumed)


def check_prefs(
    prefs: Iterable[PlayerPrefs], catalog: Catalog, rules: Setup
) -> tuple[PlayerPrefs, ...]:
    """A guest's preferences with sanitized names. Raises BadMessageError if they are invalid."""
    safe = tuple(replace(player, name=sanitize_name(player.name)) for player in prefs)
    try:
        for player in safe:
            replace(rules, entrants=(entrant_of(rules, player),)).check(catalog)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadMessageError(str(error)) from None
    return safe


def check_lobby(lobby: Lobby[Setup], catalog: Catalog) -> str:
    """Raises ValueError unless it can be shown. Returns its mode."""
    default = PlayerPrefs()
    shown = (PlayerPrefs(weapon=p.weapon or default.weapon, role=p.role) for p in lobby.slots)
    check_prefs([default, *shown], catalog, lobby.rules)
    return mode_of(lobby.rules)


def entrant_of(rules: Setup, prefs: PlayerPrefs, team: int | None = None) -> msgspec.Struct:
    loadout = prefs.loadout if isinstance(prefs.loadout, dict) else {}
    role = {"role": prefs.role} if prefs.role else {}
    return mode_spec_of(rules).new_entrant(prefs.weapon, team, loadout | role)


def player_slots(members: Iterable[Member]) -> list[LobbySlot]:
    return [
        LobbySlot(
            member.id,
            one.name,
            one.weapon,
            one.outfit,
            ready=one.ready,
            role=one.role,
            owner=member.key,
        )
        for member in members
        if not member.is_waiting
        for one in member.prefs
    ]


def slots_of(options: HostOptions, members: Iterable[Member]) -> tuple[LobbySlot, ...]:
    people = player_slots(members)
    if options.resumed:
        return with_players(options.resumed.slots, people)
    bots = zip_longest(options.bots, options.bot_roles[: len(options.bots)])
    everyone = [*people, *(LobbySlot(bot=bot, ready=True, role=role or "") for bot, role in bots)]
    return tuple(
        replace(slot, team=options.teams[seat])
        for seat, slot in enumerate(everyone[: options.seats])
    )


def can_start(options: HostOptions, slots: Sequence[LobbySlot]) -> bool:
    fewest = mode_spec_of(options.rules).fewest_players
    sides = {seat if slot.team is None else -1 - slot.team for seat, slot in enumerate(slots)}
    taken = sum(slot.member is not None or slot.bot is not None for slot in slots)
    return (
        taken >= (options.open_seats if options.waits_until_full else fewest)
        and len(sides) >= min(fewest, options.seats)
        and all(slot.ready for slot in slots if slot.member is not None)
        and any(slot.member is not None for slot in slots)
    )


def new_setup(
    options: HostOptions, members: Sequence[Member], catalog: Catalog, seed: int
) -> tuple[Setup, list[LobbySlot]]:
    """The setup and the seats of a new match. Bots get random weapons."""
    rng, spec = Rng(seed), mode_spec_of(options.rules)
    slots = list(slots_of(options, members))
    prefs = [player for member in members for player in member.prefs]
    for seat in range(len(prefs), len(slots)):
        slots[seat] = replace(slots[seat], weapon=rng.pick(list(catalog.weapons)))
        prefs.append(PlayerPrefs(weapon=slots[seat].weapon, role=slots[seat].role))
    pairs = zip(prefs, slots, strict=True)
    entrants = [entrant_of(options.rules, player, slot.team) for player, slot in pairs]
    if spec.vacancy:
        entrants += [spec.vacancy] * (options.seats - len(slots))
        slots += [LobbySlot()] * (options.seats - len(slots))
    return replace(options.rules, entrants=tuple(entrants), seed=seed), slots


def assign_seats(slots: Sequence[LobbySlot], people: Sequence[LobbySlot]) -> list[int | None]:
    """A seat for each person, or None. Nobody gets a hero that belongs to another key.

    First each gets a hero of their key; among those who share one, names decide, and then the
    order. The others take an empty seat, and then a bot's.
    """
    free = [seat for seat, slot in enumerate(slots) if slot.member is None]
    free.sort(key=lambda seat: slots[seat] != EMPTY)
    seats: list[int | None] = [None] * len(people)
    for fits in (_is_namesake, _is_owner, lambda person, slot: not slot.is_kept):
        for number, person in enumerate(people):
            fitting = [seat for seat in free if fits(person, slots[seat])]
            if seats[number] is None and fitting:
                seats[number] = fitting[0]
                free.remove(fitting[0])
    return seats


def _is_owner(person: LobbySlot, slot: LobbySlot) -> bool:
    return slot.is_kept and slot.owner == person.owner


def _is_namesake(person: LobbySlot, slot: LobbySlot) -> bool:
    return _is_owner(person, slot) and slot.name == person.name


def with_players(slots: Sequence[LobbySlot], people: Sequence[LobbySlot]) -> tuple[LobbySlot, ...]:
    result = list(slots)
    for person, seat in zip(people, assign_seats(slots, people), strict=True):
        if seat is not None:
            result[seat] = claimed_slot(person, slots[seat])
    return tuple(result)


def claimed_slot(person: LobbySlot, slot: LobbySlot) -> LobbySlot:
    if slot == EMPTY:
        return person
    return replace(person, weapon=slot.weapon, role=slot.role, is_kept=True)
