"""Where a co-op bot stands to attack, and which spell suits the enemies in view."""

from typing import Final, NamedTuple

from riftrune.bots.elements import hurts_user
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.bosses.travel import turn_between
from riftrune.sim import spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.effects.attacks import Area, Projectile
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, degrees, direction, length
from riftrune.sim.rows import FIRST_OF_CROWD, Body
from riftrune.sim.state import MAGIC_POINT, SPELL_SLOTS, Floor, MoveInstance
from riftrune.sim.units import ONE, TILE

FARTHEST_STAND: Final = 4 * TILE  # from an enemy, for a weapon that shoots
FLANKING_GAP: Final = TILE * 3 // 2  # near enough to circle faster than a guard turns
FLANKING_DEGREES: Final = 50  # of the way round a guard, at a time
BOSS_WORTH: Final = 12  # in enemies of the crowd
RESERVE: Final = 30 * MAGIC_POINT  # an empty pool locks
LEAST_WORTH: Final = 15 * ONE  # in damage for each slot that the spell takes


class Goal(NamedTuple):
    """A place that a bot wants to reach."""

    at: Vector
    weight: int  # the danger that it is worth to come nearer, in percent of the distance
    is_hurried: bool = False  # worth hopping for


def weapon_reach(sight: Sight, weapon: str = "") -> int:
    """The reach of the weapon in hand, unless another is named."""
    reach = sight.world.catalog.weapons[weapon or sight.fighter.weapon].light.bot_range[1]
    return stat_sources.sheet_of(sight.world, sight.fighter.index).value("weapon_reach", reach)


def face_boss(sight: Sight, room: Floor, reach: int) -> Goal | None:
    """The place from which to attack the boss in view, if there is one."""
    if not sight.boss:
        return None
    if sight.boss.stance == "air":
        return Goal(room.centre, 20)
    body = sight.world.bodies.at[sight.boss.body]
    guards = sight.world.catalog[BOSSES][sight.boss.boss_id].guard_degrees
    gap = min(FLANKING_GAP if guards else FARTHEST_STAND, reach * 2 // 3)
    stand = beside(body, _bearing_to_strike(sight, sight.boss, body), gap)
    return Goal(room.clamp(stand, TILE // 2), 100)


def beside(body: Body, bearing: int, gap: int) -> Vector:
    """The point at `gap` from a body's edge, in the direction `bearing`."""
    return along((body.x, body.y), BY_DEGREE[bearing], body.radius + gap)


def _bearing_to_strike(sight: Sight, boss: BossState, body: Body) -> int:
    """Where the bot is now, or a little further round toward a guarding boss's back."""
    bearing = degrees(sight.body.x - body.x, sight.body.y - body.y)
    if sight.world.catalog[BOSSES][boss.boss_id].guard_degrees:
        turn = turn_between(bearing, degrees(-body.face_x, -body.face_y))
        bearing += min(max(turn, -FLANKING_DEGREES), FLANKING_DEGREES)
    return bearing % 360


def best_spell(sight: Sight, spells: list[Spell], target: Body, calm_frames: int) -> Spell | None:
    """The spell that would deal most, of those that end within `calm_frames`."""
    fighter, best, most = sight.fighter, None, LEAST_WORTH
    for spell in spells:
        is_affordable = fighter.magic >= spell.cost * MAGIC_POINT + RESERVE
        if not is_affordable or held_frames(spell) > calm_frames or magic.refusal(fighter, spell):
            continue
        worth = _damage(sight, spell, target) // (SPELL_SLOTS if spell.mode == "B" else 1)
        if worth > most and not hurts_user(sight.world, fighter.index, spell.element or ""):
            best, most = spell, worth
    return best


def held_frames(spell: Spell) -> int:
    return (spell.startup_frames + spell.recovery_frames) * (ONE - spell.mobility) // ONE


def _damage(sight: Sight, spell: Spell, target: Body) -> int:
    world, body, effect = sight.world, sight.body, spell.effects[0]
    if not isinstance(effect, Area | Projectile):
        return 0
    x, y = target.x - body.x, target.y - body.y
    number, sheet = world.catalog.move_number[spell.id], stat_sources.sheet_of(world, body.owner)
    way, distance = direction(x, y), length(x, y)
    use = MoveInstance(body.owner, number, body.x, body.y, *way, body.level, distance)
    shape = effect.shape(world, use)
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
