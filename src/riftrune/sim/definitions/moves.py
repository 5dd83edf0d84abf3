"""The definitions of moves (spells, abilities and weapon attacks), and of their effects."""

from enum import IntEnum
from functools import cache, cached_property
from typing import Annotated, ClassVar, Final, Literal

from msgspec import Struct, structs

from riftrune.engine.files.schema import Id, Number
from riftrune.sim import buttons
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions import notation
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import ONE, TILE, Amount, Count, Frames, Length, Share

WeaponId = Annotated[str, Id("weapon")]
NodeId = Annotated[str, Id("node")]
Element = Literal["fire", "ice", "lightning", "earth", "shadow", "light"]
CastMode = Literal["R", "L", "B"]
Example = Literal["basic", "mix", "terrain", "great", "chasm"]
Weight = Literal["light", "heavy", "spell"]
MoveKind = Literal["light", "heavy", "special", "spell", "ability", "attack"]
Tactic = Literal["attack", "guard", "escape", "cover", "heal"]
NodeTrigger = Literal[
    "light", "heavy", "special", "cast", "dodge", "hit", "spell_hit", "block", "hurt"
]
AbilityTrigger = Literal[
    "hotbar",
    "ultimate",
    "sidearm",
    "timer",
    "swing",
    "cast",
    "perfect",
    "alternate",
    "hop",
    "walk",
    "hurt",
    "hit",
    "reaction",
    "fall",
    "item",
    "boon",
]
PLACED_TRIGGERS: Final = "hit", "reaction", "fall"
HITSTUN_FRAMES: Final = {"light": 8, "heavy": 16, "spell": 14}
MOST_CHOICES: Final = 2  # of one node; each has a button
MOST_COMBOS: Final = 8  # of one weapon
MOST_COMBO_MOVES: Final = 4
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
def directions_of(arrows: str) -> tuple[int, ...]:
    return tuple(_DIRECTION_BY_ARROW.get(arrow, 0) for arrow in arrows if not arrow.isspace())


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
    # Of a fighter, in the place of that of its weight.
    hitstun_frames: Annotated[int, Number(0, 60)] = 0


class RunOrder(IntEnum):
    """The order in which a frame's effects run, so that guards are up before attacks land."""

    PERSONAL = 0
    FIELD = 1
    ATTACK = 2


class Effect(Struct, frozen=True, kw_only=True, tag_field="type"):
    """One thing that a move does, as data. A tagged subclass is a `type` in the content files.

    Each subclass also inherits `EffectHooks`, whose methods carry it out.
    """

    order: ClassVar[RunOrder] = RunOrder.ATTACK
    needs_user: ClassVar[bool] = False  # delayed, it does not come if its user has died since

    telegraphed: bool = False  # shown on the floor from the start, and lands where it was shown
    delay_frames: Frames = 0  # after the start-up

    @property
    def hit_def(self) -> HitDef | None:
        return getattr(self, "hit", None)


class Move(Definition, frozen=True, kw_only=True):
    """A weapon attack or a spell: a start-up, effects, a recovery."""

    kind: MoveKind
    startup_frames: Annotated[int, Number(1, 600)]
    recovery_frames: Frames
    cooldown_frames: Frames  # counted from the first frame
    effects: tuple[Effect, ...]
    element: Element | None = None
    leaves_surface: bool = False  # that of its element, even without a charge
    mobility: Share = ONE // 2
    fragile: bool = True  # a hit interrupts the start-up
    follows_lock: bool = True  # else it goes where the fighter aims or faces
    perfect: Literal["damage", "size"] = "damage"
    bot_tactic: Tactic = "attack"
    bot_range: tuple[Length, Length] = (0, 4 * TILE)

    @property
    def is_swing(self) -> bool:
        return self.kind in ("light", "heavy", "special")

    @property
    def has_spell_bonuses(self) -> bool:
        """To its damage and size. The ability of a duo boon has them, and belongs to no spell."""
        return bool(self.spell_id) or getattr(self, "trigger", "") == "boon"

    @property
    def spell_id(self) -> str:
        """The spell that it is, or is part of, or ""."""
        return self.id if self.kind == "spell" else getattr(self, "spell", "")


