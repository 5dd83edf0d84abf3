"""The role that each seat has chosen, and those that bots take to complete the party."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Final

from riftrune.app.game import Game
from riftrune.content.loader import built_in_catalog
from riftrune.engine.widgets.rows import Row, cycle
from riftrune.modes.tavern.rules.setup import FIRST_ROLE
from riftrune.screens.roster import Contender

_CHOICE: Final = "tavern.role."  # and a seat


def chosen(game: Game, seat: int) -> str:
    role = game.home.progress.choice(f"{_CHOICE}{seat + 1}")
    return role if role in game.catalog.roles else FIRST_ROLE


def row(game: Game, seat: int) -> Row:
    words, role, roles = game.words, chosen(game, seat), game.catalog.roles

    def turn(step: int) -> None:
        game.home.progress.choose(f"{_CHOICE}{seat + 1}", cycle(list(roles), role, step))
        game.save_soon()

    name, about = words.name("role", role), words.name("about_role", role)
    abilities = ", ".join(words.name("ability", each) for each in roles[role].abilities)
    hint = words("inn.about_role", role=name, about=about, abilities=abilities)
    return Row("", value=name, adjust=turn, hint=hint)


def completing(taken: Sequence[str], bots: int) -> list[str]:
    """First the roles that nobody has, then more damage."""
    missing = [role for role in built_in_catalog().roles if role not in taken]
    return [*missing, *[FIRST_ROLE] * bots][:bots]


def party_of(game: Game, seats: Collection[int]) -> list[Contender]:
    """The people in `seats`, and the bots at their side."""
    party = replace(game.party, weapons=game.roster.weapons).contenders(seats)
    for_bots = completing([chosen(game, seat) for seat in seats], len(party))
    return [
        each._replace(role=for_bots.pop(0) if each.bot else chosen(game, each.seat))
        for each in party
    ]
