"""What a bot knows about each move. It is all read from the data, so new moves need no code."""

from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.bots.levels import BotProfile
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.effects.attacks import Area, Projectile
from riftrune.sim.effects.personal import Dash, Teleport

SIMPLE_MOTION_LENGTH: Final = 2


class MoveAnalysis(NamedTuple):
    damage_rate: int = 0  # per frame of its cooldown
    push: int = 0
    shot_speed: int = 0  # 0 if it is no projectile
    jump: int = 0
    is_instant: bool = False  # hurts the moment that its start-up ends, with no telegraph
    needs_line: bool = False


@lru_cache(maxsize=4)
def move_analysis_of(catalog: Catalog) -> dict[str, MoveAnalysis]:
    return {move.id: _analyse(move) for move in catalog.moves}


def known_spells(catalog: Catalog, profile: BotProfile) -> list[Spell]:
    if profile.combos == "none":
        return []
    spells = [spell for spell in catalog.spells.values() if is_allowed(spell, profile)]
    if profile.combos == "simple":
        return [s for s in spells if s.mode == "R" and len(s.directions) == SIMPLE_MOTION_LENGTH]
    return spells


def is_allowed(move: Move, profile: BotProfile) -> bool:
    never = profile.never
    if "move" in never and any(isinstance(effect, Teleport | Dash) for effect in move.effects):
        return False
    return not (("swing" in never and move.is_swing) or ("cast" in never and move.kind == "spell"))


def _analyse(move: Move) -> MoveAnalysis:
    for effect in move.effects:
        if isinstance(effect, Teleport):
            return MoveAnalysis(jump=effect.distance)
        if isinstance(effect, Area | Projectile):
            rate = effect.hit.damage // max(1, move.cooldown_frames)
            analysis = MoveAnalysis(rate, effect.hit.push)
            if isinstance(effect, Projectile):
                return analysis._replace(shot_speed=effect.speed, needs_line=True)
            is_instant = not (effect.telegraphed or effect.delay_frames)
            return analysis._replace(is_instant=is_instant, needs_line=effect.passes == "nothing")
        if move.kind == "spell" and (hit := effect.hit_def):
            return MoveAnalysis(hit.damage // max(1, move.cooldown_frames), hit.push)
    return MoveAnalysis()
