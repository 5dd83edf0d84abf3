"""The definitions of charged elements, of surfaces on the floor, and of reactions."""

from typing import Annotated, Final, Literal, get_args

from msgspec import field

from riftrune.engine.files.schema import Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.moves import Element, HitDef
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.units import FPS, ONE, TILE, Amount, Count

# What can set a reaction off: an element, or a weapon's heavy attack that has none.
Trigger = Literal[Element, "heavy"]
# Rows hold a trigger as its place here.
TRIGGERS: Final[tuple[str, ...]] = ("", *get_args(Trigger))
ELEMENTS: Final[tuple[str, ...]] = get_args(Element)

_Reach = Annotated[int, Number(0, 8, TILE)]


class ElementDef(Definition, frozen=True, kw_only=True):
    """What a move takes on when it spends this element as a charge."""

    cost: Count
    statuses: tuple[StatusId, ...] = ()  # in place of those of its hits
    surface: SurfaceId | None = None
    push: _Reach = 0  # added to that of its hits
    pulls: bool = False  # its hits pull as far as they would push
    chains: Annotated[int, Number(0, 8)] = 0
    replaces: dict[StatusId, StatusId] = field(default_factory=dict)  # statuses for its user

    def __post_init__(self) -> None:
        if self.id not in ELEMENTS:
            raise ValueError(f"is no element; a mod can change {', '.join(ELEMENTS)}")


class Surface(Definition, frozen=True, kw_only=True):
    """Something that lies on a tile for a while. One with `footing` lies only over holes."""

    frames: Annotated[int, Number(1, 60 * FPS)]
    then: SurfaceId | None = None
    over_holes: SurfaceId | None = None  # what is laid there in its place
    flags: tuple[Literal["footing", "crumbling", "opaque", "slippery"], ...] = ()
    status: StatusId | None = None  # of whoever stands on it
    walk_status: StatusId | None = None  # of a fighter who walks on it, if a foe made it
    cures: tuple[StatusId, ...] = ()
    damage_per_second: Amount = 0  # counted as that of its status

    def __post_init__(self) -> None:
        if self.damage_per_second and not self.status:
            raise ValueError("damage_per_second: needs a status, as whose damage it counts")

    @property
    def is_bridge(self) -> bool:
        return "footing" in self.flags


class Reaction(Definition, frozen=True, kw_only=True):
    """What happens when a trigger meets a surface, a body with a status, or another shot.

    Its `blow` has no element, so one reaction never sets off another.
    """

    by: tuple[Trigger, ...]
    surfaces: tuple[SurfaceId, ...] = ()
    statuses: tuple[StatusId, ...] = ()
    shots: tuple[Element, ...] = ()

    leaves: SurfaceId | None = None  # on those tiles, or within `radius`
    hit: HitDef | None = field(default=None, name="blow")
    radius: _Reach = 0  # with `statuses`, the blow strikes the others in it who have one

    # With `surfaces`
    spread_tiles: Annotated[int, Number(0, 64)] = 0
    ground: Literal["break", "mend"] | None = None
    break_frames: Annotated[int, Number(1, 10 * FPS)] = 30
    splits: Annotated[int, Number(0, 4)] = 0  # a beam into so many more; the surface stays

    # With `statuses`
    damage_factor: Annotated[int, Number(0, 4, ONE)] = ONE
    push: _Reach = 0
    gives: StatusId | None = None
    cures: bool = True
    destroys_decoys: bool = False

    def __post_init__(self) -> None:
        if not self.by:
            raise ValueError("by: name at least one element")
        given = [key for key in _KEYS_BY_SUBJECT if getattr(self, key)]
        if len(given) != 1:
            found = " and ".join(given) or "none"
            raise ValueError(
                f"expected one of the keys surfaces, statuses and shots, found {found}"
            )
        plain = dict(
            zip(self.__struct_fields__[::-1], self.__struct_defaults__[::-1], strict=False)
        )
        for subject, keys in _KEYS_BY_SUBJECT.items():
            for key in keys:
                if key not in _KEYS_BY_SUBJECT[given[0]] and getattr(self, key) != plain[key]:
                    raise ValueError(f"{key}: is for a reaction with {subject}, not {given[0]}")


_KEYS_BY_SUBJECT: Final = {
    "surfaces": ("spread_tiles", "ground", "break_frames", "splits"),
    "statuses": ("radius", "damage_factor", "push", "gives", "cures", "destroys_decoys"),
    "shots": ("radius",),
}
