"""The state of a fight between players. Training and the tutorial stay in the combat phase."""

from typing import Literal

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record

# "crafting" is the second half of a round's end, when everyone's panel is open.
Phase = Literal["countdown", "combat", "round_end", "crafting", "score"]


class Tally(Record):
    """One player's statistics for the match. Damage is fixed point."""

    kills: int = 0
    deaths: int = 0
    falls: int = 0
    damage: int = 0
    casts: int = 0
    perfects: int = 0
    dodges: int = 0
    tiles: int = 0
    nodes: int = 0
    damage_by_move: dict[str, int] = field(default_factory=dict)


class Standing(Record):
    """One player's place in the match."""

    tally: Tally
    rounds_won: int = 0
    lives: int = 0
    respawn_tick: int = 0
    round_damage: int = 0


class VersusState(Record):
    standings: list[Standing]
    phase: Phase = "countdown"
    phase_frames: int = 0
    round: int = 0
    calm_frames: int = 0  # since a fighter was last hurt
    collapse_frames: int = 0  # since the collapse began, or 0
    round_winner: int = NOBODY  # a team, named by its lowest player
    winner: int = NOBODY


class RoundBegan(Event, frozen=True):
    """The floor is new and the fighters are back on their spawns."""

    round: int
