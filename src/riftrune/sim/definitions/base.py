"""What the data files define. Definitions are read-only; all that changes is in the world."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar, Final, Literal

from msgspec import Struct

from riftrune.engine.files.markers import Id, Number
from riftrune.sim import buttons, rows
from riftrune.sim.combat.stats import Modifier, StatId
from riftrune.sim.geometry import Shape
from riftrune.sim.units import ONE, TILE, Amount, Count, Frames, Length, Share

if TYPE_CHECKING:
    from riftrune.sim.state import MoveInstance, Zone
    from riftrune.sim.world import World

StatusId = Annotated[str, Id("status")]
TileId = Annotated[str, Id("tile")]
WeaponId = Annotated[str, Id("weapon")]
ArenaId = Annotated[str, Id("arena")]
Offset = Annotated[int, Number(-128, 128, TILE)]
Element = Literal["fire", "ice", "lightning", "earth", "shadow", "light"]
CastMode = Literal["R", "L", "B"]
Weight = Literal["light", "heavy", "spell"]
MoveKind = Literal["light", "heavy", "special", "spell", "ability", "attack"]
TileFlag = Literal["footing", "wall", "opaque", "ramp", "crumbling", "abyss", "door"]
Tactic = Literal["attack", "guard", "escape", "cover", "heal"]

HITSTUN_FRAMES: Final = {"light": 8, "heavy": 16, "spell": 14}

ELEMENT_BY_DIRECTION: Final[dict[int, Element]] = {
    buttons.UP: "fire",
    buttons.DOWN: "ice",
    buttons.RIGHT: "lightning",
    buttons.LEFT: "earth",
    buttons.UP | buttons.RIGHT: "shadow",
    buttons.DOWN | buttons.LEFT: "light",
}
_DIRECTION_BY_ARROW: Final = {arrow: bits for bits, arrow in buttons.ARROWS.items()}


@cache
def flag_bits(names: Iterable[str]) -> int:
    """The bits in `rows` that lower-case names stand for."""
    bits = 0
    for name in names:
        bits |= getattr(rows, name.upper())
    return bits


@cache
def directions_of(arrows: str) -> tuple[int, ...]:
    return tuple(_DIRECTION_BY_ARROW.get(arrow, 0) for arrow in arrows if not arrow.isspace())


class Definition(Struct, frozen=True, kw_only=True):
    id: str
    looks_like: str = ""  # in a mod, the built-in entry whose picture and sound it borrows

    @property
    def look(self) -> str:
        return self.looks_like or self.id


def look_of(entries: Mapping[str, Definition], entry_id: str) -> str:
    return entries[entry_id].look if entry_id in entries else entry_id


class Guard(Struct, frozen=True, kw_only=True):
    """Makes a status stop blows."""

    once: bool = False
    punish: StatusId | None = None
    punishes_shots: bool = False
    reflect_stat: StatId | None = None


class Status(Definition, frozen=True, kw_only=True):
    frames: Frames
    duration_stat: StatId | None = None  # of whoever causes it
    traits: tuple[Literal["rooted", "helpless", "hidden", "blind", "flying", "afraid"], ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    damage_per_second: Amount = 0
    stacks_needed: Count = 0
    stack_frames: Frames = 0
    stacks_into: StatusId | None = None
    leaves: StatusId | None = None
    blocked_by: tuple[StatusId, ...] = ()
    guard: Guard | None = None
    listed: bool = True


class HitDef(Struct, frozen=True, kw_only=True):
    """What an attack does to whoever it hits."""

    damage: Amount = 0
    weight: Weight = "spell"
    push: Length = 0
    pull: Length = 0
    statuses: tuple[StatusId, ...] = ()
    chains: Count = 0
    low: bool = False  # a hop clears it
    staggers: bool = True  # with hitstun and hit-pause


class Turn(IntEnum):
    """The order of the effects of one frame: a guard meets a blow whichever seat raised it."""

    PERSONAL = 0
    FIELD = 1
    ATTACK = 2


class Effect(Struct, frozen=True, kw_only=True, tag_field="type"):
    """One thing that a move does. A tagged subclass becomes a `type` in the data files."""

    turn: ClassVar[Turn] = Turn.ATTACK
    needs_user: ClassVar[bool] = False  # delayed, it does not come if its user has died since

    telegraphed: bool = False  # shown on the floor from the start, and lands where it was shown
    delay_frames: Frames = 0  # after the start-up

    @property
    def own_blow(self) -> HitDef | None:
        return getattr(self, "blow", None)

    def shape(self, world: "World", use: "MoveInstance") -> Shape:
        return Shape(use.x, use.y, 0, use.dx, use.dy)

    def run(self, world: "World", use: "MoveInstance", shape: Shape) -> None:
        raise NotImplementedError

    def tick(self, world: "World", zone: "Zone") -> None:
        """Called each frame while a zone of this effect lasts."""

    def decide(self, world: "World", zone: "Zone") -> "MoveInstance | None":
        """Called before anything moves, if the zone has a body. Returns the move that it makes."""
        return None

    def end(self, world: "World", zone: "Zone") -> None:
        """Called when a zone of this effect ends."""

    def impact(self, world: "World", shot: rows.Shot, impact: rows.Impact) -> bool:
        """Called when a shot of this effect is stopped. True lets it fly on."""
        return False


class Move(Definition, frozen=True, kw_only=True):
    """A weapon attack or a spell: a start-up, effects, a recovery."""

    kind: MoveKind
    startup_frames: Annotated[int, Number(1, 600)]
    recovery_frames: Frames
    cooldown_frames: Frames  # counted from the first frame
    effects: tuple[Effect, ...]
    element: Element | None = None
    mobility: Share = ONE // 2
    fragile: bool = True  # a hit interrupts the start-up
    perfect: Literal["damage", "size"] = "damage"
    bot_tactic: Tactic = "attack"
    bot_range: tuple[Length, Length] = (0, 4 * TILE)

    @property
    def is_swing(self) -> bool:
        return self.kind in ("light", "heavy", "special")


class Spell(Move, frozen=True, kw_only=True, dict=True):
    mode: CastMode
    motion: str
    assist: str | None  # None if mods have taken every arrow of its mode
    cost: Count

    def __post_init__(self) -> None:
        allowed = ELEMENT_BY_DIRECTION if self.mode == "L" else buttons.CARDINALS
        arrows = " ".join(buttons.ARROWS[direction] for direction in allowed)
        lengths = (2,) if self.mode == "L" else (2, 3, 4)
        if len(self.directions) not in lengths or any(d not in allowed for d in self.directions):
            count = "2" if self.mode == "L" else "2 to 4"
            raise ValueError(f"motion: expected {count} of {arrows}, found {self.motion!r}")
        if self.assist is not None and not (len(self.assist_motion) == 1 and self.assist_direction):
            raise ValueError(f"assist: expected one arrow, found {self.assist!r}")

    @cached_property
    def directions(self) -> tuple[int, ...]:
        return directions_of(self.motion)

    @cached_property
    def endings(self) -> tuple[tuple[int, ...], ...]:
        """Its last two directions. Two elements mix alike in either order."""
        last = self.directions[-2:]
        return (last, last[::-1]) if self.mode == "L" else (last,)

    @property
    def assist_motion(self) -> tuple[int, ...]:
        return directions_of(self.assist or "")

    @property
    def assist_direction(self) -> int:
        """0 without an arrow."""
        return sum(self.assist_motion)


class Growth(Struct, frozen=True, kw_only=True):
    """What each rank after the first adds: percent of the base, and a number."""

    damage: Count = 0
    size: Count = 0
    haste: Annotated[int, Number(0, 20)] = 0
    count: Count = 0  # shots, jumps or targets


class Ability(Move, frozen=True, kw_only=True):
    """A move that a fighter is granted. It takes no time, and comes when its trigger does."""

    trigger: Literal[
        "hotbar", "ultimate", "sidearm", "timer", "swing", "cast", "hop", "hurt", "item"
    ]
    aim: Literal["aim", "nearest", "walk"] = "aim"
    growth: Growth = Growth()
    startup_frames: Frames = 0
    recovery_frames: Frames = 0


class Node(Struct, frozen=True, kw_only=True):
    cost: Count
    modifiers: tuple[Modifier, ...]
    needs_magic: bool = False


class Weapon(Definition, frozen=True, kw_only=True):
    light: Move
    heavy: Move
    special: Move
    nodes: tuple[Node, ...]


class TileKind(Definition, frozen=True, kw_only=True):
    """Ground, or a block that stands on it. Its record names what it turns into."""

    flags: tuple[TileFlag, ...] = ()
    breaks_into: TileId | None = None
    lasts_frames: Frames = 0
    then: TileId | None = None
    hp: Amount = 0  # of a block; 0 cannot be hurt


class Symbol(Definition, frozen=True, kw_only=True):
    """What a character of an arena's grid stands for."""

    char: str
    ground: TileId
    block: TileId | None = None
    level: Annotated[int, Number(0, 3)] = 0

    def __post_init__(self) -> None:
        if len(self.char) != 1 or self.char.isspace():
            raise ValueError(f"char: expected one visible character, found {self.char[:40]!r}")


class Layout(Definition, frozen=True, kw_only=True):
    grid: str
    spawns: tuple[tuple[Offset, Offset], ...]
    edge: TileId = "wall"

    @property
    def lines(self) -> list[str]:
        return self.grid.split()

    @property
    def width(self) -> int:
        return len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)
