"""What a bot knows about each move. It is all read from the data, so new moves need no code."""

from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.bots.levels import Skill
from riftrune.content.effects.attacks import Area, Projectile
from riftrune.sim.catalog import Catalog
from riftrune.sim.definitions import Move, Spell

SIMPLE_MOTION_LENGTH: Final = 2


class Lore(NamedTuple):
    push: int = 0
    shot_speed: int = 0  # 0 if it is no projectile
    is_instant: bool = False  # hurts the moment that its start-up ends, with no telegraph
    needs_line: bool = False
    breaks_tiles: bool = False


@lru_cache(maxsize=4)
def lore_of(catalog: Catalog) -> dict[str, Lore]:
    return {move.id: _study(move) for move in catalog.moves}


def known_spells(catalog: Catalog, skill: Skill) -> list[Spell]:
    if skill.combos == "none":
        return []
    if skill.combos == "simple":
        return [s for s in catalog.spells_of_mode["R"] if len(s.directions) == SIMPLE_MOTION_LENGTH]
    return list(catalog.spells.values())


def _study(move: Move) -> Lore:
    for effect in move.effects:
        if isinstance(effect, Projectile):
            return Lore(effect.blow.push, effect.speed, needs_line=True)
        if isinstance(effect, Area):
            return Lore(
                effect.blow.push,
                is_instant=not (effect.telegraphed or effect.delay_frames),
                needs_line=effect.passes == "nothing",
                breaks_tiles=effect.breaks_tiles,
            )
    return Lore()
