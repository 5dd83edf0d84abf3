"""From the members' wishes and the host's choices to seats, and to a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from riftrune.bots.levels import BotLevel
from riftrune.match.kits import AnyEntrant, Setup, kit_of, mode_of
from riftrune.match.rollback.packets import MAX_SEATS, MAX_TICK
from riftrune.net.members import Member
from riftrune.net.messages import BadMessageError, Lobby, Place, Wish, plain_name
from riftrune.sim.catalog import Catalog
from riftrune.sim.rng import Rng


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


def checked(wishes: Iterable[Wish], catalog: Catalog, rules: Setup) -> tuple[Wish, ...]:
    """A guest's wishes, made safe to show and to play."""
    safe = tuple(replace(wish, name=plain_name(wish.name)) for wish in wishes)
    try:
        for wish in safe:
            replace(rules, entrants=(entrant_of(rules, wish),)).check(catalog)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadMessageError(str(error)) from None
    return safe


def check_lobby(lobby: Lobby, catalog: Catalog) -> str:
    """Raises ValueError unless it can be shown. Returns its mode."""
    for wish in (Wish(), *(Wish(weapon=place.weapon) for place in lobby.places if place.weapon)):
        checked([wish], catalog, lobby.rules)
    return mode_of(lobby.rules)


def entrant_of(rules: Setup, wish: Wish, team: int | None = None) -> AnyEntrant:
    return kit_of(rules).new_entrant(wish.weapon, team, wish.loadout)


def place_of(member: Member, wish: Wish) -> Place:
    return Place(member.id, wish.name, wish.weapon, wish.outfit, ready=wish.ready)


def places_of(plan: Plan, members: Iterable[Member]) -> tuple[Place, ...]:
    people = [place_of(member, wish) for member in members for wish in member.wishes]
    everyone = [*people, *(Place(bot=level, ready=True) for level in plan.bots)][: plan.seats]
    return tuple(replace(place, team=plan.teams[seat]) for seat, place in enumerate(everyone))


def can_start(plan: Plan, places: Sequence[Place]) -> bool:
    fewest = kit_of(plan.rules).fewest_players
    sides = {seat if place.team is None else -1 - place.team for seat, place in enumerate(places)}
    return (
        len(places) >= (plan.seats if plan.waits_until_full else fewest)
        and len(sides) >= min(fewest, plan.seats)
        and all(place.ready for place in places)
        and any(place.member is not None for place in places)
    )


def line_up(
    plan: Plan, members: Sequence[Member], catalog: Catalog, seed: int
) -> tuple[Setup, list[Place]]:
    lots, kit = Rng(seed), kit_of(plan.rules)
    places = list(places_of(plan, members))
    wishes = [wish for member in members for wish in member.wishes]
    wishes += [Wish(weapon=lots.pick(list(catalog.weapons))) for _ in places[len(wishes) :]]
    pairs = zip(wishes, places, strict=True)
    entrants = [entrant_of(plan.rules, wish, place.team) for wish, place in pairs]
    if kit.vacancy:
        entrants += [kit.vacancy] * (plan.seats - len(places))
        places += [Place()] * (plan.seats - len(places))
    return replace(plan.rules, entrants=tuple(entrants), seed=seed), places
