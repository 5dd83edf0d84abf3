"""The definition of a boss: a creature and its list of moves."""

from msgspec import Struct

from riftrune.sim.creatures import AttackId, Creature
from riftrune.sim.units import TILE, Count, Frames, Length


class BossMove(Struct, frozen=True, kw_only=True):
    attack: AttackId
    range: tuple[Length, Length] = (0, 64 * TILE)  # of its target


class Boss(Creature, frozen=True, kw_only=True):
    wave: Count = 0  # 0 for one that no wave brings by itself
    moves: tuple[BossMove, ...] = ()
    rest_frames: Frames = 45  # between moves
