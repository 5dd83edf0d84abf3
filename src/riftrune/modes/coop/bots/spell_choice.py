"""Which spell suits the foes in view. It is all read from the data, so new spells need no code."""

from collections.abc import Collection
from typing import Final

from riftrune.modes.coop.bots.sight import Sight
from riftrune.sim import spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.effects.attacks import Area, Projectile
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import Shape, direction, length
from riftrune.sim.rows import FIRST_OF_CROWD, Body
from riftrune.sim.state import MAGIC_POINT, SPELL_SLOTS, MoveInstance
from riftrune.sim.units import ONE

BOSS_WORTH: Final = 12  # in foes of the crowd
RESERVE: Final = 30 * MAGIC_POINT  # an empty pool locks
LEAST_WORTH: Final = 15 * ONE  # in damage for each slot that the spell takes
FAVOUR: Final = 4


def best_spell(
    sight: Sight, spells: list[Spell], target: Body, calm_frames: int, favoured: Collection[str]
) -> Spell | None:
    """Of those that leave the caster free again within `calm_frames`. Elements can be favoured."""
    fighter, best, most = sight.fighter, None, LEAST_WORTH
    for spell in spells:
        is_affordable = fighter.magic >= spell.cost * MAGIC_POINT + RESERVE
        if not is_affordable or _held_frames(spell) > calm_frames or magic.refusal(fighter, spell):
            continue
        worth = _damage(sight, spell, target) // (SPELL_SLOTS if spell.mode == "B" else 1)
        if (spell.element or "") in favoured:
            worth *= FAVOUR if worth > LEAST_WORTH else 1
        if worth > most:
            best, most = spell, worth
    return best


def _held_frames(spell: Spell) -> int:
    return (spell.startup_frames + spell.recovery_frames) * (ONE - spell.mobility) // ONE


def _damage(sight: Sight, spell: Spell, target: Body) -> int:
    world, body, effect = sight.world, sight.body, spell.effects[0]
    if not isinstance(effect, Area | Projectile):
        return 0
    x, y = target.x - body.x, target.y - body.y
    number, sheet = world.catalog.move_number[spell.id], stat_sources.sheet_of(world, body.owner)
    shape = effect.shape(
        world,
        MoveInstance(
            body.owner, number, body.x, body.y, *direction(x, y), body.level, length(x, y)
        ),
    )
    rows = spatial.rows_in(world, shape, body.team)
    if isinstance(effect, Projectile):
        count = len(rows[: 1 + sheet.value("spell_pierce", effect.pierces)])
        splash = Shape(target.x, target.y, sheet.value("spell_splash", effect.splash))
        count += len(spatial.rows_in(world, splash, body.team)) // 2 if count else 0
    else:
        count = len(rows[: sheet.value("spell_targets", effect.targets) or None])
    if sight.open_boss and (rows < FIRST_OF_CROWD).any():
        count += BOSS_WORTH
    return count * effect.hit.damage