class Spell(Move, frozen=True, kw_only=True, dict=True):
    mode: CastMode
    motion: str
    assist: str | None = None  # the arrow that casts it under combo assist, unless a player chooses
    cost: Count
    example: Example | None = None  # what the tutorial and the hints teach with it

    def __post_init__(self) -> None:
        allowed = ELEMENT_BY_DIRECTION if self.mode == "L" else buttons.CARDINALS
        lengths = (2,) if self.mode == "L" else (2, 3, 4)
        motion = notation.motion_of(self.motion, has_diagonals=self.mode == "L")
        if len(motion) not in lengths or any(direction not in allowed for direction in motion):
            count, arrows = (
                "2" if self.mode == "L" else "2 to 4",
                " ".join(notation.arrows(allowed)),
            )
            words = "'up-right down'" if self.mode == "L" else "'down right'"
            cause = f"expected {count} of {arrows}, or words such as {words}"
            raise ValueError(f"motion: {cause}, found {self.motion[:40]!r}")
        structs.force_setattr(self, "motion", notation.arrows(motion))
        if self.assist is not None:
            if not (direction := notation.direction_of(self.assist)):
                raise ValueError(f"assist: expected one arrow, found {self.assist[:40]!r}")
            structs.force_setattr(self, "assist", buttons.ARROWS[direction])

    @cached_property
    def directions(self) -> tuple[int, ...]:
        return directions_of(self.motion)

    @cached_property
    def endings(self) -> tuple[tuple[int, ...], ...]:
        """Its last two directions. Two elements mix alike in either order."""
        last = self.directions[-2:]
        return (last, last[::-1]) if self.mode == "L" else (last,)

    @cached_property
    def assist_direction(self) -> int:
        """0 without an arrow."""
        return sum(directions_of(self.assist or ""))


class Growth(Struct, frozen=True, kw_only=True):
    """What each rank after the first adds: percent of the base, and a number."""

    damage: Count = 0
    size: Count = 0
    haste: Annotated[int, Number(0, 20)] = 0
    count: Count = 0  # shots, jumps or targets


class Ability(Move, frozen=True, kw_only=True):
    """A move that a fighter is granted. It has no start-up, and fires when its trigger occurs."""

    trigger: AbilityTrigger
    every: Annotated[int, Number(1, 1000)] = 1  # so many triggers, or tiles walked, for one use
    aim: Literal["aim", "nearest", "walk", "event"] = "aim"
    growth: Growth = Growth()
    # It counts as part of this spell, for the bonuses to damage and size and in statistics.
    spell: Annotated[str, Id("spell")] = ""
    boss_factor: Annotated[int, Number(0, 10, ONE)] = ONE  # on its damage to a boss
    startup_frames: Frames = 0
    recovery_frames: Frames = 0

    def __post_init__(self) -> None:
        if self.aim == "event" and self.trigger not in PLACED_TRIGGERS:
            raise ValueError(f"aim: 'event' is for the triggers {', '.join(PLACED_TRIGGERS)}")
        if self.every > 1 and self.trigger in ("hotbar", "ultimate", "item"):
            raise ValueError(f"every: the trigger {self.trigger!r} is not counted")


class NodeChoice(Definition, frozen=True, kw_only=True):
    """What a weapon's node can be made into: modifiers, an ability on a trigger, or both."""

    modifiers: tuple[Modifier, ...] = ()
    ability: Annotated[str, Id("ability")] | None = None
    on: tuple[NodeTrigger, ...] = ()
    # Whether the ability takes the element that the fighter holds, which it does not spend.
    charge: Literal["ignored", "optional", "needed"] = "ignored"

    def __post_init__(self) -> None:
        if bool(self.ability) != bool(self.on):
            raise ValueError("give both 'ability' and 'on', or neither")


class Node(Struct, frozen=True, kw_only=True):
    """One crafting upgrade of a weapon: a choice, or just modifiers."""

    cost: Count
    choices: tuple[NodeId, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    needs_magic: bool = False

    def __post_init__(self) -> None:
        if self.choices and self.modifiers:
            raise ValueError("give 'choices' or 'modifiers', not both")
        if not len(set(self.choices)) == len(self.choices) <= MOST_CHOICES:
            raise ValueError(f"choices: expected at most {MOST_CHOICES} different ones")


class Combo(Struct, frozen=True, kw_only=True):
    """Hits that a dodge cannot escape, which the lab teaches. They change no rule."""

    moves: tuple[str, ...]  # each "light", "heavy", "special" or a spell's id
    charge: Element | None = None  # made beforehand
    distance: Annotated[int, Number(1, 10, TILE)] = TILE

    def __post_init__(self) -> None:
        if not 2 <= len(self.moves) <= MOST_COMBO_MOVES:
            raise ValueError(f"moves: expected 2 to {MOST_COMBO_MOVES}, found {len(self.moves)}")


class Weapon(Definition, frozen=True, kw_only=True):
    light: Move
    heavy: Move
    special: Move
    nodes: tuple[Node, ...]
    combos: tuple[Combo, ...] = ()

    def __post_init__(self) -> None:
        if len(self.combos) > MOST_COMBOS:
            raise ValueError(f"combos: expected at most {MOST_COMBOS}, found {len(self.combos)}")
