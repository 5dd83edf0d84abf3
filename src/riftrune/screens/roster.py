"""The choices made in a lobby (`Roster`), and the participants they result in (`Participant`)."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final, NamedTuple

from riftrune.bots.levels import BotLevel

if TYPE_CHECKING:
    from riftrune.match.session import Player
    from riftrune.sim.definitions.catalog import Catalog
    from riftrune.sim.world import World

SEATS: Final = 4
# Who is on the first team, by place among the fighters.
_FIRST_TEAM: Final = {"12": (0, 1), "13": (0, 2), "14": (0, 3), "1": (0,)}
TEAMINGS: Final = ("none", *_FIRST_TEAM, "people")


class TrainedAgent(NamedTuple):
    weapon: str  # empty if it was trained with every weapon
    new_player: Callable[["World", int, int], "Player"]  # for a seat, with a seed


class Participant(NamedTuple):
    """One participant of a match: a person here, a person elsewhere, or a bot."""

    seat: int
    weapon: str = ""  # a bot without one gets a random one
    bot: BotLevel | None = None
    team: int | None = None
    # Online, the host numbers the seats, and people bring their own names and looks.
    local_seat: int | None = None
    is_remote: bool = False
    name: str = ""
    outfit: tuple[str, ...] = ()
    agent: TrainedAgent | None = None  # plays in place of the bot
    role: str = ""  # in a mode that has roles
    is_kept: bool = False  # online: reserved for a person who played it earlier
    owner: str = ""  # online: the fingerprint of that person's key

    @property
    def is_here(self) -> bool:
        return not (self.bot or self.is_remote)

    @property
    def device_seat(self) -> int:
        """The seat of their device on this machine."""
        return self.seat if self.local_seat is None else self.local_seat


@dataclass
class Roster:
    arena: str = "crucible"
    teaming: str = "none"
    weapons: list[str] = field(default_factory=lambda: ["blade"] * SEATS)
    chosen_bots: list[BotLevel | None] | None = None
    first_bot: BotLevel = "normal"
    handicaps: list[int] = field(default_factory=lambda: [0] * SEATS)  # by seat
    recent_arenas: list[str] = field(default_factory=list)  # of a rotation, the latest last

    def bots(self, people: int) -> list[BotLevel | None]:
        """Until somebody chooses, there is one bot, which leaves when a second person joins."""
        return self.chosen_bots or [self.first_bot if people < 2 else None, None, None]

    def reset_missing(self, catalog: "Catalog") -> None:
        """Reset a chosen arena or weapon that `catalog` lacks."""
        usual = Roster()
        self.arena = self.arena if self.arena in catalog.arenas else usual.arena
        self.weapons[:] = (w if w in catalog.weapons else usual.weapons[0] for w in self.weapons)

    def seat_bots(self, levels: Sequence[BotLevel]) -> None:
        self.chosen_bots = [*levels, *[None] * (SEATS - 1 - len(levels))]

    def participants(self, seats: Collection[int]) -> list[Participant]:
        """The people in `seats`, and bots in the seats that are left. Seat 1 waits for a person."""
        free = [seat for seat in range(SEATS) if seat not in (seats or (0,))]
        levels = filter(None, self.bots(len(seats)))
        people = (Participant(seat, self.weapons[seat]) for seat in seats)
        bots = (Participant(seat, bot=level) for seat, level in zip(free, levels, strict=False))
        everyone = sorted([*people, *bots], key=lambda each: each.seat)
        return [each._replace(team=self._team(place, each)) for place, each in enumerate(everyone)]

    def _team(self, place: int, participant: Participant) -> int | None:
        if self.teaming == "none":
            return None
        if self.teaming == "people":
            return int(participant.bot is not None)
        return int(place not in _FIRST_TEAM[self.teaming])


def has_opponents(participants: Collection[Participant]) -> bool:
    teams = {participant.team for participant in participants}
    return len(participants) > 1 and (teams == {None} or len(teams) > 1)
