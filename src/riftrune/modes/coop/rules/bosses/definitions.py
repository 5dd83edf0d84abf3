"""The definition of a boss: a creature, its list of moves, and the room that it is fought in."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.content.checks import check_distinct_ids
from riftrune.engine.files.schema import Number
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section
from riftrune.sim.definitions.creatures import AttackId, Creature, Defence
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import ONE, TILE, Count, Degrees, Frames, Length, Share

Marks = Annotated[int, Number(1, 64)]
Side = Annotated[int, Number(16, 64)]
Aim = Literal["player", "ring", "scatter", "fan"]
Travel = Literal["none", "leap", "teleport", "take_off", "dive"]


class Volley(Struct, frozen=True, kw_only=True):
    """An attack made many times over. Each of its effects warns for its `delay_frames`."""

    aim: Aim
    count: Marks
    attack: AttackId | None = None  # if it is another than the move's own
    at_once: Marks = 1
    every_frames: Frames = 0
    spread: Length = 0  # of a ring or a scatter, around a player
    fan_degrees: Degrees = 0  # between one shot and the next
    lead_frames: Annotated[int, Number(0, 120)] = 0  # aims where the player will be by then
    turn_frames: Frames = 0  # each lands so much later than the one before
    together: bool = False  # all land when the last does

    @property
    def span_frames(self) -> int:
        return (self.count - 1) // self.at_once * self.every_frames


class BossMove(Struct, frozen=True, kw_only=True):
    attack: AttackId
    range: tuple[Length, Length] = (0, 64 * TILE)  # of its target
    facing_degrees: Degrees = 360  # its target must be in this cone ahead
    stance: Literal["ground", "air"] = "ground"
    due_frames: Frames = 0  # it waits so long in that stance, and then comes before all others
    travel: Travel = "none"  # it arrives when the attack's first effect lands
    volley: Volley | None = None
    enraged_again_frames: Frames = 0  # enraged, it starts over once, after so long


class Rage(Struct, frozen=True, kw_only=True):
    """The boss rests less between its moves once its health is low."""

    below: Share  # of its health
    rest_frames: Frames


class Armour(Struct, frozen=True, kw_only=True):
    status: StatusId  # while it holds
    breaks_after: Share  # of its health is lost
    stagger: StatusId
    regrow_frames: Frames


class Lair(Struct, frozen=True, kw_only=True):
    """A boss's room, in tiles. Pillars are 2 by 2, offset from the centre and mirrored 4 ways."""

    width: Side = 34
    height: Side = 24
    pillars: tuple[tuple[Count, Count], ...] = ()

    def __post_init__(self) -> None:
        for x, y in self.pillars:
            if x < 4 or x + 2 > self.width // 2 or y + 2 > self.height // 2:
                raise ValueError(f"pillars: [{x}, {y}] is outside the lair, or in its middle lane")


class Boss(Creature, frozen=True, kw_only=True):
    steady_control_share = ONE // 4

    wave: Count = 0  # 0 for one that no wave brings by itself
    moves: tuple[BossMove, ...] = ()
    rest_frames: Frames = 45  # between moves
    turn_degrees: Annotated[int, Number(1, 21600)] = 21600  # a second
    distance: Length = 0  # at which it circles, when it flies
    guard_degrees: Degrees = 0  # of the cone ahead, from which nothing hurts it
    needs_sight: bool = False  # only those who see it can hurt it, or be attacked
    rage: Rage | None = None
    armour: Armour | None = None
    lair: Lair = Lair()

    def __post_init__(self) -> None:
        if not TILE // 4 <= self.radius <= 4 * TILE:
            raise ValueError("radius: a boss is 0.25 to 4 tiles in radius")
        if len({move.attack for move in self.moves}) < len(self.moves):
            raise ValueError("moves: an attack is listed twice")

    @property
    def defence(self) -> Defence:
        return Defence(self.guard_degrees, self.needs_sight)

    def move_of(self, attack: str) -> BossMove:
        return next(move for move in self.moves if move.attack == attack)


def _check_bosses(catalog: Catalog, place_of: PlaceOf) -> None:
    check_distinct_ids(catalog, place_of, "enemy", "boss")
    if (bosses := catalog[BOSSES]) and not any(boss.wave for boss in bosses.values()):
        raise place_of("boss", next(iter(bosses))).at("wave").error("no boss has a wave")


BOSSES: Final[Section[Boss]] = Section(
    "boss", Boss, "bosses", "creatures", check=_check_bosses, labels=DESCRIBED
)
