"""Works out from an ability's data what it is for, and when a Tavern bot should use it."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple

from riftrune.modes.coop.bots.fight_ai import DESPERATE_PERCENT
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.rules import floors
from riftrune.sim.crowd import ai_states
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.effects.aid import Aid
from riftrune.sim.effects.drifting import Drift
from riftrune.sim.rows import NOBODY, Body
from riftrune.sim.units import TILE

HURT_PERCENT: Final = 75
ENGAGED_GAP: Final = 6 * TILE
PRESSED_GAP: Final = 2 * TILE
BOOST_ENEMIES: Final = 3  # enemies are worth a boost
_REACHES: Final = "range", "length", "radius", "reach", "gap"

Purpose = Literal["heal", "shield", "taunt", "guard", "boost", "strike"]


class AbilityUse(NamedTuple):
    purpose: Purpose
    reach: int  # to an enemy, or to the friends that it helps


@lru_cache(maxsize=4)
def ability_uses_of(catalog: Catalog) -> dict[str, AbilityUse]:
    known = catalog.abilities.values()
    return {one.id: _analyse(catalog, one) for one in known if one.effects}


def is_due(sight: Sight, power: AbilityUse, gap: int | None) -> bool:
    """Whether to use it now. `gap` is the distance to the target, if there is one."""
    if power.purpose == "heal":
        limit = HURT_PERCENT if power.reach else DESPERATE_PERCENT
        return any(100 * body.hp < limit * body.max_hp for body in _friends(sight, power.reach))
    if gap is None:
        return False
    if power.purpose == "strike":
        return gap < power.reach
    if power.purpose == "guard":
        is_pressed = min(gap, sight.crowd_gap) < PRESSED_GAP
        return is_pressed and not sight.body.shield and sight.hp_percent < HURT_PERCENT
    if gap > ENGAGED_GAP or not (sight.boss or _hunters(sight)):
        return False
    if power.purpose == "shield":
        return bool(sight.boss) or any(not body.shield for body in _friends(sight, power.reach))
    if power.purpose == "taunt":
        rows = [*_hunters(sight), *([sight.boss.body] if sight.boss else [])]
        targets = (sight.world.ai_rows.at[row].target for row in rows)
        return any(target not in (sight.fighter.index, NOBODY) for target in targets)
    return bool(sight.open_boss) or len(sight.crowd) >= BOOST_ENEMIES


def _hunters(sight: Sight) -> list[int]:
    return [row for row in sight.crowd.tolist() if not ai_states.is_unaware(sight.world, row)]


def _friends(sight: Sight, reach: int) -> list[Body]:
    """The heroes within reach, the bot included."""
    seats = floors.heroes_on(sight.world, floors.of(sight.world, sight.fighter.index))
    bodies = [sight.world.bodies.at[seat] for seat in seats]
    return [body for body in bodies if sight.gap_to(body) < reach]


def _analyse(catalog: Catalog, ability: Ability) -> AbilityUse:
    effect = ability.effects[0]
    if not isinstance(effect, Aid):
        reach = max(getattr(effect, name, 0) for name in _REACHES)
        reach = max(reach, ability.bot_range[1]) if isinstance(effect, Drift) else reach
        is_harmless = not (effect.hit_def and effect.hit_def.damage)
        return AbilityUse("guard" if is_harmless else "strike", reach)
    if effect.heals or effect.heals_share:
        return AbilityUse("heal", effect.radius)
    if effect.shields or not effect.status:
        return AbilityUse("shield", effect.radius)
    status = catalog.statuses[catalog.status_number[effect.status]]
    stats = [stat for modifier in status.modifiers for stat in modifier.stats]
    if "taunt" in stats:
        return AbilityUse("taunt", 0)
    return AbilityUse(
        "boost" if {"damage", "spell_cooldown"} & set(stats) else "guard", effect.radius
    )
