"""The definitions of devices: the moving parts of an arena, which its legend places on tiles."""

from typing import Annotated, ClassVar, Literal

from riftrune.engine.files.schema import Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import SurfaceId, TileId
from riftrune.sim.units import FPS, ONE, PX, TILE

_Frames = Annotated[int, Number(0, 60 * FPS)]
_Push = Annotated[int, Number(0, 8, TILE)]
_Speed = Annotated[int, Number(0, 240, PX // FPS)]  # typed in px/s; slower than a walk


class Device(Definition, frozen=True, kw_only=True, tag_field="type"):
    """A tagged subclass is a `type` in the content files.

    One with a cycle rests, then warns for `warning_frames`, and is active for the last
    `active_frames` of each `period_frames`.
    """

    # The keys of a legend's entry that make a difference to it.
    settings: ClassVar[tuple[Literal["facing", "phase", "link"], ...]] = ("phase",)
    needs_cycle: ClassVar[bool] = True

    ground: TileId = "stone"  # what it is built on
    block: TileId | None = None  # and what stands there at the start
    period_frames: _Frames = 0
    warning_frames: _Frames = 0
    active_frames: _Frames = 0
    jammed_by: tuple[SurfaceId, ...] = ()  # on its own tile

    def __post_init__(self) -> None:
        if not (self.needs_cycle or self.period_frames):
            return
        if min(self.warning_frames, self.active_frames) < FPS // 4:
            raise ValueError(f"warning_frames and active_frames must be {FPS // 4} or more")
        if self.period_frames <= self.warning_frames + self.active_frames:
            raise ValueError("period_frames: must be more than warning_frames plus active_frames")


class Conveyor(Device, frozen=True, kw_only=True, tag="conveyor"):
    """Carries whoever stands on it. With a cycle, it halts while active and then runs backward."""

    settings = ("facing",)
    needs_cycle = False

    speed: _Speed


class Wind(Device, frozen=True, kw_only=True, tag="wind"):
    """Blows across the whole arena while active, from the opposite side each time."""

    settings = ("facing", "phase")

    speed: _Speed
    bend: Annotated[int, Number(0, 10)] = 1  # about so many degrees a frame, of a shot


class Vent(Device, frozen=True, kw_only=True, tag="vent"):
    """Erupts as it becomes active. Its surface lies for that time."""

    radius: Annotated[int, Number(0, 4, TILE)]
    damage: Annotated[int, Number(0, 100, ONE)] = 0  # counted as that of its status
    push: _Push = 0
    status: StatusId | None = None
    surface: SurfaceId | None = None
    element: Element | None = None  # with which it changes the surfaces that it meets

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.damage and not self.status:
            raise ValueError("damage: needs a status, as whose damage it counts")


class Teleporter(Device, frozen=True, kw_only=True, tag="teleporter"):
    """Sends a body or a shot that enters it to the next tile with the same `link`."""

    settings = ("link",)
    needs_cycle = False


class Bumper(Device, frozen=True, kw_only=True, tag="bumper"):
    """Throws back the bodies and shots that touch its `block`."""

    settings = ()
    needs_cycle = False

    push: _Push


class Platform(Device, frozen=True, kw_only=True, tag="platform"):
    """Ground that is gone while active, and drops whoever stood on it."""

    fading: TileId  # its ground while it warns
    gone: TileId = "void"


class TurningBridge(Device, frozen=True, kw_only=True, tag="turning_bridge"):
    """Its tiles make a quarter turn around their middle while active, with whoever is on them."""

    settings = ("phase", "link")

    gone: TileId = "void"


class Gate(Device, frozen=True, kw_only=True, tag="gate"):
    """A block that stands while active."""

    raises: TileId
