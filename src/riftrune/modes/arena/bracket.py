"""A knockout bracket of duels, and its file `bracket.json`."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta, Struct, structs, to_builtins

from riftrune.bots.levels import BotLevel
from riftrune.engine.files.formats import JSON, FileFormat, Tables, convert
from riftrune.engine.files.schema import Place

MOST_ENTRIES: Final = 16
FEWEST_ENTRIES: Final = 2
_LONGEST_NAME: Final = 40
_Rounds = Annotated[int, Meta(ge=0, le=99)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=_LONGEST_NAME)]
    profile: str = ""  # its id
    bot: BotLevel | None = None
    weapon: str = ""  # the last that they chose


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    winner: Literal[0, 1]  # the upper or the lower side
    rounds: tuple[_Rounds, _Rounds] | None = None  # won by each side; None for a walkover


class Duel(NamedTuple):
    """Each side is a place among the entries, or None while that is open or for a bye."""

    sides: tuple[int | None, int | None]
    result: Result | None = None
    is_bye: bool = False

    @property
    def winner(self) -> int | None:
        return self.sides[self.result.winner] if self.result else None


class Bracket(Struct, frozen=True, forbid_unknown_fields=True):
    entries: Annotated[tuple[Entry, ...], Meta(max_length=MOST_ENTRIES)] = ()
    results: tuple[Result, ...] = ()  # in the order of play: round by round, from the top

    def rounds(self) -> list[list[Duel]]:
        """From the first to the final. The first entries get the byes, which are spread evenly."""
        order = [0, 1]
        while len(order) < len(self.entries):
            order = [seed for first in order for seed in (first, 2 * len(order) - 1 - first)]
        field = [seed if seed < len(self.entries) else None for seed in order]
        rounds, results = list[list[Duel]](), iter(self.results)
        while len(field) > 1:
            duels = [
                Duel(sides, Result(0), is_bye=True)
                if None in sides and not rounds
                else Duel(sides, next(results, None))
                for sides in zip(field[::2], field[1::2], strict=True)
            ]
            rounds.append(duels)
            field = [duel.winner for duel in duels]
        return rounds

    def upcoming(self) -> list[tuple[int, tuple[int, int]]]:
        """The round and the sides of each duel that can be played, the next one first."""
        return [
            (number, (upper, lower))
            for number, duels in enumerate(self.rounds())
            for (upper, lower), result, _ in duels
            if not result and upper is not None and lower is not None
        ]

    @property
    def champion(self) -> int | None:
        return self.rounds()[-1][0].winner if len(self.entries) >= FEWEST_ENTRIES else None

    def has_name(self, name: str) -> bool:
        return any(entry.name.casefold() == name.casefold() for entry in self.entries)

    def with_result(self, result: Result) -> "Bracket":
        return structs.replace(self, results=(*self.results, result))

    def undone(self) -> "Bracket":
        return structs.replace(self, results=self.results[:-1])

    def with_weapon(self, place: int, weapon: str) -> "Bracket":
        entries = list(self.entries)
        entries[place] = structs.replace(entries[place], weapon=weapon)
        return structs.replace(self, entries=tuple(entries))


def new_bracket(entries: Sequence[Entry]) -> Bracket:
    return Bracket(tuple(entries[:MOST_ENTRIES]))


def _from_tables(tables: Tables, place: Place, faults: list[str]) -> Bracket:
    bracket = convert(tables, Bracket, place)
    for index, entry in enumerate(bracket.entries):
        if not (entry.name.isprintable() and entry.name.strip()):
            raise place.at("entries", index, "name").error("expected printable characters")
    if len(bracket.results) > (duels := max(0, len(bracket.entries) - 1)):
        found = f"has {len(bracket.results)} results, but there are only {duels} duels"
        raise place.at("results").error(found)
    return bracket


FORMAT: Final[FileFormat[Bracket]] = FileFormat("bracket.json", JSON, _from_tables, to_builtins)
