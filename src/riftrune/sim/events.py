"""What a frame reports. Positions are in world units and damage is fixed point.

`player` is a fighter's index, or NOBODY. `target` and `body` are rows, of which the fighters
are the first. A `move` is a spell's id, or a weapon's id with `.light`, `.heavy` or `.special`.
A `charge` is the element that the move spent, or "".
"""

from typing import ClassVar

from msgspec import Struct

from riftrune.sim.geometry import Shape, Vector


class Event(Struct, frozen=True):
    # Online, what cannot be taken back is shown only once the host has confirmed its frame.
    is_final: ClassVar[bool] = False
    # Replays store an event under its class's name, after its mode's package if it has one, such
    # as "riftrune.modes.tavern.Struck". A class that is renamed or moved states the old name here.
    stored_as: ClassVar[str] = ""


class ModeEntered(Event, frozen=True):
    player: int
    mode: str


class StrokeMade(Event, frozen=True):
    """A new direction of a motion; `step` counts from 1."""

    player: int
    direction: int
    step: int


class Cast(Event, frozen=True):
    """A spell was accepted; its start-up follows."""

    player: int
    spell: str
    perfect: bool
    charge: str = ""


class Fizzle(Event, frozen=True):
    """`reason` is "motion", "slow", "cooldown", "magic", "busy" or "interrupted"."""

    player: int
    reason: str


class Swing(Event, frozen=True):
    """A weapon attack was accepted; `attack` is "light", "heavy" or "special"."""

    player: int
    weapon: str
    attack: str
    charge: str = ""


class Charged(Event, frozen=True):
    """B has been held long enough for a heavy attack."""

    player: int


class Released(Event, frozen=True):
    """A move's start-up is over."""

    player: int
    move: str
    charge: str = ""


class ElementCharged(Event, frozen=True):
    """`element` is "" if the charge was put away."""

    player: int
    element: str


class Reacted(Event, frozen=True):
    """A reaction took place within `shape`, a circle. One on a surface changed the `tiles`."""

    player: int
    reaction: str
    shape: Shape
    tiles: tuple[int, ...] = ()


class Clashed(Event, frozen=True):
    """Two shots met. If `is_won`, that of `player` flies on; otherwise both have ended."""

    player: int
    other: int
    at: Vector
    is_won: bool


class Dodge(Event, frozen=True):
    player: int


class Burst(Event, frozen=True):
    """An effect took place in `shape`: an area attack, a shot's end, a dash, a new field."""

    player: int
    move: str
    shape: Shape
    charge: str = ""


class Arc(Event, frozen=True):
    """Lightning jumped from one point to another."""

    player: int
    start: Vector
    end: Vector


class Hit(Event, frozen=True):
    player: int
    target: int
    damage: int
    move: str
    weight: str
    at: Vector
    direction: Vector
    charge: str = ""


class Blocked(Event, frozen=True):
    """The status `guard` on `target` stopped a hit."""

    player: int
    target: int
    guard: str


class StatusApplied(Event, frozen=True):
    stored_as = "Afflicted"

    player: int
    target: int
    status: str


class Hurt(Event, frozen=True):
    """Damage over time."""

    player: int
    target: int
    damage: int
    status: str


class Healed(Event, frozen=True):
    target: int
    amount: int


class Shielded(Event, frozen=True):
    target: int
    amount: int


class Countered(Event, frozen=True):
    """A hit landed in the start-up of `target`'s move. It follows that `Hit`."""

    player: int
    target: int
    at: Vector


class Tripped(Event, frozen=True):
    """`target` walked too far on a surface that `player` made."""

    player: int
    target: int
    at: Vector


class Cancelled(Event, frozen=True):
    """A spell follows a weapon hit. It follows that `Cast`."""

    player: int


class BurstOut(Event, frozen=True):
    """A fighter broke out of hitstun."""

    player: int
    at: Vector


class StringEnded(Event, frozen=True):
    """`target` can dodge again, or is down, after two hits or more. `player` landed the last."""

    player: int
    target: int
    hits: int
    damage: int


class WentOverEdge(Event, frozen=True):
    """A fighter's moment to get back begins. `Recovered` or `Fall` follows."""

    player: int
    at: Vector


class Recovered(Event, frozen=True):
    player: int
    at: Vector


class Fall(Event, frozen=True):
    """There is no getting back any more."""

    body: int
    attacker: int


class Death(Event, frozen=True):
    """Of a body before the crowd."""

    is_final = True

    body: int
    killer: int
    fell: bool
    at: Vector


class Spawned(Event, frozen=True):
    body: int


class MagicEmptied(Event, frozen=True):
    player: int


class MagicRestored(Event, frozen=True):
    player: int


class Locked(Event, frozen=True):
    player: int
    target: int
    previous: int


class PanelChanged(Event, frozen=True):
    """The crafting panel opened on or moved to `weapon`, or closed if that is empty."""

    player: int
    weapon: str


class Crafted(Event, frozen=True):
    """`node` counts from 1; 0 means that the weapon was only taken in hand."""

    player: int
    weapon: str
    node: int
    choice: str = ""  # none for a node of plain modifiers


class CraftRefused(Event, frozen=True):
    player: int


class TileEvent(Event, frozen=True):
    """Something happened to the tile whose centre is `at`."""

    player: int
    at: Vector


class TileCracked(TileEvent, frozen=True):
    pass


class TileDestroyed(TileEvent, frozen=True):
    pass


class TileRebuilt(TileEvent, frozen=True):
    pass


class BlockHit(TileEvent, frozen=True):
    kind: str
    broke: bool


class AbilityUsed(Event, frozen=True):
    player: int
    ability: str


class WoundUp(Event, frozen=True):
    """A creature began an attack. `Released` follows, with NOBODY as its player."""

    body: int
    move: str
    at: Vector


class CrowdHit(Event, frozen=True):
    """All that one move or status of a player did to the crowd on this frame."""

    player: int
    source: str
    hits: int
    damage: int  # health really taken


class CrowdDied(Event, frozen=True):
    """How many of a kind died on this frame. `world.corpses` says where."""

    enemy: str
    count: int


class CrowdFell(Event, frozen=True):
    """All whom one move of a player dropped through the floor on this frame, around `at`.

    They count in `CrowdDied` too. `player` is NOBODY where the floor broke by itself.
    """

    player: int
    source: str
    count: int
    at: Vector
    damage: int  # the health that they had left


class CrowdSpawned(Event, frozen=True):
    enemy: str
    count: int
    at: Vector


class Plunged(Event, frozen=True):
    """One of the crowd was pushed over an edge."""

    at: Vector
    enemy: str


class DeviceActed(Event, frozen=True):
    """`moment` is "warn", "start" or "end" of a cycle, or "touch" if it has moved something.

    That is `body`, or else a shot. `to` is where a teleporter has put it.
    """

    device: str
    moment: str
    at: Vector
    body: int = -1
    to: Vector | None = None
