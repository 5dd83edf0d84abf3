"""What a bot knows about each move. It is all read from the data, so new moves need no code."""

from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.bots.levels import BotProfile
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Effect, HitDef, Move, Spell
from riftrune.sim.effects.attacks import Area, Projectile
from riftrune.sim.effects.fields import Hazard
from riftrune.sim.effects.personal import Dash, Teleport

SIMPLE_MOTION_LENGTH: Final = 2


class MoveAnalysis(NamedTuple):
    damage: int = 0
    push: int = 0
    windup_frames: int = 0  # until it strikes, or its shot sets off
    reach: int = 0
    radius: int = 0
    shot_speed: int = 0  # 0 if it is no projectile
    jump: int = 0
    is_instant: bool = False  # hurts the moment that its start-up ends, with no telegraph
    needs_line: bool = False
    breaks_tiles: bool = False
    hit: HitDef | None = None

    def frames_to(self, gap: int) -> int:
        """From the move's first frame until it strikes someone so far away."""
        return self.windup_frames + (gap // self.shot_speed if self.shot_speed else 0)


@lru_cache(maxsize=4)
def move_analysis_of(catalog: Catalog) -> dict[str, MoveAnalysis]:
    return {move.id: _analyse(move) for move in catalog.moves}


def known_spells(catalog: Catalog, profile: BotProfile) -> list[Spell]:
    if profile.combos == "none":
        return []
    spells = [spell for spell in catalog.spells.values() if is_allowed(spell, profile)]
    if profile.element:
        return _of_element(catalog, profile, spells)
    if profile.combos == "simple":
        return [s for s in spells if s.mode == "R" and len(s.directions) == SIMPLE_MOTION_LENGTH]
    return spells


def _of_element(catalog: Catalog, profile: BotProfile, spells: list[Spell]) -> list[Spell]:
    """If none of them is an attack that can spend a charge, it also knows the basic spell."""
    own = [s for s in spells if s.element == profile.element]
    own = [s for s in own if s.mode != "B" or profile.combos != "simple"]
    if any(spell.mode == "R" and spell.bot_tactic == "attack" for spell in own):
        return own
    return own + [s for s in spells if s is catalog.example_spell("basic") and s not in own]


def is_allowed(move: Move, profile: BotProfile) -> bool:
    never = profile.never
    if "move" in never and any(isinstance(effect, Teleport | Dash) for effect in move.effects):
        return False
    return not (("swing" in never and move.is_swing) or ("cast" in never and move.kind == "spell"))


def _likely_hits(effect: Effect) -> int:
    """Of a fan's shots or a hazard's pulses, one target takes the first and half of the rest."""
    if isinstance(effect, Hazard):
        return (effect.frames // effect.pulse_frames + 2) // 2
    return (effect.count + 2) // 2 if isinstance(effect, Projectile) else 1


def _analyse(move: Move) -> MoveAnalysis:
    for effect in move.effects:
        if isinstance(effect, Teleport):
            return MoveAnalysis(jump=effect.distance)
        hit = effect.hit_def
        is_magic = move.kind in ("spell", "ability")
        if not (hit and (is_magic or isinstance(effect, Area | Projectile))):
            continue
        damage = hit.damage * _likely_hits(effect)
        analysis = MoveAnalysis(
            damage, hit.push, move.startup_frames + effect.delay_frames, hit=hit
        )
        if isinstance(effect, Projectile):
            return analysis._replace(
                shot_speed=effect.speed, reach=effect.range, radius=effect.radius, needs_line=True
            )
        if isinstance(effect, Area):
            return analysis._replace(
                reach=effect.range + (effect.length or effect.radius),
                radius=effect.radius,
                is_instant=not (effect.telegraphed or effect.delay_frames),
                needs_line=effect.passes == "nothing",
                breaks_tiles=effect.breaks_tiles,
            )
        return analysis
    return MoveAnalysis()
