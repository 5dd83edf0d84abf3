"""Assigns seats to people who join a running or resumed match. Existing fighters are kept."""

from collections.abc import Sequence

from msgspec.structs import replace

from riftrune.online.messages import Place

EMPTY = Place()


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
