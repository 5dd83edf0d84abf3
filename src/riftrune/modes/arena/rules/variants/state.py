"""What the variants of a round remember, and their event."""

from typing import Literal

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record


class Bearer(Record):
    """One player's part."""

    own_weapon: str = ""  # while they hold one that is lent
    velocity: Vector = (0, 0)  # on slippery ground
    chained_to: int = NOBODY
    chain_length: int = 0
    lit_tick: int = 0  # in darkness, they are seen until then
    caught_tick: int = 0  # a red light spares them until then


class VariantState(Record):
    active: tuple[str, ...] = ()  # the setup's, and then those drawn for this round
    drawn_before: tuple[str, ...] = ()  # in this match, since the draw last ran out
    seed: int = 0  # of what the picture and the bots must foresee, such as the next gust
    bearers: list[Bearer] = field(default_factory=list)
    carrier: int = NOBODY  # of the bomb
    bomb_tick: int = 0  # when it goes off, or when the next comes
    passed_tick: int = 0


class VariantActed(Event, frozen=True):
    """`at` is None if it concerns the whole arena. `step` counts up through a run of warnings."""

    variant: str
    moment: Literal["warn", "act"]
    at: Vector | None = None
    step: int = 0
