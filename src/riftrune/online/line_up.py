"""From the members' wishes and the host's choices to seats, and to a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from riftrune.bots.levels import BotLevel
from riftrune.engine.rollback.packets import MAX_SEATS, MAX_TICK
from riftrune.match.mode_specs import mode_spec_of
from riftrune.match.setup import Setup, mode_of
from riftrune.online import seat_claims
from riftrune.online.members import Member
from riftrune.online.messages import BadMessageError, Lobby, Place, PlayerPrefs, plain_name
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import Rng
from riftrune.sim.world import World


class Resumption(NamedTuple):
    """A match that goes on from a given state."""

    label: str  # for the host's own use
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
    wishes: Iterable[PlayerPrefs], catalog: Catalog, rules: Setup
) -> tuple[PlayerPrefs, ...]:
    """A guest's wishes, made safe to show and to play."""
    safe = tuple(replace(wish, name=plain_name(wish.name)) for wish in wishes)
    try:
        for wish in safe:
            replace(rules, entrants=(entrant_of(rules, wish),)).check(catalog)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadMessageError(str(error)) from None
    return safe


def check_lobby(lobby: Lobby[Setup], catalog: Catalog) -> str:
    """Raises ValueError unless it can be shown. Returns its mode."""
    shown = (
        PlayerPrefs(weapon=place.weapon or PlayerPrefs().weapon, role=place.role)
        for place in lobby.places
    )
    for wish in (PlayerPrefs(), *shown):
        checked([wish], catalog, lobby.rules)
    return mode_of(lobby.rules)


def entrant_of(rules: Setup, wish: PlayerPrefs, team: int | None = None) -> msgspec.Struct:
    brought = wish.loadout if isinstance(wish.loadout, dict) else {}
    role = {"role": wish.role} if wish.role else {}
    return mode_spec_of(rules).new_entrant(wish.weapon, team, brought | role)


def place_of(member: Member, wish: PlayerPrefs) -> Place:
    return Place(member.id, wish.name, wish.weapon, wish.outfit, ready=wish.ready, role=wish.role)


def people_of(members: Iterable[Member]) -> list[Place]:
    return [place_of(member, wish) for member in members for wish in member.wishes]


def places_of(plan: Plan, members: Iterable[Member]) -> tuple[Place, ...]:
    people = people_of(members)
    if plan.resumed:
        return seat_claims.seated(plan.resumed.places, people)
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
    lots, kit = Rng(seed), mode_spec_of(plan.rules)
    places = list(places_of(plan, members))
    wishes = [wish for member in members for wish in member.wishes]
    for seat in range(len(wishes), len(places)):
        places[seat] = replace(places[seat], weapon=lots.pick(list(catalog.weapons)))
        wishes.append(PlayerPrefs(weapon=places[seat].weapon, role=places[seat].role))
    pairs = zip(wishes, places, strict=True)
    entrants = [entrant_of(plan.rules, wish, place.team) for wish, place in pairs]
    if kit.vacancy:
        entrants += [kit.vacancy] * (plan.seats - len(places))
        places += [Place()] * (plan.seats - len(places))
    return replace(plan.rules, entrants=tuple(entrants), seed=seed), places
