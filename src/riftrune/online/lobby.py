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
from riftrune.engine.transport.link import Link
from riftrune.engine.transport.rate_limiter import Throttle
from riftrune.match.mode_specs import mode_spec_of
from riftrune.match.setup import Setup, mode_of
from riftrune.online.messages import (
    BadMessageError,
    Lobby,
    Message,
    Place,
    PlayerPrefs,
    encode,
    sanitize_name,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

EMPTY = Place()


@dataclass(eq=False)
class Member:
    """The host's record of one guest. It outlives a dropped connection for a while."""

    id: int
    link: Link | None
    name: str
    prefs: tuple[PlayerPrefs, ...]  # none for a spectator
    heard_tick: int
    token: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    throttle: Throttle = field(default_factory=Throttle)

    def send(self, message: Message) -> None:
        if self.link:
            self.link.send(encode(message), reliable=True)


class Resumption(NamedTuple):
    """A saved run that the next match resumes."""

    label: str  # the saved run's id
    setup: Setup
    world: World
    places: tuple[Place, ...]  # with no members yet


@dataclass
class Plan:
    """The host's choices. They may change at any time, and count from the next match."""

    rules: Setup
    seats: int = MAX_SEATS
    waits_until_full: bool = False
    seed: int | None = None  # None draws one for each match
    last_tick: int = MAX_TICK
    bots: list[BotLevel] = field(default_factory=list)  # for the seats that people leave free
    teams: Sequence[int | None] = (None,) * MAX_SEATS  # by seat
    bot_roles: Sequence[str] = ()  # in the order of `bots`
    resumed: Resumption | None = None  # then the next match is that one, with its own bots

    @property
    def open_seats(self) -> int:
        """In the next match. A resumed one has no more than it was begun with."""
        return min(self.seats, len(self.resumed.places)) if self.resumed else self.seats

    @classmethod
    def resuming(cls, resumed: Resumption) -> "Plan":
        return cls(replace(resumed.setup, entrants=()), len(resumed.places), resumed=resumed)


def checked(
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
    shown = (PlayerPrefs(weapon=p.weapon or default.weapon, role=p.role) for p in lobby.places)
    checked([default, *shown], catalog, lobby.rules)
    return mode_of(lobby.rules)


def entrant_of(rules: Setup, prefs: PlayerPrefs, team: int | None = None) -> msgspec.Struct:
    loadout = prefs.loadout if isinstance(prefs.loadout, dict) else {}
    role = {"role": prefs.role} if prefs.role else {}
    return mode_spec_of(rules).new_entrant(prefs.weapon, team, loadout | role)


def people_of(members: Iterable[Member]) -> list[Place]:
    return [
        Place(member.id, one.name, one.weapon, one.outfit, ready=one.ready, role=one.role)
        for member in members
        for one in member.prefs
    ]


def places_of(plan: Plan, members: Iterable[Member]) -> tuple[Place, ...]:
    people = people_of(members)
    if plan.resumed:
        return seated(plan.resumed.places, people)
    bots = zip_longest(plan.bots, plan.bot_roles[: len(plan.bots)])
    everyone = [*people, *(Place(bot=bot, ready=True, role=role or "") for bot, role in bots)]
    return tuple(
        replace(place, team=plan.teams[seat]) for seat, place in enumerate(everyone[: plan.seats])
    )


def can_start(plan: Plan, places: Sequence[Place]) -> bool:
    fewest = mode_spec_of(plan.rules).fewest_players
    sides = {seat if place.team is None else -1 - place.team for seat, place in enumerate(places)}
    taken = sum(place.member is not None or place.bot is not None for place in places)
    return (
        taken >= (plan.open_seats if plan.waits_until_full else fewest)
        and len(sides) >= min(fewest, plan.seats)
        and all(place.ready for place in places if place.member is not None)
        and any(place.member is not None for place in places)
    )


def line_up(
    plan: Plan, members: Sequence[Member], catalog: Catalog, seed: int
) -> tuple[Setup, list[Place]]:
    """The setup and the seats of a new match. Bots get random weapons."""
    rng, spec = Rng(seed), mode_spec_of(plan.rules)
    places = list(places_of(plan, members))
    prefs = [player for member in members for player in member.prefs]
    for seat in range(len(prefs), len(places)):
        places[seat] = replace(places[seat], weapon=rng.pick(list(catalog.weapons)))
        prefs.append(PlayerPrefs(weapon=places[seat].weapon, role=places[seat].role))
    pairs = zip(prefs, places, strict=True)
    entrants = [entrant_of(plan.rules, player, place.team) for player, place in pairs]
    if spec.vacancy:
        entrants += [spec.vacancy] * (plan.seats - len(places))
        places += [Place()] * (plan.seats - len(places))
    return replace(plan.rules, entrants=tuple(entrants), seed=seed), places


def claims(places: Sequence[Place], people: Sequence[Place]) -> list[int]:
    """A seat for each person, as long as there are seats that no person holds.

    First each gets the one that is kept under their name. The others take an empty one, then a
    bot's, and last one that is kept for somebody else.
    """
    free = [seat for seat, place in enumerate(places) if place.member is None]
    free.sort(key=lambda seat: (places[seat].is_kept, places[seat] != EMPTY))
    people, own = people[: len(free)], {}
    for number, person in enumerate(people):
        for seat in free:
            if places[seat].is_kept and places[seat].name == person.name:
                own[number] = seat
                free.remove(seat)
                break
    return [own[number] if number in own else free.pop(0) for number in range(len(people))]


def seated(places: Sequence[Place], people: Sequence[Place]) -> tuple[Place, ...]:
    result = list(places)
    for person, seat in zip(people, claims(places, people), strict=False):
        result[seat] = taken_by(person, places[seat])
    return tuple(result)


def taken_by(person: Place, place: Place) -> Place:
    if place == EMPTY:
        return person
    return replace(person, weapon=place.weapon, role=place.role, is_kept=True)
