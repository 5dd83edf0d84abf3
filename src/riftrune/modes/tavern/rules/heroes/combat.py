"""The Tavern's `Ruleset`: rolls to hit and for damage, sneak attacks, armour and resistances."""

from typing import Final, Literal, cast

from riftrune.modes.tavern.rules.definitions import ITEMS, combat_stats_of
from riftrune.modes.tavern.rules.foes import guard
from riftrune.modes.tavern.rules.heroes import attacking, items, powers, upkeep, weapons
from riftrune.modes.tavern.rules.heroes.definitions import CombatStats, DamageType, Occasion
from riftrune.modes.tavern.rules.heroes.state import Missed, Struck, party_of
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.combat import contact, hits, stat_sources, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.elements import charges
from riftrune.sim.geometry import direction
from riftrune.sim.rng import Rng
from riftrune.sim.rows import BLIND, HELPLESS, HIDDEN, NOBODY
from riftrune.sim.state import Fighter
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import Attack, HitRoll, World

LEAST_CHANCE: Final = ONE * 5 // 100
MOST_CHANCE: Final = ONE * 95 // 100
MOST_ARMOUR: Final = 60
PLAIN_STRENGTH: Final = 10
SNEAK_BONUS: Final = ONE * 3 // 2
BLIND_DIVISOR: Final = 5  # of the attack
CREATURE_ROLL: Final = 75, 125  # percent of the damage that is typed
CREATURE_CRITICAL_PERCENT: Final = 10
STATUS_TYPES: Final[dict[str, DamageType]] = {"burn": "fire", "poison": "poison", "chill": "ice"}
HERO_WORDS: Final = {"blade": "parried", "shield_arm": "blocked"}  # by form; others dodge


