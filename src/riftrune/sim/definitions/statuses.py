"""The definition of a status, such as burning or a parry."""

from typing import Annotated, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id
from riftrune.sim.combat.stats import Modifier, StatId
from riftrune.sim.definitions.base import Definition
from riftrune.sim.units import Amount, Count, Frames

StatusId = Annotated[str, Id("status")]


class Guard(Struct, frozen=True, kw_only=True):
    """Makes a status block hits."""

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
    ends_on_attack: bool = False  # when a fighter who has it begins a move that can hit
    falls_at_once: bool = False  # a fighter who has it gets no moment to get back from an edge
    listed: bool = True
