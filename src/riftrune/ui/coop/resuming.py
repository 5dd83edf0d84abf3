"""Brings the people of a saved run back to their seats."""

from collections.abc import Sequence

from riftrune.net.claims import EMPTY
from riftrune.net.messages import Place
from riftrune.sim.world import World
from riftrune.storage.saves import Bookmark, Member
from riftrune.ui.game import Game
from riftrune.ui.roster import Contender


def crew_of(
    world: World,
    contenders: Sequence[Contender],
    arrived: Sequence[int],
    roles: Sequence[str] = (),
) -> tuple[Member, ...]:
    """All who have ever been in the run, in the order of their fighters."""
    return tuple(
        Member(
            each.seat,
            None if each.is_kept else each.bot,
            each.name,
            roles[player] if roles else None,
            world.state.fighters[player].weapon,
        )
        for player, each in enumerate(contenders)
        if player in arrived
    )


def check_crew(bookmark: Bookmark, world: World, arrived: Sequence[int], is_online: bool) -> None:
    seats = [member.seat for member in bookmark.crew]
    if is_online:
        is_seated = seats == list(arrived)
    else:
        is_seated = len(set(seats)) == len(seats) == len(world.state.fighters)
    has_person = not all(member.bot for member in bookmark.crew)
    if not (is_seated and has_person and is_online == bookmark.is_online):
        raise ValueError("its players do not fit its run")


def places_of(bookmark: Bookmark, world: World, roles: Sequence[str] = ()) -> tuple[Place, ...]:
    """For an online lobby, where each person's fighter waits under their name."""
    places = [EMPTY] * len(world.state.fighters)
    for member in bookmark.crew:
        places[member.seat] = Place(
            name=member.name,
            weapon=world.state.fighters[member.seat].weapon,
            bot=member.bot,
            role=roles[member.seat] if roles else "",
            is_kept=member.bot is None,
        )
    return tuple(places)


def await_people(game: Game, contenders: Sequence[Contender]) -> None:
    """One person plays on any device; several each claim their seat."""
    seats, seating = [each.seat for each in contenders if each.is_here], game.hub.seating
    seating.clear()
    for seat in seats if len(seats) > 1 else ():
        seating.reserve(seat)
    seating.adopt(game.hub.last_used)