def hit_chance(attack: int, defence: int) -> int:
    attack, defence = max(0, attack), max(0, defence)
    return min(max(attack * ONE // max(1, attack + defence), LEAST_CHANCE), MOST_CHANCE)


def roll_hit(rng: Rng, attack: int, defence: int) -> bool:
    return rng.between(0, ONE - 1) < hit_chance(attack, defence)


def roll_damage(rng: Rng, low: int, high: int, critical_percent: int) -> tuple[int, bool]:
    """A roll from `low` to `high`, and whether it is critical, which gives `high`."""
    return (high, True) if rng.chance(critical_percent) else (rng.between(low, high), False)


def with_strength(points: int, strength: int) -> int:
    return max(1, points + strength - PLAIN_STRENGTH) * ONE


def armour_within_limit(percent: int) -> int:
    return min(max(percent, 0), MOST_ARMOUR)


def reduced(damage: int, percent: int) -> int:
    return scale(damage, 100 - min(max(percent, -100), 100), 100)


class DungeonCombat:
    def judge(self, world: World, attack: Attack, target: int) -> HitRoll | None:
        body, user = world.bodies.at[target], attack.source.body
        if not body.hp:
            return None
        kind = type_of(world, attack)
        if not attack.is_reaction:
            attacking.note_hit(world, attack.source)
        if attacking.spares(world, target, user):
            if attack.hit.damage and world.fighter_of(user):
                world.emit(attacking.BossUnharmed(user))
            return HitRoll(0, kind)
        is_armed = world.fighter_of(user) or _combat_stats_of(world, user)
        is_rolled = kind == "physical" or world.catalog.moves[attack.source.move].is_swing
        if attack.is_reaction or not (is_rolled and is_armed and attack.hit.damage):
            damage = hits.damage_of(world, attack.source, attack.hit)
            damage = _after_defences(world, target, damage, kind)
            return HitRoll(damage, kind, meets_shield=body.shield > 0)

        is_sneak = _is_sneak(world, attack, target)
        defence = None if is_sneak else _defence_of(world, target)
        if defence is not None and not roll_hit(world.state.rng, _attack_of(world, user), defence):
            world.emit(Missed(user, target, _word_of(world, target), (body.x, body.y)))
            powers.trigger(world, target, ("avoid",), powers.Cause(user))
            return None
        damage, is_critical = _rolled_damage(world, attack)
        if is_sneak:
            bonus = stat_sources.sheet_of(world, user).value("backstab_damage", SNEAK_BONUS)
            damage = scale(damage, bonus)
        damage = _after_defences(world, target, damage, kind, _ignores_armour(world, attack))
        return HitRoll(damage, kind, is_critical, is_sneak, body.shield > 0)

    def landed(self, world: World, attack: Attack, target: int) -> None:
        body, user, verdict = world.bodies.at[target], attack.source.body, attack.verdict
        for status in attack.hit.statuses:
            _resist_status(world, target, status)
        if not (verdict and attack.hit.damage):
            return
        damage = body.last_damage if verdict.damage else 0
        world.emit(Struck(user, target, damage, *verdict[1:4], (body.x, body.y)))
        if attack.is_reaction:
            return
        if world.fighter_of(user):
            _trigger_attacker(world, attack, verdict, powers.Cause(target, damage))
        if world.fighter_of(target) and damage:
            occasions: list[Occasion] = ["hurt"]
            if verdict.meets_shield and not body.shield:
                occasions.append("shield_break")
            for status in powers.trigger(world, target, occasions, powers.Cause(user, damage)):
                _resist_status(world, user, status)

    def spares(self, world: World, target: int, attacker: int) -> bool:
        return attacking.spares(world, target, attacker)

    def least_hp(self, world: World, target: int) -> int:
        state = world.mode.state
        return guard.least_hp(world, state, target) if isinstance(state, TavernState) else 0

    def healed(self, world: World, healer: int, amount: int) -> None:
        if world.fighter_of(healer):
            upkeep.add_threat(world, healer, amount // upkeep.HEALING_DIVISOR)

    def pays_for_swing(self, world: World, fighter: Fighter) -> bool:
        return weapons.spend_ammunition(party_of(world).heroes[fighter.index])


def _trigger_attacker(world: World, attack: Attack, verdict: HitRoll, cause: powers.Cause) -> None:
    player, move = attack.source.body, world.catalog.moves[attack.source.move]
    occasions: list[Occasion] = ["hit" if move.is_swing else "strike"]
    if verdict.critical:
        occasions.append("critical")
    if verdict.sneak:
        occasions.append("sneak")
    if move.is_swing:
        slot = weapons.slot_of_attack(world.catalog, party_of(world).heroes[player], attack)
        cause = cause._replace(drawn=slot)
    for status in powers.trigger(world, player, occasions, cause._replace(source=move.id)):
        _resist_status(world, cause.enemy, status)


def type_of(world: World, attack: Attack) -> DamageType:
    """An attack's damage type. Only physical ones meet armour."""
    move = world.catalog.moves[attack.source.move]
    if move.is_swing and not attack.source.charge:
        return "physical"
    if element := charges.element_of(world, attack.source):
        return cast(DamageType, element)
    for status in attack.hit.statuses:
        if status in STATUS_TYPES:
            return STATUS_TYPES[status]
    if move.kind != "attack":
        return "magic"
    combat_stats = _combat_stats_of(world, attack.source.body)
    return combat_stats.casts if combat_stats and attack.ranged else "physical"


def _combat_stats_of(world: World, index: int) -> CombatStats | None:
    """A creature's stats. An empty row, such as that of a dead archer, has none."""
    body = world.bodies.at[index]
    is_creature = body.kind != NOBODY and body.radius
    return combat_stats_of(world.catalog, body.kind) if is_creature else None


def _stat_of(world: World, index: int, stat: Literal["attack", "defence", "armour"]) -> int:
    """From a creature's combat stats, or else from the body's stat sheet."""
    if combat_stats := _combat_stats_of(world, index):
        return int(getattr(combat_stats, stat))
    return stat_sources.sheet_of(world, index).value(stat)


def _attack_of(world: World, index: int) -> int:
    attack = _stat_of(world, index, "attack")
    return attack // BLIND_DIVISOR if world.bodies.at[index].traits & BLIND else attack


def _defence_of(world: World, index: int) -> int | None:
    """None for what cannot be missed."""
    if not _can_dodge(world, index):
        return None
    return 0 if world.bodies.at[index].traits & HELPLESS else _stat_of(world, index, "defence")


def _can_dodge(world: World, index: int) -> bool:
    combat_stats = _combat_stats_of(world, index)
    return not combat_stats.inert if combat_stats else bool(world.fighter_of(index))


def _word_of(world: World, index: int) -> str:
    if fighter := world.fighter_of(index):
        return HERO_WORDS.get(fighter.weapon, "dodged")
    return combat_stats_of(world.catalog, world.bodies.at[index].kind).word


def _is_sneak(world: World, attack: Attack, target: int) -> bool:
    body, user = world.bodies.at[target], world.bodies.at[attack.source.body]
    if not _can_dodge(world, target):
        return False
    if body.kind != NOBODY and (user.traits & HIDDEN or ai_states.is_unaware(world, target)):
        return True
    is_touch = world.catalog.moves[attack.source.move].id == contact.MOVE
    if is_touch or (attack.ranged and not attack.is_shot):
        return False
    x, y = attack.origin if attack.is_shot else (user.x, user.y)
    aim = attack.source.dx, attack.source.dy
    return hits.is_behind(body, direction(body.x - x, body.y - y, aim))


def _rolled_damage(world: World, attack: Attack) -> tuple[int, bool]:
    catalog, rng, use = world.catalog, world.state.rng, attack.source
    if not (world.fighter_of(use.body) and catalog.moves[use.move].is_swing):
        percent, is_critical = roll_damage(rng, *CREATURE_ROLL, CREATURE_CRITICAL_PERCENT)
        return scale(hits.damage_of(world, use, attack.hit), percent, 100), is_critical
    sheet = stat_sources.sheet_of(world, use.body)
    hero = party_of(world).heroes[use.body]
    weapon = hero.worn[weapons.slot_of_attack(catalog, hero, attack)]
    low, high = items.damage_range(catalog, weapon)
    points, is_critical = roll_damage(rng, low, high, sheet.value("critical_chance"))
    # A heavy attack, a special or a splash is as many light attacks as it is in the Arena.
    light = weapons.light_damage(catalog, catalog.moves[use.move].id.partition(".")[0])
    base = scale(with_strength(points, sheet.value("strength")), attack.hit.damage, light)
    return sheet.value("weapon_damage", base, ("damage",)), is_critical


def _ignores_armour(world: World, attack: Attack) -> bool:
    catalog, player = world.catalog, attack.source.body
    if not (world.fighter_of(player) and catalog.moves[attack.source.move].is_swing):
        return False
    hero = party_of(world).heroes[player]
    weapon = hero.worn[weapons.slot_of_attack(catalog, hero, attack)]
    return bool(weapon and catalog[ITEMS][weapon.id].ignores_armour)


def _after_defences(
    world: World, target: int, damage: int, kind: DamageType, ignores_armour: bool = False
) -> int:
    if kind == "physical" and not ignores_armour:
        damage = reduced(damage, armour_within_limit(_stat_of(world, target, "armour")))
    return reduced(damage, _resistance_of(world, target, kind))


def _resistance_of(world: World, index: int, kind: DamageType) -> int:
    if combat_stats := _combat_stats_of(world, index):
        return combat_stats.resists.get(kind, 0)
    if kind == "physical":
        return 0
    stat = f"{kind}_resistance"
    sheet = stat_sources.sheet_of(world, index)
    return sheet.value(stat if stat in world.catalog.stats else "magic_resistance")


def _resist_status(world: World, index: int, status: str) -> None:
    """Scale a status that was just given by the resistance to it. The immune are cured."""
    if status in STATUS_TYPES and statuses.has(world, index, status):
        percent = _resistance_of(world, index, STATUS_TYPES[status])
        instance = statuses.instance_of(world, index, status)
        instance.potency = reduced(instance.potency, percent)
        if percent >= 100:
            statuses.cure(world, index, status)
