"""Brings the people of a saved run back to their seats."""

from collections.abc import Sequence

from riftrune.app.game import Game
from riftrune.screens.roster import Contender


def await_people(game: Game, contenders: Sequence[Contender]) -> None:
    """One person plays on any device; several each claim their seat."""
    seats, seating = [each.seat for each in contenders if each.is_here], game.hub.seating
    seating.clear()
    for seat in seats if len(seats) > 1 else ():
        seating.reserve(seat)
    seating.adopt(game.hub.last_used)
